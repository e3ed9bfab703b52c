"""Stands for a parent stream, which the engine reads in ParentReader.java."""

from collections.abc import Iterator, Mapping
from inspect import signature
from typing import Any

from airbyte_cdk.sources.types import Record, StreamSlice

from headwater_host import engine, slices, yielded

_HANDLE = "_headwater_handle"
_RECORDS_NAME_STREAM = "stream_name" in signature(Record).parameters


class Parent:
    """Has the methods of the CDK's streams from before version 7 and from after it."""

    def __init__(self, index: int, description: Mapping[str, Any]) -> None:
        self._index = index
        self.name: str = description["name"]
        self.cursor_field: str | None = description["cursor_field"] or None
        self.cursor = _Cursor(description["state"])

    def generate_partitions(self) -> Iterator["_Partition"]:
        return (_Partition(self, listed) for listed in self.stream_slices())

    def stream_slices(self, *_: object, **__: object) -> Iterator[StreamSlice]:
        for value in self._pull("list_slices"):
            stream_slice = slices.from_value(value)
            vars(stream_slice)[_HANDLE] = value["handle"]
            yield stream_slice

    def read_records(
        self,
        sync_mode: object = None,
        cursor_field: object = None,
        stream_slice: Mapping[str, Any] | None = None,
        stream_state: object = None,
    ) -> Iterator[Record]:
        value = slices.to_value({} if stream_slice is None else stream_slice)
        associated = slices.from_value(value)
        handle = getattr(stream_slice, _HANDLE, None)
        for data in self._pull("read_slice", slice=value, handle=handle):
            yield _record(data, associated, self.name)

    def read_only_records(self, state: object = None) -> Iterator[Record]:
        for stream_slice in self.stream_slices():
            yield from self.read_records(stream_slice=stream_slice)

    @property
    def state(self) -> object:
        return self.cursor.state

    @state.setter
    def state(self, saved: object) -> None:
        """The engine has opened the parent at its saved state already."""

    def _pull(self, kind: str, **question: object) -> Iterator[Any]:
        handle = engine.ask(kind, {"parent": self._index, **question}).value
        while True:
            yielded.flush()
            answer = engine.ask("next", {"parent": self._index, "handle": handle}).value
            if not answer["items"]:
                self.cursor.state = answer.get("state", self.cursor.state)
                return
            yield from answer["items"]


def _record(data: Mapping[str, Any], stream_slice: StreamSlice, stream: str) -> Record:
    named: dict[str, Any] = {"stream_name": stream} if _RECORDS_NAME_STREAM else {}
    return Record(data=data, associated_slice=stream_slice, **named)


class _Partition:
    def __init__(self, parent: Parent, stream_slice: StreamSlice) -> None:
        self._parent = parent
        self._slice = stream_slice

    def read(self) -> Iterator[Record]:
        return self._parent.read_records(stream_slice=self._slice)

    def to_slice(self) -> StreamSlice:
        return self._slice

    def stream_name(self) -> str:
        return self._parent.name


class _Cursor:
    """The engine's cursor sees each record as it is read, so a router has nothing to tell it."""

    def __init__(self, state: object) -> None:
        self.state = state

    def observe(self, record: object) -> None:
        pass

    def close_partition(self, partition: object) -> None:
        pass

    def ensure_at_least_one_state_emitted(self) -> None:
        pass
