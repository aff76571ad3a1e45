"""Lay an image's mips out as the kernels read them."""

cimport cython
from libc.stdint cimport uint8_t

import contextlib
import mmap

import numpy as np

from cub3d.images.pixels import MAX_SIDE


def new_pages(size):
    """Memory straight from the system, which keeps such blocks near each other, as a heap does not."""
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    if size >= 1 << 21 and hasattr(mmap, "MADV_HUGEPAGE"):
        with contextlib.suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, np.uint8)


@cython.final
cdef class TextureOwner:
    """Get one from the functions below."""


cdef TextureOwner hold(Texture image, table, memory):
    cdef TextureOwner packed = TextureOwner.__new__(TextureOwner)
    cdef const uint8_t[::1] held = memory
    cdef const uint32_t[:, ::1] mips = table
    packed.image, packed.table, packed.memory = image, table, memory
    packed.image.memory = &held[0]
    packed.image.mips = <const Mip *>&mips[0, 0]
    packed.address, packed.size = <size_t>&held[0], held.shape[0]
    return packed


cdef TextureOwner pack(list rows, convert, int channels):
    """`rows` may repeat a mip, which then is kept once."""
    mips = [mip for row in rows for mip in row]
    count, offsets, blocks, frame_size = len(mips[0]), {}, [], 0
    for mip in mips:
        if not (mip.dtype == np.uint8 and mip.ndim == 4 and mip.size and mip.shape[::3] == (count, channels)):
            raise ValueError(f"an image is a (frames, height, width, {channels}) array of uint8")
        if max(mip.shape) > MAX_SIDE:
            raise ValueError(f"an image has at most {MAX_SIDE} frames and pixels a side")
        if id(mip) not in offsets:
            block = convert(mip).reshape(count, -1)
            offsets[id(mip)], frame_size = frame_size, frame_size + block.shape[1]
            blocks.append(block)
    memory = new_pages(sum([block.nbytes for block in blocks]))
    np.concatenate(blocks, axis=1, out=memory.view(blocks[0].dtype).reshape(count, -1))
    table = np.array([(offsets[id(mip)], mip.shape[2], mip.shape[1]) for mip in mips], np.uint32)
    return hold(Texture(NULL, NULL, len(rows[0]), len(rows), count, frame_size), table, memory)


def side_by_side(packs):
    """A copy of each, all in one block of memory."""
    cdef TextureOwner packed
    copies, start, memory = {}, 0, new_pages(sum([packed.size + 64 for packed in packs]))
    for packed in packs:
        memory[start:start + packed.size] = packed.memory
        copies[packed] = hold(packed.image, packed.table, memory[start:start + packed.size])
        start += (packed.size + 63) // 64 * 64
    return copies


def as_words(frames):
    """One uint32 a texel: (frames, height, width)."""
    return np.ascontiguousarray(frames).view(np.uint32)[..., 0]


def folded(frames):
    """A wall's mip as pairs: (frames, bands, rows from the middle outward, BAND)."""
    texels = as_words(frames)
    count, height, width = texels.shape
    pairs = np.zeros((count, band_rows(height), (width + BAND - 1) // BAND * BAND, 2), np.uint32)
    pairs[:, :(height + 1) // 2, :width, 0] = texels[:, (height - 1) // 2::-1]
    pairs[:, :(height + 1) // 2, :width, 1] = texels[:, height // 2:]
    return np.ascontiguousarray(pairs.view(np.uint64).reshape(count, pairs.shape[1], -1, BAND).swapaxes(1, 2))


def padded(frames):
    """A mip of eight channels, the ceiling's and then the floor's, as pairs: (frames, height, stride)."""
    pairs = np.zeros((*frames.shape[:2], flat_stride(frames.shape[2])), np.uint64)
    pairs[..., :frames.shape[2]] = np.ascontiguousarray(frames).view(np.uint64)[..., 0]
    return pairs


def extent(shows):
    """The start and the end of what is true along the last axis, which are both 0 for nothing."""
    end = np.where(shows.any(axis=-1), np.size(shows, -1) - np.flip(shows, -1).argmax(axis=-1), 0)
    return np.stack([shows.argmax(axis=-1), end], axis=-1).astype(np.uint32)


def spanned(frames):
    """A sprite's mip: for each frame a Box, and then each row's opaque extent and its texels."""
    texels = as_words(frames)
    shows = texels != 0
    rows = np.concatenate([extent(shows), texels], axis=2).reshape(len(texels), -1)
    return np.concatenate([extent(shows.any(axis=1)), extent(shows.any(axis=2)), rows], axis=1)


def pack_wall(list mips not None):
    """For each height, as many mips of falling width."""
    if len({len(row) for row in mips}) != 1:
        raise ValueError("each height needs as many widths")
    return pack(mips, folded, 4)


def pack_flats(list mips not None):
    return pack([mips], padded, 8)


def pack_sprite(list mips not None):
    return pack([mips], spanned, 4)
