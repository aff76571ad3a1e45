"""Blend an enlarged image onto a frame, and change a frame's brightness."""

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from cub3d.draw._blend cimport Pixel, blend_term, in_each_channel, shade, shade_addend


def blit(
    uint8_t[:, :, ::1] frame not None, const uint8_t[:, :, ::1] image not None, int left, int top, int across, int down,
    bint blue_first,
):
    """Blend an RGBA image onto a frame, each texel as `across` x `down` pixels, clipped to the frame.

    Each pixel becomes pixel * (1 - alpha) + texel * alpha. Both terms are prepared once for a row of the image,
    and then applied to the `down` rows of the frame that it covers. `blue_first` says that the frame is BGRA.
    """
    if frame.shape[2] != 4 or image.shape[2] != 4 or across < 1 or down < 1:
        raise ValueError("blit needs RGBA arrays and a positive scale")
    cdef Py_ssize_t first = max(left, 0), count = min(left + image.shape[1] * across, frame.shape[1]) - first
    if count <= 0:
        return
    # One allocation holds three arrays, with an entry for each pixel of an enlarged row.
    cdef uint64_t *addends = <uint64_t *>malloc(16 * count)
    if not addends:
        raise MemoryError
    cdef uint32_t *scales = <uint32_t *>(addends + count)
    cdef uint32_t *colours = scales + count
    cdef uint32_t *out
    cdef Py_ssize_t row, column, x, y, start, end, edge, stop
    cdef uint32_t scale
    cdef uint64_t added
    cdef Pixel texel
    cdef bint is_opaque
    for row in range(image.shape[0]):
        # `start` and `end` bound the part of the row that is not fully transparent.
        start, end, is_opaque = count, 0, True
        for column in range((first - left) // across, (first + count - 1 - left) // across + 1):
            memcpy(&texel, &image[row, column, 0], 4)
            scale = 255 - texel.channels[3]
            texel.channels[3] = 255
            if blue_first:
                texel.channels[0], texel.channels[2] = texel.channels[2], texel.channels[0]
            edge = max(left + column * across - first, 0)
            stop = min(left + (column + 1) * across - first, count)
            added = shade_addend(blend_term(texel.packed, scale))
            for x in range(edge, stop):
                addends[x], scales[x], colours[x] = added, in_each_channel(scale), texel.packed
            is_opaque &= scale == 0
            if scale < 255:
                start, end = min(start, edge), stop
        for y in range(max(top + row * down, 0), min(top + (row + 1) * down, frame.shape[0])):
            out = <uint32_t *>&frame[y, first, 0]
            if is_opaque:
                memcpy(out, colours, 4 * count)
                continue
            shade(out + start, scales + start, addends + start, end - start)
    free(addends)


def curve_tones(uint8_t[:, :, ::1] frame not None, int strength):
    """Add value * (1 - value) * strength / 128 to each channel, where `value` runs from 0 to 1.

    This is much like a gamma curve: black and white stay as they are, and so does an opaque pixel's alpha. Every
    step fits in 16 bits, so compilers vectorise the loop, which they could not do with a lookup table.
    """
    if not -128 <= strength <= 128:
        raise ValueError("the strength must be from -128 to 128")
    cdef Py_ssize_t i, count = frame.shape[0] * frame.shape[1] * frame.shape[2]
    if not count:
        return
    cdef uint8_t *channel = &frame[0, 0, 0]
    cdef int16_t factor = strength, bulge
    for i in range(count):
        bulge = <int16_t>(channel[i] * <uint8_t>(255 - channel[i])) >> 6
        channel[i] += <int16_t>(bulge * factor + 255) >> 9
