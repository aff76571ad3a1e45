"""Fill a Legend from a scene's tiles."""

from cub3d.scene._cells cimport BLANK

from cub3d.scene.areas import number_areas
from cub3d.scene.tiles import Form, Kind, Stops

STATS = ("health", "armor", "ammo", "score", "red_key", "blue_key", "kills", "treasure", "secrets")


cdef Tile tile_of(kind) except *:
    cdef Tile tile
    tile.flags = (
        STOPS_FEET * (Stops.FEET in kind.stops)
        | STOPS_SIGHT * (Stops.SIGHT in kind.stops)
        | STOPS_SHOTS * (Stops.SHOTS in kind.stops)
        | SOLID * (kind.form in (Form.VOID, Form.BLOCK))
        | OUTSIDE * (kind.form is Form.VOID)
        | SLAB * (kind.form in (Form.DOOR, Form.PANE))
        | DOOR * (kind.form is Form.DOOR)
        | SECRET * (kind is Kind.SECRET)
        | STANDING * (kind.form is Form.SPRITE and not kind.breed)
        | PICKUP * bool(kind.gift)
        | TREASURE * (kind is Kind.SCORE)
        | EXIT * (kind is Kind.EXIT)
        | ENEMY * bool(kind.breed)
    )
    tile.lock, tile.area = STATS.index(kind.lock) if kind.lock else NO_LOCK, 0
    if kind.gift:
        tile.gift = kind.gift._asdict() | {"stat": STATS.index(kind.gift.stat), "cue": cue_of(kind.gift.cue)}
    if kind.breed:
        tile.breed = kind.breed._asdict() | {"cue": cue_of(kind.breed.cue)}
    return tile


def cue_of(name):
    return Cue[f"CUE_{name.upper()}"]


cdef dict KIND_NUMBERS = {kind: number for number, kind in enumerate(Kind)}
cdef Tile[256] TILES_OF_KINDS
for _kind, _number in KIND_NUMBERS.items():
    TILES_OF_KINDS[_number] = tile_of(_kind)


cdef int fill_legend(Legend *legend, scene) except -1:
    """A code that the scene does not use is void."""
    cdef uint8_t glyph, number
    cdef Tile void = TILES_OF_KINDS[<int>KIND_NUMBERS[Kind.VOID]]
    cdef Py_ssize_t i
    areas, numbers = number_areas(scene.tiles)
    for i in range(256):
        legend.tiles[i] = void
    for glyph, tile in (scene.tiles | scene.effects).items():
        legend.tiles[glyph] = TILES_OF_KINDS[<int>KIND_NUMBERS[tile.kind]]
        if glyph in numbers:
            legend.tiles[glyph].area = numbers[glyph]
            legend.tiles[glyph].flags |= LENDS_AREA * (tile.kind is Kind.FLOOR)
        elif not legend.tiles[glyph].flags & SOLID:
            legend.tiles[glyph].flags |= BORROWS_AREA
    legend.tiles[<uint8_t>BLANK] = void
    for i, (area, _glows) in enumerate(areas):
        number = <object>i
        legend.areas[number] = Area(area.z, area.top, scene.sky is not None and area.ceiling is None)
    legend.has_areas = len(areas) > 1
    return 0
