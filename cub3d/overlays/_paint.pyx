"""Copy pixels onto frames."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from cub3d.render._blend cimport blend, in_each_channel, veil

import numpy as np

cdef union Pixel:
    uint8_t channels[4]
    uint32_t packed


def blit(
    uint8_t[:, :, ::1] frame not None, const uint8_t[:, :, ::1] image not None, int left, int top, int across, int down,
    bint blue_first,
):
    """Blend an RGBA image onto a frame, each texel as `across` x `down` pixels, clipped to the frame."""
    if frame.shape[2] != 4 or image.shape[2] != 4 or across < 1 or down < 1:
        raise ValueError("blit needs RGBA arrays and a positive scale")
    cdef Py_ssize_t first = max(left, 0), count = min(left + image.shape[1] * across, frame.shape[1]) - first
    if count <= 0:
        return
    cdef uint32_t[:, ::1] scratch = np.empty((2, count), np.uint32)
    cdef uint32_t *veils = &scratch[0, 0]
    cdef uint32_t *keeps = &scratch[1, 0]
    cdef uint32_t *out
    cdef Py_ssize_t row, column, x, y, start, end, edge, stop
    cdef uint32_t keep
    cdef Pixel texel
    cdef bint is_opaque
    for row in range(image.shape[0]):
        start, end, is_opaque = count, 0, True
        for column in range((first - left) // across, (first + count - 1 - left) // across + 1):
            memcpy(&texel, &image[row, column, 0], 4)
            keep = 255 - texel.channels[3]
            texel.channels[3] = 255
            if blue_first:
                texel.channels[0], texel.channels[2] = texel.channels[2], texel.channels[0]
            edge = max(left + column * across - first, 0)
            stop = min(left + (column + 1) * across - first, count)
            for x in range(edge, stop):
                veils[x], keeps[x] = veil(texel.packed, keep), in_each_channel(keep)
            is_opaque &= keep == 0
            if keep < 255:
                start, end = min(start, edge), stop
        for y in range(max(top + row * down, 0), min(top + (row + 1) * down, frame.shape[0])):
            out = <uint32_t *>&frame[y, first, 0]
            if is_opaque:
                memcpy(out, veils, 4 * count)
            elif start < end:
                blend(out + start, keeps + start, veils + start, end - start)
