"""Build a scene's Atlas, which `_atlas.pxd` describes."""

cimport cython
from libc.math cimport ceil

from cub3d.draw._blend cimport Pixel
from cub3d.draw._textures cimport TextureOwner

from cub3d.draw.mips import opaque
from cub3d.draw.packing import (
    Packer, as_flats, as_glass, as_grate, as_sprite, as_top, as_wall, has_holes, opaque_width_of,
)
from cub3d.scene.areas import number_areas
from cub3d.scene.labels import Label
from cub3d.scene.tiles import Kind, TileShape
from cub3d.sharing import BUILDING


def art_of(scene):
    """Return every image that a scene uses."""
    images = [*scene.walls, scene.jamb, scene.floor, scene.ceiling, scene.sky, scene.sky_above]
    for tile in (scene.tiles | scene.effects).values():
        images += [tile.image, *([tile.area.floor, tile.area.ceiling, tile.area.side] if tile.area else [])]
    return filter(None, images)


def face_packing(tile):
    """Return the function that packs a tile's faces. A door whose image has holes is packed as a grate."""
    if tile.kind is Kind.GLASS:
        return as_glass
    is_door = tile.kind.shape is TileShape.DOOR and tile.kind is not Kind.SECRET
    return as_grate if tile.kind.shape is TileShape.PANE or is_door and has_holes(tile.image.picture) else as_wall


def mean_colour(frames):
    return opaque(frames).mean(axis=(0, 1, 2))[:3].round()


@cython.final
cdef class AtlasOwner:
    """Builds a scene's atlas, for RGBA frames or for blue-first ones, and keeps its textures alive."""

    def __cinit__(self, scene, bint blue_first):
        cdef Atlas *atlas = &self.atlas
        cdef int i, side, tallest = 1
        self.blue_first = blue_first
        atlas.floor_label, atlas.ceiling_label = Label.FLOOR, Label.CEILING
        atlas.sky_label, atlas.wreck_label = Label.SKY, Label.DECOR
        atlas.is_lit = scene.ambient is not None
        atlas.is_shaded = atlas.is_lit or scene.fog is not None
        atlas.ambient = self.pack_colour(scene.ambient or (255, 255, 255))
        if scene.fog:
            atlas.fog_colour = self.pack_colour(scene.fog.colour)
            atlas.fog_rate = 255 / max(1e-6, scene.fog.distance)
        with BUILDING:
            packer = Packer(art_of(scene), blue_first)
            self.add_art(scene, packer)
            if packer.copy_together_if_scattered():
                self.add_art(scene, packer)  # again, to point at the copies
        atlas.pairs = <const TexelPair *><size_t>packer.lowest_address
        atlas.plain_pair = pair_index(atlas, <const TexelPair *>atlas.flats[0].floor.memory)
        for i in range(APPEARANCE_COUNT):
            for side in range(4):
                tallest = max(tallest, atlas.appearances[i].faces[side].mips[0].height)
        atlas.fraction_bits = 31 - (<object>tallest).bit_length()
        # Small wall textures stay in the cache, and a scene with one area is drawn by the mirrored kernels.
        self.has_cheap_rows = atlas.has_plain_flats and tallest <= 128 and not atlas.flats[1].floor
        self.is_cheap = self.has_cheap_rows and not atlas.sprite_reach
        for i in range(AREA_SIDES):
            self.is_cheap &= not atlas.appearances[i].is_see_through

    cdef const Texture *hold(self, owner) except NULL:
        """Keep a TextureOwner alive for as long as this atlas, and return its texture."""
        self.textures.append(owner)
        return &(<TextureOwner?>owner).texture

    cdef uint32_t pack_colour(self, colour) except? 0:
        """Convert red, green and blue to an opaque pixel in this atlas's order of channels."""
        cdef Pixel pixel
        pixel.channels = [*map(int, colour[::-1] if self.blue_first else colour), 255]
        return pixel.packed

    cdef int set_faces(self, Appearance *appearance, owner) except -1:
        """Give all four sides the same texture."""
        cdef int side
        for side in range(4):
            appearance.faces[side] = self.hold(owner)
        return 0

    cdef int add_art(self, scene, packer) except -1:
        """Set every texture. Each appearance starts as the plain wall, so that none has a NULL face."""
        cdef Appearance *appearances = self.atlas.appearances
        cdef int i
        self.textures = []
        for i in range(4):
            appearances[0].faces[i] = self.hold(packer.pack(as_wall, scene.walls[i]))
        if scene.sky:  # only under the sky can a wall be seen from above
            appearances[0].top = self.hold(packer.pack(as_top, scene.walls[0]))
        appearances[0].label = Label.WALL
        for i in range(1, APPEARANCE_COUNT):
            appearances[i] = appearances[0]
        self.add_tiles(scene, packer)
        self.add_areas(scene, packer)
        return self.add_sky(scene, packer)

    cdef int add_tiles(self, scene, packer) except -1:
        """Set the appearances of the jamb, the tiles and the effects."""
        cdef Appearance *appearance
        cdef uint8_t glyph
        if scene.jamb:
            self.set_faces(&self.atlas.appearances[<int>JAMB], packer.pack(as_wall, scene.jamb))
        for glyph, tile in (scene.tiles | scene.effects).items():
            appearance = &self.atlas.appearances[glyph]
            appearance.label = tile.kind.label
            if tile.light and self.atlas.is_lit:
                appearance.glows, appearance.lamp.reach = True, tile.light.reach
                appearance.lamp.colour = list(tile.light.colour[::-1] if self.blue_first else tile.light.colour)
            if tile.image and tile.kind.shape is TileShape.SPRITE:
                appearance.sprite = self.hold(packer.pack(as_sprite, tile.image))
                appearance.size = tile.size
                appearance.opaque_width = tile.size * opaque_width_of(tile.image.picture, tile.image.frame_count)
                self.atlas.sprite_reach = max(self.atlas.sprite_reach, <int>ceil(appearance.size / 2))
            elif tile.image and tile.kind.shape is not TileShape.OPEN:
                packing = face_packing(tile)
                self.set_faces(appearance, packer.pack(packing, tile.image))
                appearance.is_see_through, appearance.is_grate = packing is not as_wall, packing is as_grate
                if scene.sky and packing is as_wall:
                    appearance.top = self.hold(packer.pack(as_top, tile.image))
        return 0

    cdef int add_areas(self, scene, packer) except -1:
        """Set each area's floor, ceiling and sides. Only area 0 is ever drawn mirrored, so only it is paired."""
        cdef Atlas *atlas = &self.atlas
        cdef Flats *flats
        cdef uint8_t number
        first_area_with_floor = {}
        for number, (area, glows) in enumerate(number_areas(scene.tiles)[0]):
            flats = &atlas.flats[number]
            floor, ceiling = area.floor or scene.floor, area.ceiling or (None if scene.sky else scene.ceiling)
            if number == 0 and ceiling and packer.can_pair(ceiling, floor):
                flats.floor = self.hold(packer.pack(as_flats, ceiling, floor))
                flats.ceiling = flats.floor
            else:
                flats.floor = self.hold(packer.pack(as_flats, floor))
                flats.ceiling = self.hold(packer.pack(as_flats, ceiling)) if ceiling else NULL
            flats.same_floor = first_area_with_floor.setdefault((area.z, floor, glows), number)
            if area.side:
                self.set_faces(&atlas.appearances[AREA_SIDES + number], packer.pack(as_wall, area.side))
            atlas.appearances[AREA_SIDES + number].glows = glows and atlas.is_lit
            atlas.skyline = max(atlas.skyline, area.z if ceiling else area.top)
        flats = &atlas.flats[0]
        cdef bint is_one_pair = flats.ceiling == flats.floor and flats.floor.frames * flats.floor.frame_size == 1
        atlas.has_plain_flats = is_one_pair and not atlas.is_shaded
        return 0

    cdef int add_sky(self, scene, packer) except -1:
        """Set the sky's images. The colours beyond them are the means of the sky's top and bottom rows."""
        if scene.sky:
            self.atlas.sky = self.hold(packer.pack(as_flats, scene.sky))
            self.atlas.zenith = self.pack_colour(mean_colour(scene.sky.frames[:, :1]))
            self.atlas.nadir = self.pack_colour(mean_colour(scene.sky.frames[:, -1:]))
        if scene.sky and scene.sky_above:
            self.atlas.sky_above = self.hold(packer.pack(as_flats, scene.sky_above))
        return 0
