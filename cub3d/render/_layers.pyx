"""The depth and the labels of walls, floor, ceiling and sky, from the same columns as their colours."""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t

from cub3d.render._view cimport Sample, rise_of


cdef inline void write_row(
    const View *view, int y, const Sample *walls, Sample flat, Sample *frame
) noexcept nogil:
    cdef Sample *row = frame + <size_t>y * view.width + view.first
    cdef const uint32_t *cover = view.cover
    cdef uint32_t rise = rise_of(view, y)
    cdef Py_ssize_t x, count = view.count
    cdef Sample wall
    for x in range(count):
        wall = walls[x]
        row[x] = wall if rise < cover[x] else flat


cdef void draw_depth(const View *view, Atlas atlas, float *frame) noexcept nogil:
    cdef int y
    cdef float flat
    for y in range(view.height):
        flat = INFINITY if atlas.has_sky and y < view.height // 2 else view.scale / max(rise_of(view, y), 1U)
        write_row(view, y, view.depth, flat, frame)


cdef void draw_labels(const View *view, Atlas atlas, uint8_t *frame) noexcept nogil:
    cdef int y
    for y in range(view.height):
        write_row(view, y, view.label, atlas.ceiling_label if y < view.height // 2 else atlas.floor_label, frame)
