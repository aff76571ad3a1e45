"""Check the glyphs that `target=` and `drop=` name, and turn them into codes."""

from cub3d.scene.grid import Grid
from cub3d.scene.header import Header, TileDeclaration
from cub3d.scene.model import Tile
from cub3d.scene.source import Source
from cub3d.scene.tiles import CAN_FIRE, CAN_RESPOND, ENEMIES, WALKABLE, Kind, tile_spec
from cub3d.text import plural, quoted

DESTINATIONS = WALKABLE - ENEMIES


def check_named_glyphs(source: Source, header: Header) -> None:
    """Report each `target=` and `drop=` that names no glyph, or one of the wrong kind."""
    for glyph, declaration in header.tiles.items():
        values = declaration.values
        if declaration.kind is Kind.TELEPORT and len(values.target) > 1:
            cause = f"A teleport has one target, but this has {len(values.target)}"
            source.report("target-invalid", values.target[1].offset, cause, "Keep one of the glyphs.")
            continue
        for named in values.target:
            if kind := kind_named(source, header, "target", *named):
                check_target(source, glyph, declaration, kind, *named)
        kind = kind_named(source, header, "drop", *values.drop) if values.drop else None
        if values.drop and kind and not kind.pickup_effect:
            cause = (
                f"drop= names {quoted(values.drop.glyph)}, which is {kind.with_article} tile, not a pickup"
            )
            fix = "Name the glyph of health, ammo, armor, treasure, a key or a weapon, as in drop=@."
            source.report("target-invalid", values.drop.offset, cause, fix)


def kind_named(source: Source, header: Header, value: str, glyph: str, offset: int) -> Kind | None:
    """Return the kind of a glyph that a value names. If it has none, report that."""
    if glyph in header.bad_glyphs:
        return None
    declaration = header.tiles.get(glyph)
    if spec := tile_spec(glyph, declaration.kind if declaration else None):
        return spec.kind
    example = "door" if value == "target" else "ammo"
    fix = f"Declare it, as in 'TILE {glyph if glyph.isprintable() else 'G'} {example}', or name another."
    source.report("target-invalid", offset, f"{value}= names {quoted(glyph)}, which is not a glyph", fix)
    return None


def check_target(
    source: Source, owner: str, declaration: TileDeclaration, kind: Kind, glyph: str, offset: int
) -> None:
    if declaration.kind is not Kind.TELEPORT:
        if kind not in CAN_RESPOND:
            cause = f"The target {quoted(glyph)} is {kind.with_article} tile, which cannot respond"
            fix = "A target is a door, a secret, a grate, a lift, an enemy or an exit."
            fix += " Write several with nothing between them, as in target=GH." * (glyph in ",;+")
            fix += " Name it by its glyph, not by a word, and in the same case." * glyph.islower()
            source.report("target-invalid", offset, cause, fix)
    elif kind not in DESTINATIONS or glyph == owner:
        what = (
            "the teleport itself" if glyph == owner else f"{kind.with_article} tile, where nobody can stand"
        )
        fix = "Give the cell of arrival a glyph of its own, as in 'TILE Y floor', and name that."
        source.report("target-invalid", offset, f"The target {quoted(glyph)} is {what}", fix)


def link_targets(grid: Grid, header: Header, tiles: dict[int, Tile], header_source: Source) -> None:
    """Give each of `tiles` the codes of its targets, and each teleport its destination.

    A target that has no cell is left out, with a warning. For a teleport that is an error.
    """
    for code, tile in tiles.items():
        declaration = header.tiles.get(tile.glyph)
        if not (declaration and declaration.values.target):
            continue
        targets, destination = list[int](), None
        for glyph, offset in declaration.values.target:
            # A Theme's header is not in the same text as its grid, so there is no line to point at.
            place = offset if grid.source is header_source else None
            codes = [each for each, other in grid.glyphs.items() if other == glyph]
            targets += codes
            if tile.kind is Kind.TELEPORT:
                destination = find_destination(grid, tile.glyph, glyph, place)
            elif not codes and not grid.source.failed:
                cause = f"The target {quoted(glyph)} of {quoted(tile.glyph)} is in no cell of the map"
                grid.source.warn(
                    "target-missing", place, cause, "Put it in the map, or take it out of target=."
                )
        tiles[code] = tile._replace(targets=tuple(targets), destination=destination)
    if not grid.source.failed:
        warn_of_missing_triggers(grid, header, tiles, header_source)


def warn_of_missing_triggers(
    grid: Grid, header: Header, tiles: dict[int, Tile], header_source: Source
) -> None:
    """Warn of each target in the map that would be fired only by a glyph that is in no cell."""
    fired = {code for tile in tiles.values() if tile.fires for code in tile.targets}
    for glyph, declaration in header.tiles.items():
        for target, offset in declaration.values.target if declaration.kind in CAN_FIRE else ():
            code = grid.code_of(target)
            if code in grid.specs and code not in fired:
                cause = f"No cell has {quoted(glyph)}, so nothing fires {quoted(target)} and it is no target"
                place = offset if grid.source is header_source else None
                grid.source.warn(
                    "trigger-missing", place, cause, f"Put {glyph} in the map, or delete its line."
                )


def find_destination(grid: Grid, teleport: str, glyph: str, offset: int | None) -> tuple[int, int] | None:
    """Return the x and y of the one cell with this glyph. If there is not exactly one, report that."""
    code = grid.code_of(glyph)
    count = grid.counts.get(code, 0)
    if count == 1:
        return grid.xy_of(next(grid.find(code)))
    if not grid.source.has_error("target-invalid", offset):
        cause = f"The teleport {quoted(teleport)} needs one cell with {quoted(glyph)}, but the map has "
        cause += plural(count, "cell") if count else "none"
        fix = f"Put {glyph} in exactly one cell, which is where the player arrives."
        grid.source.report("target-invalid", offset, cause, fix)
    return None
