"""The decoders that components are given, which keep digits and never hide a bad body."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import requests
from airbyte_cdk.sources.declarative.decoders import Decoder, JsonDecoder

from headwater_host import batches, engine, values
from headwater_host.calls import Call
from headwater_host.patching import patch

_HELD = "_headwater_held"


class UnreadableBody(ValueError):
    def __init__(self, response: requests.Response, words: str) -> None:
        super().__init__(words)
        self.response = response


def install() -> None:
    """The CDK's JsonDecoder rounds numbers, and takes a body that is not JSON for an empty one."""
    patch(JsonDecoder, "decode", _decode_json)


def _decode_json(_: object, response: requests.Response) -> Iterator[Any]:
    text = response.text
    try:
        body = values.loads(text) if text.strip() else None
    except json.JSONDecodeError as malformed:
        if response.ok:
            place = f"line {malformed.lineno}, column {malformed.colno}"
            raise UnreadableBody(response, f"the JSON is malformed at {place}") from None
        body = None
    if isinstance(body, list):
        yield from body or [{}]
    else:
        yield {} if body is None else body


class _EnginesDecoder(Decoder):
    """Has the retriever's own decoder read a body."""

    def is_stream_response(self) -> bool:
        return False

    def decode(self, response: requests.Response) -> Any:
        held = _HELD in vars(response)
        return batches.received(engine.ask("decode", held, b"" if held else response.content))


def held_by_engine(response: requests.Response) -> requests.Response:
    """Marks the response that a call is about, whose body need not be sent back to be decoded."""
    vars(response)[_HELD] = True
    return response


def of(call: Call) -> Any:
    """The retriever's decoder, as ResponseCall.java describes it."""
    described: str | Mapping[str, Any] = call.arguments["decoder"]
    if isinstance(described, str):
        return JsonDecoder(parameters={}) if described == "json" else _EnginesDecoder()
    return call.other(described).component()
