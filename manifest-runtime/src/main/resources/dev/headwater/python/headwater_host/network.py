"""Sends what components request through the engine, and refuses every other connection.

Only the last step is replaced, so a library's retries, redirects, cookies and caches stay its own.
HttpBridge.java sends each request once.
"""

import http.client
import io
import json
import socket
import sys
import urllib.error
import urllib.request
from types import FrameType
from typing import Any, NoReturn

import requests
from requests.adapters import HTTPAdapter

from headwater_host import engine, responses, values
from headwater_host.patching import patch

_ASKED = "_headwater_asked"
_LOGINS = {
    "SingleUseRefreshTokenOauth2Authenticator": "single_use",
    "AbstractOauth2Authenticator": "oauth",
    "AuthBase": "other",
    "TokenProvider": "other",
}


class ConnectionRefused(RuntimeError):
    """It is no OSError, which libraries would retry."""


def install() -> None:
    _route_requests()
    _route_urllib()
    _read_bodies_exactly()
    _refuse_sockets()


def _login() -> str | None:
    """The kind of authenticator that is sending, if one is, however deep in a component it lies."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_varnames[:1] == ("self",):
            owner = type(frame.f_locals.get("self"))
            # The digest authenticator of requests repeats the request itself, which is no login.
            if not owner.__module__.startswith("requests."):
                bases = {base.__name__ for base in owner.__mro__}
                for name, kind in _LOGINS.items():
                    if name in bases:
                        return kind
        frame = frame.f_back
    return None


def _route_requests() -> None:
    rebuild_auth = requests.Session.rebuild_auth

    def send(
        self: HTTPAdapter, request: requests.PreparedRequest, *_: object, **options: object
    ) -> requests.Response:
        if options.get("cert"):
            raise ConnectionRefused(
                "a component cannot send a client certificate of its own;"
                " set client_certificate on the requester"
            )
        sent = responses.request_payload(
            request,
            login=_login(),
            asked=vars(request).get(_ASKED),
            own_cookies=all(cookie.domain for cookie in vars(request).get("_cookies") or ()),
        )
        answer = engine.ask("http", *sent)
        if "broken" in answer.value:
            raise responses.exception(answer.value["broken"], request)
        response = responses.from_value(answer.value, answer.data, request)
        response.connection = self
        return response

    def note_redirect(
        self: requests.Session, request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        vars(request)[_ASKED] = vars(response.request).get(_ASKED, response.request.url)
        rebuild_auth(self, request, response)

    patch(HTTPAdapter, "send", send)
    patch(requests.Session, "rebuild_auth", note_redirect)


class _Received:
    """Stands for the socket from which http.client reads a response."""

    def __init__(self, message: bytes) -> None:
        self._message = message

    def makefile(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self._message)


def _route_urllib() -> None:
    redirect_request = urllib.request.HTTPRedirectHandler.redirect_request

    def do_open(
        self: object, connection: object, request: urllib.request.Request, **_: object
    ) -> http.client.HTTPResponse:
        headers = {
            name: value
            for name, value in request.header_items()
            if name not in ("Host", "Proxy-authorization") and "Python-urllib/" not in str(value)
        }
        method, url, asked = request.get_method(), request.full_url, vars(request).get(_ASKED)
        sent = responses.payload(method, url, headers, request.data, login=_login(), asked=asked)
        value, data = engine.ask("http", *sent)
        if "broken" in value:
            raise urllib.error.URLError(value["broken"]["message"])
        lines = [
            f"HTTP/1.1 {value['status']} {http.client.responses.get(value['status'], '')}",
            *(f"{name}: {text}" for name, text in value["headers"]),
        ]
        head = "\r\n".join([*lines, "", ""]).encode()
        received: Any = _Received(head + responses.body_of(value, data).read())
        response = http.client.HTTPResponse(received, method=method)
        response.begin()
        vars(response).update(url=url, msg=response.reason)
        return response

    def note_redirect(
        self: urllib.request.HTTPRedirectHandler, request: urllib.request.Request, *rest: Any
    ) -> urllib.request.Request | None:
        following = redirect_request(self, request, *rest)
        if following:
            vars(following)[_ASKED] = vars(request).get(_ASKED, request.full_url)
        return following

    patch(urllib.request.AbstractHTTPHandler, "do_open", do_open)
    patch(urllib.request.HTTPRedirectHandler, "redirect_request", note_redirect)


def _read_bodies_exactly() -> None:
    """Keeps digits, and takes valid UTF-8 as that whatever the headers say, as the engine does."""
    stock_json, stock_text = requests.Response.json, vars(requests.Response)["text"].fget

    def text(self: requests.Response) -> str:
        if self.encoding in (None, requests.utils.get_encoding_from_headers(self.headers)):
            try:
                decoded = (self.content or b"").decode("utf-8-sig")
                # UTF-16 of plain letters is valid UTF-8 too.
                if "\0" not in decoded[:2]:
                    return decoded
            except UnicodeDecodeError:
                pass
        return str(stock_text(self))

    def parse(self: requests.Response, **options: Any) -> Any:
        if not options:
            try:
                return values.loads(self.text)
            except json.JSONDecodeError:
                pass
        return stock_json(self, **options)

    patch(requests.Response, "text", property(text))
    patch(requests.Response, "json", parse)


def _refuse_sockets() -> None:
    def refuse(target: object) -> NoReturn:
        raise ConnectionRefused(
            f"a component may not open a connection of its own (to {target});"
            " send the request with requests, urllib or the CDK's HttpClient"
        )

    def connect(self: object, *arguments: object) -> NoReturn:
        refuse(arguments[-1])

    def look_up(host: object, *_: object, **__: object) -> NoReturn:
        refuse(host)

    for name in ("connect", "connect_ex", "sendto"):
        patch(socket.socket, name, connect)
    patch(socket, "getaddrinfo", look_up)
