"""A scene as plain data, for the reference renderer to draw. It can write itself as a .cub for cub3d to load.

Its methods work out the manual's rules by brute force, with no help from cub3d.
"""

import functools
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

import cub3d

LOOKS = {"NO": (0, -1), "WE": (-1, 0), "EA": (1, 0), "SO": (0, 1)}  # in the order that breaks ties
SLABS = "door", "grate", "glass"
WALLS = "wall", "switch"
SOLIDS = *WALLS, "void"
FLOORS = "floor", "lift", "teleport"


class Area(NamedTuple):
    z: float = 0
    top: float = 1
    floor: np.ndarray = None
    ceiling: np.ndarray = None
    side: np.ndarray = None
    glows: bool = False
    kind: str = "floor"  # that of the tile whose floor it is
    start: float = 0  # the z at which it began


class Tile(NamedTuple):
    kind: str
    image: np.ndarray = None
    area: Area = None
    light: tuple = None  # red, green, blue, reach
    size: float = 1
    above: np.ndarray = None
    values: str = ""  # the rest of its TILE line, such as to= and target=


BUILT_IN = {"1": Tile("wall"), "0": Tile("floor"), "N": Tile("spawn"), " ": Tile("void")}


def plain(*colour):
    """An image of one pixel."""
    return np.array([[[*colour, 255][:4]]], np.uint8)


def saved(image, name):
    Image.fromarray(image).save(f"{name}.png", compress_level=1)
    return f"{name}.png"


def listed(numbers):
    return ",".join(map(str, numbers))


def tile_line(glyph, tile):
    words = ["TILE", glyph, tile.kind, tile.values]
    words += [] if tile.above is None else [f"above={saved(tile.above, f'above{ord(glyph)}')}"]
    if tile.area:
        words += [f"z={tile.area.z}", f"top={tile.area.top}"]
        for name in "floor", "ceiling", "side":
            if getattr(tile.area, name) is not None:
                words.append(f"{name}={saved(getattr(tile.area, name), f'{name}{ord(glyph)}')}")
    words += [f"light={listed(tile.light)}"] if tile.light else []
    words += [f"size={tile.size}"] if tile.size != 1 else []
    return " ".join(words + ([] if tile.image is None else [saved(tile.image, f"tile{ord(glyph)}")]))


@dataclass(eq=False)
class ReferenceScene:
    """A map and its art. All of its rows are of one length."""

    rows: list
    walls: dict  # the four images, by the direction in which one looks to see them
    floor: np.ndarray
    ceiling: np.ndarray
    tiles: dict = field(default_factory=dict)  # by glyph
    sky: np.ndarray = None
    sky_above: np.ndarray = None
    fog: tuple = None  # colour, distance
    ambient: tuple = None
    gaps: dict = field(default_factory=dict)  # how far doors have slid west or north, by cell
    lifts: dict = field(default_factory=dict)  # how far lifts have risen, by glyph
    things: dict = field(default_factory=dict)  # the glyphs of the layer `things`, by cell
    jamb: np.ndarray = None
    known_areas: dict = field(default_factory=dict)  # what `area` has found since the last call of `world`

    def text(self):
        """The scene as a .cub. Its images are saved in the working directory."""
        images = {**self.walls, "F": self.floor, "C": self.ceiling, "SKY": self.sky}
        lines = [f"{key} {saved(image, key)}" for key, image in images.items() if image is not None]
        if self.sky_above is not None:
            saved(self.sky_above, "SKY_above")
        lines += [f"FOG {listed(self.fog[0])} {self.fog[1]}"] if self.fog else []
        lines += [f"AMBIENT {listed(self.ambient)}"] if self.ambient else []
        lines += [*(tile_line(*each) for each in self.tiles.items()), "", *self.rows]
        if self.things:
            width, height = self.size
            things = ["".join(self.things.get((x, y), ".") for x in range(width)) for y in range(height)]
            lines += ["", "LAYER things", *things]
        return "\n".join(lines)

    def with_lifts(self, lifts):
        """The same scene at a moment when its lifts have risen by these amounts."""
        return replace(self, lifts=lifts, known_areas={})

    def world(self):
        self.known_areas.clear()
        world = cub3d.World(cub3d.loads(self.text()))
        if world.scene.jamb:
            self.jamb = world.scene.jamb.frames[0]  # No line names the jamb, so it is the stock image.
        return world

    @property
    def size(self):
        return len(self.rows[0]), len(self.rows)

    def tile(self, x, y):
        glyph = self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else " "
        return self.tiles.get(self.things.get((x, y), glyph)) or BUILT_IN[glyph]

    def open_cells(self):
        return [(x, y) for x, y in np.ndindex(self.size) if self.tile(x, y).kind not in SOLIDS]

    def is_open_air(self, x, y):
        return self.tile(x, y).kind not in SOLIDS and self.area(x, y).ceiling is None

    def covered_cells(self):
        """The cells that a ray can pass above: walls, roofs and the ground, with a ring around the map."""
        if self.sky is None:
            return []
        cells = np.ndindex(self.size[0] + 2, self.size[1] + 2)
        return [(x - 1, y - 1) for x, y in cells if not self.is_open_air(x - 1, y - 1)]

    @functools.cached_property
    def open_tops(self):
        """A row for each open cell: its x, its y, whether it has a ceiling, and its top."""
        return np.array([(*c, not self.is_open_air(*c), self.area(*c).top) for c in self.open_cells()])

    @functools.cached_property
    def ground(self):
        return min([0, *self.open_tops[self.open_tops[:, 2] == 0, 3]])

    def top(self, x, y):
        """The height of a cell as seen from above. A wall takes that of the nearest open cell."""
        if self.tile(x, y).kind not in WALLS:
            return self.ground if self.tile(x, y).kind == "void" else self.area(x, y).top
        steps = abs(self.open_tops[:, :2] - (x, y)).sum(axis=1)
        return min(map(tuple, self.open_tops[steps == steps.min(), 2:]))[1]

    def sprites(self):
        return [cell for cell in self.open_cells() if self.tile(*cell).kind not in (*FLOORS, "spawn", *SLABS)]

    def lamps(self):
        return [cell for cell in np.ndindex(self.size) if self.ambient and self.tile(*cell).light]

    def glows(self, x, y):
        return bool(self.ambient and self.tile(x, y).light)

    def area(self, x, y):
        """A cell's area, with the scene's floor and ceiling filled in. Under the sky its ceiling is None."""
        if (x, y) not in self.known_areas:
            self.known_areas[x, y] = self.find_area(x, y)
        return self.known_areas[x, y]

    def find_area(self, x, y):
        tile = self.tiles[self.rows[y][x]] if (x, y) in self.things else self.tile(x, y)
        if tile.area is None and tile.kind not in (*FLOORS, *SOLIDS):
            beside = [(x + east, y + south) for east, south in LOOKS.values()]
            floors = [cell for cell in beside if self.tile(*cell).kind == "floor"]
            return self.area(*self.commonest(floors)) if floors else self.filled_in(Area())
        area = self.filled_in(tile.area or Area())
        if tile.kind not in FLOORS:
            return area
        z = area.z + self.lifts.get(self.rows[y][x], 0)
        return area._replace(z=z, glows=bool(self.ambient and tile.light), kind=tile.kind)

    def commonest(self, floors):
        """The floor whose glyph most of these have. In a tie one below 0 loses, and then the first wins."""
        glyphs = [self.rows[y][x] for x, y in floors]
        return max(floors, key=lambda c: (glyphs.count(self.rows[c[1]][c[0]]), self.area(*c).z >= 0))

    def filled_in(self, area):
        ceiling = self.ceiling if area.ceiling is None and self.sky is None else area.ceiling
        return area._replace(
            floor=self.floor if area.floor is None else area.floor, ceiling=ceiling, start=area.z
        )

    def spans_east(self, x, y):
        """Whether a slab in this cell runs from west to east."""
        return all(self.tile(x + east, y).kind in (*WALLS, *SLABS) for east in (-1, 1))

    def has_lintel(self, x, y):
        return self.tile(x, y).kind == "door" and self.area(x, y).top > self.area(x, y).z + 1.001

    def is_single(self, x, y):
        """Whether a tile's image shows once. These scenes use no stock walls."""
        return self.tile(x, y).kind in ("door", "switch") or self.tile(x, y).above is not None

    def plain_image(self, x, y, look):
        """The image on a wall or a door where its single image, if it has one, does not show."""
        image = self.tile(x, y).above if self.is_single(x, y) else self.tile(x, y).image
        return self.walls[look] if image is None else image

    def image_above(self, x, y, look, runs_east):
        """The image above a single one. A door or a switch with no above= takes the wall beside it."""

        def borrows(cell):
            return self.is_single(*cell) and self.tile(*cell).above is None

        for way in (-1, 1) if borrows((x, y)) else ():
            line = ((x + way * i, y) if runs_east else (x, y + way * i) for i in range(1, 99))
            beside = next(cell for cell in line if not borrows(cell))
            if self.tile(*beside).kind in WALLS:
                return self.plain_image(*beside, look)
        return self.plain_image(x, y, look)

    def is_see_through(self, x, y):
        return self.tile(x, y).kind != "door" or self.tile(x, y).image[..., 3].min() < 128
