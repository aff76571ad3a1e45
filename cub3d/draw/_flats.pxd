from libc.stdint cimport uint32_t

from cub3d.draw._view cimport View

# Draws the columns of a floor or a ceiling from `start` to just before `end`, in rows that begin at the strip's
# first column. `upper` takes the first texel of each pair and `lower` the second; either may be NULL.
cdef void draw_flat(
    const View *view, int surface, uint32_t rise, int start, int end, uint32_t *upper, uint32_t *lower
) noexcept nogil
cdef double flat_depth(const View *view, int surface, uint32_t rise) noexcept nogil
