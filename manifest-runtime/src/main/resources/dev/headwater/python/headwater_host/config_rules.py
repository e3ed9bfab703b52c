"""Config transformations and validation strategies."""

from headwater_host.calls import Call


def transform(call: Call) -> object:
    call.component().transform(call.arguments)
    return call.arguments


def validate(call: Call) -> str | None:
    """Why the value is not valid, or None."""
    strategy = call.component()
    try:
        strategy.validate(call.arguments["value"])
    except ValueError as objection:
        return str(objection) or f"{type(strategy).__name__} does not accept it"
    return None
