"""The operation of a CustomRequester, which builds its requests and has the engine send them.

The engine's credentials, retries and cache take the place of those in the requester's HttpClient.
A class that has changed how that client sends keeps it, and each attempt then goes through
network.py like any other request.
"""

import copy
from collections.abc import Mapping
from typing import Any

import requests
from airbyte_cdk import FailureType
from airbyte_cdk.sources.declarative.auth.declarative_authenticator import (
    DeclarativeAuthenticator,
    NoAuth,
)
from airbyte_cdk.sources.declarative.requesters.http_requester import HttpRequester
from airbyte_cdk.sources.streams.call_rate import APIBudget
from airbyte_cdk.sources.streams.http.error_handlers import (
    DefaultBackoffStrategy,
    HttpStatusErrorHandler,
)
from airbyte_cdk.sources.streams.http.http_client import HttpClient
from airbyte_cdk.utils.traced_exception import AirbyteTracedException

from headwater_host import building, engine, responses, slices, values
from headwater_host.calls import Call
from headwater_host.errors import Refusal
from headwater_host.patching import patch

_SENDING = ("_send_with_retry", "_send", "_handle_error_resolution", "_request_session")
_NO_AUTH = (NoAuth, type(None))
_ORIGIN = "_headwater_origin"
_JUDGED = "_headwater_judged"
_client_send = HttpClient.send_request


def _send_and_mark(self: HttpClient, *arguments: Any, **options: Any) -> object:
    """An error status that a client lets pass is one that its error handler ignores."""
    request, response = _client_send(self, *arguments, **options)
    vars(response)[_JUDGED] = response.status_code
    return request, response


patch(HttpClient, "send_request", _send_and_mark)


class _EngineCredentials(DeclarativeAuthenticator):
    """Stands for the manifest's authenticator, which the engine runs and shares among streams."""

    declared: bool
    parts: Mapping[str, Any]

    @property
    def auth_header(self) -> str:
        return next(iter(self.get_auth_header()), "")

    @property
    def token(self) -> str:
        return next(iter(self.get_auth_header().values()), "")

    def get_access_token(self) -> str:
        return self.token.removeprefix("Bearer ")

    def get_auth_header(self) -> dict[str, str]:
        return dict(self.parts["header"])

    def get_request_params(self) -> dict[str, Any]:
        return dict(self.parts["request_parameter"])

    def get_request_body_data(self) -> dict[str, Any]:
        return dict(self.parts["body_data"])

    def get_request_body_json(self) -> dict[str, Any]:
        return dict(self.parts["body_json"])

    def refresh_and_set_access_token(self) -> None:
        engine.ask("renew")

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        given = responses.request_payload(request)
        signed, body = engine.ask("authenticate", *given)
        request.url = signed["url"]
        request.headers.update(signed["headers"])
        request.body = body or None
        return request


class _Failed(AirbyteTracedException):
    """A request that the engine gave up on. A class may catch it, as it would the CDK's."""

    def __init__(self, failure: Mapping[str, Any]) -> None:
        message = failure["message"]
        super().__init__(message, message, FailureType(failure["kind"]))
        self.number: int = failure["number"]


class PaginationResetRequiredException(Exception):
    """Named as in the CDKs that have it."""


def _build(call: Call, credentials: _EngineCredentials) -> Any:
    definition = dict(call.target.definition)
    given: dict[str, Any] = {"name": call.arguments["name"]}
    if call.arguments["authenticates"]:
        given["authenticator"] = credentials
    handler = None
    if declared := definition.get("error_handler"):
        kind = "CustomErrorHandler" if "class_name" in declared else "DefaultErrorHandler"
        handler = given["error_handler"] = building.build({"type": kind, **declared})
    # The engine asks for the properties, and passes their parameter with the paginator's.
    for field in ("query_properties", "fetch_properties_from_endpoint"):
        definition.pop(field, None)
    if isinstance(parameters := definition.get("request_parameters"), dict):
        definition["request_parameters"] = {
            name: value
            for name, value in parameters.items()
            if not (isinstance(value, dict) and value.get("type") == "QueryProperties")
        }
    settings = _settings(handler)
    requester = building.build(definition, **given)
    if not hasattr(requester, "send_request"):
        raise Refusal("is no requester; extend HttpRequester", "config_error")
    client = getattr(requester, "_http_client", None)
    if settings == _settings(handler) and _is_as_declared(client, handler, credentials):
        _hand_over(client, reads_bodies=type(requester).send_request != HttpRequester.send_request)
    return requester


def _settings(handler: object) -> dict[str, object]:
    fields = ("max_retries", "response_filters", "backoff_strategies", "error_handlers")
    return {field: copy.copy(getattr(handler, field, None)) for field in fields}


def _is_as_declared(client: Any, handler: Any, credentials: _EngineCredentials) -> bool:
    if not isinstance(client, HttpClient) or client._disable_retries:
        return False
    own = client._error_handler
    stock_handler = type(own) is HttpStatusErrorHandler and vars(own) == vars(
        HttpStatusErrorHandler(client._logger)
    )
    waits = [
        wait for wait in client._backoff_strategies if type(wait) is not DefaultBackoffStrategy
    ]
    auth = client._session.auth
    return (
        (own is handler or (handler is None and stock_handler))
        and waits == (getattr(handler, "backoff_strategies", None) or [])
        and (auth is credentials or (not credentials.declared and type(auth) in _NO_AUTH))
        and type(client._api_budget) is APIBudget
        and not client._api_budget._policies
        and type(client._session).__module__ == APIBudget.__module__
        and not any(client._session.hooks.values())
        and all(getattr(type(client), n, None) is getattr(HttpClient, n, None) for n in _SENDING)
    )


def _hand_over(client: Any, reads_bodies: bool) -> None:
    def send(request: requests.PreparedRequest, *_: object, **__: object) -> requests.Response:
        value, data = engine.ask(
            "exchange", *responses.request_payload(request, whole=reads_bodies)
        )
        if "failure" in value:
            raise _Failed(value["failure"])
        if value["reset"]:
            raise PaginationResetRequiredException
        response = responses.from_value(value, data, request)
        vars(response)[_ORIGIN] = value["number"], _state(response)
        return response

    client._send_with_retry = send
    # The engine authenticates each attempt. With None, requests would look into ~/.netrc.
    client._session.auth = lambda request: request


def _state(response: requests.Response) -> tuple[object, ...]:
    fields = vars(response)
    return response.status_code, dict(response.headers), fields["_content"], fields.get("json")


def send(call: Call) -> object:
    arguments = call.arguments
    credentials = call.target.once("credentials", _EngineCredentials)
    credentials.declared, credentials.parts = arguments["authenticates"], arguments["credentials"]
    requester = call.target.once("component", lambda: _build(call, credentials))
    added = arguments["added"]
    try:
        response = requester.send_request(
            stream_state={},
            stream_slice=slices.from_value(arguments["slice"]),
            next_page_token=arguments["token"],
            path=arguments["path"] or None,
            request_headers={name: str(value) for name, value in added["header"].items()},
            request_params=added["request_parameter"],
            request_body_data=added["body_data"],
            request_body_json=added["body_json"],
        )
    except _Failed as failed:
        return {"failure": failed.number}
    except Exception as error:
        if type(error).__name__ == PaginationResetRequiredException.__name__:
            return {"reset": True}
        raise
    return {} if response is None else _result(response)


def _result(response: object) -> engine.Payload:
    if not isinstance(response, requests.Response):
        raise Refusal(f"must return a requests.Response, not {type(response).__name__}")
    number, state = vars(response).get(_ORIGIN, (None, None))
    # A body that has not crossed cannot have changed. One that has may be from an earlier call.
    if state == _state(response) and state[2] is False:
        return engine.Payload({"number": number})
    value = {
        "status": response.status_code or 200,
        "headers": {str(name): str(text) for name, text in response.headers.items()},
        "request": response.request and responses.request_payload(response.request).value,
        "number": number,
        "judged": vars(response).get(_JUDGED) == response.status_code,
    }
    body = values.dumps(response.json()) if "json" in vars(response) else response.content
    return engine.Payload(value, body or b"")
