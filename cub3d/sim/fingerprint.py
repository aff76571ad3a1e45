"""Describe the tiles of a scene for a snapshot's checksum, which tells whether the snapshot is of that scene.

Stored snapshots hold the checksum, so what goes into it for a scene that an earlier release could load
must not change.
"""

import struct
from collections.abc import Mapping, Sequence

from cub3d.scene.model import Area, Tile, TileArea
from cub3d.scene.tiles import SOLIDS, Kind

# Two more flags, which say whether a tile has a floor to lend or has to borrow one.
LENDS_AREA, BORROWS_AREA = 8192, 16384
VOID = Tile(" ", Kind.VOID)


def describe_tile(tile: Tile | None, flags: int, face: float, has_sky: bool) -> bytes:
    """`flags` and `face` are those of the compiled tile. A glyph with no tile is void."""
    tile = tile or VOID
    area = TileArea()
    if tile.kind not in SOLIDS:
        area = tile.area or area
        flags |= LENDS_AREA * (tile.kind is Kind.FLOOR) if tile.area else BORROWS_AREA
    under_sky = has_sky and area.ceiling is None
    return tile.kind.word.encode() + struct.pack("<4dI?", area.z, area.top, tile.size, face, flags, under_sky)


def describe_values(tiles: Mapping[int, Tile]) -> bytes:
    """Describe the mechanisms and an author's own numbers. A scene with none gives no bytes."""
    given = [(code, values_of(tile)) for code, tile in sorted(tiles.items())]
    return "".join(repr(entry) for entry in given if entry[1] != values_of(VOID)).encode()


def values_of(tile: Tile) -> tuple[object, ...]:
    numbers = map(float, (tile.hurt, tile.travel, tile.speed, tile.damage))
    return sorted(tile.targets), tile.drop, tile.health, tile.amount, *numbers


def describe_areas(areas: Sequence[Area]) -> bytes:
    return b"".join(struct.pack("<2dB", *area) for area in areas)
