"""Prepares the interpreter, once, before any of the CDK or of components.py runs."""

import importlib
import threading

from headwater_host import cdk, classes, clock, engine, errors, output

_lock = threading.Lock()
_started = False
_failure: Exception | None = None


def ensure() -> None:
    global _started, _failure
    with _lock:
        if not _started:
            try:
                _start()
            except ImportError as missing:
                _failure = errors.no_cdk(missing)
            except Exception as error:
                _failure = errors.Stage("cannot be loaded, because the CDK cannot")
                _failure.__cause__ = error
            _started = True
    if _failure:
        raise _failure


def _start() -> None:
    program = engine.ask("program").value
    engine.adopt_threads()
    output.capture()
    clock.install(program.get("now"))
    classes.use(program["file"], program["source"])
    importlib.import_module("headwater_host.network").install()
    cdk.load()
    importlib.import_module("headwater_host.decoders").install()
    output.capture_logging()
