"""Imports the CDK, and puts off the parts of that work which few components need."""

import gc
import importlib
import sys
from functools import cached_property
from types import ModuleType
from typing import Any

import serpyco_rs

from headwater_host.patching import patch

_Serializer = serpyco_rs.Serializer


class _LateSerializer:
    """The CDK makes a serializer for each protocol type, which takes a third of its import."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._arguments, self._options = arguments, options

    def __class_getitem__(cls, _: object) -> type:
        return cls

    @cached_property
    def _real(self) -> object:
        return _Serializer(*self._arguments, **self._options)

    def __getattr__(self, name: str) -> object:
        return getattr(self._real, name)


class _LateModule(ModuleType):
    """Stands for a module while the CDK is imported, and loads it when it is first used."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__") and name != "__version__":
            raise AttributeError(name)
        self.withdraw()
        return getattr(importlib.import_module(self.__name__), name)

    def withdraw(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def load() -> None:
    # The collector would scan the CDK's objects again and again, and free none of them.
    gc.disable()
    pandas = _LateModule("pandas")
    sys.modules.setdefault("pandas", pandas)
    patch(serpyco_rs, "Serializer", _LateSerializer)
    try:
        importlib.import_module("airbyte_cdk")
    finally:
        patch(serpyco_rs, "Serializer", _Serializer)
        pandas.withdraw()
        gc.freeze()
        gc.enable()
