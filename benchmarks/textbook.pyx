# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The baseline: floor and ceiling by rows, then one ray and one upright run of pixels for each column."""

from libc.math cimport ceil, cos, fabs, floor, sin
from libc.stdint cimport uint8_t, uint32_t


def fill(uint32_t[:, ::1] frame, uint32_t colour):
    cdef uint32_t *pixels = &frame[0, 0]
    cdef Py_ssize_t i
    for i in range(frame.shape[0] * frame.shape[1]):
        pixels[i] = colour


cdef void cast_flats(uint32_t[:, ::1] frame, const uint32_t[:, :, ::1] flats, double x, double y, double angle):
    cdef Py_ssize_t height = frame.shape[0], width = frame.shape[1], row, i, column, line
    cdef double distance, pixel
    cdef uint32_t u, v, du, dv, across = flats.shape[1], down = flats.shape[2]
    for row in range(height // 2, height):
        pixel = 1.0 / max(1, 2 * row + 1 - height)
        distance = width / 1.32 * pixel
        u = <long long>((x + distance * (cos(angle) + 0.66 * sin(angle))) * 4294967296.0)
        v = <long long>((y + distance * (sin(angle) - 0.66 * cos(angle))) * 4294967296.0)
        du, dv = <long long>(-sin(angle) * pixel * 4294967296.0), <long long>(cos(angle) * pixel * 4294967296.0)
        for i in range(width):
            column, line = (u >> 16) * across >> 16, (v >> 16) * down >> 16
            frame[row, i], frame[height - 1 - row, i] = flats[0, column, line], flats[1, column, line]
            u, v = u + du, v + dv


def draw(
    uint32_t[:, ::1] frame, const uint8_t[:, ::1] solid, const uint32_t[:, :, ::1] walls,
    const uint32_t[:, :, ::1] flats, double x, double y, double angle,
):
    """Images are stored by columns. `flats` holds the floor and then the ceiling."""
    cdef Py_ssize_t height = frame.shape[0], width = frame.shape[1], i, _, first, column
    cdef int cell_x, cell_y, face
    cdef double dir_x = cos(angle), dir_y = sin(angle), right, ray_x, ray_y, next_x, next_y, per_x, per_y
    cdef double distance, along, tall
    cdef uint32_t v, step
    cdef const uint32_t *texels
    cdef uint32_t *pixel
    if flats.shape[1] == 1:
        fill(frame[:height // 2], flats[1, 0, 0])
        fill(frame[height // 2:], flats[0, 0, 0])
    else:
        cast_flats(frame, flats, x, y, angle)
    for i in range(width):
        right = 0.66 * (2 * (i + 0.5) / width - 1)
        ray_x, ray_y, cell_x, cell_y = dir_x - dir_y * right, dir_y + dir_x * right, <int>x, <int>y
        per_x, per_y = fabs(1 / ray_x), fabs(1 / ray_y)
        next_x = (x - cell_x if ray_x < 0 else cell_x + 1 - x) * per_x
        next_y = (y - cell_y if ray_y < 0 else cell_y + 1 - y) * per_y
        while True:
            if next_x < next_y:
                distance, next_x, face = next_x, next_x + per_x, 2 if ray_x < 0 else 3
                cell_x += -1 if ray_x < 0 else 1
            else:
                distance, next_y, face = next_y, next_y + per_y, 0 if ray_y < 0 else 1
                cell_y += -1 if ray_y < 0 else 1
            if solid[cell_y, cell_x]:
                break
        along = x + distance * ray_x if face < 2 else y + distance * ray_y
        column = <int>((along - floor(along)) * walls.shape[1])
        texels = &walls[face, walls.shape[1] - 1 - column if face == 1 or face == 2 else column, 0]
        tall = width / 1.32 / distance
        first = <int>max(0.0, ceil((height - tall) / 2 - 0.5))
        step = <uint32_t>(walls.shape[2] * 65535.0 / max(tall, 1.0))
        v = <uint32_t>((first + 0.5 - (height - tall) / 2) * step)
        pixel = &frame[first, i]
        for _ in range(first, height - first):
            pixel[0] = texels[v >> 16]
            pixel, v = pixel + width, v + step
