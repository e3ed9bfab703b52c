"""JSON to and from the engine, in which a number that is only copied keeps its digits.

Components see plain floats. For each one that Python would print differently than it was written,
a table keeps the text under the float's identity, which copying preserves and arithmetic does not.
"""

import datetime
import json
import sys
import threading
from collections.abc import Iterator, Mapping, ValuesView
from collections.abc import Set as AbstractSet
from decimal import Decimal
from typing import Any

import orjson

from headwater_host.errors import Refusal

_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
_PLAIN = frozenset({str, int, bool, type(None)})
_FIRST_SWEEP = 20_000

_spellings: dict[int, tuple[float, orjson.Fragment]] = {}
_sweeping = threading.Lock()
_next_sweep = _FIRST_SWEEP


def exact_float(text: str) -> float:
    """The `parse_float` of any JSON parser whose numbers should keep their digits."""
    number = float(text)
    if repr(number) != text:
        _spellings[id(number)] = number, orjson.Fragment(text)
        if len(_spellings) > _next_sweep:
            _sweep()
    return number


def _sweep() -> None:
    """Forgets the floats that only the table still holds."""
    global _next_sweep
    with _sweeping:
        for key, entry in _spellings.copy().items():
            if sys.getrefcount(entry[0]) <= 2:
                del _spellings[key]
        _next_sweep = _FIRST_SWEEP + 2 * len(_spellings)


_decoder = json.JSONDecoder(parse_float=exact_float, parse_constant=exact_float)


def loads(text: bytes | str) -> Any:
    return _decoder.decode(text if isinstance(text, str) else text.decode(errors="surrogatepass"))


def dumps(value: object) -> bytes:
    try:
        return orjson.dumps(_spelled(value) if _spellings else value, _converted, _OPTIONS)
    except (orjson.JSONEncodeError, RecursionError):
        pass
    try:
        return _printed(value).encode()
    except RecursionError:
        raise Refusal("gave a value that contains itself, or nests too deeply") from None


def _spelled(value: Any) -> object:
    if isinstance(value, dict):
        return {k: v if type(v) in _PLAIN else _spelled(v) for k, v in value.items()}
    if isinstance(value, float):
        entry = _spellings.get(id(value))
        return value if entry is None else entry[1]
    if isinstance(value, (list, tuple)):
        return [v if type(v) in _PLAIN else _spelled(v) for v in value]
    return value


def _converted(value: object) -> object:
    """What JSON holds in place of a value that orjson does not know."""
    if isinstance(value, Mapping):
        return _spelled(dict(value))
    if isinstance(value, (tuple, AbstractSet, ValuesView)):
        return _spelled(list(value))
    if isinstance(value, Decimal):
        return orjson.Fragment(str(value)) if value.is_finite() else None
    if isinstance(value, float):
        return float(value)
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    raise TypeError


def _printed(value: object, key: object = None) -> str:
    """The slow way, for huge integers and lone surrogates, and to name what cannot be written."""
    if isinstance(value, (str, int)):
        return json.dumps(value)
    if isinstance(value, Mapping):
        members = (f"{_printed_key(k)}:{_printed(v, k)}" for k, v in value.items())
        return "{" + ",".join(members) + "}"
    if isinstance(value, (list, tuple, AbstractSet, ValuesView)):
        return "[" + ",".join(_printed(item, key) for item in value) + "]"
    try:
        return orjson.dumps(_spelled(value), _converted, _OPTIONS).decode()
    except orjson.JSONEncodeError:
        kind = "iterator" if isinstance(value, Iterator) else type(value).__name__
        place = "" if key is None else f' in "{key}"'
        raise Refusal(f"gave a value of type {kind}{place}, which JSON cannot hold") from None


def _printed_key(key: object) -> str:
    text = _printed(key)
    return text if text.startswith('"') else json.dumps(text)
