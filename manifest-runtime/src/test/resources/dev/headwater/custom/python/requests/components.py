import gzip
import hashlib
import hmac
import socket
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import requests
from airbyte_cdk.models import FailureType
from airbyte_cdk.sources.declarative.auth.declarative_authenticator import DeclarativeAuthenticator
from airbyte_cdk.sources.declarative.requesters.error_handlers import DefaultErrorHandler
from airbyte_cdk.sources.declarative.requesters.http_requester import HttpRequester
from airbyte_cdk.sources.declarative.retrievers import SimpleRetriever
from airbyte_cdk.sources.streams.http import HttpClient
from airbyte_cdk.sources.streams.http.error_handlers import (
    BackoffStrategy,
    ErrorResolution,
    HttpStatusErrorHandler,
    ResponseAction,
)
from airbyte_cdk.utils.traced_exception import AirbyteTracedException


@dataclass
class Login(DeclarativeAuthenticator):
    config: dict
    ticket = None
    auth_header = "X-Pass"

    @property
    def token(self):
        if not self.ticket:
            answer = requests.post("API/login", json={"phrase": self.config["key"]})
            print("logged in:", answer.text)
            self.ticket = answer.json()["ticket"]
        return self.ticket

    def get_request_params(self):
        return {"tenant": "acme"}


@dataclass
class Signer(DeclarativeAuthenticator):
    config: dict
    auth_header = token = ""

    def __call__(self, request):
        request.body = request.body.replace(b"draft", b"final")
        digest = hmac.new(self.config["key"].encode(), request.body, hashlib.sha256).hexdigest()
        request.headers["X-Mac"] = digest
        return request


@dataclass
class OwnRefresh(DeclarativeAuthenticator):
    config: dict
    auth_header = "Authorization"

    @property
    def token(self):
        requests.post("API/own-token", json={"refreshToken": self.config["own_refresh"]})
        raise ValueError("a fault after the token was spent")


@dataclass
class Chooser(DeclarativeAuthenticator):
    oauth: object

    def __new__(cls, oauth):
        return oauth


class Paths(HttpRequester):
    def get_path(self, *, stream_slice=None, **_):
        return f"regions/{stream_slice['region']}"

    def get_request_headers(self, **_):
        return {"X-Made-By": self.name}


class Plain(HttpRequester):
    pass


class Creating(HttpRequester):
    """Makes the report if there is none, and renames its list."""

    def send_request(self, **arguments):
        try:
            response = super().send_request(**arguments)
        except AirbyteTracedException:
            self._http_client.send_request("PUT", "API/make", {}, json={"now": True})
            response = super().send_request(**arguments)
        response._content = response.content.replace(b"rows", b"data")
        return response


class OwnClient(HttpRequester):
    def __post_init__(self, parameters):
        super().__post_init__(parameters)
        handler = HttpStatusErrorHandler(self.logger, max_retries=1)
        self._http_client = HttpClient(
            self.name, self.logger, handler, authenticator=self.authenticator, use_cache=True
        )


class Raw(HttpRequester):
    def send_request(self, path=None, **_):
        return requests.get("API/" + (path or self.path))


class Forgetful(HttpRequester):
    def send_request(self, **arguments):
        super().send_request(**arguments)


class Lenient(HttpRequester):
    def __post_init__(self, parameters):
        super().__post_init__(parameters)
        ignoring = {404: ErrorResolution(ResponseAction.IGNORE)}
        handler = HttpStatusErrorHandler(self.logger, ignoring)
        self._http_client = HttpClient(self.name, self.logger, handler)


class Paging(SimpleRetriever):
    pass


class Badge:
    def get_auth_header(self):
        answer = requests.post("API/badge").json()
        return {"X-Door": answer["b"], "X-Version": "2026-01"}


class Probing(HttpRequester):
    """Answers with what each way of making a request gave."""

    def send_request(self, **_):
        found = {}
        session = requests.Session()
        first = session.get("API/probe/first")
        found["link"] = first.links["next"]["url"]
        found["price"] = first.json()["price"]
        found["text"] = first.json()["text"]
        found["cookie"] = session.get("API/probe/echo").json()["cookie"]
        found["lines"] = [line.decode() for line in requests.get("API/probe/gzip").iter_lines()]
        found["large"] = len(requests.get("API/probe/large", stream=True).raw.read())
        found["head"] = requests.head("API/probe/binary").status_code
        requests.put("API/probe/binary", data=gzip.compress(b"x", mtime=0))
        requests.get("API/probe/away", headers={"X-Key": self.config["key"], "X-Plain": "kept"})
        away = urllib.request.Request("API/probe/away", headers={"Authorization": "Bearer abc"})
        with urllib.request.urlopen(away) as answer:
            found["urllib"] = [answer.status, answer.read().decode()]
        with ThreadPoolExecutor(2) as pool:
            found["threads"] = [
                r.status_code for r in pool.map(requests.get, ["API/probe/echo"] * 2)
            ]
        try:
            requests.get("API/probe/reset")
        except requests.ConnectionError as broken:
            found["broken"] = broken.request.path_url
        response = requests.Response()
        response.json = lambda: {"data": [found]}
        return response


class Dialling(HttpRequester):
    def send_request(self, **_):
        socket.socket().connect(("127.0.0.1", int("API".rpartition(":")[2])))


class Judge(DefaultErrorHandler):
    def interpret_response(self, outcome):
        if isinstance(outcome, requests.ConnectionError):
            return ErrorResolution(ResponseAction.FAIL, FailureType.config_error, "Is the VPN up?")
        if "slow down" in outcome.text:
            return ErrorResolution(ResponseAction.RATE_LIMITED, FailureType.transient_error, "Busy")
        return super().interpret_response(outcome)


class Silent(DefaultErrorHandler):
    def interpret_response(self, outcome):
        if outcome.status_code == 410:
            return ErrorResolution(ResponseAction.IGNORE)
        return None


class WaitFromBody(BackoffStrategy):
    def backoff_time(self, response_or_exception, attempt_count):
        return response_or_exception.json()["wait"] * attempt_count
