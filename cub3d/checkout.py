"""Find the compiled modules for a checkout of the repository, and refuse those that are out of date.

Python imports `cub3d` from the working directory when that is a checkout. Its compiled modules were either
built in place, or are borrowed from the copy that `pip install .` made. In both cases a binary that was built
from other sources would misbehave with no sign of why, so importing it is an error.
"""

import functools
import importlib.util
import re
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = (PACKAGE.parent / "setup.py").is_file() and not (PACKAGE / "textures").is_dir()
GENERATED = "cub3d._cyutility"  # Cython writes this module itself, so it has no source here.
CIMPORT = rb"(?m)^[ \t]*(?:from +cub3d\.([\w.]+) +cimport|cimport +cub3d\.([\w.]+))"
INSTALL = "run `pip install .` in the repository's root"
BUILD_IN_PLACE = "run `python setup.py build_ext --inplace` in the repository's root"


class BuildError(ImportError):
    """The compiled modules are missing, or were not built from this checkout's sources."""


def file_of(module: str, suffix: str) -> Path:
    """For example, the module `sim._state` and the suffix `.pyx` give the path of `sim/_state.pyx`."""
    return PACKAGE.joinpath(*module.split(".")).with_suffix(suffix)


def binary_of(source: Path, package: Path) -> Path | None:
    """The compiled form of one of this checkout's .pyx files in a copy of the package, if it has one."""
    same = package / source.relative_to(PACKAGE)
    return next(filter(Path.is_file, (same.with_suffix(ending) for ending in EXTENSION_SUFFIXES)), None)


@functools.cache
def installation() -> Path | None:
    """The folder of an installed cub3d other than this checkout."""
    packages = (Path(entry, "cub3d") for entry in sys.path if Path(entry).is_absolute())
    return next((p for p in packages if (p / "__init__.py").is_file() and not p.samefile(PACKAGE)), None)


@functools.cache
def cimported_by(source: Path) -> list[Path]:
    names = {b"".join(name).decode() for name in re.findall(CIMPORT, source.read_bytes())}
    return sorted(filter(Path.is_file, (file_of(name, ".pxd") for name in names)))


def sources_of(module: Path) -> list[Path]:
    """A .pyx file, its own .pxd file, and every .pxd file that these cimport, directly or not."""
    sources = list(filter(Path.is_file, [module, module.with_suffix(".pxd")]))
    for source in sources:  # The list grows as we walk it.
        sources += [path for path in cimported_by(source) if path not in sources]
    return sources


@functools.cache
def differs_from_installed(source: Path, installed: Path) -> bool:
    copy = installed / source.relative_to(PACKAGE)
    return not copy.is_file() or copy.read_bytes() != source.read_bytes()


@functools.cache
def modified(source: Path) -> float:
    return source.stat().st_mtime


def check_fresh(module: Path) -> None:
    """Raise `BuildError` unless the binary of this .pyx file was built from the sources as they are now.

    A binary that was built in place is judged by its date. An installed one comes with a copy of its sources.
    """
    if built := binary_of(module, PACKAGE):
        stale = [path for path in sources_of(module) if modified(path) > modified(built)]
        advice = BUILD_IN_PLACE
    elif installed := installation():
        stale = [path for path in sources_of(module) if differs_from_installed(path, installed)]
        advice = INSTALL
    else:
        raise BuildError(f"cub3d is not built yet: {INSTALL}")
    if stale:
        raise BuildError(f"{', '.join(path.name for path in stale)} changed since the build: {advice}")


def find_compiled(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """Find a compiled module in the package's folder or, for a checkout, in the installed copy."""
    found = PathFinder.find_spec(name, path)
    source = file_of(name.removeprefix("cub3d."), ".pyx")
    if not IS_CHECKOUT or not (source.is_file() or name == GENERATED):
        return found
    check_fresh(source)
    if found:
        return found
    binary = (installed := installation()) and binary_of(source, installed)
    if not binary:
        raise BuildError(f"{name} is not built yet: {INSTALL}")
    return importlib.util.spec_from_file_location(name, binary)
