"""Find the depth beyond which fog hides everything, so that rays can end there.

A wall that is lost in the fog would still be seen as a silhouette against a clear sky. So the sky is all fog up to
the slope at which the top of the tallest such wall could appear. Whatever lies beyond the fog's distance and below
that slope has the colour of the fog, and so does the sky behind it. Only what glows shows through.
"""

from cub3d.draw._view cimport ViewState, interpolate
from cub3d.sim._state cimport Actor

cdef enum:
    # Fog allows for walls up to this many cells above the eye. Without a limit, one tower would fog the whole sky.
    MAX_SKYLINE = 4


cdef inline double fog_slope(const ViewState *view) noexcept nogil:
    """The slope up to which the sky is all fog."""
    return min(max(view.state.terrain.skyline - view.z, 0.5), <double>MAX_SKYLINE) * view.atlas.fog_rate / 255


cdef inline double fog_reach(const ViewState *view) noexcept nogil:
    """The depth beyond which nothing can change the colour of a pixel. Without fog it is very large."""
    if not view.atlas.fog_rate or view.atlas.has_glowing_cells:
        return 1e30
    cdef double reach = 255 / view.atlas.fog_rate, x, y
    cdef const Actor *actor
    cdef Py_ssize_t i
    if view.atlas.sky:
        reach = max(reach, (view.highest - view.z) / fog_slope(view))
    for i in range(view.state.actor_count if view.atlas.is_lit else 0):
        actor = &view.state.actors[i]
        if view.atlas.appearances[actor.glyph].glows:
            x, y = interpolate(view, actor.x, actor.last_x), interpolate(view, actor.y, actor.last_y)
            reach = max(reach, (x - view.x) * view.dir_x + (y - view.y) * view.dir_y + 1)
    return reach
