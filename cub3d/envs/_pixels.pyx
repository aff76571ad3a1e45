"""From the renderer's pixels to an observation's, in loops that compilers vectorise."""

from libc.stdint cimport uint16_t


cdef void to_rgb(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        out[3 * i], out[3 * i + 1], out[3 * i + 2] = rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]


cdef void to_planes(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil:
    cdef uint8_t *green = out + count
    cdef uint8_t *blue = green + count
    cdef Py_ssize_t i
    for i in range(count):
        out[i], green[i], blue[i] = rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]


cdef inline void write_luma(const uint8_t *pixels, int stride, uint8_t *out, Py_ssize_t count) noexcept nogil:
    """The luma of ITU-R BT.601, with weights in 256ths so that the sum fits 16 bits."""
    cdef Py_ssize_t i
    for i in range(count):
        out[i] = <uint16_t>(
            77 * pixels[stride * i] + 150 * pixels[stride * i + 1] + 29 * pixels[stride * i + 2] + 128
        ) >> 8


cdef void to_grey(const uint8_t *rgba, uint8_t *out, Py_ssize_t count) noexcept nogil:
    write_luma(rgba, 4, out, count)


def rgb_to_grey(const uint8_t[::1] rgb not None, uint8_t[::1] out not None):
    if rgb.shape[0] != 3 * out.shape[0] or not out.shape[0]:
        raise ValueError("there must be three channels for each grey pixel")
    write_luma(&rgb[0], 3, &out[0], out.shape[0])


cdef void cap_depth(float *depth, float farthest, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        depth[i] = min(depth[i], farthest)
