"""Custom cursors, which may change how a window goes into a request and nothing else."""

from headwater_host import classes, slice_options
from headwater_host.calls import Call
from headwater_host.errors import Refusal

_CURE = (
    "Headwater keeps the windows and the state itself, so a custom cursor may only extend"
    " DatetimeBasedCursor and change its request options;"
    " use a built-in cursor, with a CustomPartitionRouter for slices of your own"
)


def verify(call: Call) -> None:
    ancestry = classes.named(call.target.definition["class_name"]).__mro__
    base = next((it for it in ancestry if _is_datetime_cursor(it)), None)
    if base is None:
        raise Refusal(f"is no DatetimeBasedCursor. {_CURE}", "config_error")
    overridden = {
        name
        for own in ancestry[: ancestry.index(base)]
        for name, member in vars(own).items()
        if (callable(member) or isinstance(member, (property, classmethod)))
        and hasattr(base, name)
        and not name.startswith("__")
        and name not in slice_options.METHODS
    }
    if overridden:
        names = ", ".join(sorted(overridden))
        raise Refusal(f"overrides {names}. {_CURE}", "config_error")
    call.component()


def _is_datetime_cursor(candidate: type) -> bool:
    """Its module differs from one CDK to another."""
    in_cdk = candidate.__module__.startswith("airbyte_cdk.")
    return in_cdk and candidate.__name__ == "DatetimeBasedCursor"
