"""Find the sprites that are in view, and sort them from far to near."""

from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._atlas cimport Appearance
from cub3d.draw._view cimport ViewState

cdef struct Sprite:
    const Appearance *appearance
    double x, y, z  # the middle of its bottom edge
    double ceiling  # the height at which it is cut off, so that it does not stick out through a roof; or infinity
    double depth
    double centre  # the column of its middle, in pixels from the left edge of the frame
    int start, end  # the first column of the strip in which it may show, and the one after the last
    uint32_t order  # its place in the list before sorting, which settles ties of depth
    uint32_t frame  # the frame of its image to draw
    uint8_t label

# The greatest height that any sprite reaches under the sky.
cdef double highest_sprite(const ViewState *view) noexcept nogil
# Fill `view.sprites`, from far to near. The rays must have been cast.
cdef void gather_sprites(ViewState *view) noexcept nogil


cdef inline double pixels_per_texel(const ViewState *view, const Appearance *appearance, double depth) noexcept nogil:
    """A sprite's `size` is the length in cells of its image's longer side."""
    cdef int longer_side = max(appearance.sprite.mips[0].width, appearance.sprite.mips[0].height)
    return view.focal_length * appearance.size / (depth * longer_side)
