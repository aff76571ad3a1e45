"""Pack a scene's images into an Atlas."""

cimport cython

import numpy as np

from cub3d.images.pixels import MAX_SIDE, solid, swap_red_and_blue
from cub3d.render.levels import flat_levels, opaque, sprite_levels, wall_levels
from cub3d.scene.labels import Label
from cub3d.scene.tiles import Form


def packed(frames):
    """One uint32 a texel: (frames, height, width)."""
    return np.ascontiguousarray(frames).view(np.uint32)[..., 0]


def pack_colour(colour, blue_first):
    return packed(solid(colour[::-1] if blue_first else colour)).item()


def folded(frames):
    """A wall level as pairs: (frames, bands, rows from the middle outward, BAND)."""
    texels = packed(frames)
    count, height, width = texels.shape
    pairs = np.zeros((count, band_rows(height), (width + BAND - 1) // BAND * BAND, 2), np.uint32)
    pairs[:, :(height + 1) // 2, :width, 0] = texels[:, (height - 1) // 2::-1]
    pairs[:, :(height + 1) // 2, :width, 1] = texels[:, height // 2:]
    return np.ascontiguousarray(pairs.view(np.uint64).reshape(count, pairs.shape[1], -1, BAND).swapaxes(1, 2))


def padded(frames):
    """A level of eight channels, the ceiling's and then the floor's, as pairs: (frames, height, stride)."""
    width = frames.shape[2]
    return np.pad(frames.view(np.uint64)[..., 0], ((0, 0), (0, 0), (0, flat_stride(width) - width)))


def spanned(frames):
    """A sprite level: each row is the start and the end of its opaque part, and then its texels."""
    texels = packed(frames)
    shows = texels != 0
    start = shows.argmax(axis=2)
    end = np.where(shows.any(axis=2), texels.shape[2] - np.flip(shows, 2).argmax(axis=2), 0)
    return np.concatenate([np.stack([start, end], axis=2).astype(np.uint32), texels], axis=2)


def check_frames(frames):
    if not (frames.dtype == np.uint8 and frames.ndim == 4 and frames.shape[3] == 4 and frames.size):
        raise ValueError("an image is a (frames, height, width, 4) array of uint8")
    if max(frames.shape) > MAX_SIDE:
        raise ValueError(f"an image has at most {MAX_SIDE} frames and pixels a side")


@cython.final
cdef class Shelf:
    """Lays the levels of images end to end, each image once."""

    cdef list parts, tables
    cdef dict known
    cdef size_t size
    cdef bint blue_first

    def __cinit__(self, bint blue_first):
        self.parts, self.tables, self.known, self.blue_first = [], [], {}, blue_first

    cdef Image add(self, make_levels, convert, tuple images) except *:
        for frames in images:
            check_frames(frames)
        key = (convert, *[(frames.ctypes.data, frames.shape, frames.strides) for frames in images])
        if key not in self.known:
            ordered = map(swap_red_and_blue, images) if self.blue_first else images
            self.known[key] = self.lay(list(make_levels(*ordered)), convert)
        table, heights, count, frame_size = self.known[key]
        cdef const uint32_t[:, ::1] levels = table
        return Image(<const Level *>&levels[0, 0], len(table) // heights, heights, count, frame_size)

    cdef tuple lay(self, list rows, convert):
        levels = [level for row in rows for level in row]
        blocks = {name: convert(level) for name, level in {id(level): level for level in levels}.items()}
        offsets, frame_size, count = {}, 0, len(levels[0])
        for name, block in blocks.items():
            offsets[name] = self.size + frame_size
            frame_size += block[0].size
        self.size += frame_size * count
        if self.size >= 1ULL << 32:
            raise MemoryError("the scene's images are too large")
        self.parts += [block[frame].reshape(-1) for frame in range(count) for block in blocks.values()]
        table = np.array([(offsets[id(level)], level.shape[2], level.shape[1]) for level in levels], np.uint32)
        self.tables.append(table)
        return table, len(rows), count, frame_size

    cdef const void *finish(self, list keep) except NULL:
        """Join the parts, from the start of a cache line, in memory that `keep` holds."""
        whole = np.empty(sum([part.nbytes for part in self.parts]) + 64, np.uint8)
        cdef const uint8_t[::1] memory = whole
        cdef size_t at = -<size_t>&memory[0] % 64, start = at
        keep += [whole, self.tables]
        self.parts.reverse()
        while self.parts:  # freeing each part as it is copied, which halves the peak of memory
            part = self.parts.pop().view(np.uint8)
            whole[at:at + len(part)] = part
            at += len(part)
        return &memory[start]


@cython.final
cdef class Atlas:
    def __cinit__(self, scene, bint blue_first):
        cdef Shelf pairs = Shelf(blue_first), texels = Shelf(blue_first)
        self.has_sky, self.has_fog = scene.sky is not None, scene.fog is not None
        self.floor_label, self.ceiling_label = Label.FLOOR, Label.SKY if self.has_sky else Label.CEILING
        if self.has_fog:
            self.fog_colour = pack_colour(scene.fog.colour, blue_first)
            self.fog_rate = 255 / max(1e-6, scene.fog.distance)
        if self.has_sky:
            self.zenith = pack_colour(opaque(scene.sky.frames[:, :1]).mean(axis=(0, 1, 2))[:3].round(), blue_first)

        floor, overhead = scene.floor.frames, (scene.sky or scene.ceiling).frames
        can_pair = floor.shape == overhead.shape or 4 in (floor.size, overhead.size)
        self.has_own_overhead = self.has_sky or not can_pair
        images = (floor if self.has_own_overhead else overhead, floor)
        self.flats = pairs.add(flat_levels, padded, images)  # first, so that plain colours are the first pair
        self.is_plain = not self.has_fog and images[0].size == floor.size == 4
        if self.has_own_overhead:
            self.overhead = pairs.add(flat_levels, padded, (overhead, overhead))

        cdef Image sides[4]
        cdef int side, glyph, tallest = 1
        for side in range(4):
            sides[side] = pairs.add(wall_levels, folded, (scene.walls[side].frames,))
        for glyph in range(JAMB + 1):
            tile = scene.tiles.get(glyph)
            art = scene.jamb if glyph == JAMB else tile and tile.image
            frames = art and art.frames
            self.labels[glyph] = tile.kind.label if tile and tile.kind.form is not Form.OPEN else Label.WALL
            if tile and tile.kind.form is Form.SPRITE and glyph != JAMB:
                self.sprites[glyph] = texels.add(sprite_levels, spanned, (frames,))
                frames = None
            for side in range(4):
                self.faces[glyph][side] = sides[side] if frames is None else pairs.add(wall_levels, folded, (frames,))
                tallest = max(tallest, self.faces[glyph][side].levels[0].height)
        self.fraction_bits = 31 - (<object>tallest).bit_length()
        self.is_light = self.is_plain and not self.has_own_overhead and tallest <= 128 and not texels.size
        self.memory = []
        self.pairs = <const Pair *>pairs.finish(self.memory)
        self.texels = <const uint32_t *>texels.finish(self.memory)
