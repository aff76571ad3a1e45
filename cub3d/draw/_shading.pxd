"""Combine light and fog into the two values with which a surface is shaded.

With the light and the visibility through the fog both taken as fractions from 0 to 1:

    pixel       = texel * light_scale + fog_add
    light_scale = light * visibility
    fog_add     = fog colour * (1 - visibility)

Both values are pixels, and `shade` in `_blend.pxd` applies them. Their alpha channels are 255 and 0, so shading
leaves a texel's alpha as it is.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from cub3d.draw._blend cimport WidePixel, alpha_bits, blend_term, divide_by_256, in_each_channel, narrow, widen
from cub3d.draw._lightmap cimport LightmapPoint, baked_light, falloff, lerp, limit_brightness, locate, to_fixed_point
from cub3d.draw._view cimport MovingLamp, ViewState, floor_at
from cub3d.sim._maths cimport clamp
from cub3d.sim._terrain cimport area_at, floor_tile
from cub3d.sim._tiles cimport Area


cdef inline uint64_t follow_lift(const ViewState *view, uint64_t x, uint64_t y, uint64_t baked) noexcept nogil:
    """If a fixed-point position is on a lift, turn the light baked for its start into that for where it is now."""
    cdef const Area *start = area_at(view.state.terrain, <int>(x >> 32), <int>(y >> 32))
    cdef double travel = floor_tile(view.state.terrain, start).travel
    if travel == 0:
        return baked
    cdef double part = clamp((floor_at(view, <int>(x >> 32), <int>(y >> 32)) - start.z) / travel, 0, 1)
    return lerp(baked, baked_light(locate(view.lightmap.far_ends, x, y)), <uint64_t>(256 * part))


cdef inline bint has_moving_light(const ViewState *view) noexcept nogil:
    return view.lamp_count or view.lightmap.far_ends


cdef inline uint64_t add_moving_light(const ViewState *view, uint64_t x, uint64_t y, uint64_t baked) noexcept nogil:
    """Turn the baked light at a fixed-point position into all its light, by allowing for lifts and moving lamps."""
    if view.lightmap.far_ends:
        baked = follow_lift(view, x, y, baked)
    if not view.lamp_count:
        return baked
    cdef const MovingLamp *moving
    cdef WidePixel light
    cdef float dx, dy, fraction
    cdef int i, channel
    light.packed = baked
    # Where the baked light was scaled down, the moving lamps are too, so that each has its true part in the hue.
    cdef float baked_factor = light.channels[3] / <float>255
    for i in range(view.lamp_count):
        moving = &view.lamps[i]
        dx, dy = <int64_t>x / 4294967296.0 - moving.x, <int64_t>y / 4294967296.0 - moving.y
        fraction = baked_factor * moving.strength * falloff(moving.lamp, dx * dx + dy * dy)
        if fraction > 0:
            for channel in range(3):
                light.channels[channel] += <int>(moving.lamp.colour[channel] * fraction)
    if light.packed & 0xFF00FF00FF00FF00ULL:  # some channel has passed 255
        return limit_brightness(light.channels[0], light.channels[1], light.channels[2])
    return light.packed


cdef inline uint64_t lit_scale(uint64_t light, uint32_t visibility) noexcept nogil:
    """Return the `light_scale` for this light and a visibility in 255ths. The light and the result are wide."""
    return divide_by_256(light * visibility + 0x00FF00FF00FF00FFULL) | widen(alpha_bits())


cdef inline uint32_t unlit_scale(uint32_t visibility) noexcept nogil:
    """Return the `light_scale` of a surface that takes fog but no light."""
    return in_each_channel(visibility) | alpha_bits()


cdef inline uint32_t fog_term(const ViewState *view, uint32_t visibility) noexcept nogil:
    """Return the `fog_add` for a visibility in 255ths."""
    return blend_term(view.atlas.fog_colour, visibility) & ~alpha_bits()


cdef inline LightmapPoint locate_place(const ViewState *view, double x, double y) noexcept nogil:
    return locate(view.lightmap, to_fixed_point(x), to_fixed_point(y))


cdef inline uint32_t light_scale_at(const ViewState *view, LightmapPoint point, uint32_t share) noexcept nogil:
    """Return the `light_scale` of a surface that takes `share` 255ths of the light at a point."""
    cdef uint64_t light = baked_light(point)
    if has_moving_light(view):
        light = add_moving_light(view, point.x, point.y, light)
    return narrow(lit_scale(light, share))
