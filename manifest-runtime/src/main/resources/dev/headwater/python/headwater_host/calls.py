"""What an operation is given: its arguments, and the component that it is about."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from headwater_host import building, classes, engine
from headwater_host.errors import Stage

BuildArguments = Callable[[], Mapping[str, object]]


class Target:
    """One custom component of the manifest."""

    def __init__(self, reference: Mapping[str, Any]) -> None:
        self.id: int = reference["id"]
        self.definition = building.propagated(
            reference["definition"], reference["outer_parameters_win"]
        )
        # What operations keep from one call to the next.
        self.memo: dict[str, Any] = {}
        self.lock = threading.RLock()

    def once(self, key: str, make: Callable[[], Any]) -> Any:
        """Makes something the first time that it is asked for."""
        if key not in self.memo:
            with self.lock:
                if key not in self.memo:
                    try:
                        self.memo[key] = make()
                    except Exception as error:
                        raise Stage("cannot be built") from error
        return self.memo[key]

    def component(self, arguments: BuildArguments = dict) -> Any:
        """The instance. Its first use builds it, with what its parent would pass to the factory."""
        return self.once("component", lambda: building.build(self.definition, **arguments()))


_targets: dict[int, Target] = {}


class Call:
    def __init__(self, target_id: int, arguments: Any, data: bytes) -> None:
        self.arguments = arguments
        self.data = data
        self.target = _targets.get(target_id) or self.other(engine.ask("target").value)

    def component(self, arguments: BuildArguments = dict) -> Any:
        return self.target.component(arguments)

    @staticmethod
    def other(reference: Mapping[str, Any]) -> Target:
        """The target that PythonObject.reference() stands for."""
        known = _targets.get(reference["id"])
        return known or _targets.setdefault(reference["id"], Target(reference))


def release(call: Call) -> None:
    _targets.pop(call.target.id, None)


def find_class(call: Call) -> None:
    classes.named(call.target.definition["class_name"])


def invoke(call: Call) -> object:
    """The operation that calls a method whose arguments and result are plain JSON."""
    method = getattr(call.component(), call.arguments["method"])
    return method(*call.arguments.get("arguments", ()))
