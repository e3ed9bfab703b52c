"""Asks the engine for something, on behalf of the call that the current thread works for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from headwater_host import channel, values
from headwater_host.patching import patch


class Payload(NamedTuple):
    """A JSON value, and bytes that travel beside it as they are."""

    value: Any
    data: bytes = b""


_CALL = "_headwater_call"
_under_way: dict[int, None] = {}


class _Questions(threading.local):
    count = 0


_questions = _Questions()


def ask(kind: str, value: object = None, data: bytes = b"") -> Payload:
    """Waits for the answer of the Java callback of this kind."""
    _questions.count += 1
    answer = channel.ask(_current_call(), values.dumps([kind, value]), data)
    return Payload(values.loads(answer.json), answer.data)


def asked() -> int:
    """How many questions the current thread has put to the engine."""
    return _questions.count


def in_call() -> bool:
    """Whether the current thread works for a call that is still under way."""
    return vars(threading.current_thread()).get(_CALL) in _under_way


def _current_call() -> int:
    own: int = vars(threading.current_thread()).get(_CALL, 0)
    if own in _under_way:
        return own
    # A thread of a component's pool outlives the call that started it.
    for latest in reversed(list(_under_way)):
        return latest
    raise RuntimeError("a component's thread cannot reach the engine between calls")


@contextmanager
def serving(call_id: int) -> Iterator[None]:
    thread = vars(threading.current_thread())
    outer = thread.get(_CALL, 0)
    thread[_CALL] = call_id
    _under_way[call_id] = None
    try:
        yield
    finally:
        del _under_way[call_id]
        thread[_CALL] = outer


def adopt_threads() -> None:
    """Has each thread that a component starts work for the call that started it."""
    start = threading.Thread.start

    def start_within_call(self: threading.Thread) -> None:
        vars(self)[_CALL] = vars(threading.current_thread()).get(_CALL, 0)
        start(self)

    patch(threading.Thread, "start", start_within_call)
