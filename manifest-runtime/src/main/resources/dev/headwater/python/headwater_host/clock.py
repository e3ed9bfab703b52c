"""Gives components the run's clock, and has the engine do their waiting."""

import ctypes
import gc
import importlib
import importlib.util
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date, datetime, timedelta, timezone, tzinfo

from headwater_host import engine
from headwater_host.patching import patch

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_SHORTEST_SHOWN_WAIT = 0.01
_for_good = ExitStack()


def install(pinned_microseconds: int | None) -> None:
    _route_sleep()
    if pinned_microseconds is not None:
        _pin_time(pinned_microseconds)
        _pin_datetime(_EPOCH + timedelta(microseconds=pinned_microseconds))
        _pin_whenever(pinned_microseconds)


def _route_sleep() -> None:
    sleep_here = time.sleep

    def sleep(seconds: float) -> None:
        # Libraries poll with tiny sleeps, and a background thread's waits must hold up no call.
        in_foreground = engine.in_call() and not threading.current_thread().daemon
        if seconds >= _SHORTEST_SHOWN_WAIT and in_foreground:
            engine.ask("sleep", min(float(seconds), 1e9))
        else:
            sleep_here(seconds)

    patch(time, "sleep", sleep)


def _pin_time(microseconds: int) -> None:
    now = microseconds / 1e6
    gmtime, localtime, strftime = time.gmtime, time.localtime, time.strftime
    replacements: dict[str, Callable[..., object]] = {
        "time": lambda: now,
        "time_ns": lambda: microseconds * 1000,
        "gmtime": lambda seconds=None: gmtime(now if seconds is None else seconds),
        "localtime": lambda seconds=None: localtime(now if seconds is None else seconds),
        "strftime": lambda form, when=None: strftime(form, when or localtime(now)),
    }
    for name, replacement in replacements.items():
        # Like the built-in that it replaces, it must not become a method in a class's body.
        patch(time, name, staticmethod(replacement))


def _pin_datetime(instant: datetime) -> None:
    def rebuilt(cls: type[datetime], at: datetime) -> datetime:
        return cls(*at.timetuple()[:6], at.microsecond, tzinfo=at.tzinfo, fold=at.fold)

    def now(cls: type[datetime], tz: tzinfo | None = None) -> datetime:
        local = instant.astimezone(tz)
        return rebuilt(cls, local if tz else local.replace(tzinfo=None))

    def utcnow(cls: type[datetime]) -> datetime:
        return rebuilt(cls, instant.replace(tzinfo=None))

    def today(cls: type[date]) -> date:
        return cls.fromtimestamp(instant.timestamp())

    _patch_builtin(datetime, "now", classmethod(now))
    _patch_builtin(datetime, "utcnow", classmethod(utcnow))
    _patch_builtin(date, "today", classmethod(today))


def _patch_builtin(cls: type, name: str, replacement: object) -> None:
    """Changes the real class, since orjson, pandas and pydantic would not accept a stand-in."""
    gc.get_referents(vars(cls))[0][name] = replacement
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(cls))


def _pin_whenever(microseconds: int) -> None:
    """The newer CDKs bring this library, which reads the system's clock itself."""
    if importlib.util.find_spec("whenever"):
        whenever = importlib.import_module("whenever")
        instant = whenever.Instant.from_timestamp_nanos(microseconds * 1000)
        _for_good.enter_context(whenever.patch_current_time(instant, keep_ticking=False))
