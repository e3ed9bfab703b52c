"""Requests and responses as they cross to and from the engine. Responses.java is the other half."""

import http.client
import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import requests
import urllib3
from requests.structures import CaseInsensitiveDict

from headwater_host import engine

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

    from headwater_host.calls import Call

_PIECE = 1 << 20
_FRAMING = {"connection", "content-length", "transfer-encoding"}
# The engine sends its own, and a recording must not depend on a library's version.
_DEFAULTS = {(name.lower(), value) for name, value in requests.utils.default_headers().items()}


class _Fetched(io.RawIOBase):
    """A body that stays with the engine, and crosses in pieces as it is read."""

    def __init__(self, body_id: int, size: int) -> None:
        self._id, self._size, self._position = body_id, size, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        length = min(len(view), self._size - self._position)
        if length:
            view[:length] = engine.ask("body", [self._id, self._position, length]).data
            self._position += length
        return length

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(_PIECE), b""))


class _Head:
    """What requests takes cookies from."""

    def __init__(self, headers: Iterable[list[str]]) -> None:
        self.msg = http.client.HTTPMessage()
        for name, value in headers:
            self.msg[name] = value

    def isclosed(self) -> bool:
        return False

    def close(self) -> None:
        """There is no connection."""


def of(call: "Call") -> requests.Response:
    """The response that Responses.call sent along."""
    return from_value(call.arguments["response"], call.data)


def from_value(
    value: Mapping[str, Any], data: bytes, request: requests.PreparedRequest | None = None
) -> requests.Response:
    request = request or request_from(value["request"])
    response = requests.Response()
    response.request = request
    response.url = request.url or ""
    response.status_code = value["status"]
    response.reason = http.client.responses.get(value["status"], "")
    headers = urllib3.response.HTTPHeaderDict()  # type: ignore[attr-defined]
    for name, text in value["headers"]:
        headers.add(name, text)
    response.headers = CaseInsensitiveDict(headers)
    response.encoding = requests.utils.get_encoding_from_headers(response.headers)
    head: Any = _Head(value["headers"])
    response.raw = urllib3.HTTPResponse(
        body_of(value, data),
        headers,
        response.status_code,
        reason=response.reason,
        preload_content=False,
        decode_content=False,
        original_response=head,
        request_method=request.method,
        request_url=request.url,
    )
    if "set-cookie" in headers:
        requests.cookies.extract_cookies_to_jar(response.cookies, request, response.raw)
    if "body" not in value:
        vars(response).update(_content=data, _content_consumed=True)
    return response


def body_of(value: Mapping[str, Any], data: bytes) -> io.BytesIO | io.BufferedReader:
    if "body" in value:
        return io.BufferedReader(_Fetched(value["body"], value["size"]), min(_PIECE, value["size"]))
    return io.BytesIO(data)


def request_from(value: Mapping[str, Any]) -> requests.PreparedRequest:
    request = requests.PreparedRequest()
    request.method, request.url = value["method"], value["url"]
    request.headers = CaseInsensitiveDict(value["headers"])
    if text := value["body"]:
        # As requests leaves them: JSON as bytes, and a form as text.
        request.body = text.encode() if text.startswith("{") else text
        request.headers["Content-Length"] = str(len(text.encode()))
    return request


def request_payload(request: requests.PreparedRequest, **more: object) -> engine.Payload:
    return payload(request.method, request.url, request.headers or {}, request.body, **more)


def payload(
    method: str | None, url: str | None, headers: Mapping[Any, Any], body: object, **more: object
) -> engine.Payload:
    texts = {_text(name): _text(value) for name, value in headers.items() if value is not None}
    sent = {
        name: value
        for name, value in texts.items()
        if name.lower() not in _FRAMING and (name.lower(), value) not in _DEFAULTS
    }
    return engine.Payload({"method": method, "url": url, "headers": sent, **more}, _bytes(body))


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def _bytes(body: Any) -> bytes:
    if body is None or isinstance(body, (bytes, bytearray, memoryview)):
        return bytes(body or b"")
    if isinstance(body, str):
        return body.encode()
    return _bytes(body.read()) if hasattr(body, "read") else b"".join(map(_bytes, body))


def exception(
    broken: Mapping[str, Any], request: requests.PreparedRequest
) -> requests.RequestException:
    """What requests would raise for an attempt that got no whole response."""
    kind: type[requests.RequestException] = getattr(requests.exceptions, broken["exception"])
    return kind(broken["message"], request=request)
