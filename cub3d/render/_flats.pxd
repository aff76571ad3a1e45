from libc.stdint cimport uint32_t

from cub3d.render._atlas cimport Atlas, Image, Level, Pair
from cub3d.render._view cimport View

# One row of the floor or the ceiling. Places are fractions of a cell in 32 bits, which wrap as cells do.
cdef struct Sweep:
    uint32_t offset, width, height
    uint32_t u, v, du, dv
    uint32_t keep, veil  # its fog

cdef struct Sky:
    const Pair *texels
    Level level
    int row  # the one that `View.overhead` holds

cdef void start_sweep(const View *view, Atlas atlas, const Image *image, uint32_t rise, Sweep *sweep) noexcept nogil
cdef void find_flat_texels(const Sweep *sweep, uint32_t start, Py_ssize_t count, uint32_t *index) noexcept nogil
cdef void aim_sky(const View *view, Atlas atlas, Sky *sky) noexcept nogil
cdef void draw_overhead(const View *view, Atlas atlas, Sky *sky, uint32_t rise) noexcept nogil
