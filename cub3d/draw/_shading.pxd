"""How much of a surface's colour is kept under light and fog, and what the fog adds. Alpha stays as it is."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._atlas cimport visibility_at
from cub3d.draw._blend cimport Spread, alpha_bits, gathered, in_each_channel, over_256, spread, blend_term
from cub3d.draw._lightmap cimport Spot, baked_light, falloff, fixed, limit_brightness, spot_at
from cub3d.draw._view cimport MovingLamp, ViewState


cdef inline uint64_t light_at(const ViewState *view, Spot spot) noexcept nogil:
    """As `spread` channels."""
    cdef uint64_t light = baked_light(spot)
    if not view.lamp_count:
        return light
    cdef const MovingLamp *moving
    cdef Spread pixel
    cdef float east, south, share
    cdef int i, channel
    pixel.packed = light
    cdef float baked_factor = pixel.channels[3] / <float>255
    for i in range(view.lamp_count):
        moving = &view.lamps[i]
        east, south = <int64_t>spot.x / 4294967296.0 - moving.x, <int64_t>spot.y / 4294967296.0 - moving.y
        share = baked_factor * moving.strength * falloff(moving.lamp, east * east + south * south)
        if share > 0:
            for channel in range(3):
                pixel.channels[channel] += <int>(moving.lamp.colour[channel] * share)
    if pixel.packed & 0xFF00FF00FF00FF00ULL:
        return limit_brightness(pixel.channels[0], pixel.channels[1], pixel.channels[2])
    return pixel.packed


cdef inline uint64_t dimmed(uint64_t light, uint32_t share) noexcept nogil:
    """The colours of `spread` channels by a share in 255ths. Alpha becomes 255."""
    return over_256(light * share + 0x00FF00FF00FF00FFULL) | spread(alpha_bits())


cdef inline uint32_t unlit_keep(uint32_t clarity) noexcept nogil:
    return in_each_channel(clarity) | alpha_bits()


cdef inline uint32_t fog_veil(const ViewState *view, uint32_t clarity) noexcept nogil:
    return blend_term(view.atlas.fog_colour, clarity) & ~alpha_bits()


cdef inline void shade_at(
    const ViewState *view, double x, double y, double depth, uint32_t share, uint32_t *light_scale, uint32_t *added
) noexcept nogil:
    """For a point that takes `share` 256ths of the light that is there."""
    cdef uint32_t clarity = visibility_at(view.atlas, depth)
    added[0] = fog_veil(view, clarity)
    light_scale[0] = unlit_keep(clarity)
    if view.atlas.is_lit:
        light_scale[0] = gathered(dimmed(light_at(view, spot_at(view.lightmap, fixed(x), fixed(y))), clarity * share >> 8))
