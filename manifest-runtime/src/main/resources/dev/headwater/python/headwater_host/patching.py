"""Replaces parts of other modules."""


def patch(owner: object, name: str, replacement: object) -> None:
    """An assignment that type checkers would refuse."""
    setattr(owner, name, replacement)
