"""Hold a scene's compiled parts for the worlds that play it, or generate a level from its number."""

cimport cython
from libc.stdlib cimport free, malloc

from cub3d.authoring._rng cimport next_bits, random_below
from cub3d.draw._atlas cimport AtlasOwner
from cub3d.draw._baking cimport bake_coarsely
from cub3d.draw._lightmap cimport LightmapOwner
from cub3d.envs._layouts cimport assign_wall_textures, place_lamps
from cub3d.sim._terrain cimport Grids, TerrainOwner, build_terrain

import numpy as np


@cython.final
cdef class PreparedLevel:
    """A scene that is ready to be played. Any number of worlds can share it."""

    def __cinit__(
        self, TerrainOwner terrain not None, AtlasOwner atlas not None, LightmapOwner lightmap not None,
        const uint32_t[::1] map_colours not None, spawn,
    ):
        if map_colours.shape[0] != 256:
            raise ValueError("there must be a colour for each of the 256 glyphs")
        self.owners, self.lightmap = (terrain, atlas, map_colours), lightmap
        x, y, angle = spawn
        self.data = LevelData(&terrain.terrain, &atlas.atlas, &lightmap.lightmap, &map_colours[0], x, y, angle)


@cython.final
cdef class LevelGenerator:
    """With no `wall_sets` the walls stay plain, and with no `lamps` the light does not vary."""

    def __cinit__(self, Layout layout not None, styles, wall_sets, bytes lamps not None):
        cdef int i
        if not (0 < len(styles) <= MAX_STYLES and len(wall_sets) <= MAX_STYLES and len(lamps) in (0, LAMP_KINDS)):
            raise ValueError("there are too many styles, sets of walls or lamps")
        self.layout, self.owners = layout, list(styles)
        self.style_count, self.wall_set_count, self.varies_light = len(self.owners), len(wall_sets), len(lamps)
        self.lamps = list(lamps.ljust(LAMP_KINDS))
        for i in range(self.style_count):
            self.styles[i] = (<PreparedLevel?>self.owners[i]).data
        for i in range(self.wall_set_count):
            self.wall_sets[i] = {"glyphs": list(wall_sets[i].ljust(MAX_WALL_GLYPHS)), "count": len(wall_sets[i])}

    cdef Choices lay_out(self, Grid *grid, int64_t number) noexcept nogil:
        """The layout, the art and the light each have a random stream, so that varying one changes no other."""
        cdef Choices choices
        cdef const WallSet *walls
        grid.rng = number
        choices.seed = next_bits(&grid.rng)
        cdef uint64_t art_rng = next_bits(&grid.rng), light_rng = next_bits(&grid.rng)
        self.layout.lay_out(grid)
        grid.rng = art_rng
        choices.style = random_below(&grid.rng, self.style_count)
        if self.wall_set_count:
            walls = &self.wall_sets[random_below(&grid.rng, self.wall_set_count)]
            assign_wall_textures(grid, walls.glyphs, walls.count)
        grid.rng = light_rng
        choices.ambient = place_lamps(grid, self.lamps) if self.varies_light else 0
        return choices

    cdef bint build(
        self, int64_t number, Terrain *terrain, Lightmap *lightmap, LevelData *level, uint64_t *seed
    ) noexcept nogil:
        cdef Grid grid
        grid.cells = <uint8_t *>malloc(self.layout.size * self.layout.size)
        if not grid.cells:
            return False
        cdef Choices choices = self.lay_out(&grid, number)
        level[0], seed[0] = self.styles[choices.style], choices.seed
        cdef Grids grids = Grids(grid.width, grid.height, grid.cells, NULL, NULL)
        cdef bint is_built = build_terrain(terrain, level.terrain.tile_table, grids)
        free(grid.cells)
        level.terrain, level.angle = terrain, grid.angle
        level.x, level.y = grid.x + grid.offset_x, grid.y + grid.offset_y
        if not (is_built and self.varies_light):
            return is_built
        level.lightmap = lightmap
        return bake_coarsely(lightmap, terrain, level.atlas, choices.ambient)

    def describe(self, int64_t number):
        """A level's grid, the player's starting pose, the index of its style, and its ambient light."""
        cells = np.empty((self.layout.size, self.layout.size), np.uint8)
        cdef uint8_t[:, ::1] view = cells
        cdef Grid grid
        grid.cells = &view[0, 0]
        cdef Choices choices = self.lay_out(&grid, number)
        pose = grid.x + grid.offset_x, grid.y + grid.offset_y, grid.angle
        return cells, pose, choices.style, tuple((<const uint8_t *>&choices.ambient)[:3])
