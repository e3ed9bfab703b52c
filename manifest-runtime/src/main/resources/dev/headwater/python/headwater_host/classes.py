"""Finds the class that a manifest names, in components.py or in the CDK and nowhere else."""

import importlib
import linecache
import re
import sys
import threading
from types import ModuleType

from headwater_host.errors import COMPONENTS_FILE, Refusal, Stage

_MODULE = "source_declarative_manifest.components"
_OWN = re.compile(r"(source_\w+\.)?components")

_loading = threading.RLock()
_file = COMPONENTS_FILE
_source: str | None = None
_loaded: ModuleType | BaseException | None = None


def use(file: str, source: str | None) -> None:
    global _file, _source
    _file, _source = file, source


def named(full_name: str) -> type:
    module_name, _, name = full_name.rpartition(".")
    if _OWN.fullmatch(module_name):
        module, where = _components(), COMPONENTS_FILE
    elif _is_cdk(module_name):
        module, where = _cdk_module(module_name), module_name
    else:
        raise Refusal(
            f"cannot use {full_name}: a class must be named as components.NAME,"
            " or be one of airbyte_cdk",
            "config_error",
        )
    found = getattr(module, name, None)
    if isinstance(found, type) and _may_be_named(found):
        return found
    known = [key for key, value in vars(module).items() if _may_be_named(value)]
    raise Refusal(f"cannot be built: {where} has no class {name}", "config_error", name, known)


def _is_cdk(module_name: str) -> bool:
    return module_name.partition(".")[0] == "airbyte_cdk"


def _may_be_named(value: object) -> bool:
    """A class that a module merely imports from elsewhere, such as Popen, may not."""
    return isinstance(value, type) and (value.__module__ == _MODULE or _is_cdk(value.__module__))


def _cdk_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as missing:
        raise Stage("cannot be loaded from this version of the CDK") from missing


def _components() -> ModuleType:
    global _loaded
    if _source is None:
        raise Refusal("cannot be built: there is no components.py", "config_error")
    with _loading:
        if _loaded is None:
            try:
                _loaded = _load(_source.removeprefix("\ufeff"))
            except (Exception, SystemExit) as error:
                _loaded = error
    if isinstance(_loaded, BaseException):
        raise Stage("cannot be loaded") from _loaded
    return _loaded


def _load(source: str) -> ModuleType:
    module = ModuleType(_MODULE)
    module.__file__ = _file
    package = ModuleType("source_declarative_manifest")
    package.__path__ = []
    vars(package)["components"] = module
    sys.modules.update({package.__name__: package, _MODULE: module, "components": module})
    linecache.cache[COMPONENTS_FILE] = (
        len(source),
        None,
        source.splitlines(True),
        COMPONENTS_FILE,
    )
    exec(compile(source, COMPONENTS_FILE, "exec"), vars(module))
    return module
