"""RGBA to the layout of most window surfaces. SDL has no vectorised path for this on every processor."""

from libc.stdint cimport uint8_t, uint32_t


cdef inline uint32_t reverse_bytes(uint32_t word) noexcept nogil:
    return word << 24 | (word & 0xFF00) << 8 | word >> 8 & 0xFF00 | word >> 24


def to_xrgb(const uint8_t[:, :, ::1] frame not None, uint32_t[:, ::1] surface not None):
    """For a little-endian processor. Rows of `surface` may be longer than the frame's."""
    if frame.shape[2] != 4 or surface.shape[0] < frame.shape[0] or surface.shape[1] < frame.shape[1]:
        raise ValueError("the frame does not fit the surface")
    cdef Py_ssize_t x, y, width = frame.shape[1]
    cdef const uint32_t *source
    cdef uint32_t *target
    with nogil:
        for y in range(frame.shape[0] if width else 0):
            source, target = <const uint32_t *>&frame[y, 0, 0], &surface[y, 0]
            for x in range(width):
                target[x] = reverse_bytes(source[x]) >> 8
