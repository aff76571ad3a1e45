"""The atlas: the textures, lamps and fog of a scene, in plain structs that the kernels can read without the GIL.

An atlas holds nothing of the grid, so one atlas serves every grid that is made of the same tiles. All its colours
are in the channel order of the frames that it is for.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from cub3d.draw._textures cimport TexelPair, Texture, clamp_float
from cub3d.sim._dda cimport JAMB

# `Atlas.appearances` is indexed by glyph, then by JAMB, then by AREA_SIDES plus an area's `images`, and then by
# ALTERNATES plus a glyph. A tile's alternate is the other way in which it is drawn: the wall above an image that
# `is_single`, the side of a lift, or an exit while it is sealed.
cdef enum:
    PLAIN_WALL = 0  # No tile has this glyph, so its appearance is that of the NO, SO, WE and EA images.
    FIRST_GLYPH = 32  # lower codes belong to effects such as sparks, which never appear in a grid
    AREA_SIDES = JAMB + 1
    ALTERNATES = AREA_SIDES + 256
    APPEARANCE_COUNT = ALTERNATES + 256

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
    float transmission  # the greatest share of what lies behind a face that shows through it
    Lamp lamp  # the light that the tile gives
    uint8_t label  # what `Renderer.labels` reports for it
    uint8_t floor_label  # the same for the floor of an area that has its glyph
    # These are flags. They take a byte each, to keep an atlas small.
    uint8_t glows  # It is drawn without light or fog. For an area's side, its floor glows too.
    uint8_t is_see_through  # Its faces are blended over what lies behind them.
    uint8_t is_grate  # Every texel of its largest mip is either opaque or fully transparent.
    uint8_t is_single  # Its image stands once on the floor, where a plain wall's repeats upward.
    uint8_t borrows_wall  # Above its single image is the wall beside it, if there is one, and not its alternate.
    uint8_t is_switch  # Its frame tells whether it is on, and is not animated.
    uint8_t can_be_sealed  # It is an exit that a boss or a trigger may seal.

# The floor and the ceiling of one area. The two may be the same texture, which then holds both images.
cdef struct Flats:
    const Texture *floor  # the floor is the second texel of each pair
    const Texture *ceiling  # the ceiling is the first texel of each pair; NULL under the sky

cdef struct Atlas:
    const TexelPair *pairs  # the lowest address of any texture; a 32-bit index from here reaches every texel
    Appearance appearances[APPEARANCE_COUNT]
    Flats flats[256]  # indexed by an area's `images`
    const Texture *sky  # NULL if the scene has no sky
    const Texture *sky_above  # the image that continues the sky up to the zenith, or NULL
    uint32_t plain_pair  # the index in `pairs` of area 0's first floor texel, which is always safe to read
    uint32_t zenith, nadir  # the colours that the sky shows above and below its images
    uint32_t ambient  # the light that is everywhere, as a pixel
    uint32_t fog_colour  # as a pixel
    double fog_rate  # how many 255ths of a surface the fog hides for each cell of depth; 0 if there is no fog
    int fraction_bits  # the bits of fraction in a mirrored wall's texel row: as many as the tallest texture leaves
    int sprite_reach  # how many cells beyond its own the widest sprite can cover
    uint8_t ceiling_label, sky_label, wreck_label  # the labels of what has no Appearance
    bint has_glowing_cells  # whether any tile but an enemy glows
    bint has_boss  # whether some tile is a boss
    bint is_lit  # whether the scene has AMBIENT
    bint is_shaded  # whether it has AMBIENT or FOG
    bint has_plain_flats  # whether it is unshaded, and area 0's ceiling and floor are the two colours of `plain_pair`


@cython.final
cdef class AtlasOwner:
    cdef Atlas atlas
    cdef readonly bint is_cheap  # whether a whole frame costs little more than a plain fill
    cdef bint blue_first  # whether colours are stored as BGRA instead of RGBA
    cdef dict alternates  # the image of each glyph's alternate, or None
    cdef list textures  # the TextureOwner of every texture that `atlas` points to

    cdef const Texture *hold(self, owner) except NULL
    cdef uint32_t pack_colour(self, colour) except? 0
    cdef int set_faces(self, Appearance *appearance, owner) except -1
    cdef int add_art(self, scene, packer) except -1
    cdef int add_tiles(self, scene, packer) except -1
    cdef int set_sprite(self, Appearance *appearance, art, double size, packer) except -1
    cdef int set_wall(self, Appearance *appearance, art, packing, scene, packer) except -1
    cdef int add_alternates(self, scene, packer) except -1
    cdef int add_areas(self, scene, packer) except -1
    cdef int add_sky(self, scene, packer) except -1


cdef inline uint32_t visibility_at(const Atlas *atlas, float depth) noexcept nogil:
    """Return how much of a surface at this depth shows through the fog, in 255ths."""
    return 255 - <int>clamp_float(depth * <float>atlas.fog_rate + <float>0.5, 0, 255)


cdef inline uint32_t pair_index(const Atlas *atlas, const TexelPair *pair) noexcept nogil:
    """Return the index of a pair in `atlas.pairs`."""
    return (<size_t>pair - <size_t>atlas.pairs) // sizeof(TexelPair)
