from libc.stdint cimport uint32_t

from cub3d.sim._state cimport State

# Draw a whole level from above, north up, as large as fits. `colours` has a pixel for each of the 256 glyphs.
cdef void draw_from_above(
    const State *state, const uint32_t *colours, uint32_t *pixels, int width, int height
) noexcept nogil
