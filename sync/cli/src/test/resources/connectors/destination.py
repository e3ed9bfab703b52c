"""A destination on Airbyte's CDK that keeps each stream in a file of JSON lines.

It is as strict as Airbyte's own. It accepts no status but COMPLETE, wants one for each stream,
and drops old rows only by their generation.
"""

import json
import logging
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from airbyte_cdk.destinations import Destination
from airbyte_cdk.models import (
    AirbyteConnectionStatus,
    AirbyteMessage,
    AirbyteStreamStatus,
    ConfiguredAirbyteCatalog,
    ConfiguredAirbyteStream,
    ConnectorSpecification,
    Status,
    Type,
)


class JsonLines(Destination):
    def spec(self, logger: logging.Logger) -> ConnectorSpecification:
        folder = {"type": "string", "airbyte_secret": True}
        return ConnectorSpecification(
            connectionSpecification={"type": "object", "properties": {"folder": folder}}
        )

    def check(self, logger: logging.Logger, config: Mapping[str, Any]) -> AirbyteConnectionStatus:
        exists = Path(config["folder"]).is_dir()
        return AirbyteConnectionStatus(status=Status.SUCCEEDED if exists else Status.FAILED)

    def write(
        self,
        config: Mapping[str, Any],
        configured_catalog: ConfiguredAirbyteCatalog,
        input_messages: Iterable[AirbyteMessage],
    ) -> Iterable[AirbyteMessage]:
        streams = {entry.stream.name: entry for entry in configured_catalog.streams}
        records: dict[str, list[Mapping[str, Any]]] = {name: [] for name in streams}
        unfinished = set(streams)
        states = []
        for message in input_messages:
            if message.type == Type.RECORD:
                records[message.record.stream].append(message.record.data)
            elif message.type == Type.STATE:
                states.append(message)
            elif message.trace.stream_status.status == AirbyteStreamStatus.COMPLETE:
                unfinished.remove(message.trace.stream_status.stream_descriptor.name)
            else:
                raise ValueError(f"unexpected {message.trace.stream_status.status}")
        if unfinished:
            raise ValueError(f"no status for {sorted(unfinished)}")
        for name, stream in streams.items():
            store(Path(config["folder"], name + ".jsonl"), stream, records[name])
        yield from states


def store(file: Path, stream: ConfiguredAirbyteStream, records: list[Mapping[str, Any]]) -> None:
    lines = file.read_text().splitlines() if file.exists() else []
    rows = [json.loads(line) for line in lines]
    rows = [row for row in rows if row["generation"] >= stream.minimum_generation_id]
    rows += [{"generation": stream.generation_id, "data": data} for data in records]
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    JsonLines().run(sys.argv[1:])
