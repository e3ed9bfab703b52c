"""Turns what components print and log into the engine's logs and changes of the config."""

import io
import logging
import sys
import threading

from headwater_host import channel, config, values
from headwater_host.patching import patch

_LEVELS = {"FATAL", "ERROR", "WARN", "INFO", "DEBUG", "TRACE"}


class _Unfinished(threading.local):
    """The line that this thread has begun. A secret is masked only if it arrives in one piece."""

    text = ""


_unfinished = _Unfinished()


class _Lines(io.TextIOWrapper):
    """Stands for stdout and stderr. Their `buffer` and `fileno` lead to the engine's log too."""

    def __init__(self) -> None:
        raw = io.FileIO(2, "w", closefd=False)
        super().__init__(raw, encoding="utf-8", errors="replace", write_through=True)

    def write(self, text: str) -> int:
        _unfinished.text += text
        if text.endswith("\n"):
            end_line()
        return len(text)


class _Handler(logging.Handler):
    def createLock(self) -> None:
        """The channel has its own."""
        self.lock = None

    def emit(self, record: logging.LogRecord) -> None:
        try:
            message = self.format(record)
        except Exception:
            message = f"{record.msg} {record.args}"
        channel.log(_level(record.levelno), message)


def _level(number: int) -> str:
    if number >= logging.ERROR:
        return "ERROR"
    if number >= logging.WARNING:
        return "WARN"
    return "INFO" if number >= logging.INFO else "DEBUG"


def capture() -> None:
    lines = _Lines()
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        patch(sys, name, lines)


def capture_logging() -> None:
    """Replaces the handlers that the CDK sets up as it is imported."""
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[_Handler()], force=True)


def end_line() -> None:
    text, _unfinished.text = _unfinished.text.rstrip(), ""
    if text and not _is_passed_on(text):
        channel.log("INFO", text)


def _is_passed_on(text: str) -> bool:
    """Acts on a line that is a protocol message with a log or a changed config."""
    if not text.startswith("{"):
        return False
    try:
        message = values.loads(text)
    except ValueError:
        return False
    match message:
        case {
            "type": "CONTROL",
            "control": {"connectorConfig": {"config": dict(changed)}},
        }:
            config.announce(changed)
        case {"type": "LOG", "log": {"level": str(level), "message": str(text)}}:
            channel.log(level if level in _LEVELS else "INFO", text)
        case _:
            return False
    return True
