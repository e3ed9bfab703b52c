"""The frames to and from the engine, as Frame.java lays them out, and the threads that serve them.

It runs before any other module can be loaded, so it imports only the standard library.
"""

import importlib
import itertools
import json
import os
import signal
import struct
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from queue import SimpleQueue
from types import ModuleType
from typing import BinaryIO, NamedTuple

_HEADER = struct.Struct(">Bqqii")
_PACKAGE = "headwater_host."


class Kind(IntEnum):
    CALL = 0
    RESULT = 1
    ERROR = 2
    QUESTION = 3
    ANSWER = 4
    ABORT = 5
    IMPORT = 6
    LOG = 7


class Frame(NamedTuple):
    kind: int
    id: int
    parent: int
    json: bytes
    data: bytes = b""


class Aborted(BaseException):
    """The engine has ended the call. It is no Exception, so that components let it pass."""


_writer: BinaryIO
_writing = threading.RLock()
_question_ids = itertools.count(1)
_waiting: dict[int, SimpleQueue[Frame]] = {}


def send(frame: Frame) -> None:
    header = _HEADER.pack(frame.kind, frame.id, frame.parent, len(frame.json), len(frame.data))
    with _writing:
        _writer.writelines((header, frame.json, frame.data))
        _writer.flush()


def log(level: str, message: str) -> None:
    send(Frame(Kind.LOG, 0, 0, json.dumps([level, message]).encode()))


def ask(call_id: int, question: bytes, data: bytes) -> Frame:
    return _ask(Kind.QUESTION, call_id, question, data)


def _ask(kind: Kind, call_id: int, question: bytes, data: bytes) -> Frame:
    """Waits for the answer. The calls that it takes run on this thread, which may hold locks."""
    question_id = next(_question_ids)
    inbox = _waiting[question_id] = SimpleQueue()
    try:
        send(Frame(kind, question_id, call_id, question, data))
        while (frame := inbox.get()).kind == Kind.CALL:
            _run(frame)
    finally:
        del _waiting[question_id]
    if frame.kind == Kind.ABORT:
        raise Aborted
    return frame


def _run(call: Frame) -> None:
    try:
        send(importlib.import_module(_PACKAGE + "dispatch").run(call))
    except BaseException:
        # The host itself is broken, and the engine would wait for this call in vain.
        os.write(2, traceback.format_exc().encode(errors="replace"))
        os._exit(1)


class _Importer:
    """Loads the host's modules from the engine's jar, so that they need no files."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PACKAGE):
            return None
        text = _ask(Kind.IMPORT, 0, json.dumps(name.removeprefix(_PACKAGE)).encode(), b"").data
        return ModuleSpec(name, _Loader(text)) if text else None


class _Loader(Loader):
    def __init__(self, text: bytes) -> None:
        self._text = text

    def exec_module(self, module: ModuleType) -> None:
        file = module.__name__.replace(".", "/") + ".py"
        exec(compile(self._text, file, "exec"), vars(module))


def serve(reader: BinaryIO, writer: BinaryIO) -> None:
    global _writer
    _writer = writer
    sys.meta_path.insert(0, _Importer())
    # The engine's workers limit the calls. A call that had to queue could wait for itself.
    workers = ThreadPoolExecutor(sys.maxsize, "call")
    while len(header := reader.read(_HEADER.size)) == _HEADER.size:
        kind, frame_id, parent, json_size, data_size = _HEADER.unpack(header)
        frame = Frame(kind, frame_id, parent, reader.read(json_size), reader.read(data_size))
        inbox = _waiting.get(parent if kind == Kind.CALL else frame_id)
        if inbox is not None:
            inbox.put(frame)
        elif kind == Kind.CALL:
            workers.submit(_run, frame)
    # The guard cleans up and ends this process.
    signal.pause()
