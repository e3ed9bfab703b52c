"""Describes an exception for the engine, where Faults.java gives it its place and class."""

import sys
import traceback
from collections.abc import Sequence

# What tracebacks call the user's code. The engine knows its real name.
COMPONENTS_FILE = "components.py"


class Refusal(Exception):
    """A fault that the host words itself. The message goes on from the name of the class."""

    def __init__(
        self,
        message: str,
        kind: str = "system_error",
        unknown: str = "",
        known: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.unknown = unknown
        self.known = known


class Stage(Exception):
    """Says at which stage its cause was raised, in words that go on from the name of the class."""


def no_cdk(missing: ImportError) -> Refusal:
    return Refusal(
        f"needs the package airbyte-cdk, which {sys.executable} cannot import ({missing});"
        " install it there, or use another Python",
        "config_error",
    )


def describe(error: BaseException) -> dict[str, object]:
    stage, kind = "failed", "system_error"
    while isinstance(error, Stage) and error.__cause__:
        stage, kind, error = str(error), "config_error", error.__cause__
    described: dict[str, object] = {
        "kind": kind,
        "message": f"{stage}: {_words(error)}",
    }
    if isinstance(error, Refusal):
        described.update(
            kind=error.kind,
            message=str(error),
            unknown=error.unknown,
            known=error.known,
        )
    elif isinstance(error, OSError):
        # Such as a request that a constructor made, which may succeed the next time.
        described["kind"] = "system_error"
    elif _is_traced(error):
        described["kind"] = getattr(vars(error).get("failure_type"), "value", kind)
    return described | _place(error)


def _is_traced(error: BaseException) -> bool:
    return any(base.__name__ == "AirbyteTracedException" for base in type(error).__mro__)


def _words(error: BaseException) -> str:
    name = type(error).__name__
    if _is_traced(error):
        shown, internal = (
            vars(error).get("message"),
            vars(error).get("internal_message"),
        )
        if shown and internal and str(internal) not in str(shown):
            return f"{shown} ({internal})"
        return str(shown or internal or name)
    if isinstance(error, SyntaxError):
        return f"{name}: {error.msg}"
    if isinstance(error, SystemExit):
        return f"it called sys.exit({error.code!r})"
    try:
        text = str(error).strip()
    except Exception:
        text = ""
    return f"{name}: {text}" if text else name


def _place(error: BaseException) -> dict[str, object]:
    """The innermost line of components.py, in this exception or else in what caused it."""
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        if isinstance(cause, SyntaxError) and cause.filename == COMPONENTS_FILE:
            return {"line": cause.lineno or 1, "column": max(cause.offset or 1, 1)}
        for frame in reversed(traceback.extract_tb(cause.__traceback__)):
            if frame.filename == COMPONENTS_FILE:
                return {
                    "line": frame.lineno,
                    "column": (getattr(frame, "colno", 0) or 0) + 1,
                }
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
    return {}
