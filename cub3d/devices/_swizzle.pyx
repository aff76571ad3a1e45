"""Convert RGBA to BGRX, the layout of most window surfaces. On some processors SDL does this slowly."""

from libc.stdint cimport uint8_t, uint32_t

cdef extern from *:
    """
    #if (defined(__SSE2__) && !defined(__SSSE3__)) || defined(_M_X64)
    #define CAN_SHUFFLE_BYTES 0
    #else
    #define CAN_SHUFFLE_BYTES 1
    #endif
    """
    const bint CAN_SHUFFLE_BYTES


cdef inline uint32_t reverse_bytes(uint32_t word) noexcept nogil:
    return word << 24 | (word & 0xFF00) << 8 | word >> 8 & 0xFF00 | word >> 24


cdef inline uint32_t blue_first(uint32_t pixel) noexcept nogil:
    """Swap red and blue. Reversing the bytes vectorises best, except with SSE2, which cannot shuffle bytes."""
    cdef uint32_t red_and_blue = pixel & 0xFF00FF
    if CAN_SHUFFLE_BYTES:
        return reverse_bytes(pixel) >> 8
    return pixel - red_and_blue + (red_and_blue << 16) + (red_and_blue >> 16)


def to_bgrx(const uint8_t[:, :, ::1] frame not None, uint8_t[:, :, ::1] surface not None):
    """Copy `frame` into `surface` with red and blue swapped. This is only correct on a little-endian processor."""
    cdef Py_ssize_t i, count = frame.shape[0] * frame.shape[1]
    if not (count and frame.shape[2] == surface.shape[2] == 4 and count == surface.shape[0] * surface.shape[1]):
        raise ValueError("the frame does not fit the surface")
    cdef const uint32_t *source = <const uint32_t *>&frame[0, 0, 0]
    cdef uint32_t *target = <uint32_t *>&surface[0, 0, 0]
    with nogil:
        for i in range(count):
            target[i] = blue_first(source[i])
