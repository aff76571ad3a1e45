"""Edit a map cell by cell, and keep its glyphs and TILE lines in step.

A tag is the glyph of a lift, a trigger or a target. Its cells act together, so no other cell may share it.
"""

import functools
import itertools
import string
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from cub3d._parse import TAB_STOP
from cub3d.editor.model.definition import FLOOR, IMAGE, VOID, WALL, Definition
from cub3d.editor.model.document import GRID, PLANES, EditError, MapDocument
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.region import Point, Region, single
from cub3d.editor.model.text_edit import NOTHING, Characters, TextEdit
from cub3d.scene.header import MAX_WIDE_GLYPHS
from cub3d.scene.layers import HEIGHT_DIGITS
from cub3d.scene.tiles import BONUS, MANDATORY, SPAWNS, Kind

SPAWN = Definition("decor")  # Like a sprite, the spawn stands on the nearest floor.
# The glyphs to choose from, in order. Left out are those that could make a row look like a comment or a
# header line. Walls get letters only as a last resort, since a row of letters may read as a word.
SOLID_GLYPHS, FLOOR_GLYPHS = "23456789&$=+[]{}|<>?!", ",:_~^'`" + string.ascii_lowercase
OTHER_GLYPHS = "BGHIJKLMOPQTUVXYZ"
WIDE_GLYPHS = "".join(map(chr, range(0xC0, 0x180)))
MNEMONICS = {Kind.EXIT: "X", Kind.RED_KEY: "K", Kind.BLUE_KEY: "K"}


class Cell(NamedTuple):
    """What the grid and the layers say of one cell. `z` and `top` are in steps of LAYER_STEP."""

    glyph: str = " "
    z: int = 0
    top: int = 0
    thing: str = ""
    floor: str = "0"  # the glyph whose heights and images it takes, if its own tile sets none


class MapEdit(TextEdit):
    """An edit of the document that `preview` shows."""

    def __init__(self, preview: Preview) -> None:
        super().__init__(preview.document)
        self._preview = preview
        self._redefined: dict[str, Definition] = {}
        self.keeps_links = False  # whether a target stays in `target=` when its last cell goes

    # Glyphs

    def definition(self, glyph: str) -> Definition:
        """Return what a glyph stands for. One that means nothing counts as a wall."""
        if glyph in MANDATORY:
            return {" ": VOID, "0": FLOOR, "1": WALL}.get(glyph, SPAWN)
        if glyph in self.definitions:
            return self.definitions[glyph]
        if glyph in self._preview.assumed_doors:
            return Definition(Kind.DOOR.word)
        kind, image = BONUS.get(glyph, (Kind.WALL, None))
        return Definition(kind.word).with_values({IMAGE: image or ""} if image != kind.image else {})

    def targets(self, glyph: str) -> str:
        return self.definition(glyph).values.get("target", "")

    def is_tag(self, glyph: str) -> bool:
        return glyph in self._tags()

    def _shareable_glyphs(self) -> Iterator[str]:
        built_in = (glyph for glyph, spec in BONUS.items() if spec.kind is not Kind.WALL)
        tags = self._tags()
        return (glyph for glyph in ("0", "1", *self.definitions, *built_in) if glyph not in tags)

    def glyphs_like(self, definition: Definition, *ignored: str) -> Iterator[str]:
        """Yield the glyphs, other than tags, with this definition, apart from the `ignored` values."""
        meaning, kind = definition.meaning(*ignored), definition.kind
        tiles = ((glyph, self.definition(glyph)) for glyph in self._shareable_glyphs())
        return (glyph for glyph, tile in tiles if tile.kind is kind and tile.meaning(*ignored) == meaning)

    def glyph_for(self, definition: Definition) -> str:
        """Return a glyph with this definition, and declare one if there is none."""
        return next(self.glyphs_like(definition), None) or self.new_glyph(definition)

    def new_glyph(self, definition: Definition, wanted: str = "") -> str:
        """Declare an unused glyph. `wanted` is the first choice."""
        kind = definition.kind
        mnemonic = MNEMONICS.get(kind, kind.word[0].upper())
        first = SOLID_GLYPHS if definition.is_solid else FLOOR_GLYPHS * (kind is Kind.FLOOR)
        has_room = sum(not glyph.isascii() for glyph in self.definitions) < MAX_WIDE_GLYPHS
        choices = wanted + first + mnemonic * (mnemonic in OTHER_GLYPHS) + OTHER_GLYPHS + FLOOR_GLYPHS
        named = {*self.definitions, *self._tags(), *self._dropped()}
        for glyph in choices + SOLID_GLYPHS + WIDE_GLYPHS * has_room:
            # A built-in wall that is declared with no image keeps its own, and would not look like `1`.
            has_other_look = glyph in BONUS and kind is Kind.WALL and IMAGE not in definition.values
            if not (glyph in named or has_other_look or self.is_used(glyph)):
                self.definitions[glyph] = definition
                self.added.add(glyph)
                return glyph
        raise EditError("Every glyph is taken. Use a tile that the map already has.")

    def variant(self, glyph: str, definition: Definition) -> str:
        """Return the glyph for a cell whose tile is to be changed. A tag changes in all its cells at once."""
        if definition == self.definition(glyph):
            return glyph
        if not self.is_tag(glyph):
            return self.glyph_for(definition)
        self._redefined[glyph] = definition
        return glyph

    # Cells

    def cell(self, point: Point) -> Cell:
        return decoded(tuple(self._planes(single(point))[:, 0, 0].tolist()))

    def ground(self, cell: Cell) -> Definition:
        """Return the tile that gives the cell its floor and its ceiling."""
        own = self.definition(cell.glyph)
        return own if own.sets_area else self.definition(cell.floor)

    def top_glyph(self, cell: Cell) -> str:
        """Return the glyph that the author sees in the cell: its thing's, or else the grid's."""
        return cell.thing if cell.thing and not self.definition(cell.glyph).is_solid else cell.glyph

    def describe(self, point: Point) -> str:
        """Return the word for what is in a cell, such as `door`."""
        cell = self.cell(point)
        return "player" if is_spawn(cell) else self.definition(self.top_glyph(cell)).kind.word

    def has_thing(self, cell: Cell) -> bool:
        return self.definition(self.top_glyph(cell)).is_thing

    def matching(self, region: Region, test: Callable[[Definition], bool]) -> Region:
        """Return the cells of the region whose tile in the grid passes the test."""
        glyphs = self.read(GRID, region)
        table = np.zeros(int(glyphs.max()) + 1, bool)
        table[glyphs] = True  # For now, it says which glyphs occur.
        table[table] = [test(self.definition(chr(code))) for code in np.flatnonzero(table)]
        return region.where(table.take(glyphs))

    def void_in(self, region: Region) -> Region:
        return region.where(self.read(GRID, region) == ord(" "))

    def find(self, glyphs: str) -> Iterator[Point]:
        for glyph, plane in itertools.product(glyphs, (GRID, "things")):
            for y, row in enumerate(self.rows.get(plane, [])):
                if glyph in row:
                    columns = (x for x, each in enumerate(row.expandtabs(TAB_STOP)) if each == glyph)
                    yield from ((self.origin[0] + x, self.origin[1] + y) for x in columns)

    def change(self, region: Region, change: Callable[[Cell], Cell]) -> None:
        """Replace each cell of the region with what `change` makes of it.

        `change` is called once for each different cell, so a large region costs little more than a small one.
        """
        if not region.mask.any():
            return
        planes = self._planes(region)
        cells = planes.reshape(len(planes), -1).compress(region.mask.ravel(), axis=1)
        starts = np.flatnonzero(np.r_[True, (cells[:, 1:] != cells[:, :-1]).any(axis=0)])
        changed = functools.cache(lambda old: encoded(old, change(decoded(old))))
        runs = np.array([changed(tuple(old)) for old in cells[:, starts].T.tolist()], np.uint32)
        lengths = np.diff(starts, append=cells.shape[1])
        for plane, characters, old, new in zip(PLANES, planes, cells[:, starts], runs.T, strict=False):
            if (old != new).any():
                characters[region.mask] = new.repeat(lengths)
                self.write(plane, region, characters)
        self.definitions |= self._redefined
        self._redefined.clear()

    def finish(self) -> MapDocument:
        self._remove_unused_glyphs()
        return super().finish()

    def _planes(self, region: Region) -> Characters:
        return np.stack([*(self.read(plane, region) for plane in PLANES), self._preview.floor_glyphs(region)])

    def _tags(self) -> str:
        return "".join(
            glyph + tile.values.get("target", "")
            for glyph, tile in self.definitions.items()
            if "target" in tile.values or tile.kind is Kind.LIFT
        )

    def _dropped(self) -> str:
        return "".join(definition.values.get("drop", "") for definition in self.definitions.values())

    def _remove_unused_glyphs(self) -> None:
        """Unlink the targets whose last cell has gone, and delete the editor's own unused TILE lines."""
        before = TextEdit(self.document)
        for source in [] if self.keeps_links else list(filter(self.targets, self.definitions)):
            kept = [
                glyph for glyph in self.targets(source) if self.is_used(glyph) or not before.is_used(glyph)
            ]
            self.definitions[source] = self.definitions[source].with_values({"target": "".join(kept)})
        for glyph in sorted(self.added & self.definitions.keys()):
            is_named = any(glyph in self.targets(source) for source in self.definitions)
            if not (is_named or glyph in self._dropped() or self.is_used(glyph)):
                del self.definitions[glyph]
                self.added.remove(glyph)


def is_spawn(cell: Cell) -> bool:
    return cell.glyph in SPAWNS


def decoded(characters: tuple[int, ...]) -> Cell:
    glyph, z, top, thing, floor = map(chr, characters)
    # A layer may be a copy of the grid that was typed over, so the grid's own glyph is ignored in it.
    z_steps, top_steps = (max(0, HEIGHT_DIGITS.find(digit)) for digit in (z, top))
    return Cell(glyph, z_steps, top_steps, thing.strip(NOTHING + glyph), floor)


def encoded(characters: tuple[int, ...], new: Cell) -> tuple[int, ...]:
    """Return a cell's characters in each plane. Those that already say the right thing stay."""
    old, (_, z, top, thing, _) = decoded(characters), map(chr, characters)
    if new[:4] == old[:4]:
        return characters[:4]
    z, top = (
        written
        if steps == was and written in NOTHING + HEIGHT_DIGITS
        else HEIGHT_DIGITS[steps].replace("0", ".")
        for written, was, steps in ((z, old.z, new.z), (top, old.top, new.top))
    )
    return tuple(map(ord, (new.glyph, z, top, new.thing or (thing if thing in NOTHING else "."))))
