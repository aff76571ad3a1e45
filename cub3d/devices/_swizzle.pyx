"""RGBA to the layout of most window surfaces. SDL has no vectorised path for this on every processor."""

from libc.stdint cimport uint8_t, uint32_t


cdef inline uint32_t swap_red_and_blue(uint32_t pixel) noexcept nogil:
    # As a reversal of bytes, it would not vectorise on SSE2.
    cdef uint32_t both = pixel & 0x00FF00FF
    return pixel - both + (both << 16) + (both >> 16)


def to_bgrx(const uint8_t[:, :, ::1] frame not None, uint8_t[:, :, ::1] surface not None):
    """For a little-endian processor."""
    cdef Py_ssize_t i, count = frame.shape[0] * frame.shape[1]
    if not (count and frame.shape[2] == surface.shape[2] == 4 and count == surface.shape[0] * surface.shape[1]):
        raise ValueError("the frame does not fit the surface")
    cdef const uint32_t *source = <const uint32_t *>&frame[0, 0, 0]
    cdef uint32_t *target = <uint32_t *>&surface[0, 0, 0]
    with nogil:
        for i in range(count):
            target[i] = swap_red_and_blue(source[i])
