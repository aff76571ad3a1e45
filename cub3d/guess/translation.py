"""Their scene to ours, in the order of its steps."""

import re
from collections.abc import Collection

from cub3d.guess.draft import Draft, Translated
from cub3d.guess.entries import Entry, part, size_of
from cub3d.guess.glyphs import Reading
from cub3d.guess.images import Image, image_of
from cub3d.guess.plan import Plan
from cub3d.guess.surfaces import Surfaces
from cub3d.guess.tiles import write_tiles
from cub3d.scene.folders import stock_path
from cub3d.scene.grid import MAX_CELLS
from cub3d.scene.layout import EXTENSIONS
from cub3d.scene.lookup import Lookup
from cub3d.scene.palette import WALL_KEYS
from cub3d.scene.source import Source
from cub3d.scene.tiles import BONUS, DECLARABLE, Kind
from cub3d.text import plural

NEEDS_NO_GUESS = re.compile(
    r"#(?:\s|$)|//|R\s+\d+\s+\d+$"
)  # our format reads these and takes nothing from them


def translate(source: Source, lookup: Lookup, distrusted: Collection[int]) -> Source:
    """The same text where there is nothing to guess. `distrusted` numbers lines that proved unusable."""
    unchanged = Source(source.name, source.text, strict=False)
    parts = part(source.text)
    if parts is None or size_of(parts.grid) > MAX_CELLS:
        return unchanged
    draft = Draft(source.name)
    entries = [entry for entry in parts.entries if not NEEDS_NO_GUESS.match(entry.text)]
    known = keep_our_lines(draft, [entry for entry in entries if entry.place.number not in distrusted])
    images = [
        image
        for entry in entries
        if not entry.is_used and (image := image_of(entry, lookup, entry.place.number in distrusted))
    ]
    if known or uses_stock_walls(images):  # it is one of ours, so the built-in glyphs mean what they say
        known = {character: glyph.kind for character, glyph in BONUS.items()} | known
    is_former = any(entry.key == "R" for entry in parts.entries)
    plan = Plan(draft, source, parts.grid)
    surfaces = Surfaces(draft, entries, images, plan.top)
    surfaces.claim()
    plan.lay_floor()
    plan.choose_player({image.glyph for image in images if image.glyph} | set(known))
    write_tiles(draft, plan, Reading(plan, images, known, is_former), images)
    surfaces.write()
    report_rest(draft, entries, plan.top.number)
    for grid in parts.other_grids:
        draft.note(
            grid[0].place, "These rows lie apart from the map, and are ignored", "In our format: delete them."
        )
    return Translated(draft, plan.text(), plan.number_of_row) if draft.guesses else unchanged


def keep_our_lines(draft: Draft, entries: list[Entry]) -> dict[str, Kind]:
    """Returns the glyphs that they declare."""
    declared = {}
    for entry in entries:
        key, *values = entry.text.split()[:3] or [""]
        if key in EXTENSIONS and key != "SKY":
            entry.is_used = True
            draft.keep(entry.place.line.decode(), entry.place)
            if key == "TILE" and len(values) == 2 and values[1] in DECLARABLE:
                declared[values[0]] = DECLARABLE[values[1]]
    return declared


def uses_stock_walls(images: list[Image]) -> bool:
    walls = [image for image in images if image.entry.key in WALL_KEYS]
    return bool(walls) and all(stock_path(image.written) for image in walls)


def report_rest(draft: Draft, entries: list[Entry], grid_line: int) -> None:
    """Lines that were left over, a run of them at a time, and lines that had to move."""
    run: list[Entry] = []
    for entry in [*entries, None]:
        if entry and not entry.is_used:
            run.append(entry)
        elif run:
            more = f" and the next {plural(len(run) - 1, 'line')} are" if len(run) > 1 else " is"
            fix = f"In our format: put '# ' before {'each' if len(run) > 1 else 'it'}, to make it a comment."
            draft.note(run[0].place, f"This line{more} ignored", fix)
            run = []
    if late := next((e for e in entries if e.is_used and e.place.number > grid_line), None):
        draft.note(
            late.place, "The header goes on below the grid", "In our format: move the grid to the end."
        )
