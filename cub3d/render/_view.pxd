"""What the phases of a frame share.

A frame is drawn in strips of whole columns, one to a thread. Rows are counted by their `rise`: twice the
distance in pixels from the horizon to the row's centre. The two rows of each rise are drawn together.
"""

from libc.stdint cimport uint8_t, uint32_t

cdef enum:
    BLOCK = 16  # columns that are sampled together
    MAX_BLOCKS = 1024
    STRIP_GRAIN = 64  # strips start at multiples of this, so the picture is the same however it is split

# The least and the most of each block's columns.
cdef struct Extents:
    uint32_t[MAX_BLOCKS] low_bias, high_bias, low_step, high_step, low_cover, high_cover
    uint32_t tallest  # the greatest cover of all

cdef struct View:
    int width, height  # of the frame
    int first, count  # the strip's columns
    double scale  # pixels that a cell spans at a distance of one
    double x, y, angle, dir_x, dir_y
    double lag  # moving things are drawn as they stood this part of a tick ago
    size_t clock  # the frame that animations have reached
    double west, east, north, south  # around the eye and every wall that it sees

    Extents *extents

    # By column of the strip, with room to fill the last block.
    uint32_t *base  # the wall's texel is in the row (bias + rise * step) >> fraction_bits below this one
    uint32_t *bias
    uint32_t *step
    uint32_t *keep  # with `veil`, the wall's fog, as `blend` takes it
    uint32_t *veil
    float *depth
    float *across  # how far the ray goes to the right for each cell ahead
    uint32_t *cover  # the wall covers every rise below this
    uint32_t *bearing  # from the view axis, in 2**32nds of a turn
    uint8_t *label
    uint32_t *sky_column
    uint32_t *upper
    uint32_t *lower
    uint32_t *overhead

    # Short rows written backward defeat the processor's write streaming. So a small frame's top half
    # gathers here and is copied out in one go. NULL unless the strip is such a frame, in whole blocks.
    uint32_t *top_half

# The three things that a pixel can be asked for.
ctypedef fused Sample:
    uint32_t  # colour
    float  # depth
    uint8_t  # label


cdef inline int blocks_in(int columns) noexcept nogil:
    return (columns + BLOCK - 1) // BLOCK


cdef inline uint32_t rise_of(const View *view, int y) noexcept nogil:
    return max(2 * y + 1 - view.height, view.height - 2 * y - 1)
