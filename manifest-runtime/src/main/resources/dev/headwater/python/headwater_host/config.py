"""The config that all components share, kept in step with the engine's."""

import copy
import threading
from collections.abc import Mapping
from typing import Any

from headwater_host import engine

# Components keep this object and its parts, so it changes only in place.
current: dict[str, Any] = {}

_lock = threading.RLock()
_version = -1
_engines: dict[str, Any] = {}


def catch_up(version: int) -> None:
    """Takes over what the engine has changed, and keeps what only components have."""
    global _version, _engines
    if version <= _version:
        return
    with _lock:
        if version > _version:
            version, latest = engine.ask("config").value
            _merge(current, _engines, latest)
            _version, _engines = version, latest


def announce(changed: Mapping[str, Any]) -> None:
    """Has the engine adopt and save a config that a component changed."""
    with _lock:
        engine.ask("config_changed", [_engines, changed])
        catch_up(_version + 1)


def _merge(config: dict[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    for key in before.keys() - after.keys():
        config.pop(key, None)
    for key, value in after.items():
        old = before.get(key)
        if isinstance(value, dict) and isinstance(config.get(key), dict):
            _merge(config[key], old if isinstance(old, dict) else {}, value)
        elif key not in before or old != value:
            config[key] = copy.deepcopy(value)
