"""Read the layers that may follow the grid: `z` and `top` raise cells, and `things` stands things on them.

`layer_sections.py` finds where each layer is in the text, and `areas.py` turns the steps into heights.
"""

import string
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import MAX_PER_CODE
from cub3d.scene._cells import count_glyphs
from cub3d.scene._scan import find_outside
from cub3d.scene.grid import Grid
from cub3d.scene.header import Header
from cub3d.scene.layer_sections import LayerBlock
from cub3d.scene.model import Layers
from cub3d.scene.tiles import FLOORS, SOLIDS, THINGS, Kind
from cub3d.text import plural, quoted

HEIGHT_DIGITS = string.digits + string.ascii_lowercase  # The index of each is its number of steps.
NEUTRAL = b" .0"  # These change nothing in any layer.
STEPS_OF_CODE = bytes(max(0, HEIGHT_DIGITS.find(chr(code))) for code in range(256))


def translate(cells: NDArray[np.uint8], table: bytes) -> NDArray[np.uint8]:
    """Look up each cell in a table of 256 bytes. This is several times quicker than indexing an array."""
    return np.frombuffer(cells.tobytes().translate(table), np.uint8).reshape(cells.shape)


def is_among(cells: NDArray[np.uint8], codes: Collection[int]) -> NDArray[np.bool_]:
    return translate(cells, bytes(code in codes for code in range(256))).view(np.bool_)


def first_cells(mask: NDArray[np.bool_]) -> list[int]:
    """Return the first few cells that are true: a few more than are ever reported."""
    flags, cells = mask.tobytes(), [-1]
    while len(cells) <= MAX_PER_CODE + 1 and (cell := flags.find(1, cells[-1] + 1)) >= 0:
        cells.append(cell)
    return cells[1:]


def read_layers(grid: Grid, blocks: list[LayerBlock], header: Header) -> Layers | None:
    """Report the layers' faults, and stamp the things into the grid. Return None if they change nothing.

    The arrays have the grid's border. A character at fault changes nothing, so a broken map can be shown.
    """
    if not blocks:
        return None
    is_open = ~is_among(grid.cells, grid.codes(SOLIDS))
    found = {}
    # The things come last, so that the heights are compared with the grid as it was written.
    for block in sorted(blocks, key=lambda block: block.name == "things"):
        check_fit(grid, block)
        cells = grid.read_layer(block)
        marked = is_open & ~is_among(cells, NEUTRAL)
        if block.name == "things":
            found["ground"] = place_things(grid, header, cells, marked)
        else:
            found[block.name] = read_steps(grid, block.name, cells, marked)
    changed = {name: cells for name, cells in found.items() if cells is not None}
    if not changed:
        return None
    tops = {glyph for glyph, tile in header.tiles.items() if tile.values.top is not None}
    fixed_tops = frozenset(code for code, glyph in grid.glyphs.items() if glyph in tops and "z" in changed)
    return Layers(changed.get("z"), changed.get("top"), changed.get("ground"), fixed_tops)


def check_fit(grid: Grid, block: LayerBlock) -> None:
    source, (height, width) = grid.source, grid.shape
    outside = find_outside(source.text, block.start, block.end, width, height, NEUTRAL)
    if outside is None:
        return
    offset, y = outside
    if y >= height:
        cause = f"The layer {block.name} has more rows than the grid, which has {height:,}"
        fix = "Give it one line for each row of the grid. An empty line in a layer counts as a row."
    else:
        character = quoted(source.character_at(offset))
        cause = f"{character} is outside the grid, which is {plural(width, 'cell')} wide"
        fix = "Line this row up with the grid's, or shorten it."
    source.report("layer-misfit", offset, cause, fix)


def read_steps(
    grid: Grid, name: str, cells: NDArray[np.uint8], marked: NDArray[np.bool_]
) -> NDArray[np.uint8] | None:
    """Return the steps by which each cell is raised, or None if none is. Only `marked` cells are read."""
    steps = translate(cells, STEPS_OF_CODE) * marked
    # What is left of a copy of the grid, such as the player's letter, is no fault.
    for cell in first_cells(marked & (steps == 0) & (cells != grid.cells)):
        offset = grid.offset_of(cell, name)
        character = grid.source.character_at(offset)
        fix = "Use 0 to 9 and a to z for 0 to 35 quarters of a cell, or . for no change."
        grid.source.report("layer-invalid", offset, f"{quoted(character)} is not a height", fix)
    return steps if steps.any() else None


def place_things(
    grid: Grid, header: Header, cells: NDArray[np.uint8], marked: NDArray[np.bool_]
) -> NDArray[np.uint8] | None:
    """Stamp the things into the grid. Return its cells as they were before, or None if there is no thing."""
    specs = {code: grid.spec_of(code) for code in count_glyphs(cells.reshape(-1))}
    is_thing = is_among(cells, {code for code, spec in specs.items() if spec and spec.kind in THINGS})
    is_free = is_among(grid.cells, grid.codes(FLOORS).translate(None, b"NSEW"))
    placed = marked & is_thing & is_free
    for cell in first_cells(marked & ~placed & (cells != grid.cells)):
        report_misplaced(grid, header, cell, int(cells.flat[cell]))
    for cell in first_cells(is_thing & ~marked & ~is_among(cells, NEUTRAL)):
        below = "void" if grid.kind_at(cell) is Kind.VOID else "a wall"
        cause = f"This thing is over {below} in row {grid.xy_of(cell)[1] + 1} of the grid, so it is left out"
        fix = "Move it onto floor. Each line below LAYER is one row of the grid, even an empty line."
        grid.source.warn("thing-unused", grid.offset_of(cell, "things"), cause, fix)
    return grid.stamp(cells, placed) if placed.any() else None


def report_misplaced(grid: Grid, header: Header, cell: int, code: int) -> None:
    """Report a character of the layer `things` that is no thing, or that stands where no thing can."""
    offset = grid.offset_of(cell, "things")
    character, spec = grid.source.character_at(offset), grid.spec_of(code)
    if character in header.bad_glyphs or int(grid.cells.flat[cell]) not in grid.specs:
        return  # The fault has been reported at its TILE line, or in the grid.
    if not spec:
        cause = f"{quoted(character)} is not the glyph of a thing"
        example = character if character.isprintable() else "X"
        fix = f"Declare it, as in 'TILE {example} decor', or write a . here."
    elif spec.kind not in THINGS:
        what = "the player" if character in "NSEW" else spec.kind.with_article
        cause = f"{quoted(character)} is {what}, not a sprite, a pickup, an enemy or an exit"
        fix = "Put it in the grid, and write a . here."
    else:
        below = (
            "the player" if grid.cells.flat[cell] in b"NSEW" else f"{grid.kind_at(cell).with_article} tile"
        )
        cause, fix = f"This {spec.kind.word} tile stands on {below}", "Move it onto a cell of bare floor."
    grid.source.report("layer-invalid", offset, cause, fix)
