"""Retrievers, whose requester, paginator and selector are the CDK's own."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from typing import Any

from airbyte_cdk.sources.declarative.extractors.record_selector import RecordSelector
from airbyte_cdk.sources.types import Record, StreamSlice

from headwater_host import building, engine, slices, yielded
from headwater_host.calls import Call
from headwater_host.errors import Refusal
from headwater_host.patching import patch
from headwater_host.slice_options import EngineOptions

# Before version 7 a retriever listed its own slices, and kept its place between pages in itself.
_IS_STATEFUL = int(version("airbyte-cdk").partition(".")[0]) < 7


def read(call: Call) -> None:
    """Sends the records of one slice."""
    if "stream" not in call.target.memo:
        call.target.memo["stream"] = engine.ask("stream").value
    stream = call.target.memo["stream"]
    slicer = call.target.once("slicer", _Slicer)
    retriever = call.target.once("retriever", lambda: _build(call, stream, slicer))
    stream_slice = slices.from_value(call.arguments)
    if not hasattr(retriever, "requester"):
        engine.ask("page")
    parts = [stream_slice]
    if _IS_STATEFUL:
        engine.ask("turn")
        slicer.current = stream_slice
        if hasattr(retriever, "stream_slices"):
            parts = retriever.stream_slices()
    yielded.send(
        record
        for part in parts
        for record in _records(retriever.read_records(stream["schema"], part))
    )


def _build(call: Call, stream: Mapping[str, Any], slicer: "_Slicer") -> Any:
    transformations = [_Transformations()] if stream["has_transformations"] else []
    retriever = building.build(
        call.target.definition,
        name=stream["name"],
        primary_key=_as_written(stream["primary_key"]),
        stream_slicer=slicer,
        partition_router=slicer,
        request_options_provider=slicer,
        transformations=transformations,
        is_client_side_incremental_sync=stream["is_client_side"],
    )
    if hasattr(retriever, "requester"):
        _announce_pages(retriever.requester)
    selector = getattr(retriever, "record_selector", None)
    is_stock = type(selector) is RecordSelector
    if transformations and is_stock and vars(selector)["transformations"] == transformations:
        patch(selector, "_transform", _transform_page)
    return retriever


def _as_written(key: list[list[str]]) -> object:
    if any(len(path) > 1 for path in key):
        return key
    names = [path[0] for path in key]
    return names[0] if len(names) == 1 else names or None


def _announce_pages(requester: Any) -> None:
    """Lets the engine have each page's records before the next request, and stop at a limit."""
    send = requester.send_request

    def send_request(*arguments: object, **named: object) -> object:
        yielded.flush()
        path, token = named.get("path") or "", named.get("next_page_token")
        engine.ask("page", {"path": str(path), "token": str(token)})
        return send(*arguments, **named)

    patch(requester, "send_request", send_request)


def _records(items: Iterable[Any]) -> Iterator[object]:
    for item in items:
        if isinstance(item, Mapping):
            yield item.data if isinstance(item, Record) else item
        elif type(item).__name__ != "AirbyteMessage":
            raise Refusal(f"must yield records as dicts, not {type(item).__name__}")
        elif item.record:
            yield item.record.data
        else:
            building.Messages().emit_message(item)


class _Slicer(EngineOptions):
    """Stands for the stream's cursor and router. The engine hands out their slices one by one."""

    current: StreamSlice

    def stream_slices(self) -> list[StreamSlice]:
        return [self.current]


class _Transformations:
    """Stands for all of the stream's transformations, which the engine applies."""

    def transform(
        self,
        record: dict[str, Any],
        config: object = None,
        stream_state: object = None,
        stream_slice: StreamSlice | None = None,
    ) -> None:
        (changed,) = _transform_page([record], stream_state, stream_slice)
        record.clear()
        record.update(changed)


def _transform_page(
    records: Iterable[Mapping[str, Any]],
    stream_state: object,
    stream_slice: StreamSlice | None = None,
) -> Any:
    value = slices.to_value({} if stream_slice is None else stream_slice)
    page = list(_records(records))
    return engine.ask("transform", {"records": page, "slice": value}).value
