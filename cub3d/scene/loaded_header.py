"""Find and decode the files that a header names, and join the result with a grid to make a Scene."""

import math
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cub3d._parse import FileName
from cub3d.images.pictures import Art, colour_art, read_art
from cub3d.scene.folders import stock_path
from cub3d.scene.grid import Grid
from cub3d.scene.header import Header
from cub3d.scene.lookup import Lookup
from cub3d.scene.model import Layers, Scene, Tile, TileArea
from cub3d.scene.targets import check_named_glyphs, link_targets
from cub3d.scene.tiles import (
    DOORS,
    FLOORS,
    JAMB_IMAGE,
    LIFT_SIDE_IMAGE,
    Kind,
    TileShape,
    TileSpec,
    effects_for,
)
from cub3d.scene.values import AREA_NAMES, OPEN_SKY, TileValues, default_top

WALL_KEYS = ("NO", "SO", "WE", "EA")
Number = TypeVar("Number", bound=np.integer)


def without_border(cells: NDArray[Number]) -> NDArray[Number]:
    """Return a view of a grid's cells that cannot be written to."""
    inside = cells[1:-1, 1:-1]
    inside.flags.writeable = False
    return inside


def stock_art(name: str | None) -> Art | None:
    """Load the image of this name from those that come with cub3d."""
    path = stock_path(name) if name else None
    return read_art(path) if path else None


class LoadedHeader:
    """A header with its images loaded. A Theme keeps one, and uses it for any number of grids.

    Every file that the header names is checked at once. Stock art is loaded only when a grid needs it.
    """

    def __init__(self, header: Header, lookup: Lookup) -> None:
        self.header, self.source = header, lookup.source
        check_named_glyphs(self.source, header)
        files = dict(header.files)
        self.next = lookup.scene_path(files.pop("NEXT")) if "NEXT" in files else None
        self.music = lookup.music_path(files.pop("MUSIC")) if "MUSIC" in files else None
        self.images = {key: lookup.image(name, key not in WALL_KEYS) for key, name in files.items()}
        self.images |= {key: colour_art(colour) for key, colour in header.colours.items()}
        sky = self.images.get("SKY")
        self._sky_above = lookup.image_above(sky, files["SKY"]) if sky else None
        self._named_art: dict[FileName | None, Art | None] = {None: None}
        for declaration in header.tiles.values():
            self._load_images(declaration.values, lookup)
        self._stock: dict[str | None, Art | None] = {}
        self._tiles: dict[tuple[str, TileSpec], Tile] = {}
        if lookup.source.strict:
            lookup.check_working_directory([files[key] for key in WALL_KEYS if key in files])

    def tiles_of(self, grid: Grid) -> dict[int, Tile]:
        """Return the tile for each code that the grid uses, and for each pickup that its enemies drop."""
        tiles = {code: self._tile(grid.glyphs[code], spec) for code, spec in grid.specs.items()}
        for glyph, declaration in self.header.tiles.items():
            if (drop := declaration.values.drop) and (owner := grid.code_of(glyph)) in tiles:
                code = grid.code_of(drop.glyph)
                if (spec := grid.spec_of(code)) and spec.kind.pickup_effect:
                    tiles[code] = self._tile(drop.glyph, spec)
                    tiles[owner] = tiles[owner]._replace(drop=code)
        link_targets(grid, self.header, tiles, self.source)
        return tiles

    def scene_of(self, grid: Grid, tiles: dict[int, Tile], path: Path | None) -> Scene:
        """Make the scene. The grid and the header must be free of errors."""
        images = {key: art for key, art in self.images.items() if art}
        layers = grid.layers
        if layers:
            z, top, ground = (None if cells is None else without_border(cells) for cells in layers[:3])
            layers = Layers(z, top, ground, layers.fixed_tops)
        return Scene(
            path=path,
            grid=without_border(grid.cells),
            tiles=tiles,
            spawn=grid.pose_at(grid.spawns[0]),
            walls=tuple(images[key] for key in WALL_KEYS),
            jamb=self._stock_art(JAMB_IMAGE) if grid.codes(DOORS) else None,
            floor=images["F"],
            ceiling=images["C"],
            sky=images.get("SKY"),
            fog=self.header.fog,
            next=self.next,
            features=tuple(sorted(grid.source.features)),
            warnings=tuple(grid.source.diagnostics()),
            sky_above=self._sky_above,
            ambient=self.header.ambient,
            title=self.header.title,
            music=self.music,
            areas=grid.areas,
            area_grid=None if grid.area_cells is None else without_border(grid.area_cells),
            layers=layers,
            par=self.header.par,
            story=self.header.story,
            effects={
                code: self._tile("", TileSpec(kind, kind.image))
                for code, kind in effects_for({tile.kind for tile in tiles.values()}).items()
            },
        )

    def _load_images(self, values: TileValues, lookup: Lookup) -> None:
        if values.image:
            self._named_art[values.image] = self._tile_image(values.image, values, lookup)
        for named in filter(None, (values.floor, values.ceiling, values.side, values.above)):
            is_sky = named is values.ceiling and named.name == OPEN_SKY
            self._named_art[named] = None if is_sky else lookup.image(named, True)
            if is_sky and "SKY" not in self.header.files:
                fix = "Add a line such as 'SKY sky_dusk.xpm', or name an image here."
                lookup.source.report("tile-invalid", named.offset, "The scene has no SKY to show", fix)

    def _tile_image(self, named: FileName, values: TileValues, lookup: Lookup) -> Art | None:
        """Load the image at the end of a TILE line, with that line's clear= and frames= applied."""
        art = lookup.image(named, values.frames is None, values.clear)
        if not (art and values.frames):
            return art
        if (width := art.picture.pixels.shape[1]) % values.frames:
            cause = f"The image is {width} pixels wide, which does not divide into {values.frames} frames"
            fix = "Give the number of frames that lie side by side in it."
            lookup.source.report("tile-invalid", values.places["frames"], cause, fix)
            return None
        return art._replace(frame_count=values.frames)

    def _stock_art(self, name: str | None) -> Art | None:
        if name not in self._stock:
            self._stock[name] = stock_art(name)
        return self._stock[name]

    def _tile(self, glyph: str, spec: TileSpec) -> Tile:
        if (glyph, spec) not in self._tiles:
            self._tiles[glyph, spec] = self._make_tile(glyph, spec)
        return self._tiles[glyph, spec]

    def _make_tile(self, glyph: str, spec: TileSpec) -> Tile:
        declaration, kind = self.header.tiles.get(glyph), spec.kind
        values = declaration.values if declaration else TileValues()
        image = self._named_art[values.image] if values.image else self._stock_art(spec.image)
        area = None
        if glyph == "0" or (declaration and kind in FLOORS):
            area, image = self._area(values, None if values.floor and not values.image else image), None
            if kind is Kind.LIFT and not values.side:
                area = area._replace(side=self._stock_art(LIFT_SIDE_IMAGE))
        elif kind.shape is not TileShape.BLOCK and not values.places.keys().isdisjoint(AREA_NAMES):
            area = self._area(values, None)
        heading = values.face if values.patrol is None else values.patrol
        return Tile(
            glyph,
            kind,
            image,
            area,
            light=values.light or kind.light,
            size=values.size if values.size and kind.shape is TileShape.SPRITE else kind.size,
            face=heading * math.pi / 2 if heading is not None and kind.enemy_type else None,
            patrols=values.patrol is not None and bool(kind.enemy_type),
            above=self._named_art[values.above],
            say=values.say,
            hurt=values.hurt,
            to=values.to,
            name=values.name,
            health=values.health,
            speed=values.speed,
            damage=values.damage,
            amount=values.amount,
        )

    def _area(self, values: TileValues, floor: Art | None) -> TileArea:
        top, named = default_top(values.z, values.to) if values.top is None else values.top, self._named_art
        return TileArea(
            values.z, top, floor or named[values.floor], named[values.ceiling], named[values.side]
        )
