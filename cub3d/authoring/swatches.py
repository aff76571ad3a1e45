"""How each glyph looks from above, and the legend that names them."""

import numpy as np

from cub3d.images.pixels import Colour, Frames, Pixels
from cub3d.overlays.canvas import GREY, INK, LETTER_HEIGHT, WHITE, box, lettering, stamp
from cub3d.scene.grid import Grid
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Tile, TileArea
from cub3d.scene.tiles import MANDATORY, Kind, TileShape

MIN_DETAIL = 8  # pixels; a smaller cell shows only its kind's colour
INVALID, SECRET = (255, 0, 255), (160, 100, 255)
LOWEST, HIGHEST = (22, 44, 104), (150, 142, 112)  # the colours of the lowest and the highest floor
SWATCH = LETTER_HEIGHT + 3  # the side of a swatch in the legend, at a zoom of 1


def thumbnail(frames: Frames, side: int) -> Pixels:
    """Scale the first frame to a square, by taking the nearest pixel."""
    rows, columns = ((2 * np.arange(side) + 1) * length // (2 * side) for length in frames.shape[1:3])
    picture: Pixels = frames[0][np.ix_(rows, columns)]
    return picture


def blend(below: Pixels, above: Pixels) -> None:
    alpha = above[..., 3:].astype(np.uint16)
    below[..., :3] = (above[..., :3] * alpha + below[..., :3] * (255 - alpha)) // 255


def outline(picture: Pixels, colour: Colour) -> None:
    width = max(1, len(picture) // 10)
    for edge in picture[:width], picture[-width:], picture[:, :width], picture[:, -width:]:
        edge[..., :3] = colour


def write_on(picture: Pixels, glyph: str, colour: Colour) -> None:
    """Write the glyph in the middle of the picture, if it fits."""
    letter = lettering(glyph, colour, max(1, len(picture) // 16))
    if len(letter) <= len(picture):
        stamp(
            picture, letter, (len(picture) - letter.shape[1] + 1) // 2, (len(picture) - len(letter) + 1) // 2
        )


class Swatches:
    """Paints swatches, which are the small squares that stand for a scene's glyphs."""

    def __init__(self, result: LoadResult) -> None:
        self._tiles, self._wall = result.tiles, result.images.get("NO")
        self.heights = {code: tile.area.z for code, tile in result.tiles.items() if tile.area}
        self._sorted_heights = sorted({0.0, *self.heights.values()})

    def floor_colour(self, z: float) -> Colour:
        """Floor is bluer below 0 and lighter above. Its rank decides, so a stair shows beside a tower."""
        ground = self._sorted_heights.index(0)
        ranks = [-1, ground, len(self._sorted_heights)]
        channels = zip(LOWEST, Kind.FLOOR.colour, HIGHEST, strict=True)
        red, green, blue = (
            round(np.interp(self._sorted_heights.index(z), ranks, stops)) for stops in channels
        )
        return red, green, blue

    def picture(self, code: int, z: float, side: int) -> Pixels:
        """Paint the swatch of a glyph that stands on floor of height `z`."""
        tile, floor = self._tiles.get(code), self.floor_colour(z)
        if tile is None:
            return box(side, side, INVALID)
        kind = tile.kind
        colour = {Kind.FLOOR: floor, Kind.SECRET: SECRET}.get(kind, kind.colour)
        if side < MIN_DETAIL or kind is Kind.VOID:
            return box(side, side, colour)
        picture = box(side, side, floor)
        picture[0, :, :3] = picture[:, 0, :3] = np.array(floor) - 10
        if kind is Kind.FLOOR:
            write_on(picture, tile.glyph * (tile.glyph not in MANDATORY and tile.glyph.isascii()), GREY)
            return picture
        if kind.shape is TileShape.SPRITE:  # the cell is tinted, since the sprite may be only a few pixels
            blend(picture[1:, 1:], box(1, 1, colour, 85))
        art = tile.image or self._wall
        image = thumbnail(art.frames, side) if art and (tile.image or not kind.image) else box(1, 1, colour)
        blend(picture, image | np.array([0, 0, 0, 255 * (kind is Kind.WALL)], np.uint8))
        if kind.shape in (TileShape.DOOR, TileShape.PANE):
            outline(picture, colour)
        if kind is Kind.SECRET:
            blend(picture, box(1, 1, SECRET, 110))
            write_on(picture, "?", WHITE)
        return picture

    def legend(self, grid: Grid, height: int, zoom: int) -> Pixels:
        """List the glyphs in as many columns as this height needs, with floors and walls last."""
        tiles = {
            code: tile
            for code, tile in self._tiles.items()
            if not (tile.glyph in MANDATORY or tile.is_disguise)
        }
        order = [*(kind for kind in Kind if kind not in (Kind.FLOOR, Kind.WALL)), Kind.FLOOR, Kind.WALL]
        codes = sorted(tiles, key=lambda code: (order.index(tiles[code].kind), tiles[code].glyph))
        lines = [(code, describe(tiles[code], grid.counts[code])) for code in codes]
        lines += [(code, "unknown glyph") for code in sorted(grid.counts.keys() - self._tiles.keys())[:1]]
        side, step = SWATCH * zoom, (SWATCH + 2) * zoom
        rows = max(1, height // step)
        columns = [box(0, min(rows, len(lines)) * step, INK, 0)]
        for start in range(0, len(lines), rows):
            texts = [(code, lettering(text, WHITE, zoom)) for code, text in lines[start : start + rows]]
            column = box(2 * step + max(text.shape[1] for _, text in texts), len(columns[0]), INK, 0)
            for row, (code, text) in enumerate(texts):
                stamp(column, self.picture(code, self.heights.get(code, 0), side), 0, row * step)
                stamp(column, text, step + 2 * zoom, row * step + 2 * zoom)
            columns.append(column)
        return np.hstack(columns)


def describe(tile: Tile, count: int) -> str:
    """Return the tile's line in the legend, such as `D door x3`."""
    area = tile.area or TileArea()
    words = [tile.glyph if tile.glyph.isascii() else f"U+{ord(tile.glyph):04X}", tile.kind.word]
    words += [f"z={area.z:g}"] * (area.z != 0) + [f"top={area.top:g}"] * (area.top != area.z + 1)
    return " ".join(words + [f"x{count}"] * (tile.kind not in (Kind.WALL, Kind.FLOOR)))
