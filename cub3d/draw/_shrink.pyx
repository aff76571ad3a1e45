"""Halve an image along one axis with a box filter: each new texel is the mean of two neighbours."""

from libc.stdint cimport uint8_t, uint16_t

import numpy as np


cdef inline uint8_t mean(uint8_t a, uint8_t b) noexcept nogil:
    """Return the mean, with a half rounded to even, so that a long chain of mips neither lightens nor darkens."""
    cdef uint16_t total = a + b
    return (total + (total >> 1 & 1)) >> 1


def halve(frames, int axis):
    """Return `frames` at half its length along `axis`. If the length is odd, the last three texels make one.

    The array is treated as (outer, length, inner), where `outer` joins the axes before `axis` and `inner` those
    after it.
    """
    shape = list(frames.shape)
    cdef Py_ssize_t count = shape[axis], half = count // 2, outer, i, k
    if not half:
        return frames
    cdef const uint8_t[:, :, ::1] source = np.ascontiguousarray(frames).reshape(np.prod(shape[:axis]), count, -1)
    cdef Py_ssize_t inner = source.shape[2]
    result = np.empty((source.shape[0], half, inner), np.uint8)
    cdef uint8_t[:, :, ::1] target = result
    cdef const uint8_t *pair
    cdef uint8_t *out
    with nogil:
        for outer in range(source.shape[0]):
            pair, out = &source[outer, 0, 0], &target[outer, 0, 0]
            if inner == 4:
                average_pairs(pair, out, half, 4)  # a constant here lets the compiler vectorise across texels
            elif inner == 8:
                average_pairs(pair, out, half, 8)
            else:
                average_pairs(pair, out, half, inner)
            if count & 1:
                i = count - 3
                for k in range(inner):
                    target[outer, half - 1, k] = (
                        source[outer, i, k] + source[outer, i + 1, k] + source[outer, i + 2, k] + 1
                    ) // 3
    shape[axis] = half
    return result.reshape(shape)


cdef inline void average_pairs(const uint8_t *pair, uint8_t *out, Py_ssize_t pairs, Py_ssize_t size) noexcept nogil:
    """Average `pairs` pairs of neighbouring items, each of which is `size` bytes long."""
    cdef Py_ssize_t i, k
    for i in range(pairs):
        for k in range(size):
            out[i * size + k] = mean(pair[2 * i * size + k], pair[(2 * i + 1) * size + k])
