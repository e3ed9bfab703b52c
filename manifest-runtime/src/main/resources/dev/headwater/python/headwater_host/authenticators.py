"""The operations of a CustomAuthenticator. PythonAuthenticator.java makes one call at a time."""

from typing import Any

from airbyte_cdk.sources.streams.http.requests_native_auth.abstract_oauth import (
    AbstractOauth2Authenticator,
)
from airbyte_cdk.sources.streams.http.requests_native_auth.abstract_token import (
    AbstractHeaderAuthenticator,
)

from headwater_host import engine, responses
from headwater_host.calls import Call
from headwater_host.errors import Refusal

_ONLY_HEADERS = (AbstractHeaderAuthenticator.__call__, AbstractOauth2Authenticator.__call__)
_PLACES = {
    "request_parameter": "get_request_params",
    "body_data": "get_request_body_data",
    "body_json": "get_request_body_json",
}


def _authenticator(call: Call) -> Any:
    return call.component(lambda: call.arguments["build"])


def _signs(authenticator: object) -> bool:
    return callable(authenticator) and type(authenticator).__call__ not in _ONLY_HEADERS


def _headers(authenticator: Any) -> dict[str, str]:
    given = authenticator.get_auth_header() if hasattr(authenticator, "get_auth_header") else {}
    return {str(name): str(value) for name, value in (given or {}).items() if value is not None}


def describe(call: Call) -> dict[str, bool]:
    authenticator = _authenticator(call)
    if not callable(authenticator) and not hasattr(authenticator, "get_auth_header"):
        raise Refusal("is no authenticator; extend DeclarativeAuthenticator", "config_error")
    if isinstance(authenticator, AbstractOauth2Authenticator):
        renews = bool(authenticator.get_token_refresh_endpoint())
    else:
        renews = hasattr(authenticator, "refresh_and_set_access_token")
    return {
        "signs": _signs(authenticator),
        "renews": renews,
        "observes": hasattr(authenticator, "update_from_response"),
        "rotates": hasattr(authenticator, "has_alternative_token"),
    }


def parts(call: Call) -> dict[str, object]:
    """What goes into each place of a request. One that signs adds its headers as it does so."""
    authenticator = _authenticator(call)
    found: dict[str, object] = {"header": {} if _signs(authenticator) else _headers(authenticator)}
    for place, method in _PLACES.items():
        found[place] = getattr(authenticator, method, dict)() or {}
    return found


def sign(call: Call) -> engine.Payload:
    authenticator = _authenticator(call)
    request = responses.request_from(call.arguments["request"])
    request.headers.update(_headers(authenticator))
    return responses.request_payload(authenticator(request) or request)


def renew(call: Call) -> None:
    authenticator = _authenticator(call)
    if hasattr(authenticator, "refresh_and_set_access_token"):
        authenticator.refresh_and_set_access_token()
        return
    # The older CDKs refresh only a token that has expired.
    authenticator.token_has_expired = lambda: True
    try:
        authenticator.get_access_token()
    finally:
        del authenticator.token_has_expired


def observe(call: Call) -> None:
    response = responses.of(call)
    _authenticator(call).update_from_response(response.request, response)


def has_spare(call: Call) -> bool:
    request = responses.request_from(call.arguments["request"])
    return bool(_authenticator(call).has_alternative_token(request))
