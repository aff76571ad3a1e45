"""The atlas: the textures, lamps and fog of a scene, in plain structs that the kernels can read without the GIL.

An atlas holds nothing of the grid, so one atlas serves every grid that is made of the same tiles. All its colours
are in the channel order of the frames that it is for.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._textures cimport TexelPair, Texture
from cub3d.sim._dda cimport JAMB

# `Atlas.appearances` is indexed by glyph, then by JAMB, and then by AREA_SIDES plus the number of an area.
cdef enum:
    FIRST_GLYPH = 32  # lower codes belong to effects such as sparks, which never appear in a grid
    AREA_SIDES = JAMB + 1
    APPEARANCE_COUNT = AREA_SIDES + 256

cdef struct Lamp:
    float colour[3]  # the light at the lamp itself, from 0 to 255
    float reach  # the distance in cells at which the light has faded to nothing; 0 if the tile gives no light

# How a tile, a door's jamb or the side of an area's step is drawn.
cdef struct Appearance:
    const Texture *faces[4]  # the texture of each side; the scene's four walls unless the tile has its own
    const Texture *top  # the top of a wall or an opaque door, packed as a flat; NULL if the scene has no sky
    const Texture *sprite  # NULL if the tile is not a sprite
    float size  # the length of the sprite's longer side, in cells
    float opaque_width  # the width of the sprite's visible part, in cells, which sets the size of its shadow
    Lamp lamp  # the light that the tile gives
    uint8_t label  # what `Renderer.labels` reports for it
    bint glows  # whether it is drawn without light or fog; for an area's side, its floor glows too
    bint is_see_through  # whether its faces are blended over what lies behind them
    bint is_grate  # whether every texel of its largest mip is either opaque or fully transparent

# The floor and the ceiling of one area. The two may be the same texture, which then holds both images.
cdef struct Flats:
    const Texture *floor  # the floor is the second texel of each pair
    const Texture *ceiling  # the ceiling is the first texel of each pair; NULL under the sky
    uint8_t same_floor  # the first area with an identical floor, so that such floors are drawn as one surface

cdef struct Atlas:
    const TexelPair *pairs  # the lowest address of any texture; a 32-bit index from here reaches every texel
    Appearance appearances[APPEARANCE_COUNT]
    Flats flats[256]  # indexed by area
    const Texture *sky  # NULL if the scene has no sky
    const Texture *sky_above  # the image that continues the sky up to the zenith, or NULL
    uint32_t plain_pair  # the index in `pairs` of area 0's first floor texel, which is always safe to read
    uint32_t zenith, nadir  # the colours that the sky shows above and below its images
    uint32_t ambient  # the light that is everywhere, as a pixel
    uint32_t fog_colour  # as a pixel
    double fog_rate  # how many 255ths of a surface the fog hides for each cell of depth; 0 if there is no fog
    double skyline  # the greatest height of anything under the sky
    int fraction_bits  # the bits of fraction in a mirrored wall's texel row: as many as the tallest texture leaves
    int sprite_reach  # how many cells beyond its own the widest sprite can cover
    uint8_t floor_label, ceiling_label, sky_label, wreck_label  # the labels of what has no Appearance
    bint is_lit  # whether the scene has AMBIENT
    bint is_shaded  # whether it has AMBIENT or FOG
    bint has_plain_flats  # whether it is unshaded, and area 0's ceiling and floor are the two colours of `plain_pair`


@cython.final
cdef class AtlasOwner:
    cdef Atlas atlas
    cdef readonly bint has_cheap_rows  # whether drawing walls, floor and ceiling costs little more than a plain fill
    cdef readonly bint is_cheap  # whether that holds for the whole frame, because there are no sprites or panes
    cdef bint blue_first  # whether colours are stored as BGRA instead of RGBA
    cdef list textures  # the TextureOwner of every texture that `atlas` points to

    cdef const Texture *hold(self, owner) except NULL
    cdef uint32_t pack_colour(self, colour) except? 0
    cdef int set_faces(self, Appearance *appearance, owner) except -1
    cdef int add_art(self, scene, packer) except -1
    cdef int add_tiles(self, scene, packer) except -1
    cdef int add_areas(self, scene, packer) except -1
    cdef int add_sky(self, scene, packer) except -1


cdef inline uint32_t visibility_at(const Atlas *atlas, double depth) noexcept nogil:
    """Return how much of a surface at this depth shows through the fog, in 255ths."""
    return 255 - <uint32_t>min(depth * atlas.fog_rate + 0.5, 255.0)


cdef inline uint32_t pair_index(const Atlas *atlas, const TexelPair *pair) noexcept nogil:
    """Return the index of a pair in `atlas.pairs`."""
    return (<size_t>pair - <size_t>atlas.pairs) // sizeof(TexelPair)
