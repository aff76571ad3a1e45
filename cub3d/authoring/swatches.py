"""How each glyph looks from above, and the legend that names them."""

import re
from collections.abc import Mapping

import numpy as np

from cub3d.images.pixels import Colour, Frames, Pixels
from cub3d.overlays.canvas import GOLD, GREY, INK, LETTER_HEIGHT, WHITE, box, lettering, stamp
from cub3d.scene.grid import Grid
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Area, Tile, TileArea
from cub3d.scene.tiles import FLOORS, MANDATORY, WALLS, Kind, TileShape
from cub3d.scene.values import default_top

MAX_TARGET_LETTERS = 8  # in the legend
MIN_DETAIL = 8  # pixels; a smaller cell shows only its kind's colour
INVALID, SECRET = (255, 0, 255), (160, 100, 255)
LOWEST, HIGHEST = (22, 44, 104), (150, 142, 112)  # the colours of the lowest and the highest floor
HAZARD = (230, 60, 30)
STEP, JUMP, CLIFF = (190, 196, 210), (255, 160, 40), (255, 244, 200)  # the lines where the height changes
FIRES, TELEPORTS = (80, 240, 255), (214, 150, 255)  # the lines of links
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


def paint_effects(picture: Pixels, floor: Tile) -> None:
    """Stripe a floor that hurts, frame one that fires, and give a lift an arrow and a teleport a ring."""
    side = len(picture)
    down, across = (2 * np.indices((side, side)) + 1) / side - 1  # from -1 to 1
    if floor.hurt:
        picture[(down + across) % 1 < 0.4, :3] = HAZARD
    if floor.fires:
        picture[abs(np.maximum(abs(down), abs(across)) - 0.7) < max(0.05, 1 / side), :3] = FIRES
    if floor.kind is Kind.LIFT:
        along = down if floor.travel > 0 else -down
        picture[(along < 0.6) & (along > 1.6 * abs(across) - 0.6), :3] = Kind.LIFT.colour
    if floor.kind is Kind.TELEPORT:
        picture[abs(np.hypot(down, across) - 0.7) < 0.2, :3] = Kind.TELEPORT.colour


def write_height(picture: Pixels, height: float, is_ceiling: bool) -> None:
    """Write a floor's height in the bottom left corner or a ceiling's in the top right, if it fits."""
    text = re.sub(r"^(-?)0\.", r"\1.", f"{height:.4g}")
    label = lettering(text, GOLD if is_ceiling else WHITE, max(1, len(picture) // 48))
    room_across, room_down = len(picture) - label.shape[1], len(picture) - len(label)
    margin = len(picture) // 12 + 1  # to keep clear of the lines between cells
    if room_across >= 0 and room_down > len(label):
        left = min(margin, room_across // 2)
        stamp(picture, label, *((room_across - left, margin) if is_ceiling else (left, room_down - margin)))


class Swatches:
    """Paints swatches, which are the small squares that stand for a scene's glyphs."""

    def __init__(self, result: LoadResult) -> None:
        self._tiles, self._wall = result.tiles, result.images.get("NO")
        self._layers = result.grid.layers if result.grid else None
        areas = [*(result.grid.areas if result.grid else ()), *map(self.own_area, self._tiles)]
        self._ranks = {z: rank for rank, z in enumerate(sorted({0.0, *(area.z for area in areas)}))}

    def own_area(self, code: int) -> Area:
        """Return the area that a glyph's TILE line gives it, with no layer and nothing borrowed."""
        area = self._tiles[code].area if code in self._tiles else None
        return Area(area.z, area.top, code) if area else Area()

    def floor_colour(self, z: float) -> Colour:
        """Floor is bluer below 0 and lighter above. The shade goes by rank, so small steps show too."""
        ranks = [-1, self._ranks[0], len(self._ranks)]
        channels = zip(LOWEST, Kind.FLOOR.colour, HIGHEST, strict=True)
        red, green, blue = (round(np.interp(self._ranks[z], ranks, stops)) for stops in channels)
        return red, green, blue

    def picture(self, code: int, area: Area, side: int) -> Pixels:
        """Paint the swatch of a glyph that stands in this area."""
        tile, floor = self._tiles.get(code), self.floor_colour(area.z)
        if tile is None:
            return box(side, side, INVALID)
        kind = tile.kind
        under = self._tiles.get(area.code)
        bare = HAZARD if tile.hurt else FIRES if tile.fires else floor
        colour = {Kind.FLOOR: bare, Kind.SECRET: SECRET}.get(kind, kind.colour)
        if side < MIN_DETAIL or kind is Kind.VOID:
            return box(side, side, colour)
        picture = box(side, side, floor)
        picture[0, :, :3] = picture[:, 0, :3] = np.array(floor) - 10
        if under and under.kind in FLOORS:
            paint_effects(picture, under)
        if kind in FLOORS:
            write_on(
                picture,
                tile.glyph * (tile.glyph not in MANDATORY and tile.glyph.isascii()),
                GREY if colour == floor else WHITE,
            )
            self._write_heights(picture, area)
            return picture
        if kind.shape is TileShape.SPRITE:  # the cell is tinted, since the sprite may be only a few pixels
            blend(picture[1:, 1:], box(1, 1, colour, 85))
        art = tile.image or self._wall
        image = thumbnail(art.frames, side) if art and (tile.image or not kind.image) else box(1, 1, colour)
        blend(picture, image | np.array([0, 0, 0, 255 * (kind in WALLS)], np.uint8))
        if kind.shape in (TileShape.DOOR, TileShape.PANE) or kind is Kind.SWITCH:
            outline(picture, colour)
        if kind is Kind.SECRET:
            blend(picture, box(1, 1, SECRET, 110))
            write_on(picture, "?", WHITE)
        self._write_heights(picture, area)
        return picture

    def _write_heights(self, picture: Pixels, area: Area) -> None:
        """Write the heights that layers have changed. The legend has all the others."""
        own = self.own_area(area.code)
        if area.z != own.z:
            write_height(picture, area.z, is_ceiling=False)
        if self._layers and self._layers.top is not None and area.top - own.top > area.z - own.z + 0.01:
            write_height(picture, area.top, is_ceiling=True)

    def _line_samples(self, side: int) -> list[tuple[Pixels, str]]:
        """Return a sample and a name for each kind of line that the map may have."""
        tiles, has_heights = self._tiles.values(), len(self._ranks) > 1
        lines = [(STEP, 1, "step"), (JUMP, 2, "jump"), (CLIFF, 3, "too high to jump")] * has_heights
        lines += [(FIRES, 1, "fires")] * any(tile.fires and tile.targets for tile in tiles)
        lines += [(TELEPORTS, 1, "teleports")] * any(tile.destination for tile in tiles)
        samples = [(box(side, side, INK, 0), name) for _, _, name in lines]
        for (sample, _), (colour, width, _) in zip(samples, lines, strict=True):
            stamp(sample, box(side, width * side // SWATCH, colour), 0, side // 2 - 1)
        return samples

    def legend(self, grid: Grid, height: int, zoom: int) -> Pixels:
        """List the glyphs in as many columns as this height needs, with floors and walls last."""
        tiles = {
            code: tile
            for code, tile in self._tiles.items()
            if not (tile.glyph in MANDATORY or tile.is_disguise)
        }
        order = [*(kind for kind in Kind if kind not in (Kind.FLOOR, Kind.WALL)), Kind.FLOOR, Kind.WALL]
        codes = sorted(tiles, key=lambda code: (order.index(tiles[code].kind), tiles[code].glyph))
        texts = {code: describe(tiles[code], grid.counts.get(code, 0), self._tiles) for code in codes}
        texts |= dict.fromkeys(sorted(grid.counts.keys() - self._tiles.keys())[:1], "unknown glyph")
        side, step = SWATCH * zoom, (SWATCH + 2) * zoom
        lines = [(self.picture(code, self.own_area(code), side), text) for code, text in texts.items()]
        lines += self._line_samples(side)
        rows = max(1, height // step)
        columns = [box(0, min(rows, len(lines)) * step, INK, 0)]
        for start in range(0, len(lines), rows):
            labels = [(swatch, lettering(text, WHITE, zoom)) for swatch, text in lines[start : start + rows]]
            column = box(2 * step + max(label.shape[1] for _, label in labels), len(columns[0]), INK, 0)
            for row, (swatch, label) in enumerate(labels):
                stamp(column, swatch, 0, row * step)
                stamp(column, label, step + 2 * zoom, row * step + 2 * zoom)
            columns.append(column)
        return np.hstack(columns)


def glyph_name(tile: Tile) -> str:
    return tile.glyph if tile.glyph.isascii() else f"U+{ord(tile.glyph):04X}"


def describe(tile: Tile, count: int, tiles: Mapping[int, Tile]) -> str:
    """Return the tile's line in the legend, such as `D door x3` or `B switch >GH x1`."""
    area = tile.area or TileArea()
    words = [glyph_name(tile), tile.kind.word]
    words += [f"z={area.z:g}"] * (area.z != 0) + ([] if tile.to is None else [f"to={tile.to:g}"])
    words += [f"top={area.top:g}"] * (area.top != default_top(area.z, tile.to))
    words += [f"hurt={tile.hurt:g}"] * bool(tile.hurt)
    targets = "".join(dict.fromkeys(glyph_name(tiles[code]) for code in tile.targets))
    words += [f">{targets if len(targets) <= MAX_TARGET_LETTERS else '...'}"] * bool(targets)
    return " ".join(words + [f"x{count}" if count else "dropped"] * (tile.kind not in (Kind.WALL, *FLOORS)))
