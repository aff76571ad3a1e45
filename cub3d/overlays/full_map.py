"""Draw the map over the whole frame, with a heading and a legend."""

import functools
import math

import numpy as np

from cub3d.images.pixels import Pixels
from cub3d.overlays._minimap import draw_minimap
from cub3d.overlays.canvas import (
    GOLD,
    GREY,
    INK,
    LETTER_WIDTH,
    WHITE,
    box,
    lettering,
    scale_of,
    stamp,
    stretch,
)
from cub3d.overlays.map_symbols import (
    HAZARD,
    SEALED_EXIT,
    SWITCH_ON,
    Symbol,
    colours_and_icons,
    symbols_by_code,
)
from cub3d.overlays.minimap import Seen
from cub3d.overlays.panels import EDGE, LINE_HEIGHT, MARGIN, shortened
from cub3d.scene.labels import Label
from cub3d.scene.tiles import Kind
from cub3d.sim.world import World

ZOOMS = (1, 2, 3, 4, 6, 8, 10, 12, 16, 22, 32)  # the side of a cell, in art pixels
LARGEST_FIRST_ZOOM = 16
NO_VIEW = np.zeros(1)  # With these depths, no cone of sight is drawn.
ICON_ROOM, LEGEND_GAP = 8, 7  # in art pixels


def legend_of(world: World, seen: Seen) -> tuple[Symbol, ...]:
    """List the symbols of the cells that have been seen, so that the legend gives nothing else away."""
    scene, mask = world.scene, seen.view(np.bool_)
    is_there = world.grid != Label.FLOOR  # A pickup that has been taken shows as floor.
    codes = {*np.unique(scene.grid[mask & is_there]).tolist()}
    if scene.area_grid is not None:
        codes |= {scene.areas[number].code for number in np.unique(scene.area_grid[mask])}
    dropped = {drop.glyph for drop in world.drops if seen[int(drop.y), int(drop.x)]}
    symbols = []
    for code, tile in scene.tiles.items():
        if code in codes or tile.glyph in dropped:
            is_on = tile.kind is Kind.SWITCH and world.is_on(tile.glyph)
            is_sealed = tile.kind is Kind.EXIT and world.is_sealed(tile.glyph)
            symbols.append(SWITCH_ON if is_on else SEALED_EXIT if is_sealed else symbols_by_code(scene)[code])
            symbols += [HAZARD] * bool(tile.hurt)
    return tuple(sorted({symbol for symbol in symbols if symbol.icon}))


def text_bar(width: int, lines: int) -> Pixels:
    return box(width, lines * LINE_HEIGHT + 4, INK)


@functools.lru_cache(maxsize=2)
def heading_image(title: str, keys: str, width: int) -> Pixels:
    """Return the bar at the top. It has the title and the keys side by side, or on two lines if they must."""
    columns = max(1, (width - MARGIN) // LETTER_WIDTH)
    bar = text_bar(width, 1 if len(title) + len(keys) + 2 <= columns else 2)
    stamp(bar, lettering(shortened(title, columns), GOLD), MARGIN // 2, 3)
    hint = lettering(shortened(keys, columns), GREY)
    stamp(bar, hint, max(0, width - hint.shape[1] - MARGIN // 2), len(bar) - LINE_HEIGHT - 1)
    bar[-1] = (*EDGE, 255)
    return bar


@functools.lru_cache(maxsize=2)
def legend_image(legend: tuple[Symbol, ...], width: int) -> Pixels:
    """Return the bar at the bottom, in which each icon is followed by its name."""
    places: list[tuple[int, int]] = []
    left, row = MARGIN // 2, 0
    for symbol in legend:
        length = ICON_ROOM + LETTER_WIDTH * len(symbol.name)
        if places and left + length > width:
            left, row = MARGIN // 2, row + 1
        places.append((left, 4 + row * LINE_HEIGHT))
        left += length + LEGEND_GAP
    bar = text_bar(width, row + 1)
    for symbol, (left, top) in zip(legend, places, strict=True):
        icon = box(5, 5, symbol.colour)
        icon[np.array([list(line) for line in symbol.icon.split()]) == "."] = 0
        stamp(bar, icon, left, top + 1)
        stamp(bar, lettering(symbol.name, WHITE), left + ICON_ROOM, top)
    bar[0] = (*EDGE, 255)
    return bar


class FullMap:
    """A view of the seen cells that can be panned and zoomed. At first it shows them all, if they fit.

    The world must not change while this is in use, as the picture is drawn again only when the view moves.
    """

    def __init__(self, world: World, seen: Seen, title: str, keys: str) -> None:
        self._world, self._seen, self._title, self._keys = world, seen, title, keys
        self._legend = legend_of(world, seen)
        x, y, _ = world.pose
        columns = np.append(np.flatnonzero(seen.any(axis=0)), int(x))
        rows = np.append(np.flatnonzero(seen.any(axis=1)), int(y))
        # The corners of the rectangle that holds the seen cells and the player. The centre stays inside it.
        self._low = np.array([columns.min(), rows.min()])
        self._high = np.array([columns.max(), rows.max()]) + 1
        self._centre = (self._low + self._high) / 2
        self._zoom: int | None = None  # an index of ZOOMS, which is chosen once the frame's size is known
        self._scale = 1
        self._picture, self._pictured = box(1, 1, INK), tuple[float, ...]()

    def zoom(self, steps: int) -> None:
        if self._zoom is not None:
            self._zoom = min(max(self._zoom + steps, 0), len(ZOOMS) - 1)

    def pan(self, right: float, down: float) -> None:
        """Move the view by so many art pixels."""
        cell = ZOOMS[self._zoom or 0]
        self._centre = np.clip(self._centre + np.array([right, down]) / cell, self._low, self._high)

    def drag(self, right: int, down: int) -> None:
        """Move the map with a pointer that has moved by so many pixels of the frame."""
        self.pan(-right / self._scale, -down / self._scale)

    def centre_on_player(self) -> None:
        self._centre = np.array(self._world.pose[:2])

    def draw(self, frame: Pixels) -> None:
        """Draw over every pixel of the frame."""
        scale = self._scale = scale_of(frame)
        width, height = math.ceil(frame.shape[1] / scale), math.ceil(frame.shape[0] / scale)
        heading = heading_image(self._title, self._keys, width)
        legend = legend_image(self._legend, width)[: height // 3 if self._legend else 0]
        room = max(1, height - len(heading) - len(legend))
        if self._zoom is None:
            largest = min(*(np.array([width, room]) / (self._high - self._low + 1)), LARGEST_FIRST_ZOOM)
            self._zoom = max(sum(cell <= largest for cell in ZOOMS) - 1, 0)
            if largest < ZOOMS[0]:
                self.centre_on_player()
        if (wanted := (width, room, self._zoom, *self._centre)) != self._pictured:
            self._pictured, self._picture = wanted, self._draw_cells(width, room, ZOOMS[self._zoom])
        for image, top in (heading, 0), (self._picture, len(heading)), (legend, len(heading) + room):
            stretch(frame, image, 0, top * scale, scale, scale)

    def _draw_cells(self, width: int, height: int, cell: int) -> Pixels:
        picture, world = np.empty((height, width, 4), np.uint8), self._world
        packed, (colours, icons) = picture.view(np.uint32)[..., 0], colours_and_icons(world.scene)
        x, y = self._centre
        draw_minimap(world.state, packed, colours, icons, self._seen, NO_VIEW, *world.pose, 1, cell, x, y)
        picture[..., 3] = 255
        return picture
