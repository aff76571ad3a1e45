"""A scene as plain data, for the reference to draw. It writes itself as a .cub for cub3d to load."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

import cub3d

LOOKS = {"NO": (0, -1), "WE": (-1, 0), "EA": (1, 0), "SO": (0, 1)}  # in the order that breaks ties
SLABS = "door", "grate", "glass"


class Area(NamedTuple):
    z: float = 0
    top: float = 1
    floor: np.ndarray = None
    ceiling: np.ndarray = None
    side: np.ndarray = None
    glows: bool = False


class Tile(NamedTuple):
    kind: str
    image: np.ndarray = None
    area: Area = None
    light: tuple = None  # red, green, blue, reach
    size: float = 1


def plain(*colour):
    return np.array([[[*colour, 255][:4]]], np.uint8)


def saved(image, name):
    cub3d.save_png(f"{name}.png", image)
    return f"{name}.png"


def listed(numbers):
    return ",".join(map(str, numbers))


def tile_line(glyph, tile):
    words = ["TILE", glyph, tile.kind]
    if tile.area:
        words += [f"z={tile.area.z}", f"top={tile.area.top}"]
        for name in "floor", "ceiling", "side":
            if getattr(tile.area, name) is not None:
                words.append(f"{name}={saved(getattr(tile.area, name), f'{name}{ord(glyph)}')}")
    words += [f"light={listed(tile.light)}"] if tile.light else []
    words += [f"size={tile.size}"] if tile.size != 1 else []
    return " ".join(words + ([] if tile.image is None else [saved(tile.image, f"tile{ord(glyph)}")]))


@dataclass(eq=False)
class Stage:
    rows: list
    walls: dict  # images, by the way that one looks to see them
    floor: np.ndarray
    ceiling: np.ndarray
    tiles: dict = field(default_factory=dict)  # by glyph
    sky: np.ndarray = None
    sky_above: np.ndarray = None
    fog: tuple = None  # colour, distance
    ambient: tuple = None
    gaps: dict = field(default_factory=dict)  # how far doors have slid west or north, by cell
    jamb: np.ndarray = None

    def text(self):
        """Its images are saved in the working directory."""
        images = {**self.walls, "F": self.floor, "C": self.ceiling, "SKY": self.sky}
        lines = [f"{key} {saved(image, key)}" for key, image in images.items() if image is not None]
        if self.sky_above is not None:
            saved(self.sky_above, "SKY_above")
        lines += [f"FOG {listed(self.fog[0])} {self.fog[1]}"] if self.fog else []
        lines += [f"AMBIENT {listed(self.ambient)}"] if self.ambient else []
        return "\n".join([*lines, *(tile_line(*each) for each in self.tiles.items()), "", *self.rows])

    def world(self):
        world = cub3d.World(cub3d.loads(self.text()))
        if world.scene.jamb:
            self.jamb = world.scene.jamb.frames[0]  # the stock's, as no line names it
        return world

    @property
    def size(self):
        return len(self.rows[0]), len(self.rows)

    def tile(self, x, y):
        glyph = self.rows[y][x]
        return self.tiles.get(glyph) or Tile({"1": "wall", "0": "floor", "N": "spawn"}[glyph])

    def open_cells(self):
        return [(x, y) for x, y in np.ndindex(self.size) if self.tile(x, y).kind != "wall"]

    def sprites(self):
        return [cell for cell in self.open_cells() if self.tile(*cell).kind not in ("floor", "spawn", *SLABS)]

    def lamps(self):
        return [cell for cell in np.ndindex(self.size) if self.ambient and self.tile(*cell).light]

    def glows(self, x, y):
        return bool(self.ambient and self.tile(x, y).light)

    def area(self, x, y):
        """With the scene's floor and ceiling filled in. Under the sky there is no ceiling."""
        tile = self.tile(x, y)
        if tile.area is None and tile.kind not in ("floor", "wall"):
            beside = [(x + east, y + south) for east, south in LOOKS.values()]
            return next((self.area(*cell) for cell in beside if self.tile(*cell).kind == "floor"), None) or (
                self.filled_in(Area())
            )
        return self.filled_in(tile.area or Area())._replace(glows=tile.kind == "floor" and self.glows(x, y))

    def filled_in(self, area):
        ceiling = self.ceiling if area.ceiling is None and self.sky is None else area.ceiling
        return area._replace(floor=self.floor if area.floor is None else area.floor, ceiling=ceiling)

    def spans_east(self, x, y):
        return all(self.tile(x + east, y).kind in ("wall", *SLABS) for east in (-1, 1))

    def is_see_through(self, x, y):
        return self.tile(x, y).kind != "door" or self.tile(x, y).image[..., 3].min() < 128
