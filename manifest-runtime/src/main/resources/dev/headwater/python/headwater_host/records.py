"""Runs consecutive filters, transformations and normalizations over records."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from airbyte_cdk.sources.types import StreamSlice

from headwater_host import batches, channel, config, engine, slices
from headwater_host.calls import Call, Target
from headwater_host.errors import Refusal

Records = Iterable[Any]


class _Step:
    def __init__(self, target: Target, schema: object, stream_slice: StreamSlice | None) -> None:
        self._target = target
        self._schema = schema
        self._slice = stream_slice

    def filter(self, records: Records) -> Records:
        for record in self.filter_values(records):
            if not isinstance(record, Mapping):
                kind = type(record).__name__
                raise Refusal(f"gave a value of type {kind} in place of a record")
            yield record if isinstance(record, dict) else dict(record)

    def filter_values(self, records: Records) -> Records:
        kept = self._target.component().filter_records(
            records, stream_state={}, stream_slice=self._slice, next_page_token=None
        )
        return batches.series(kept, "filter_records")

    def transform(self, records: Records) -> Records:
        transform = self._target.component().transform
        arguments: dict[str, object] = {"config": config.current}
        # A schema's transformations get only the config.
        if self._slice is not None:
            arguments.update(stream_state={}, stream_slice=self._slice)
        for record in records:
            returned = transform(record, **arguments)
            if returned is not None and returned is not record:
                self._target.once("warned", self._warn_of_returned)
            yield record

    def _warn_of_returned(self) -> None:
        name = self._target.definition["class_name"].rpartition(".")[2]
        channel.log(
            "WARN",
            f"What {name}.transform returns or yields is ignored, as in Airbyte's runtime;"
            " only its changes to the record that it is given count",
        )

    def normalize(self, records: Records) -> Records:
        transform = self._target.component().transform
        for record in records:
            if self._schema:
                transform(record, self._schema)
            yield record


def _slice_of(call: Call) -> StreamSlice | None:
    value = call.arguments["slice"]
    return None if value is None else slices.from_value(value)


def shape(call: Call) -> engine.Payload:
    stream_slice = _slice_of(call)
    failed: list[tuple[int, Exception]] = []

    def watched(index: int, work: Callable[[Records], Records], records: Records) -> Iterator[Any]:
        try:
            yield from work(records)
        except Exception as error:
            failed.append((index, error))
            raise

    records = batches.received(engine.Payload(call.arguments["next"], call.data))
    for index, step in enumerate(call.arguments["steps"]):
        work = _Step(call.other(step["target"]), step.get("schema"), stream_slice)
        records = watched(index, getattr(work, step["work"]), records)
    try:
        last = batches.sent(records)
        if failed:
            # A filter has caught the fault of a step before it, which lost the rest of the page.
            raise failed[0][1]
        return last
    except Exception:
        if failed and failed[0][0] > 0:
            engine.ask("failed", failed[0][0])
        raise


def fail(call: Call) -> None:
    """Comes within the question "failed", so that the error names the step that raised it."""
    if (handled := sys.exc_info()[1]) is not None:
        raise handled


def keeps(call: Call) -> bool:
    step = _Step(call.target, None, _slice_of(call))
    return any(True for _ in step.filter_values([call.arguments["value"]]))
