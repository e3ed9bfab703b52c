"""What a slice puts into a request, as it crosses to and from SliceOptions.java."""

from collections.abc import Mapping
from typing import Any

from headwater_host import engine, slices
from headwater_host.calls import Call
from headwater_host.errors import Refusal

_GETTERS = {
    "request_parameter": "get_request_params",
    "header": "get_request_headers",
    "body_data": "get_request_body_data",
    "body_json": "get_request_body_json",
}
METHODS = (*_GETTERS.values(), "_get_request_option", "_get_request_options")


def give(call: Call) -> object:
    """The options of a router or a cursor."""
    provider, stream_slice = call.component(), slices.from_value(call.arguments)
    options = {}
    for place, getter in _GETTERS.items():
        if hasattr(provider, getter):
            given = getattr(provider, getter)(stream_slice=stream_slice, next_page_token=None)
            if given and not isinstance(given, Mapping):
                kind = type(given).__name__
                raise Refusal(f"must return a dict from {getter}, not {kind}")
            options[place] = given or {}
    return options


class EngineOptions:
    """Stands for the stream's cursor and router where a retriever asks them for their options."""

    def get_request_params(self, **arguments: Any) -> object:
        return _ask("request_parameter", arguments)

    def get_request_headers(self, **arguments: Any) -> object:
        return _ask("header", arguments)

    def get_request_body_data(self, **arguments: Any) -> object:
        return _ask("body_data", arguments)

    def get_request_body_json(self, **arguments: Any) -> object:
        return _ask("body_json", arguments)


def _ask(place: str, arguments: Mapping[str, Any]) -> object:
    stream_slice = slices.to_value(arguments.get("stream_slice") or {})
    return engine.ask("slice_options", stream_slice).value[place]
