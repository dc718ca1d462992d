"""Digests of our own source, so that no cache outlives the code that filled it, and none goes sooner."""

import re
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from betverdict.runtime.locations import PACKAGE

# Parsing every module in full would take longer than a warm build does.
_IMPORT = re.compile(r"^ *from (betverdict[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def source_hash(module: str) -> str:
    """Covers the module and all of ours that it imports, however indirectly. It loads none of them."""
    digest = sha256()
    for each in sorted(modules_behind(module)):
        digest.update(f"{each}\0{_source(each)}\0".encode())
    return digest.hexdigest()[:16]


def versions_of(module: str) -> tuple[str, ...]:
    """Returns all the code that the module's figures depend on."""
    return source_hash(module), *library_versions()


def modules_behind(module: str) -> set[str]:
    found, waiting = set(), [module]
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            waiting += _imported_by(each)
    return found


@cache
def library_versions() -> tuple[str, ...]:
    """Returns the versions of the libraries that a figure can depend on."""
    return version("numpy"), version("numba")


@cache
def _imported_by(module: str) -> list[str]:
    return [
        f"{origin}.{name}" if name in _modules_in(origin) else origin
        for origin, names in _IMPORT.findall(_source(module))
        for name in re.findall(r"(?:^|[(,])\s*(\w+)", names)
    ]


@cache
def _modules_in(package: str) -> set[str]:
    return {path.stem for path in _path(package).glob("*")}


@cache
def _source(module: str) -> str:
    path = _path(module)
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text(encoding="utf-8")


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:])
