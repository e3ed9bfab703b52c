"""The operations of a CustomErrorHandler and a CustomBackoffStrategy."""

from collections.abc import Iterable
from typing import Any

import requests
from airbyte_cdk.sources.streams.http.error_handlers.default_error_mapping import (
    DEFAULT_ERROR_MAPPING,
)
from airbyte_cdk.sources.streams.http.error_handlers.response_models import (
    SUCCESS_RESOLUTION,
    ErrorResolution,
    create_fallback_error_resolution,
)

from headwater_host import responses
from headwater_host.calls import Call
from headwater_host.errors import Refusal

Outcome = requests.Response | requests.RequestException


def _outcome(call: Call) -> Outcome:
    if "response" in call.arguments:
        return responses.of(call)
    if "broken" in call.arguments:
        request = responses.request_from(call.arguments["request"])
        return responses.exception(call.arguments["broken"], request)
    return requests.ConnectionError("the request got no whole response")


def judge(call: Call) -> object:
    """None for no opinion, and "usual" where the CDK's defaults stand, which the engine words."""
    outcome = _outcome(call)
    resolution = call.component().interpret_response(outcome)
    if resolution is None:
        return None
    if not isinstance(resolution, ErrorResolution):
        raise Refusal(f"must return an ErrorResolution, not {type(resolution).__name__}")
    if _is_usual(resolution, outcome):
        return "usual"
    return {
        "action": resolution.response_action.name if resolution.response_action else "SUCCESS",
        "kind": resolution.failure_type.name if resolution.failure_type else "system_error",
        "message": str(resolution.error_message or ""),
    }


def _is_usual(resolution: ErrorResolution, outcome: Outcome) -> bool:
    if isinstance(outcome, requests.Response):
        if outcome.ok:
            return resolution is SUCCESS_RESOLUTION
        if outcome.status_code in DEFAULT_ERROR_MAPPING:
            return resolution is DEFAULT_ERROR_MAPPING[outcome.status_code]
    return resolution == create_fallback_error_resolution(outcome)


def limits(call: Call) -> dict[str, object]:
    handler = call.component()
    retries = getattr(handler, "max_retries", None)
    return {"retries": 5 if retries is None else int(retries), "waits": bool(_strategies(handler))}


def _strategies(handler: object) -> list[Any]:
    strategies = getattr(handler, "backoff_strategies", None) or []
    return strategies if isinstance(strategies, list) else [strategies]


def handler_backoff(call: Call) -> float:
    return _first_wait(_strategies(call.component()), call)


def backoff(call: Call) -> float:
    return _first_wait([call.component()], call)


def _first_wait(strategies: Iterable[Any], call: Call) -> float:
    outcome = _outcome(call)
    for strategy in strategies:
        seconds = strategy.backoff_time(
            response_or_exception=outcome, attempt_count=call.arguments["attempts"]
        )
        if seconds:
            return float(seconds)
    return 0
