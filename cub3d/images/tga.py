"""Rewrite the kinds of TGA that Pillow refuses or misreads into kinds that it reads correctly.

A TGA is an 18-byte header, an ID text, an optional palette, and the pixels, which may be run-length encoded.
Only the header is interpreted here. Pillow does all the decoding.
"""

import struct
from typing import NamedTuple

from cub3d.files import UnreadableError
from cub3d.images.pixels import check_size, unsupported

HEADER = struct.Struct("<BBBHHB4xHHBB")
PALETTED, TRUE_COLOUR, GREY, RUN_LENGTH = 1, 2, 3, 8  # An image type is one of the first three, plus 8 or 0.
DEPTHS = {PALETTED: (8,), TRUE_COLOUR: (15, 16, 24, 32), GREY: (1, 8, 16)}  # in bits a pixel
TYPE_NAMES = {PALETTED: "palette", TRUE_COLOUR: "true-colour", GREY: "grey"}
ALPHA_BITS, INTERLEAVING = 0x0F, 0xC0  # masks for the descriptor
# For each size of pixel in bytes, a mode in which Pillow copies the bytes unchanged.
COPYING_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}


class TgaHeader(NamedTuple):
    id_length: int
    has_palette: int
    image_type: int
    palette_start: int
    palette_length: int
    palette_depth: int
    width: int
    height: int
    depth: int
    descriptor: int

    @property
    def colour_type(self) -> int:
        return self.image_type & ~RUN_LENGTH

    @property
    def pixels_offset(self) -> int:
        palette_bytes = self.palette_length * ((self.palette_depth + 7) // 8) if self.has_palette else 0
        return HEADER.size + self.id_length + palette_bytes


def read_header(tga: bytes) -> TgaHeader:
    if len(tga) < HEADER.size:
        raise UnreadableError("is a truncated TGA")
    return TgaHeader(*HEADER.unpack_from(tga))


def has_unused_bit(tga: bytes) -> bool:
    """Return whether the colours are 5-5-5 with a top bit that is not alpha. Pillow reads it as alpha."""
    header = read_header(tga)
    depth = {PALETTED: header.palette_depth, TRUE_COLOUR: header.depth}.get(header.colour_type)
    return depth == 15 or (depth == 16 and not header.descriptor & ALPHA_BITS)


def normalize_tga(tga: bytes) -> bytes:
    """Return the same image with a header that Pillow takes. Raises UnreadableError if there is none."""
    old = read_header(tga)
    if old.depth not in DEPTHS[old.colour_type]:
        raise unsupported(f"a {TYPE_NAMES[old.colour_type]} TGA of {old.depth} bits a pixel")
    if old.descriptor & INTERLEAVING:
        raise unsupported("a TGA with interleaved rows")
    # Colours of 15 bits are stored in 16.
    new = old._replace(
        depth=16 if old.depth == 15 else old.depth,
        palette_depth=16 if old.palette_depth == 15 else old.palette_depth,
    )
    if old.has_palette and old.colour_type != PALETTED:
        # The format allows a palette that no pixel uses, but Pillow tries to apply it.
        return HEADER.pack(*new._replace(id_length=0, has_palette=0)) + tga[old.pixels_offset :]
    return tga if new == old else HEADER.pack(*new) + tga[HEADER.size :]


def expand_runs(tga: bytes) -> bytes:
    """Return a run-length encoded TGA as an uncompressed one.

    The first version of the format lets a run continue into the next row, and Pillow refuses such a run.
    So we have Pillow decode all the pixels as one long row.
    """
    from PIL.Image import frombytes

    header = read_header(tga)
    check_size(header.width, header.height)
    mode, start = COPYING_MODES[header.depth // 8], header.pixels_offset
    try:
        row = frombytes(
            mode, (header.width * header.height, 1), tga[start:], "tga_rle", mode, 1, header.depth
        )
    except MemoryError:  # A row of Pillow's holds under 256 MiB.
        raise unsupported("a very large TGA whose runs cross rows") from None
    except ValueError as error:
        if "not enough" in str(error):
            raise
        raise UnreadableError("is a broken TGA: a run goes past the last pixel") from None
    uncompressed = HEADER.pack(*header._replace(image_type=header.colour_type))
    return b"".join([uncompressed, tga[HEADER.size : start], row.tobytes()])
