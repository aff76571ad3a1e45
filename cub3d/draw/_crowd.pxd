from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._atlas cimport Look
from cub3d.draw._view cimport View

cdef struct Sprite:
    const Look *look
    double x, y, z
    double depth, centre  # `centre` is in pixels from the frame's left edge
    int start, end  # the columns of the strip between which it can be seen
    uint32_t order, frame
    uint8_t label

# Fills the view's sprites, far to near. The rays must have been cast.
cdef void gather_sprites(View *view) noexcept nogil


cdef inline double pixels_a_texel(const View *view, const Look *look, double depth) noexcept nogil:
    return view.scale * look.size / (depth * max(look.sprite.mips[0].width, look.sprite.mips[0].height))
