"""How a scene's tiles and areas look. It holds nothing of the grid, so it serves any grid of those tiles."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._textures cimport Texture, TexelPair
from cub3d.sim._dda cimport JAMB

cdef enum:
    FIRST_GLYPH = 32  # lower codes are those of effects, which no grid holds
    AREA_SIDES = JAMB + 1  # the look of an area's steps is at this plus its number

cdef struct Lamp:
    float colour[3]  # in the frame's order of channels
    float reach  # 0 for a tile that sheds no light

cdef struct Appearance:
    const Texture *faces[4]  # by side
    const Texture *sprite  # or NULL
    float size, opaque_width  # of a sprite, in cells: its longer side, and the width of what it shows
    Lamp lamp
    uint8_t label
    bint glows  # it is neither shaded nor fogged
    bint is_see_through
    bint is_grate  # each texel of its largest mip is solid or clear

cdef struct Flats:
    const Texture *floor  # which is the second of each pair
    const Texture *ceiling  # the first; NULL under the sky
    uint8_t same_floor  # the first area whose own is alike, so that the two are drawn as one

cdef struct Atlas:
    const TexelPair *pairs  # an index of 32 bits reaches any texel of its images from here
    Appearance appearances[AREA_SIDES + 256]  # by glyph
    Flats flats[256]  # by area
    const Texture *sky
    const Texture *sky_above  # or NULL
    uint32_t plain  # the pair that holds the colours of the ceiling and the floor, where `is_plain`
    uint32_t zenith, nadir  # the sky above and below its images
    uint32_t ambient, fog_colour
    double fog_rate  # in 255ths a cell
    double skyline  # the greatest height of anything under the sky
    int fraction_bits  # of a folded wall's fixed-point texel row
    int sprite_reach  # how many cells beyond its own a sprite can cover
    uint8_t floor_label, ceiling_label, sky_label, wreck_label
    bint is_lit, is_shaded  # whether it has AMBIENT; and that or fog
    bint is_plain  # whether area 0 is two colours, and nothing is shaded


@cython.final
cdef class AtlasOwner:
    cdef Atlas atlas
    cdef readonly bint has_cheap_rows  # whether they cost little more than filling them
    cdef readonly bint is_cheap  # whether so does a whole frame, with its sprites and panes
    cdef bint blue_first
    cdef list packs

    cdef const Texture *add(self, packed) except NULL
    cdef uint32_t pack_colour(self, colour) except? 0
    cdef int set_faces(self, Appearance *appearance, packed) except -1
    cdef int add_art(self, scene, packer) except -1
    cdef int add_tiles(self, scene, packer) except -1
    cdef int add_areas(self, scene, packer) except -1
    cdef int add_sky(self, scene, packer) except -1


cdef inline uint32_t visibility_at(const Atlas *atlas, double depth) noexcept nogil:
    """How much of a surface shows through the fog, in 255ths."""
    return 255 - <uint32_t>min(depth * atlas.fog_rate + 0.5, 255.0)


cdef inline uint32_t pair_index(const Atlas *atlas, const TexelPair *pair) noexcept nogil:
    return (<size_t>pair - <size_t>atlas.pairs) // sizeof(TexelPair)
