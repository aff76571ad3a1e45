"""The colour, depth and label of floors, ceilings and the sky, for both `_rows` and `_mirrored_rows`."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from cub3d.draw._flat_row cimport FlatRow
from cub3d.draw._flats cimport draw_flat, set_up_flat_row
from cub3d.draw._sky cimport SkyCache, draw_sky
from cub3d.draw._view cimport (
    SKY, TOP, WALL, ViewState, appearance_of_top, area_of, height_from_eye, is_ceiling, kind_of,
)

# Walls often cut one floor into several runs of a row. This cache lets those runs share their set-up.
cdef struct SurfaceCache:
    SkyCache sky  # what the view's sky lines hold
    FlatRow flat_rows[2]  # the floor's row that was last set up, and then the ceiling's
    int surfaces[2]  # the surface that each of the two is for, or WALL if it has not been set up
    int drops[2]  # the row that each of the two is for


cdef inline void clear_surface_cache(SurfaceCache *cache) noexcept nogil:
    cache.sky = SkyCache(NULL, NULL, 0)
    cache.surfaces[0] = cache.surfaces[1] = WALL


cdef inline const FlatRow *flat_row(const ViewState *view, SurfaceCache *cache, int surface, int drop) noexcept nogil:
    """Return the FlatRow of a floor or a ceiling at this drop. Set it up first, unless it is in the cache."""
    cdef int slot = is_ceiling(surface)
    if cache.surfaces[slot] != surface or cache.drops[slot] != drop:
        cache.surfaces[slot], cache.drops[slot] = surface, drop
        set_up_flat_row(view, surface, abs(drop), &cache.flat_rows[slot])
    return &cache.flat_rows[slot]


cdef inline const uint32_t *draw_surface(
    const ViewState *view, SurfaceCache *cache, int surface, int drop, int start, int end, uint32_t *line
) noexcept nogil:
    """Draw a run of floor, ceiling or sky, and return the line that holds it, which is `line` or the sky's own."""
    if surface == SKY:
        return draw_sky(view, &cache.sky, drop, start, end, line)
    if is_ceiling(surface):
        draw_flat(view, flat_row(view, cache, surface, drop), start, end, line, NULL)
    else:
        draw_flat(view, flat_row(view, cache, surface, drop), start, end, NULL, line)
    return line


cdef inline float surface_depth(const ViewState *view, int surface, int drop) noexcept nogil:
    """Return the depth of a floor, a ceiling or the sky, which is the same across a whole row."""
    return INFINITY if surface == SKY else 2 * height_from_eye(view, surface) * view.focal_length / max(abs(drop), 1)


cdef inline uint8_t surface_label(const ViewState *view, int surface) noexcept nogil:
    if surface == SKY:
        return view.atlas.sky_label
    if kind_of(surface) == TOP:
        return appearance_of_top(view, surface).label
    if is_ceiling(surface):
        return view.atlas.ceiling_label
    return view.atlas.appearances[area_of(view, surface).glyph].floor_label


cdef inline void copy_run(const uint32_t *line, int start, int end, uint32_t *row) noexcept nogil:
    """Copy the columns from `start` to just before `end`."""
    memcpy(row + start, line + start, (end - start) * sizeof(uint32_t))
