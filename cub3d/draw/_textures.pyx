"""Arrange an image's mips in memory, in the layouts that `_textures.pxd` describes."""

cimport cython
from libc.stdint cimport uint8_t

import contextlib
import mmap

import numpy as np

from cub3d.images.pixels import MAX_SIDE


def new_pages(size):
    """Return `size` bytes of memory straight from the operating system.

    The kernels reach all of a scene's textures with 32-bit offsets from one address. The system places mapped
    blocks near each other, while the heap puts small and large blocks far apart.
    """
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
    """Keeps a Texture's memory alive. `pack_wall`, `pack_flats` and `pack_sprite` create one."""


cdef TextureOwner new_owner(Texture texture, mip_table, memory):
    """Point a copy of `texture` at these two arrays, and return it with an owner that holds them."""
    cdef TextureOwner owner = TextureOwner.__new__(TextureOwner)
    cdef const uint8_t[::1] data = memory
    cdef const uint32_t[:, ::1] mips = mip_table
    owner.texture, owner.mip_table, owner.memory = texture, mip_table, memory
    owner.texture.memory = &data[0]
    owner.texture.mips = <const Mip *>&mips[0, 0]
    owner.address, owner.size = <size_t>&data[0], data.shape[0]
    return owner


cdef TextureOwner pack(list mips_by_height, lay_out, int channels):
    """Rearrange each mip with the function `lay_out`, and join the results into one texture.

    An array that appears several times in `mips_by_height` is stored once.
    """
    mips = [mip for row in mips_by_height for mip in row]
    frame_count, offsets, blocks, frame_size = len(mips[0]), {}, [], 0
    for mip in mips:
        if not (mip.dtype == np.uint8 and mip.ndim == 4 and mip.size and mip.shape[::3] == (frame_count, channels)):
            raise ValueError(f"an image is a (frames, height, width, {channels}) array of uint8")
        if max(mip.shape) > MAX_SIDE:
            raise ValueError(f"an image has at most {MAX_SIDE} frames and pixels a side")
        if id(mip) not in offsets:
            block = lay_out(mip).reshape(frame_count, -1)
            offsets[id(mip)], frame_size = frame_size, frame_size + block.shape[1]
            blocks.append(block)
    memory = new_pages(sum([block.nbytes for block in blocks]))
    np.concatenate(blocks, axis=1, out=memory.view(blocks[0].dtype).reshape(frame_count, -1))
    mip_table = np.array([(offsets[id(mip)], mip.shape[2], mip.shape[1]) for mip in mips], np.uint32)
    cdef Texture texture = Texture(NULL, NULL, len(mips_by_height[0]), len(mips_by_height), frame_count, frame_size)
    return new_owner(texture, mip_table, memory)


def copy_together(owners):
    """Copy textures into one block of memory, each at the start of a cache line. Map each owner to its copy."""
    cdef TextureOwner owner
    copies, start, memory = {}, 0, new_pages(sum([owner.size + 64 for owner in owners]))
    for owner in owners:
        memory[start:start + owner.size] = owner.memory
        copies[owner] = new_owner(owner.texture, owner.mip_table, memory[start:start + owner.size])
        start += (owner.size + 63) // 64 * 64
    return copies


def as_words(frames):
    """View RGBA frames as (frames, height, width) uint32."""
    return np.ascontiguousarray(frames).view(np.uint32)[..., 0]


def wall_layout(frames):
    """Return a wall's mip as pairs, with the axes (frames, stripes, rows from the middle outward, STRIPE)."""
    texels = as_words(frames)
    count, height, width = texels.shape
    pairs = np.zeros((count, stripe_rows(height), (width + STRIPE - 1) // STRIPE * STRIPE, 2), np.uint32)
    pairs[:, :(height + 1) // 2, :width, 0] = texels[:, (height - 1) // 2::-1]
    pairs[:, :(height + 1) // 2, :width, 1] = texels[:, height // 2:]
    return np.ascontiguousarray(pairs.view(np.uint64).reshape(count, pairs.shape[1], -1, STRIPE).swapaxes(1, 2))


def flat_layout(frames):
    """Return a mip of eight channels, the ceiling's four and then the floor's, as (frames, height, stride) pairs."""
    pairs = np.zeros((*frames.shape[:2], flat_stride(frames.shape[2])), np.uint64)
    pairs[..., :frames.shape[2]] = np.ascontiguousarray(frames).view(np.uint64)[..., 0]
    return pairs


def true_range(mask):
    """Along the last axis, find the first true index and the one after the last. Both are 0 if none is true."""
    end = np.where(mask.any(axis=-1), np.size(mask, -1) - np.flip(mask, -1).argmax(axis=-1), 0)
    return np.stack([mask.argmax(axis=-1), end], axis=-1).astype(np.uint32)


def sprite_layout(frames):
    """Return a sprite's mip. Each frame is an OpaqueBox, followed by each row's opaque range and its texels."""
    texels = as_words(frames)
    is_opaque = texels != 0
    rows = np.concatenate([true_range(is_opaque), texels], axis=2).reshape(len(texels), -1)
    return np.concatenate([true_range(is_opaque.any(axis=1)), true_range(is_opaque.any(axis=2)), rows], axis=1)


def pack_wall(list mips not None):
    """Pack a wall's texture from `mips[height_level][width_level]`."""
    if len({len(row) for row in mips}) != 1:
        raise ValueError("every level of height needs the same number of widths")
    return pack(mips, wall_layout, 4)


def pack_flats(list mips not None):
    """Pack a ceiling and a floor from mips of eight channels, largest first."""
    return pack([mips], flat_layout, 8)


def pack_sprite(list mips not None):
    """Pack a sprite from its mips, largest first."""
    return pack([mips], sprite_layout, 4)
