"""Find the lamps that never move or go out, and tell whether two scenes have the same light."""

from libc.math cimport ceil
from libc.stdlib cimport realloc

from cub3d.draw._atlas cimport FIRST_GLYPH, Appearance, AtlasOwner
from cub3d.draw._blend cimport Pixel
from cub3d.draw._lightmap cimport is_moving_lamp
from cub3d.sim._terrain cimport TerrainOwner, cell_index, tile_at
from cub3d.sim._tiles cimport ENEMY, PICKUP, SOLID, STOPS_SIGHT, Area

import hashlib

cdef enum:
    NO_LIGHT = -1  # in place of a span


def digest_of_light(TerrainOwner terrain_owner not None, AtlasOwner atlas_owner not None):
    """Return a hash of all that baking reads, the same for both orders of channels, or None if no lamp is fixed."""
    cdef const Terrain *terrain = &terrain_owner.terrain
    cdef const Atlas *atlas = &atlas_owner.atlas
    if not has_fixed_lamps(terrain, atlas):
        return None
    cdef Py_ssize_t cells = terrain.stride * (terrain.height + 2)
    cdef int i, red = 2 * atlas_owner.blue_first
    cdef const Appearance *appearance
    cdef const Area *area
    cdef Pixel ambient
    cdef double[8] values
    ambient.packed = atlas.ambient
    values = [
        terrain.width, terrain.height, terrain.underneath != NULL, terrain.areas != NULL, terrain.tile_table.area_count,
        ambient.channels[red], ambient.channels[1], ambient.channels[2 - red],
    ]
    digest = hashlib.sha256((<char *>values)[:sizeof(values)])
    digest.update(terrain.cells[:cells])
    if terrain.underneath:
        digest.update(terrain.underneath[:cells])
    if terrain.areas:
        digest.update((<char *>terrain.areas)[:cells * sizeof(terrain.areas[0])])
    for i in range(terrain.tile_table.area_count):
        area = &terrain.tile_table.areas[i]
        values = [area.z, area.top, area.under_sky, area.glyph, 0, 0, 0, 0]
        digest.update((<char *>values)[:sizeof(values)])
    for i in range(FIRST_GLYPH, 256):
        appearance = &atlas.appearances[i]
        values = [
            terrain.tile_table.tiles[i].flags, terrain.tile_table.tiles[i].travel, appearance.is_see_through,
            appearance.can_be_sealed, appearance.lamp.reach, appearance.lamp.colour[red], appearance.lamp.colour[1],
            appearance.lamp.colour[2 - red],
        ]
        digest.update((<char *>values)[:sizeof(values)])
    return digest.digest()


cdef bint has_fixed_lamps(const Terrain *terrain, const Atlas *atlas) noexcept nogil:
    """Return whether any tile gives light that might be baked. The map need not hold that tile."""
    cdef int glyph
    for glyph in range(FIRST_GLYPH, 256):
        if atlas.appearances[glyph].lamp.reach > 0 and not terrain.tile_table.tiles[glyph].flags & (ENEMY | PICKUP):
            return True
    return False


cdef bint list_lamps(LampList *lamps, const Terrain *terrain, const Atlas *atlas) noexcept nogil:
    cdef const uint8_t *glyphs
    cdef const uint8_t *floors
    cdef int[256] spans
    cdef int x, y, glyph
    cdef float reach
    if not has_fixed_lamps(terrain, atlas):
        return True
    for glyph in range(256):
        reach = atlas.appearances[glyph].lamp.reach  # The square of a very short one could round to 0.
        spans[glyph] = <int>ceil(min(reach, 1e4) - 0.5) if reach > 1e-6 else NO_LIGHT
    for y in range(terrain.height):
        glyphs = terrain.cells + cell_index(terrain, 0, y)
        floors = (terrain.underneath if terrain.underneath else terrain.cells) + cell_index(terrain, 0, y)
        for x in range(terrain.width):
            if spans[glyphs[x]] != NO_LIGHT and not is_moving_lamp(terrain, atlas, x, y):
                if not append_lamp(lamps, terrain, FixedLamp(x, y, spans[glyphs[x]], glyphs[x], 0)):
                    return False
            if floors[x] != glyphs[x] and spans[floors[x]] != NO_LIGHT:  # A floor shines under a thing too.
                if not append_lamp(lamps, terrain, FixedLamp(x, y, spans[floors[x]], floors[x], 0)):
                    return False
    return True


cdef inline bint append_lamp(LampList *lamps, const Terrain *terrain, FixedLamp lamp) noexcept nogil:
    """Set a lamp's places, and append it if it has any. Return False if memory ran out."""
    cdef int place
    cdef void *grown
    if not tile_at(terrain, lamp.x, lamp.y).flags & STOPS_SIGHT:
        lamp.places = 1 << CENTRE
    elif lamp.span:
        for place in range(CENTRE):
            if not tile_at(terrain, lamp.x + place_x(place), lamp.y + place_y(place)).flags & SOLID:
                lamp.places |= 1 << place
    if not lamp.places:
        return True
    if not lamps.count & (lamps.count - 1):  # The array may be full whenever its count is a power of two.
        grown = realloc(lamps.items, (2 * lamps.count + 1) * sizeof(FixedLamp))
        if not grown:
            return False
        lamps.items = <FixedLamp *>grown
    lamps.items[lamps.count] = lamp
    lamps.count += 1
    return True
