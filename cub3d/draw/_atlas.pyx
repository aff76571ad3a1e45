"""Gather a scene's packed art into an Atlas."""

cimport cython
from libc.math cimport ceil

from cub3d.draw._blend cimport Pixel
from cub3d.draw._textures cimport TextureOwner

from cub3d.draw.mips import opaque
from cub3d.draw.packing import Packer, as_flats, as_glass, as_grate, as_sprite, as_wall, girth_of, has_holes
from cub3d.scene.areas import number_areas
from cub3d.scene.labels import Label
from cub3d.scene.tiles import TileShape, Kind
from cub3d.sharing import BUILDING


def art_of(scene):
    every = [*scene.walls, scene.jamb, scene.floor, scene.ceiling, scene.sky, scene.sky_above]
    for tile in (scene.tiles | scene.effects).values():
        every += [tile.image, *([tile.area.floor, tile.area.ceiling, tile.area.side] if tile.area else [])]
    return filter(None, every)


def upright_packing(tile):
    if tile.kind is Kind.GLASS:
        return as_glass
    is_door = tile.kind.shape is TileShape.DOOR and tile.kind is not Kind.SECRET
    return as_grate if tile.kind.shape is TileShape.PANE or is_door and has_holes(tile.image.picture) else as_wall


def mean_colour(frames):
    return opaque(frames).mean(axis=(0, 1, 2))[:3].round()


@cython.final
cdef class AtlasOwner:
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
            if packer.bring_within_reach():
                self.add_art(scene, packer)
        atlas.pairs = <const TexelPair *><size_t>packer.origin
        atlas.plain = pair_index(atlas, <const TexelPair *>atlas.flats[0].floor.memory)
        for i in range(AREA_SIDES + 256):
            for side in range(4):
                tallest = max(tallest, atlas.appearances[i].faces[side].mips[0].height)
        atlas.fraction_bits = 31 - (<object>tallest).bit_length()
        self.has_cheap_rows = atlas.is_plain and tallest <= 128 and not atlas.flats[1].floor
        self.is_cheap = self.has_cheap_rows and not atlas.sprite_reach
        for i in range(AREA_SIDES):
            self.is_cheap &= not atlas.appearances[i].is_see_through

    cdef const Texture *add(self, packed) except NULL:
        self.packs.append(packed)
        return &(<TextureOwner?>packed).image

    cdef uint32_t pack_colour(self, colour) except? 0:
        cdef Pixel pixel
        pixel.channels = [*map(int, colour[::-1] if self.blue_first else colour), 255]
        return pixel.packed

    cdef int set_faces(self, Appearance *appearance, packed) except -1:
        cdef int side
        for side in range(4):
            appearance.faces[side] = self.add(packed)
        return 0

    cdef int add_art(self, scene, packer) except -1:
        cdef Appearance *appearances = self.atlas.appearances
        cdef int i
        self.packs = []
        for i in range(4):
            appearances[0].faces[i] = self.add(packer.pack(as_wall, scene.walls[i]))
        appearances[0].label = Label.WALL
        for i in range(1, AREA_SIDES + 256):
            appearances[i] = appearances[0]
        self.add_tiles(scene, packer)
        self.add_areas(scene, packer)
        return self.add_sky(scene, packer)

    cdef int add_tiles(self, scene, packer) except -1:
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
                appearance.sprite = self.add(packer.pack(as_sprite, tile.image))
                appearance.size = tile.size
                appearance.opaque_width = tile.size * girth_of(tile.image.picture, tile.image.frame_count)
                self.atlas.sprite_reach = max(self.atlas.sprite_reach, <int>ceil(appearance.size / 2))
            elif tile.image and tile.kind.shape is not TileShape.OPEN:
                packing = upright_packing(tile)
                self.set_faces(appearance, packer.pack(packing, tile.image))
                appearance.is_see_through, appearance.is_grate = packing is not as_wall, packing is as_grate
        return 0

    cdef int add_areas(self, scene, packer) except -1:
        cdef Atlas *atlas = &self.atlas
        cdef Flats *flats
        cdef uint8_t number
        floors = {}
        for number, (area, glows) in enumerate(number_areas(scene.tiles)[0]):
            flats = &atlas.flats[number]
            floor, ceiling = area.floor or scene.floor, area.ceiling or (None if scene.sky else scene.ceiling)
            if number == 0 and ceiling and packer.can_pair(ceiling, floor):
                flats.floor = self.add(packer.pack(as_flats, ceiling, floor))
                flats.ceiling = flats.floor
            else:
                flats.floor = self.add(packer.pack(as_flats, floor))
                flats.ceiling = self.add(packer.pack(as_flats, ceiling)) if ceiling else NULL
            flats.same_floor = floors.setdefault((area.z, floor, glows), number)
            if area.side:
                self.set_faces(&atlas.appearances[AREA_SIDES + number], packer.pack(as_wall, area.side))
            atlas.appearances[AREA_SIDES + number].glows = glows and atlas.is_lit
            atlas.skyline = max(atlas.skyline, area.z if ceiling else area.top)
        flats = &atlas.flats[0]
        atlas.is_plain = flats.ceiling == flats.floor and flats.floor.frames * flats.floor.frame_size == 1
        atlas.is_plain &= not atlas.is_shaded
        return 0

    cdef int add_sky(self, scene, packer) except -1:
        if scene.sky:
            self.atlas.sky = self.add(packer.pack(as_flats, scene.sky))
            self.atlas.zenith = self.pack_colour(mean_colour(scene.sky.frames[:, :1]))
            self.atlas.nadir = self.pack_colour(mean_colour(scene.sky.frames[:, -1:]))
        if scene.sky and scene.sky_above:
            self.atlas.sky_above = self.add(packer.pack(as_flats, scene.sky_above))
        return 0
