"""Runs one call. The operation `records.transform` is the function `transform` of records.py."""

import importlib
import json

from headwater_host import errors
from headwater_host.channel import Frame, Kind


def run(frame: Frame) -> Frame:
    try:
        return _run(frame)
    except BaseException as error:
        return Frame(Kind.ERROR, frame.id, 0, json.dumps(errors.describe(error)).encode())


def _run(frame: Frame) -> Frame:
    try:
        from headwater_host import engine, startup, values
    except ImportError as missing:
        raise errors.no_cdk(missing) from None

    with engine.serving(frame.id):
        startup.ensure()
        from headwater_host import calls, config, output

        envelope = values.loads(frame.json)
        config.catch_up(envelope["config"])
        module, _, function = envelope["operation"].partition(".")
        operation = getattr(importlib.import_module(f"headwater_host.{module}"), function)
        try:
            result = operation(calls.Call(envelope["target"], envelope["arguments"], frame.data))
        finally:
            output.end_line()
        value, data = result if isinstance(result, engine.Payload) else (result, b"")
        return Frame(Kind.RESULT, frame.id, 0, values.dumps(value), data)
