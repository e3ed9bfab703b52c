"""State migrations."""

from collections.abc import Mapping
from typing import get_type_hints

from airbyte_cdk.sources.declarative.models.declarative_component_schema import (
    DeclarativeStream,
)

from headwater_host import building, classes, engine
from headwater_host.calls import Call, Target
from headwater_host.errors import Refusal


def migrate(call: Call) -> object:
    """The new state, or None if this one needs no change."""
    migration = call.component(lambda: _arguments(call.target))
    if not migration.should_migrate(call.arguments):
        return None
    migrated = migration.migrate(call.arguments)
    if not isinstance(migrated, Mapping):
        raise Refusal(f"must return the state as a dict, not {type(migrated).__name__}")
    return migrated


def _arguments(target: Target) -> Mapping[str, object]:
    # The CDK's model refuses a stream that uses Headwater's additions, so it is made only on demand.
    fields = get_type_hints(classes.named(target.definition["class_name"]))
    if "declarative_stream" not in fields:
        return {}
    stream = engine.ask("stream").value
    stream["type"] = "DeclarativeStream"
    inherited = target.definition.get("$parameters", {})
    stream["$parameters"] = inherited | (stream.get("$parameters") or {})
    return {"declarative_stream": DeclarativeStream.parse_obj(building.propagated(stream))}
