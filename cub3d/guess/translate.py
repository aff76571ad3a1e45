"""Translate a foreign scene into our format. `translate` shows the steps in their order."""

import copy
import re
from collections.abc import Collection

from cub3d.guess.entries import Entry, ForeignScene
from cub3d.guess.glyphs import GlyphClassifier
from cub3d.guess.grid import ForeignGrid
from cub3d.guess.images import image_of
from cub3d.guess.missing_images import write_without_missing_images
from cub3d.guess.statements import find_statements
from cub3d.guess.surfaces import Surfaces
from cub3d.guess.tiles import write_tiles
from cub3d.guess.translation import TranslatedSource, Translation
from cub3d.scene.folders import stock_path
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.lookup import Lookup
from cub3d.scene.sections import EXTENSIONS
from cub3d.scene.source import Source
from cub3d.scene.text_detection import COMMENT_MARK, RESOLUTION
from cub3d.scene.tiles import BONUS, DECLARABLE, Kind

# Our format accepts these lines and ignores them, so no warning is needed to drop them.
NEEDS_NO_GUESS = re.compile(f"{COMMENT_MARK.pattern}|{RESOLUTION}")


def is_ours(foreign: ForeignScene, lookup: Lookup) -> bool:
    """Whether the scene was written for cub3d, so that built-in glyphs mean what our format says."""
    walls = [entry.value for entry in foreign.entries if entry.key in WALL_KEYS]
    is_stock = bool(walls) and all(stock_path(name) and not lookup.has(name) for name in walls)
    return is_stock or any(
        declaration_in(entry) or entry.key in ("PAR", "STORY") for entry in foreign.entries
    )


def declaration_in(entry: Entry) -> dict[str, Kind]:
    """Return the glyph and its kind if the line is a TILE line of ours, or else an empty dict."""
    match entry.text.split(None, 3)[:3]:
        case ["TILE", glyph, kind] if kind in DECLARABLE:
            return {glyph: DECLARABLE[kind]}
    return {}


def translate(
    source: Source, foreign: ForeignScene, lookup: Lookup, unusable_lines: Collection[int]
) -> TranslatedSource:
    """`unusable_lines` holds the numbers of the header lines that failed in an earlier translation."""
    translation = Translation(source.name)
    all_entries = [copy.copy(entry) for entry in foreign.entries]  # copies, as the steps mark them as used
    entries = [entry for entry in all_entries if not NEEDS_NO_GUESS.match(entry.text)]
    usable = [entry for entry in entries if entry.position.number not in unusable_lines]
    known = keep_our_lines(translation, usable, lookup)
    statements = find_statements(entry for entry in all_entries if not entry.is_used)
    stated_by = {statement.entry: glyph for glyph, statement in statements.items()}
    images = []
    for entry in entries:
        if not entry.is_used and (image := image_of(entry, lookup, entry.position.number in unusable_lines)):
            image.stated_glyph = stated_by.get(entry)
            images.append(image)
    described = {*statements, *(image.glyph for image in images if image.glyph)}
    if is_ours(foreign, lookup):
        # A built-in glyph keeps its meaning, unless a foreign line may be about it.
        in_doubt = {"D", *described} | ({"2"} if any(entry.key == "S" for entry in entries) else set())
        known = {glyph: usual.kind for glyph, usual in BONUS.items() if glyph not in in_doubt} | known

    grid = ForeignGrid(translation, source, foreign.grid)
    surfaces = Surfaces(translation, entries, images, grid.top)
    surfaces.reserve_images()
    grid.fill_enclosed_blanks()
    grid.choose_player(described | known.keys())
    is_former_subject = any(entry.key == "R" for entry in all_entries)
    write_tiles(
        translation, grid, GlyphClassifier(grid, images, statements, known, is_former_subject), images
    )
    surfaces.write()

    report_leftovers(translation, entries, grid.top.number)
    for other in foreign.other_grids:
        cause = "These rows lie apart from the map, and are ignored"
        translation.note(other[0].position, cause, "In our format: delete them.")
    return TranslatedSource(translation, grid.text(), grid.number_of_row)


def keep_our_lines(translation: Translation, entries: list[Entry], lookup: Lookup) -> dict[str, Kind]:
    """Keep the lines that are already in our format, and return the glyphs that they declare."""
    declared: dict[str, Kind] = {}
    for entry in entries:
        is_foreign_tile = entry.key == "TILE" and not declaration_in(entry)  # such as `TILE X sprite`
        if entry.key in EXTENSIONS and entry.key != "SKY" and not is_foreign_tile:
            entry.is_used = True
            if not (declaration_in(entry) and write_without_missing_images(translation, entry, lookup)):
                translation.keep(entry.position.line.decode(), entry.position)
            declared |= declaration_in(entry)
    return declared


def report_leftovers(translation: Translation, entries: list[Entry], grid_line: int) -> None:
    """Warn once for each run of ignored lines, and once if header lines stood below the grid."""
    run: list[Entry] = []
    for entry in [*entries, None]:
        is_across = entry and run and run[-1].position.number < grid_line < entry.position.number
        if run and (not entry or entry.is_used or is_across):
            first, last = run[0].position.number, run[-1].position.number
            which = f"Lines {first} to {last} are" if len(run) > 1 else "This line is"
            fix = f"In our format: put '# ' before {'each' if len(run) > 1 else 'it'}, to make it a comment."
            translation.note(run[0].position, f"{which} ignored", fix)
            run = []
        if entry and not entry.is_used:
            run.append(entry)
    if late := next((e for e in entries if e.is_used and e.position.number > grid_line), None):
        translation.note(
            late.position, "The header goes on below the grid", "In our format: move the grid to the end."
        )
