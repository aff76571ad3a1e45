"""The different floors and ceilings of a scene, numbered so that a cell needs one byte for its own."""

from collections.abc import Mapping

from cub3d.scene.model import Area, Tile
from cub3d.scene.tiles import Form, Kind


def number_areas(tiles: Mapping[int, Tile]) -> tuple[list[tuple[Area, bool]], dict[int, int]]:
    """Each area with whether it glows, the default first; and the area's number for tiles that set one."""
    areas = {(Area(), False): 0}
    numbers = {
        code: areas.setdefault((tile.area, tile.kind is Kind.FLOOR and tile.light is not None), len(areas))
        for code, tile in tiles.items()
        if tile.area and tile.kind.form not in (Form.VOID, Form.BLOCK)
    }
    return list(areas), numbers
