import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.scene.grid import Grid
from cub3d.scene.header import Header
from cub3d.scene.sections import Line
from cub3d.scene.source import Source

TAB_STOP: int
UNKNOWN: int
FIRST_WIDE: int
REQUIRED: tuple[str, ...]
MAX_LINE: int
MAX_PER_CODE: int
NAMES_A_FILE: re.Pattern[bytes]

class FileName(NamedTuple):
    name: str
    offset: int

class ColourError(ValueError): ...

def check_file_name(source: Source, path: Path) -> None: ...
def parse(
    source: Source, lines: Iterable[Line], header: Header, read_extension: Callable[[str, Line], None]
) -> set[str]: ...
def assign_attribute(source: Source, header: Header, key: str, line: Line) -> None: ...
def read_colour(source: Source, key: str, value: bytes, offset: int) -> tuple[int, int, int]: ...
def parse_color(text: bytes) -> tuple[int, int, int]: ...
def all_attributes_assigned(
    source: Source, given: Collection[str | None], grid_start: int | None
) -> None: ...
def parse_map(
    text: bytes | bytearray | memoryview, start: int, rows: NDArray[np.uint8], wide_glyphs: dict[int, int]
) -> int: ...
def check(source: Source, grid: Grid, header: Header) -> None: ...
def know_starting_angle(player: int) -> float: ...
