"""Prepares the Python that runs this script for an image.

list FILE          writes what the image needs of this Python to FILE, as JSON
compile FILE HOME  compiles the modules that FILE lists, in a copy that will lie at HOME
"""

import importlib
import json
import os
import py_compile
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

FACTORY = "airbyte_cdk.sources.declarative.parsers.model_to_component_factory"
LIBRARY = Path(sys.platlibdir, "python{}.{}".format(*sys.version_info))
PACKAGES = LIBRARY / "site-packages"
INSTALLERS = {"pip", "uv"}
UNUSED_LIBRARY = (
    "config-*",
    "dist-packages",
    "ensurepip",
    "idlelib",
    "site-packages",
    "sitecustomize.py",
    "test",
    "tkinter",
    "turtledemo",
)
UNUSED_EXTENSIONS = ("lib-dynload/_test*", "lib-dynload/_tkinter*")
# An installer writes these. They name this machine's folders, or an index and its login.
INSTALLATION_NOTES = ("INSTALLER", "RECORD", "REQUESTED", "*_url.json", "uv_*.json")


def standard_library() -> Iterator[tuple[Path, Path]]:
    folder = Path(sysconfig.get_path("stdlib"))
    for top in folder.iterdir():
        if not any(map(top.match, UNUSED_LIBRARY)):
            for file in [top, *top.rglob("*")]:
                if not any(map(file.match, UNUSED_EXTENSIONS)):
                    yield LIBRARY / file.relative_to(folder), file


def package_files(package: metadata.Distribution) -> Iterator[tuple[Path, Path]]:
    for name in package.files or []:
        is_note = name.parent.suffix == ".dist-info" and any(map(name.match, INSTALLATION_NOTES))
        if not (is_note or name.is_absolute() or ".." in name.parts):
            yield PACKAGES / name, Path(name.locate())


def is_copyable(package: metadata.Distribution) -> bool:
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    editable = origin.get("dir_info", {}).get("editable")
    return package.read_text("RECORD") is not None and not editable


def describe() -> dict[str, object]:
    importlib.import_module(FACTORY)
    imported = {vars(module).get("__file__") for module in list(sys.modules.values())}
    # Of two packages of one name, the first on the path is the one that runs.
    packages = {found.name: found for found in reversed(list(metadata.distributions()))}
    files = dict(standard_library())
    for name in sorted(packages.keys() - INSTALLERS):
        files.update(package_files(packages[name]))
    sources = {
        str(path): str(file)
        for path, file in files.items()
        if "__pycache__" not in path.parts and file.is_file()
    }
    return {
        "interpreter": os.path.realpath(sys.executable),
        "library": str(LIBRARY),
        "files": sources,
        "imported": sorted(
            path for path, file in sources.items() if file in imported and path.endswith(".py")
        ),
        "uncopyable": sorted(name for name in packages if not is_copyable(packages[name])),
    }


def compile_imported(listing: Path, home: str) -> None:
    """A read-only image could keep no bytecode, and would compile the CDK at every start."""
    for path in json.loads(listing.read_bytes())["imported"]:
        py_compile.compile(
            os.path.join(sys.prefix, path),
            dfile=os.path.join(home, path),
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )


if __name__ == "__main__":
    if sys.argv[1] == "list":
        Path(sys.argv[2]).write_text(json.dumps(describe()), encoding="ascii")
    else:
        compile_imported(Path(sys.argv[2]), sys.argv[3])
