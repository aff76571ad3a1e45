"""The DDA renderer: cast a ray through each column, then draw surfaces and sprites from what was hit.

Axes and units are the world's: x east and y south in cells, with the eye half a wall high.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport M_PI, atan, cos, isfinite, sin
from libc.stdint cimport int64_t, uint8_t, uint32_t

from cub3d.render._atlas cimport Atlas
from cub3d.render._columns cimport Faces, finish_columns, project_faces, set_face
from cub3d.render._layers cimport draw_depth, draw_labels
from cub3d.render._sprites cimport draw_sprites
from cub3d.render._surfaces cimport draw_colours
from cub3d.render._view cimport BLOCK, MAX_BLOCKS, STRIP_GRAIN, Extents, View, blocks_in
from cub3d.sim._dda cimport Hit, Ray, Walk, perform_dda, start_walk
from cub3d.sim._state cimport TICKS_A_SECOND, State, StateOwner, wrap_angle

import numpy as np

cpdef enum:
    MAX_SIDE = MAX_BLOCKS * BLOCK

GRAIN = STRIP_GRAIN

cpdef enum Layer:
    COLOUR, DEPTH, LABEL

cdef enum:
    ANIMATION_RATE = 8  # frames a second
    SMALL_FRAME = 40_000  # pixels


@cython.final
cdef class Strip:
    """Draws some columns of frames of one size. It holds the scratch memory, so it serves one thread."""

    cdef View view
    cdef list memory
    cdef bint busy

    def __cinit__(self, int width, int height, double plane, int first, int end):
        if not (0 < height <= MAX_SIDE and 0 <= first < end <= width <= MAX_SIDE):
            raise ValueError("the strip is not inside a frame of a possible size")
        if not 1e-4 < plane < 1e4:
            raise ValueError("the camera plane is out of range")
        cdef View *view = &self.view
        cdef int x, count = end - first, blocks = blocks_in(count)
        view.width, view.height, view.first, view.count = width, height, first, count
        view.scale = width / (2 * plane)
        self.memory = []
        view.extents = <Extents *>self.allocate(sizeof(Extents))
        view.depth = <float *>self.new_line()
        view.label = <uint8_t *>self.allocate(blocks * BLOCK)
        view.base, view.bias, view.step = self.new_line(), self.new_line(), self.new_line()
        view.cover, view.keep, view.veil = self.new_line(), self.new_line(), self.new_line()
        view.across, view.bearing, view.sky_column = <float *>self.new_line(), self.new_line(), self.new_line()
        view.upper, view.lower, view.overhead = self.new_line(), self.new_line(), self.new_line()
        if count == width and width % BLOCK == 0 and width * height <= SMALL_FRAME:
            view.top_half = <uint32_t *>self.allocate(width * (height // 2 + 1) * sizeof(uint32_t))
        for x in range(count):
            view.across[x] = (first + x + 0.5 - width / 2.0) / view.scale
            view.bearing[x] = <uint32_t><int64_t>(atan(view.across[x]) / (2 * M_PI) * 4294967296.0)

    cdef void *allocate(self, size_t size) except NULL:
        """Zeroed memory that starts on a cache line and lives as long as the strip."""
        cdef uint8_t[::1] memory = np.zeros(size + 64, np.uint8)
        self.memory.append(memory)
        return &memory[0] + -<size_t>&memory[0] % 64

    cdef uint32_t *new_line(self) except NULL:
        return <uint32_t *>self.allocate(blocks_in(self.view.count) * BLOCK * sizeof(uint32_t))

    def draw(
        self, StateOwner owner not None, Atlas atlas not None, int layer, const double[:, ::1] poses, double lag, out
    ):
        """Draw one frame into the buffer `out` for each pose or, with none, for the player's."""
        cdef const State *state = &owner.state
        cdef Py_ssize_t i, count = 1 if poses is None else poses.shape[0]
        cdef Py_ssize_t sample = 1 if layer == LABEL else 4, size = sample * self.view.width * self.view.height
        cdef double[3] players = [state.player.x, state.player.y, state.player.angle]
        cdef const double *pose = players
        cdef bint complete = True
        cdef Py_buffer target
        if not 0 <= lag <= 1:
            raise ValueError(f"lag must be from 0 to 1, not {lag}")
        if self.busy:
            raise RuntimeError("a strip serves one thread at a time")
        if poses is not None and poses.shape[1] != 3:
            raise ValueError("a pose is three numbers")
        if poses is not None and count:
            pose = &poses[0, 0]
        PyObject_GetBuffer(out, &target, PyBUF_WRITABLE)
        try:
            if target.len != count * size:
                raise ValueError("the poses and the output do not fit together")
            if <size_t>target.buf % sample:
                raise ValueError("out must start at an address that is a multiple of 4")
            self.busy = True
            with nogil:
                for i in range(count):
                    aim(&self.view, state, pose[3 * i], pose[3 * i + 1], pose[3 * i + 2], lag)
                    complete &= draw_frame(&self.view, state, atlas, layer, <char *>target.buf + i * size)
        finally:
            self.busy = False
            PyBuffer_Release(&target)
        if not complete:
            raise MemoryError


cdef bint draw_frame(View *view, const State *state, Atlas atlas, int layer, void *frame) noexcept nogil:
    """Returns False where memory ran out."""
    cast_rays(view, state, atlas)
    if layer == LABEL:
        draw_labels(view, atlas, <uint8_t *>frame)
        return draw_sprites(view, state, atlas, <uint8_t *>frame)
    if layer == DEPTH:
        draw_depth(view, atlas, <float *>frame)
        return draw_sprites(view, state, atlas, <float *>frame)
    finish_columns(view, atlas)
    draw_colours(view, atlas, <uint32_t *>frame)
    return draw_sprites(view, state, atlas, <uint32_t *>frame)


cdef inline double within(double value, double limit) noexcept nogil:
    """Brings even NaN into [0, limit), since another thread may write a pose while it is drawn."""
    return min(value, limit - 1e-6) if value > 0 else 0


cdef void aim(View *view, const State *state, double x, double y, double angle, double lag) noexcept nogil:
    """Place the eye. From outside the map, it looks from the nearest point inside."""
    view.west = view.east = view.x = within(x, state.terrain.width)
    view.north = view.south = view.y = within(y, state.terrain.height)
    view.angle = wrap_angle(angle) if isfinite(angle) else 0
    view.dir_x, view.dir_y = cos(view.angle), sin(view.angle)
    view.lag = lag
    view.clock = state.ticks * ANIMATION_RATE // TICKS_A_SECOND


cdef void cast_ray(View *view, const State *state, int x, Hit *hit) noexcept nogil:
    cdef double right = view.across[x]
    cdef Ray ray = Ray(
        state.terrain, state.fixtures, view.x, view.y, view.dir_x - view.dir_y * right,
        view.dir_y + view.dir_x * right, 1e30, view.lag, False,
    )
    cdef Walk walk
    start_walk(&ray, &walk)
    perform_dda(&ray, &walk, hit)
    hit.area = walk.came_by_slab
    view.west, view.east = min(view.west, <double>hit.x), max(view.east, <double>hit.x)
    view.north, view.south = min(view.north, <double>hit.y), max(view.south, <double>hit.y)


cdef void cast_rays(View *view, const State *state, Atlas atlas) noexcept nogil:
    cdef Hit left, right
    cdef Faces faces
    cdef int start = 0, last
    while start < view.count:
        last = min(start + STRIP_GRAIN, view.count) - 1
        faces.first = start
        cast_ray(view, state, start, &left)
        cast_ray(view, state, last, &right)
        cast_between(view, state, atlas, start, &left, last, &right, &faces)
        set_face(view, atlas, &right, last, last + 1, &faces)
        project_faces(view, atlas, &faces, last + 1 - start)
        start = last + 1


cdef void cast_between(
    View *view, const State *state, Atlas atlas, int start, const Hit *left, int end, const Hit *right,
    Faces *faces,
) noexcept nogil:
    """Set the columns from `start` to just before `end`, casting as few rays as will do.

    No cell fits between two rays that meet one face, so all the rays between them meet it too. Part of a
    door does fit, so rays that came by a door prove nothing.
    """
    cdef Hit middle
    cdef bint same_face = left.x == right.x and left.y == right.y and left.side == right.side
    if end - start <= 1 or same_face and not (left.area or right.area):
        set_face(view, atlas, left, start, end, faces)
    else:
        cast_ray(view, state, (start + end) // 2, &middle)
        cast_between(view, state, atlas, start, left, (start + end) // 2, &middle, faces)
        cast_between(view, state, atlas, (start + end) // 2, &middle, end, right, faces)
