"""The DDA renderer: cast a ray through each column, then draw rows, sprites and panes from what was hit.

Axes and units are the world's: x east, y south and z up, in cells.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport M_PI, atan, cos, isfinite, lround, sin, tan
from libc.stdint cimport int32_t, int64_t, uint16_t
from libc.stdlib cimport free

from cub3d.draw._atlas cimport AtlasOwner
from cub3d.draw._crowd cimport gather_sprites
from cub3d.draw._moving_lamps cimport gather_lamps
from cub3d.draw._lightmap cimport LightmapOwner
from cub3d.draw._rows cimport draw_rows
from cub3d.draw._spans cimport cast_rays
from cub3d.draw._sprites cimport draw_sprites_and_panes
from cub3d.draw._view cimport BLOCK, MAX_BLOCKS, MAX_SEGMENT, WallBlock, Column, PixelValue, blocks_in
from cub3d.sim._body cimport resting_eye
from cub3d.sim._maths cimport clamp, wrap_angle
from cub3d.sim._state cimport TICKS_PER_SECOND, StateOwner
from cub3d.sim._terrain cimport area_at, area_number, cell_index
from cub3d.sim._tiles cimport Area

import numpy as np

cpdef enum:
    MAX_FRAME_SIDE = MAX_BLOCKS * BLOCK

cpdef enum Layer:
    COLOUR, DEPTH, LABEL

cdef enum:
    ANIMATION_RATE = 8  # frames a second
    SMALL_FRAME = 40_000  # pixels

cdef double STEEPEST = 1  # radians of pitch
cdef double LEAST_GAP = 0.02  # cells between the eye and a floor or a ceiling


cpdef int strip_alignment(int width) noexcept:
    """Strips of a frame this wide give the same picture as one, if each starts at a multiple of this."""
    cdef int pieces = 2 * ((max(width, 1) - 1) // (2 * MAX_SEGMENT) + 1)  # even, so that two threads get equal halves
    return max(blocks_in((width + pieces - 1) // pieces) * BLOCK, MAX_SEGMENT // 2)


@cython.final
cdef class Strip:
    """Draws some columns of frames of one size. It holds the scratch memory, so it serves one thread."""

    def __cinit__(self, int width, int height, double plane, int first, int end):
        if not (0 < height <= MAX_FRAME_SIDE and 0 <= first < end <= width <= MAX_FRAME_SIDE):
            raise ValueError("the strip is not inside a frame of a possible size")
        if not 1e-3 < plane < 1e4:
            raise ValueError("the camera plane is out of range")
        cdef ViewState *view = &self.view
        cdef int x, count = end - first
        view.width, view.height, view.first_column, view.column_count = width, height, first, count
        view.focal_length, view.segment_width = width / (2 * plane), strip_alignment(width)
        self.memory = []
        view.row_spans = <int32_t *>self.allocate(height * sizeof(int32_t))
        view.blocks = <WallBlock *>self.allocate(blocks_in(count) * sizeof(WallBlock))
        view.pane_blocks = <WallBlock *>self.allocate(blocks_in(count) * sizeof(WallBlock))
        view.columns, view.label = <Column *>self.by_column(sizeof(Column)), <uint8_t *>self.by_column(1)
        view.surfaces, view.runs = <uint16_t *>self.by_column(2), <uint16_t *>self.by_column(2)
        view.camera_x, view.depth = <float *>self.by_column(4), <float *>self.by_column(4)
        view.bearing = <uint32_t *>self.by_column(4)
        view.upper_flats, view.lower_flats = <uint32_t *>self.by_column(4), <uint32_t *>self.by_column(4)
        view.upper, view.lower = <uint32_t *>self.by_column(4), <uint32_t *>self.by_column(4)
        view.sky_line, view.sky_columns = <uint32_t *>self.by_column(4), <uint32_t *>self.by_column(4)
        view.is_small = width * height <= SMALL_FRAME
        if view.is_small and count == width and width % BLOCK == 0:
            view.top_half = <uint32_t *>self.allocate(width * (height // 2 + 1) * sizeof(uint32_t))
        for x in range(count):
            view.camera_x[x] = (first + x + 0.5 - width / 2.0) / view.focal_length
            view.bearing[x] = <uint32_t><int64_t>(atan(view.camera_x[x]) / (2 * M_PI) * 4294967296.0)

    def __dealloc__(self):
        free(self.view.walls.items)
        free(self.view.spans.items)
        free(self.view.openings.items)
        free(self.view.panes.items)
        free(self.view.sprites.items)

    cdef void *allocate(self, size_t size) except NULL:
        """Zeroed memory that starts on a cache line and lives as long as the strip."""
        cdef uint8_t[::1] memory = np.zeros(size + 64, np.uint8)
        self.memory.append(memory)
        return &memory[0] + -<size_t>&memory[0] % 64

    cdef void *by_column(self, size_t size) except NULL:
        return self.allocate((blocks_in(self.view.column_count) + 2) * BLOCK * size)

    def draw(
        self, StateOwner owner not None, AtlasOwner atlas not None, LightmapOwner light not None, int layer,
        moment, const double[:, ::1] poses, out,
    ):
        """Draw one frame into the buffer `out` for each pose or, with none, for the player's.

        `moment` is None, or the lag, the eye's height and the pitch at which to draw the poses.
        """
        cdef const State *state = &owner.state
        cdef Py_ssize_t i, count = 1 if poses is None else poses.shape[0]
        cdef Py_ssize_t sample = 1 if layer == LABEL else 4, size = sample * self.view.width * self.view.height
        cdef CameraPose eye = player_camera(state)
        cdef bint complete = True, stands = moment is None, has_poses = poses is not None
        cdef Py_buffer target
        if moment is not None:
            eye.lag, eye.z, eye.pitch = moment
        if not 0 <= eye.lag <= 1:
            raise ValueError(f"lag must be from 0 to 1, not {eye.lag}")
        if self.busy:
            raise RuntimeError("a strip serves one thread at a time")
        if has_poses and poses.shape[1] != 3:
            raise ValueError("a pose is three numbers")
        PyObject_GetBuffer(out, &target, PyBUF_WRITABLE)
        try:
            if target.len != count * size:
                raise ValueError("the poses and the output do not fit together")
            if <size_t>target.buf % sample:
                raise ValueError("out must start at an address that is a multiple of 4")
            self.busy = True
            with nogil:
                for i in range(count):
                    if has_poses:
                        eye.x, eye.y, eye.angle = poses[i, 0], poses[i, 1], poses[i, 2]
                    if has_poses and stands:
                        eye.z = resting_eye(area_under(state, eye.x, eye.y))
                    cast_view(&self.view, state, &atlas.atlas, &light.lightmap, &eye, layer == COLOUR)
                    complete &= draw_layer(&self.view, layer, <char *>target.buf + i * size)
        finally:
            self.busy = False
            PyBuffer_Release(&target)
        if not complete:
            raise MemoryError


cdef bint draw_layer(ViewState *view, int layer, void *frame) noexcept nogil:
    if layer == LABEL:
        return draw_labels(view, <uint8_t *>frame)
    return draw_depth(view, <float *>frame) if layer == DEPTH else draw_colour(view, <uint32_t *>frame)


cdef void cast_view(
    ViewState *view, const State *state, const Atlas *atlas, const Lightmap *lightmap, const CameraPose *eye, bint for_colour
) noexcept nogil:
    view.state = state
    view.areas = &state.terrain.tile_table.areas[0]
    view.atlas = atlas
    view.lightmap = lightmap
    view.for_colour = for_colour
    view.ran_out = False
    aim(view, eye)
    count_rows(view)
    gather_lamps(view)
    cast_rays(view)
    gather_sprites(view)


cdef inline bint draw_frame(ViewState *view, PixelValue *frame) noexcept nogil:
    if not view.ran_out:
        draw_rows(view, frame)
        draw_sprites_and_panes(view, frame)
    return not view.ran_out


cdef bint draw_colour(ViewState *view, uint32_t *frame) noexcept nogil:
    return draw_frame(view, frame)


cdef bint draw_depth(ViewState *view, float *frame) noexcept nogil:
    return draw_frame(view, frame)


cdef bint draw_labels(ViewState *view, uint8_t *frame) noexcept nogil:
    return draw_frame(view, frame)


cdef inline const Area *area_under(const State *state, double x, double y) noexcept nogil:
    return area_at(
        state.terrain, <int>clamp(x, 0, state.terrain.width - 1), <int>clamp(y, 0, state.terrain.height - 1)
    )


cdef void aim(ViewState *view, const CameraPose *eye) noexcept nogil:
    """Place the eye. From outside the map, or a floor or a ceiling, it looks from the nearest point inside."""
    cdef const State *state = view.state
    view.west = view.east = view.x = clamp(eye.x, 0, state.terrain.width - 1e-6)
    view.north = view.south = view.y = clamp(eye.y, 0, state.terrain.height - 1e-6)
    view.area = area_number(state.terrain, cell_index(state.terrain, <int>view.x, <int>view.y))
    cdef const Area *area = &view.areas[view.area]
    cdef double gap = min(LEAST_GAP, (area.top - area.z) / 2)
    view.z = clamp(eye.z, area.z + gap, 1e4 if area.under_sky else area.top - gap)
    view.angle = wrap_angle(eye.angle) if isfinite(eye.angle) else 0
    view.dir_x, view.dir_y = cos(view.angle), sin(view.angle)
    view.horizon = view.height + lround(2 * view.focal_length * tan(clamp(eye.pitch, -STEEPEST, STEEPEST)))
    view.lag = eye.lag
    view.animation_frame = state.ticks * ANIMATION_RATE // TICKS_PER_SECOND


cdef void count_rows(ViewState *view) noexcept nogil:
    cdef int top = 1 - view.horizon, bottom = top + 2 * (view.height - 1)  # the drops of the frame's outer rows
    view.is_mirrored = view.z == 0.5 and not view.state.terrain.tile_table.has_areas
    view.first_drop, view.row_count = top, view.height
    if view.is_mirrored:
        view.first_drop = max(top, -bottom, top & 1)
        view.row_count = (max(-top, bottom) - view.first_drop) // 2 + 1
