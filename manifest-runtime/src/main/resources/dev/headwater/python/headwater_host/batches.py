"""Many values on their way to or from the engine, where Batches.java is the other half."""

import contextlib
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson

from headwater_host import engine, values
from headwater_host.errors import Refusal

_MOST_VALUES = 2000
_MOST_SECONDS = 1.0


def received(first: engine.Payload) -> Iterator[Any]:
    """The values of a batch and of those after it. Each batch names the next, if there is one."""
    batch = first
    while True:
        yield from _parsed(batch.data)
        if batch.value is None:
            return
        batch = engine.ask("batch", batch.value)


def _parsed(data: bytes) -> Any:
    """orjson is three times as fast, and has lost no digit if it writes the same bytes again."""
    with contextlib.suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
        parsed = orjson.loads(data)
        if orjson.dumps(parsed) == data:
            return parsed
    return values.loads(data)


def sent(results: Iterable[object]) -> engine.Payload:
    """Passes on values as they are made, and returns the last batch as the call's result.

    A value that took a request leaves at once, so that a read with a limit sends no more of them.
    """
    batch: list[object] = []
    asked, due = engine.asked(), time.monotonic() + _MOST_SECONDS
    try:
        for value in results:
            batch.append(value)
            if len(batch) == _MOST_VALUES or engine.asked() != asked or time.monotonic() > due:
                engine.ask("values", None, _drained(batch))
                asked, due = engine.asked(), time.monotonic() + _MOST_SECONDS
    except Exception:
        if batch:
            engine.ask("values", None, _drained(batch))
        raise
    return engine.Payload(None, _drained(batch))


def _drained(batch: list[object]) -> bytes:
    try:
        return values.dumps({"records": batch})
    finally:
        batch.clear()


def series(returned: object, method: str) -> Iterable[Any]:
    """What a method that must give many values has returned."""
    if isinstance(returned, Iterable) and not isinstance(returned, (Mapping, str, bytes)):
        # A generator may fill one dict again and again.
        return (value.copy() if type(value) is dict else value for value in returned)
    kind = "None" if returned is None else f"a {type(returned).__name__}"
    raise Refusal(f"returned {kind} from {method}, which must yield its results or return a list")
