"""On x86-64 the kernels are built twice: for any processor, and for one with AVX2.

The second binary lies in a folder beside the first, and is imported under the same name, so no caller knows.
CUB3D_NO_AVX2=1 keeps to the first. `setup.py` reads this file before anything is built.
"""

import functools
import importlib.util
import os
from importlib.machinery import ModuleSpec
from pathlib import Path

FOLDER = "avx2"
KERNELS = {
    "cub3d.devices._swizzle",
    "cub3d.draw._columns",
    "cub3d.draw._flats",
    "cub3d.draw._fold",
    "cub3d.draw._panes",
    "cub3d.draw._rows",
    "cub3d.draw._shrink",
    "cub3d.draw._sky",
    "cub3d.draw._spans",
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
    if module.name in KERNELS and module.origin:
        first = Path(module.origin)
        second = first.parent / FOLDER / first.name
        if second.is_file() and is_used():
            return importlib.util.spec_from_file_location(module.name, second)
    return module
