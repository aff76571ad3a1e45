"""Call stacks, as valgrind, gdb and addr2line give them: whose code they are in, and how they are worded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cub3d.text import printable

# MiniLibX and MLX42 are linked into the program, so only their functions' names tell them from it.
GRAPHICS_FUNCTION = re.compile(r"mlx_|lodepng_|_?glfw|glad")
# These never call back into the program, so all that runs inside them is the library's, whatever its name.
IMAGE_LOADER = re.compile(r"mlx_load_png|mlx_load_xpm42|mlx_xpm_file_to_image|lodepng_\w+")
SHOWN_FRAMES = 3
FOR_LINES = "For line numbers, build with -g, or give the project's folder"


class Frame(NamedTuple):
    function: str  # It is empty if the program is stripped.
    line: str  # Such as "draw.c:63". It is empty if the program was built without -g.


def is_graphics_code(functions: Sequence[str]) -> bool:
    """Whether the innermost of these calls, which comes first, is the graphics library's."""
    return bool(GRAPHICS_FUNCTION.match(functions[0])) or any(map(IMAGE_LOADER.fullmatch, functions))


def describe_frames(frames: Sequence[Frame]) -> str:
    calls = [(function or "?") + (f" ({line})" if line else "") for function, line in frames[:SHOWN_FRAMES]]
    return printable(", called by ".join(calls))
