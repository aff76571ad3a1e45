"""On x86-64 the kernels are built twice: for any processor, and for one with AVX2.

The AVX2 binary lies in a subfolder, and is imported under the same name as the plain one, so callers need
not know which they have. CUB3D_NO_AVX2=1 selects the plain one. `setup.py` reads this file before any build.
"""

import functools
import importlib.util
import os
from importlib.machinery import ModuleSpec
from pathlib import Path

FOLDER = "avx2"
KERNELS = {
    "cub3d._core",
    "cub3d.devices._swizzle",
    "cub3d.draw._columns",
    "cub3d.draw._flats",
    "cub3d.draw._mirrored_rows",
    "cub3d.draw._mirrored_walls",
    "cub3d.draw._panes",
    "cub3d.draw._patches",
    "cub3d.draw._rows",
    "cub3d.draw._shrink",
    "cub3d.draw._sky",
    "cub3d.draw._sprites",
    "cub3d.draw._walls",
    "cub3d.envs._pixels",
    "cub3d.overlays._paint",
}


@functools.cache
def is_used() -> bool:
    from cub3d._processor import has_avx2

    return os.environ.get("CUB3D_NO_AVX2") != "1" and has_avx2()


def fastest_build(module: ModuleSpec) -> ModuleSpec | None:
    """The AVX2 build of a module if there is one and this processor can run it, or else the module itself."""
    if module.name in KERNELS and module.origin:
        plain = Path(module.origin)
        for_avx2 = plain.parent / FOLDER / plain.name
        if for_avx2.is_file() and is_used():
            return importlib.util.spec_from_file_location(module.name, for_avx2)
    return module
