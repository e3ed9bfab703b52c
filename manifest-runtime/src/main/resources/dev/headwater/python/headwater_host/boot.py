"""The first code to run. It takes the pipes for itself and loads the rest through them."""

import contextlib
import faulthandler
import importlib
import os
import select
import shutil
import signal
import struct
import sys
from types import ModuleType


def take_pipes() -> tuple[int, int]:
    """Moves the engine's pipes to where no print, no C library and no subprocess finds them."""
    pipes = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def start_guard(incoming: int, outgoing: int, folder: str) -> None:
    """Forks a process that ends this one, and all that it started, once the engine is gone.

    A thread could not do that while a component holds the interpreter's lock.
    """
    with contextlib.suppress(PermissionError):
        os.setsid()
    host = os.getpid()
    host_ended, host_lives = os.pipe()
    if os.fork():
        os.close(host_ended)
        # The copies in a component's own forks would hide this process's end.
        os.register_at_fork(after_in_child=lambda: disconnect(host_lives, outgoing))
        return
    try:
        disconnect(host_lives, outgoing, 1, 2)
        hangups = select.poll()
        hangups.register(incoming, select.POLLHUP)
        hangups.register(host_ended, select.POLLHUP)
        # macOS may report a hangup only to a poll that begins after it.
        while not (ended := dict(hangups.poll(500))):
            pass
        if host_ended not in ended:
            os.kill(host, signal.SIGKILL)
            shutil.rmtree(folder, ignore_errors=True)
    finally:
        os.killpg(0, signal.SIGKILL)


def disconnect(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor, inheritable=False)
    os.close(nowhere)


def record_stacks() -> None:
    """Has a crash, or the signal that ends a hang, leave word of where each thread was."""
    stacks = os.open("stacks", os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(stacks)
    faulthandler.register(signal.SIGTERM, stacks, chain=True)


def main() -> None:
    # A script that wraps the interpreter may have gone elsewhere.
    folder = sys.argv.pop()
    os.chdir(folder)
    incoming, outgoing = take_pipes()
    start_guard(incoming, outgoing, folder)
    record_stacks()
    sys.path[:] = [entry for entry in sys.path if entry]
    os.write(outgoing, b"\nheadwater_host is ready\n")

    reader = os.fdopen(incoming, "rb")
    json_size, text_size = struct.unpack(">17xii", reader.read(25))
    text = reader.read(json_size + text_size)[json_size:]
    package = sys.modules["headwater_host"] = ModuleType("headwater_host")
    package.__path__ = []
    sys.modules["headwater_host.channel"] = ModuleType("headwater_host.channel")
    channel = importlib.import_module("headwater_host.channel")
    exec(compile(text, "headwater_host/channel.py", "exec"), vars(channel))
    channel.serve(reader, os.fdopen(outgoing, "wb"))


if __name__ == "__main__":
    main()
