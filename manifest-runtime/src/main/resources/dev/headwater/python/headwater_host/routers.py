"""Partition routers."""

from collections.abc import Iterator, Mapping
from typing import Any

from airbyte_cdk.sources.declarative.partition_routers.single_partition_router import (
    SinglePartitionRouter,
)
from airbyte_cdk.sources.declarative.partition_routers.substream_partition_router import (
    ParentStreamConfig,
    SubstreamPartitionRouter,
)

from headwater_host import batches, building, config, engine, slice_options, slices, yielded
from headwater_host.calls import Call
from headwater_host.errors import Refusal
from headwater_host.parents import Parent

_CONFIGS = "parent_stream_configs"


def list_partitions(call: Call) -> object:
    """Sends the partitions, and returns the parents' state as it is after the last."""
    described = call.arguments["parents"]
    parents = call.target.once(
        "parents", lambda: [Parent(*numbered) for numbered in enumerate(described)]
    )
    for parent, description in zip(parents, described, strict=True):
        parent.cursor.state = description["state"]
    router = call.component(lambda: _arguments(call, parents))
    if _has_own_options(router):
        engine.ask("own_options")
    if hasattr(router, "set_initial_state"):
        router.set_initial_state(call.arguments["state"])
    yielded.send(_partitions(router))
    return router.get_stream_state() if hasattr(router, "get_stream_state") else None


def _arguments(call: Call, parents: list[Parent]) -> Mapping[str, object]:
    """They take the place of the fields from which the CDK would build streams of its own."""
    written = call.target.definition.get(_CONFIGS) or []
    arguments: dict[str, object] = {"stream_name": call.arguments["stream"]}
    if written:
        arguments[_CONFIGS] = list(map(_parent_config, written, parents))
    fields = zip(call.arguments["stream_fields"], parents[len(written) :], strict=True)
    return arguments | dict(fields)


def _parent_config(written: Mapping[str, Any], parent: Any) -> ParentStreamConfig:
    parameters = written.get("$parameters", {})
    option = written.get("request_option")
    return ParentStreamConfig(
        stream=parent,
        parent_key=written["parent_key"],
        partition_field=written["partition_field"],
        config=config.current,
        parameters=parameters,
        extra_fields=written.get("extra_fields"),
        request_option=option and building.build({**option, "type": "RequestOption"}),
        incremental_dependency=bool(written.get("incremental_dependency")),
    )


def _has_own_options(router: object) -> bool:
    """The engine knows the inherited ones, and need not ask before each request."""
    bases = (SubstreamPartitionRouter, SinglePartitionRouter, object)
    return any(
        getattr(type(router), name, None) not in [getattr(base, name, None) for base in bases]
        for name in slice_options.METHODS
    )


def _partitions(router: Any) -> Iterator[object]:
    for partition in batches.series(router.stream_slices(), "stream_slices"):
        if not isinstance(partition, Mapping):
            kind = type(partition).__name__
            raise Refusal(f"must yield a StreamSlice for each partition, not {kind}")
        yield slices.to_value(partition)
