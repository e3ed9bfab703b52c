"""A slice as it crosses to and from the engine, where Slices.java is the other half."""

from collections.abc import Mapping
from typing import Any

from airbyte_cdk.sources.types import StreamSlice


def from_value(value: Mapping[str, Any]) -> StreamSlice:
    cursor_slice = value["cursor_slice"]
    # The engine lets a window's key hide a partition's, which the CDK refuses.
    partition = {key: item for key, item in value["partition"].items() if key not in cursor_slice}
    return StreamSlice(
        partition=partition,
        cursor_slice=cursor_slice,
        extra_fields=value["extra_fields"],
    )


def to_value(stream_slice: Mapping[str, Any]) -> dict[str, object]:
    """A plain mapping counts as a partition."""
    if not isinstance(stream_slice, StreamSlice):
        return {"partition": stream_slice, "cursor_slice": {}, "extra_fields": {}}
    return {
        "partition": stream_slice.partition,
        "cursor_slice": stream_slice.cursor_slice,
        "extra_fields": stream_slice.extra_fields,
    }
