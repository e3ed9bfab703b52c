"""Runs the extractors, decoders and pagination strategies, which read a response."""

import dis
import inspect
from typing import Any

import requests
from airbyte_cdk.sources.declarative.decoders import PaginationDecoderDecorator
from airbyte_cdk.sources.types import Record

from headwater_host import batches, decoders, engine, responses, slices
from headwater_host.calls import Call


def _response(call: Call) -> requests.Response:
    return decoders.held_by_engine(responses.of(call))


def extract(call: Call) -> engine.Payload:
    extractor = call.component(lambda: {"decoder": decoders.of(call)})
    response = _response(call)
    try:
        return batches.sent(batches.series(extractor.extract_records(response), "extract_records"))
    except decoders.UnreadableBody as unreadable:
        if unreadable.response is response:
            engine.ask("unreadable", str(unreadable))
        raise


def decode(call: Call) -> engine.Payload:
    return batches.sent(batches.series(call.component().decode(_response(call)), "decode"))


def _strategy(call: Call) -> Any:
    return call.component(lambda: {"decoder": PaginationDecoderDecorator(decoders.of(call))})


def first_page(call: Call) -> object:
    """Begins with a new instance, since a strategy may count the pages in its own fields."""
    call.target.memo.clear()
    return _page(call, _strategy(call).initial_token)


def next_page(call: Call) -> object:
    method = _strategy(call).next_page_token
    arguments = {
        "response": _response(call),
        "last_page_size": call.arguments["size"],
        "last_record": _last_record(call),
    }
    # Strategies for CDKs before 6.11 keep the token themselves.
    parameters = inspect.signature(method).parameters.values()
    if any(p.name == "last_page_token_value" or p.kind is p.VAR_KEYWORD for p in parameters):
        arguments["last_page_token_value"] = call.target.memo.get("token")
    return _page(call, method(**arguments) or None)


def page_size(call: Call) -> object:
    """Asked only for a page_size_option, since published strategies without one fail here."""
    return _strategy(call).get_page_size()


def _page(call: Call, token: object) -> object:
    # The strategy gets this very object back, which JSON might have turned into another type.
    call.target.memo["token"] = token
    strategy = _strategy(call)
    return {
        "token": token,
        "reads_last_record": call.target.once("reads", lambda: _reads_last_record(strategy)),
    }


def _reads_last_record(strategy: Any) -> bool:
    """Whether a page whose records were all filtered out may have ended paging too early."""
    steps = dis.get_instructions(inspect.unwrap(strategy.next_page_token))
    return any("LOAD" in step.opname and "last_record" in step.argrepr for step in steps)


def _last_record(call: Call) -> Record | None:
    data = call.arguments["last_record"]
    if data is None:
        return None
    fields = {"data": data, "associated_slice": slices.from_value(call.arguments["slice"])}
    # The records of CDK 5 do not know their stream.
    if "stream_name" in Record.__init__.__code__.co_varnames:
        fields["stream_name"] = call.arguments["stream"]
    return Record(**fields)
