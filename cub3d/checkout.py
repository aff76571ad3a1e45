"""In a checkout, Python files come from the checkout, and compiled modules from the installation.

A module that was built in place comes first. Either way it must be built from the sources that are here now.
"""

import functools
import importlib.util
import re
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
GENERATED = "cub3d._cyutility"  # the one compiled module with no source
CIMPORT = re.compile(rb"^[ \t]*(?:from +cub3d\.([\w.]+) +cimport|cimport +cub3d\.([\w.]+))", re.MULTILINE)
ADVICE = "run `pip install .` in the repository's root"


class BuildError(ImportError):
    """The compiled modules are missing, or are not those of this checkout."""


def file_of(module: str, suffix: str) -> Path:
    """`sim._state` is the module of `sim/_state.pyx`."""
    return PACKAGE.joinpath(*module.split(".")).with_suffix(suffix)


def binary_of(source: Path, package: Path) -> Path | None:
    same = package / source.relative_to(PACKAGE)
    return next(filter(Path.is_file, (same.with_suffix(ending) for ending in EXTENSION_SUFFIXES)), None)


@functools.cache
def installation() -> Path | None:
    packages = (Path(entry, "cub3d") for entry in sys.path if Path(entry).is_absolute())
    return next((p for p in packages if (p / "__init__.py").is_file() and not p.samefile(PACKAGE)), None)


def sources_of(module: Path) -> list[Path]:
    """A .pyx, its own .pxd, and every .pxd that these bring in."""
    sources = list(filter(Path.is_file, [module, module.with_suffix(".pxd")]))
    for source in sources:  # which grows as it is walked
        shared = {file_of(b"".join(name).decode(), ".pxd") for name in CIMPORT.findall(source.read_bytes())}
        sources += filter(Path.is_file, shared.difference(sources))
    return sources


@functools.cache
def differs_from_installed(source: Path, installed: Path) -> bool:
    copy = installed / source.relative_to(PACKAGE)
    return not copy.is_file() or copy.read_bytes() != source.read_bytes()


def check_fresh(module: Path) -> None:
    """An installed module comes with the sources that it was built from; one built in place has its date."""
    if built := binary_of(module, PACKAGE):
        stale = [path for path in sources_of(module) if path.stat().st_mtime > built.stat().st_mtime]
        advice = "build in place again"
    elif installed := installation():
        stale = [path for path in sources_of(module) if differs_from_installed(path, installed)]
        advice = ADVICE
    else:
        raise BuildError(f"cub3d is not built yet: {ADVICE}")
    if stale:
        raise BuildError(f"{', '.join(path.name for path in stale)} changed since the build: {advice}")


def borrow(name: str) -> ModuleSpec | None:
    """The installed binary of one of this checkout's compiled modules. Nothing else is ever borrowed."""
    source = file_of(name.removeprefix("cub3d."), ".pyx")
    if not source.is_file() and name != GENERATED:
        return None
    check_fresh(source)
    binary = (installed := installation()) and binary_of(source, installed)
    if not binary:
        raise BuildError(f"{name} is not built yet: {ADVICE}")
    return importlib.util.spec_from_file_location(name, binary)
