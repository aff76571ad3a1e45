"""Their scene to ours, in the order of its steps."""

import copy
import re
from collections.abc import Collection

from cub3d.guess.draft import Draft, Translated
from cub3d.guess.entries import Entry, Parts
from cub3d.guess.glyphs import Reading
from cub3d.guess.images import image_of
from cub3d.guess.lost_images import write_without_lost_images
from cub3d.guess.plan import Plan
from cub3d.guess.surfaces import Surfaces
from cub3d.guess.tiles import write_tiles
from cub3d.scene.folders import stock_path
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.lookup import Lookup
from cub3d.scene.sections import EXTENSIONS
from cub3d.scene.source import Source
from cub3d.scene.tiles import BONUS, DECLARABLE, Kind

# Our format reads these, and takes nothing from them.
NEEDS_NO_GUESS = re.compile(r"#(?:\s|$)|//|R\s+\d+\s+\d+$")


def is_ours(parts: Parts, lookup: Lookup) -> bool:
    """Whether it was written for cub3d, so that the built-in glyphs mean what our format says."""
    walls = [entry.value for entry in parts.entries if entry.key in WALL_KEYS]
    is_stock = bool(walls) and all(stock_path(name) and not lookup.has(name) for name in walls)
    return is_stock or any(declaration_in(entry) for entry in parts.entries)


def declaration_in(entry: Entry) -> dict[str, Kind]:
    match entry.text.split(None, 3)[:3]:
        case ["TILE", glyph, kind] if kind in DECLARABLE:
            return {glyph: DECLARABLE[kind]}
    return {}


def translate(source: Source, parts: Parts, lookup: Lookup, distrusted: Collection[int]) -> Translated:
    """`distrusted` are the numbers of lines that proved unusable."""
    draft = Draft(source.name)
    entries = [copy.copy(entry) for entry in parts.entries if not NEEDS_NO_GUESS.match(entry.text)]
    known = keep_our_lines(
        draft, [entry for entry in entries if entry.place.number not in distrusted], lookup
    )
    images = [
        image
        for entry in entries
        if not entry.is_used and (image := image_of(entry, lookup, entry.place.number in distrusted))
    ]
    if is_ours(parts, lookup):
        named = {"D", "2" * any(entry.key == "S" for entry in entries), *(image.glyph for image in images)}
        known = {glyph: usual.kind for glyph, usual in BONUS.items() if glyph not in named} | known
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
    return Translated(draft, plan.text(), plan.number_of_row)


def keep_our_lines(draft: Draft, entries: list[Entry], lookup: Lookup) -> dict[str, Kind]:
    """Returns the glyphs that they declare."""
    declared: dict[str, Kind] = {}
    for entry in entries:
        if entry.key in EXTENSIONS and entry.key != "SKY":
            entry.is_used = True
            if not (declaration_in(entry) and write_without_lost_images(draft, entry, lookup)):
                draft.keep(entry.place.line.decode(), entry.place)
            declared |= declaration_in(entry)
    return declared


def report_rest(draft: Draft, entries: list[Entry], grid_line: int) -> None:
    """Lines that were left over, a run of them at a time, and lines that had to move."""
    run: list[Entry] = []
    for entry in [*entries, None]:
        is_across = entry and run and run[-1].place.number < grid_line < entry.place.number
        if run and (not entry or entry.is_used or is_across):
            first, last = run[0].place.number, run[-1].place.number
            which = f"Lines {first} to {last} are" if len(run) > 1 else "This line is"
            fix = f"In our format: put '# ' before {'each' if len(run) > 1 else 'it'}, to make it a comment."
            draft.note(run[0].place, f"{which} ignored", fix)
            run = []
        if entry and not entry.is_used:
            run.append(entry)
    if late := next((e for e in entries if e.is_used and e.place.number > grid_line), None):
        draft.note(
            late.place, "The header goes on below the grid", "In our format: move the grid to the end."
        )
