"""Build a scene's Atlas, which `_atlas.pxd` describes."""

cimport cython
from libc.math cimport ceil

from cub3d.draw._blend cimport Pixel
from cub3d.draw._textures cimport TextureOwner

from cub3d.draw.mips import opaque
from cub3d.draw.packing import (
    Packer, as_flats, as_glass, as_grate, as_sprite, as_top, as_wall, has_holes, least_alpha, opaque_width_of,
)
from cub3d.draw.walls_above import ALWAYS_SINGLE, image_above
from cub3d.scene.areas import number_areas
from cub3d.scene.labels import Label
from cub3d.scene.loaded_header import stock_art
from cub3d.scene.tiles import BOSSES, FLOORS, LIFT_SIDE_IMAGE, Kind, TileShape
from cub3d.sharing import BUILDING

SEALED_EXIT_IMAGE = "exit_sealed.xpm"


def alternate_images(scene, has_boss):
    """Return, by glyph, the images of the tiles' alternates, which `_atlas.pxd` explains."""
    images = {}
    for glyph, tile in scene.tiles.items():
        if tile.kind is Kind.EXIT and (has_boss or glyph in scene.targeted):
            images[glyph] = stock_art(SEALED_EXIT_IMAGE)
        else:
            images[glyph] = tile.area.side if tile.kind is Kind.LIFT else image_above(tile)
    return images


def art_of(scene):
    """Return every image that a scene names."""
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
        atlas.ceiling_label, atlas.sky_label, atlas.wreck_label = Label.CEILING, Label.SKY, Label.DECOR
        atlas.has_boss = not BOSSES.isdisjoint([tile.kind for tile in scene.tiles.values()])
        atlas.is_lit = scene.ambient is not None
        atlas.is_shaded = atlas.is_lit or scene.fog is not None
        atlas.ambient = self.pack_colour(scene.ambient or (255, 255, 255))
        if scene.fog:
            atlas.fog_colour = self.pack_colour(scene.fog.colour)
            atlas.fog_rate = 255 / max(1e-6, scene.fog.distance)
        with BUILDING:
            self.alternates = alternate_images(scene, atlas.has_boss)
            packer = Packer([*art_of(scene), *filter(None, self.alternates.values())], blue_first)
            self.add_art(scene, packer)
            if packer.copy_together_if_scattered():
                self.add_art(scene, packer)  # again, to point at the copies
        atlas.pairs = <const TexelPair *><size_t>packer.lowest_address
        atlas.plain_pair = pair_index(atlas, <const TexelPair *>atlas.flats[0].floor.memory)
        for i in range(APPEARANCE_COUNT):
            for side in range(4):
                tallest = max(tallest, atlas.appearances[i].faces[side].mips[0].height)
        atlas.fraction_bits = 31 - (<object>tallest).bit_length()
        # A scene with one area is drawn by the mirrored kernels, and small wall textures stay in the cache.
        self.is_cheap = not atlas.flats[1].floor and not scene.layers and tallest <= 128
        self.is_cheap &= atlas.has_plain_flats and not atlas.sprite_reach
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
        appearances[0].label, appearances[0].floor_label = Label.WALL, Label.FLOOR
        for i in range(1, APPEARANCE_COUNT):
            appearances[i] = appearances[0]
        self.add_tiles(scene, packer)
        self.add_alternates(scene, packer)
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
            appearance.label, appearance.is_switch = tile.kind.label, tile.kind is Kind.SWITCH
            if tile.kind in FLOORS:
                appearance.floor_label = tile.kind.label
            if tile.light and self.atlas.is_lit:
                appearance.glows, appearance.lamp.reach = True, tile.light.reach
                self.atlas.has_glowing_cells |= glyph >= FIRST_GLYPH and not tile.kind.enemy_type
                appearance.lamp.colour = list(tile.light.colour[::-1] if self.blue_first else tile.light.colour)
            if tile.image and tile.kind.shape is TileShape.SPRITE:
                self.set_sprite(appearance, tile.image, tile.size, packer)
            elif tile.image and tile.kind.shape is not TileShape.OPEN:
                self.set_wall(appearance, tile.image, face_packing(tile), scene, packer)
        return 0

    cdef int set_sprite(self, Appearance *appearance, art, double size, packer) except -1:
        appearance.sprite, appearance.size = self.hold(packer.pack(as_sprite, art)), size
        appearance.opaque_width = size * opaque_width_of(art.picture, art.frame_count)
        self.atlas.sprite_reach = max(self.atlas.sprite_reach, <int>ceil(appearance.size / 2))
        return 0

    cdef int set_wall(self, Appearance *appearance, art, packing, scene, packer) except -1:
        self.set_faces(appearance, packer.pack(packing, art))
        appearance.is_see_through, appearance.is_grate = packing is not as_wall, packing is as_grate
        appearance.transmission = 1 - least_alpha(art.picture) / 255.0 if packing is as_glass else packing is as_grate
        if scene.sky and packing is as_wall:
            appearance.top = self.hold(packer.pack(as_top, art))
        return 0

    cdef int add_alternates(self, scene, packer) except -1:
        """Set the appearances of sealed exits, of the sides of lifts, and of the walls above single images."""
        cdef Appearance *appearance
        cdef Appearance *alternate
        cdef uint8_t glyph
        for glyph, art in self.alternates.items():
            appearance = &self.atlas.appearances[glyph]
            alternate = appearance + <int>ALTERNATES
            tile = scene.tiles[glyph]
            if art and tile.kind is Kind.EXIT:
                self.set_sprite(alternate, art, tile.size, packer)
                appearance.can_be_sealed, alternate.label = True, appearance.label
            elif art and tile.kind is Kind.LIFT:
                self.set_faces(alternate, packer.pack(as_wall, art))
                alternate.glows, alternate.label = appearance.glows, appearance.label
            elif art:
                self.set_wall(alternate, art, as_wall, scene, packer)
                appearance.is_single = True
            elif tile.kind in ALWAYS_SINGLE:
                appearance.is_single = appearance.borrows_wall = True
        return 0

    cdef int add_areas(self, scene, packer) except -1:
        """Set each area's floor, ceiling and sides. Only area 0 is ever drawn mirrored, so only it is paired."""
        cdef Atlas *atlas = &self.atlas
        cdef Flats *flats
        cdef uint8_t number
        # A lift's stock side does not suit the wall above the lift, which is all that its area's side is used for.
        lifts = [tile.area for tile in scene.tiles.values() if tile.kind is Kind.LIFT]
        stock_lifts = [area for area in lifts if area.side and area.side.name == LIFT_SIDE_IMAGE]
        for number, (area, glows) in enumerate(number_areas(scene.tiles)[0]):
            flats = &atlas.flats[number]
            floor, ceiling = area.floor or scene.floor, area.ceiling or (None if scene.sky else scene.ceiling)
            if number == 0 and ceiling and packer.can_pair(ceiling, floor):
                flats.floor = self.hold(packer.pack(as_flats, ceiling, floor))
                flats.ceiling = flats.floor
            else:
                flats.floor = self.hold(packer.pack(as_flats, floor))
                flats.ceiling = self.hold(packer.pack(as_flats, ceiling)) if ceiling else NULL
            if area.side and area not in stock_lifts:
                self.set_faces(&atlas.appearances[AREA_SIDES + number], packer.pack(as_wall, area.side))
            atlas.appearances[AREA_SIDES + number].glows = glows and atlas.is_lit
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
