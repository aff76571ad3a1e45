from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._atlas cimport Appearance
from cub3d.draw._view cimport ViewState

cdef struct Sprite:
    const Appearance *appearance
    double x, y, z
    double depth, centre  # `centre` is in pixels from the frame's left edge
    int start, end  # the columns of the strip between which it can be seen
    uint32_t order, frame
    uint8_t label

# Fills the view's sprites, far to near. The rays must have been cast.
cdef void gather_sprites(ViewState *view) noexcept nogil


cdef inline double pixels_a_texel(const ViewState *view, const Appearance *appearance, double depth) noexcept nogil:
    return view.focal_length * appearance.size / (depth * max(appearance.sprite.mips[0].width, appearance.sprite.mips[0].height))
