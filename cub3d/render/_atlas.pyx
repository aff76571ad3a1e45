"""Pack a scene's images into an Atlas."""

cimport cython

import numpy as np

from cub3d.images.pixels import MAX_SIDE, solid
from cub3d.render.labels import Label, label_of
from cub3d.render.levels import flat_levels, sprite_levels, wall_levels
from cub3d.scene.tiles import Form


def packed(frames):
    """One uint32 a texel: (frames, height, width)."""
    return np.ascontiguousarray(frames).view(np.uint32)[..., 0]


def folded(frames):
    """From the middle outward, the texel above and the texel below: (frames, rows, width, 2)."""
    texels = packed(frames)
    height = texels.shape[1]
    return np.stack([texels[:, (height - 1) // 2::-1], texels[:, height // 2:]], axis=-1)


@cython.final
cdef class Shelf:
    """Lays the levels of images end to end, each image once."""

    cdef object convert
    cdef list parts, tables
    cdef dict known
    cdef size_t size

    def __cinit__(self, convert):
        self.convert, self.parts, self.tables, self.known = convert, [], [], {}

    cdef Image add(self, frames, make_levels) except *:
        if not (frames.dtype == np.uint8 and frames.ndim == 4 and frames.shape[3] == 4 and frames.size):
            raise ValueError("an image is a (frames, height, width, 4) array of uint8")
        if max(frames.shape) > MAX_SIDE:
            raise ValueError(f"an image has at most {MAX_SIDE} frames and pixels a side")
        key = frames.ctypes.data, frames.shape, frames.strides, make_levels
        if key not in self.known:
            self.known[key] = self.lay(list(make_levels(frames)))
        table, heights, frame_size = self.known[key]
        cdef const uint32_t[:, ::1] levels = table
        return Image(<const Level *>&levels[0, 0], len(table) // heights, heights, len(frames), frame_size)

    cdef tuple lay(self, list rows):
        levels = [level for row in rows for level in row]
        blocks = {id(level): self.convert(level) for level in levels}
        offsets, frame_size = {}, 0
        for name, block in blocks.items():
            offsets[name] = self.size + frame_size
            frame_size += block.shape[1] * block.shape[2]
        self.size += frame_size * len(levels[0])
        if self.size >= 1ULL << 32:
            raise MemoryError("the scene's images are too large")
        self.parts += [block[frame].reshape(-1) for frame in range(len(levels[0])) for block in blocks.values()]
        table = np.array([(offsets[id(level)], level.shape[2], level.shape[1]) for level in levels], np.uint32)
        self.tables.append(table)
        return table, len(rows), frame_size

    cdef const uint32_t *finish(self, list keep) except NULL:
        cdef const uint32_t[::1] whole = np.concatenate(self.parts)
        keep += [whole, self.tables]
        return &whole[0]


@cython.final
cdef class Atlas:
    def __cinit__(self, scene):
        cdef Shelf walls = Shelf(folded), others = Shelf(packed)
        overhead = scene.ceiling if scene.sky is None else scene.sky
        self.floor, self.ceiling = others.add(scene.floor, flat_levels), others.add(overhead, flat_levels)
        self.has_sky, self.has_fog = scene.sky is not None, scene.fog is not None
        self.is_plain = not self.has_fog and scene.floor.size == overhead.size == 4
        self.floor_label, self.ceiling_label = Label.FLOOR, Label.SKY if self.has_sky else Label.CEILING
        if self.has_fog:
            self.fog_colour = packed(solid(scene.fog.colour)).item()
            self.fog_rate = 256 / max(1e-6, scene.fog.distance)
        corners = [next(flat_levels(image[:1, :1, :1]))[0] for image in (overhead, scene.floor)]
        walls.add(np.concatenate(corners, axis=1), wall_levels)  # which folds to the first pair

        cdef Image sides[4]
        cdef int side, glyph
        for side in range(4):
            sides[side] = walls.add(scene.walls[side], wall_levels)
        cdef int tallest = 2
        for glyph in range(JAMB + 1):
            tile = scene.tiles.get(glyph)
            frames = scene.jamb if glyph == JAMB else tile and tile.frames
            self.labels[glyph] = label_of(tile.kind) if tile else Label.WALL
            if tile and tile.kind.form is Form.SPRITE and glyph != JAMB:
                self.sprites[glyph] = others.add(frames, sprite_levels)
                frames = None
            for side in range(4):
                self.faces[glyph][side] = sides[side] if frames is None else walls.add(frames, wall_levels)
                tallest = max(tallest, self.faces[glyph][side].levels[0].height)
        self.fraction_bits = 31 - (<object>tallest).bit_length()
        self.memory = []
        self.pairs = <const Pair *>walls.finish(self.memory)
        self.texels = others.finish(self.memory)
