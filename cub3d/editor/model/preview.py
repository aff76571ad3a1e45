"""Load one version of the document as far as it will go, for the two views to draw."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.authoring.links import find_links
from cub3d.editor.model.document import MapDocument
from cub3d.editor.model.draft import draft_scene
from cub3d.editor.model.file_cache import CachedLookup, FileCache
from cub3d.editor.model.region import Point, Region
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.loader import load_text
from cub3d.scene.model import Area, Tile
from cub3d.scene.source import Source
from cub3d.scene.tiles import WALL_GLYPHS, Kind
from cub3d.sim.world import World


class Problem(NamedTuple):
    diagnostic: Diagnostic
    point: Point | None  # its cell, if it has one


class Preview:
    """The loader's view of a document. The search for a way to win is left out, as it may take long."""

    def __init__(self, document: MapDocument, path: Path, strict: bool, files: FileCache) -> None:
        self.document, self._strict = document, strict
        source = Source(str(path), document.to_bytes(), strict)
        self.result = load_text(source, path, functools.partial(CachedLookup, files), search=False)
        self.scene = self.result.scene or draft_scene(self.result)

    @functools.cached_property
    def world(self) -> World | None:
        return World(self.scene) if self.scene else None

    @functools.cached_property
    def links(self) -> list[tuple[Point, Point]]:
        """The lines from what fires to what responds."""
        links = find_links(self.result.grid, self.result.tiles) if self.result.grid else ()
        ends = ((self.point_of((int(end.real), int(end.imag))) for end in link[:2]) for link in links)
        return [(start, end) for start, end in ends]

    @functools.cached_property
    def assumed_doors(self) -> set[str]:
        """The glyphs of built-in walls that the loader reads as doors, unless a TILE line says so."""
        return {t.glyph for t in self.result.tiles.values() if t.kind is Kind.DOOR and t.glyph in WALL_GLYPHS}

    def problems(self, diagnostics: list[Diagnostic]) -> list[Problem]:
        """Find each diagnostic's cell. In strict mode, leave out what saving fixes by writing XPMs."""
        entries, images = self.document.index.entries, self.result.images
        fixed = {entries[key] + 1 for key in WALL_KEYS if self._strict and images.get(key) and key in entries}
        return [
            Problem(found, found.cell and self.point_of(found.cell))
            for found in diagnostics
            if not (found.line in fixed and found.code.startswith("texture-"))
        ]

    def tile_at(self, point: Point) -> Tile | None:
        x, y = self.in_grid(point)
        if self.scene and 0 <= x < self.scene.width and 0 <= y < self.scene.height:
            return self.scene.tiles[int(self.scene.grid[y, x])]
        return None

    def area_at(self, point: Point) -> Area:
        return self.scene.area_at(*self.in_grid(point)) if self.scene else Area()

    def point_of(self, cell: tuple[int, int]) -> Point:
        """Return the point of a column and a row."""
        return cell[0] + self.document.origin[0], cell[1] + self.document.origin[1]

    def in_grid(self, point: Point) -> Point:
        """Return a point's column and row, which are the coordinates that the author sees."""
        return point[0] - self.document.origin[0], point[1] - self.document.origin[1]

    def floor_glyphs(self, region: Region) -> NDArray[np.uint32]:
        """Return, for the region's rectangle, the glyph of the tile that gives each cell its area."""
        scene = self.scene
        if scene is None or scene.area_grid is None:
            return np.full(region.mask.shape, ord("0"), np.uint32)
        tiles, (left, top) = scene.tiles, self.in_grid((region.left, region.top))
        glyphs = [ord(tiles[area.code].glyph if area.code in tiles else "0") for area in scene.areas]
        ys = np.arange(top, top + region.height).clip(0, scene.height - 1)
        xs = np.arange(left, left + region.width).clip(0, scene.width - 1)
        return np.array(glyphs, np.uint32).take(scene.area_grid.take(ys, axis=0).take(xs, axis=1))
