"""Sends what a component yields to the engine in batches, and waits while the engine is behind."""

from collections.abc import Iterable
from contextvars import ContextVar

import orjson

from headwater_host import engine, values

_LARGEST = 1000

_pending: ContextVar[list[object] | None] = ContextVar("pending", default=None)


def send(items: Iterable[object]) -> None:
    """What was yielded before an exception is sent too."""
    pending: list[object] = []
    outer = _pending.set(pending)
    # Small at first, so that a limited read stops the component before it has done much.
    size = 1
    try:
        for item in items:
            # Written at once, since a component may change the object and yield it again.
            pending.append(orjson.Fragment(values.dumps(item)))
            if len(pending) >= size:
                flush()
                size = min(2 * size, _LARGEST)
    except Exception:
        flush()
        raise
    else:
        flush()
    finally:
        _pending.reset(outer)


def flush() -> None:
    """Sends what waits. It comes before anything slow, such as a request."""
    pending = _pending.get()
    if pending:
        batch = pending.copy()
        pending.clear()
        engine.ask("batch", batch)
