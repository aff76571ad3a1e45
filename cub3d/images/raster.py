"""PNG, JPEG and BMP through SDL2_image, which sees a file only after its header has passed the limits."""

import ctypes
import struct

import numpy as np

from cub3d.files import UnreadableError
from cub3d.images.pixels import Pixels, check_size

SIGNATURES = {b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"BM": "BMP"}
JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
MAX_JPEG_SEGMENTS = 10_000


def raster_format(data: bytes) -> str | None:
    return next((name for start, name in SIGNATURES.items() if data.startswith(start)), None)


def png_size(data: bytes) -> tuple[int, int, bool]:
    """Like its two siblings: the width, the height, and whether the file reaches its end."""
    chunk, width, height = struct.unpack_from(">4sII", data, 12)
    if chunk != b"IHDR":
        raise UnreadableError("is a broken PNG: it does not begin with its size")
    return width, height, b"IEND" in data


def jpeg_size(data: bytes) -> tuple[int, int, bool]:
    at = 2
    for _ in range(MAX_JPEG_SEGMENTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            break
        if marker in JPEG_FRAME_MARKERS:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height, data.find(b"\xff\xd9", at) > 0
        at += 1 if marker == 0xFF else 2 + length
    raise UnreadableError("is a broken JPEG: its size is missing")


def bmp_size(data: bytes) -> tuple[int, int, bool]:
    length, _, _, header = struct.unpack_from("<IIII", data, 2)
    width, height = struct.unpack_from("<HH" if header == 12 else "<ii", data, 18)
    return width, abs(height), len(data) >= length


def decode_raster(data: bytes, kind: str) -> Pixels:
    try:
        width, height, whole = {"PNG": png_size, "JPEG": jpeg_size, "BMP": bmp_size}[kind](data)
        check_size(width, height)
    except struct.error:
        whole = False
    if not whole:
        raise UnreadableError(f"is a truncated {kind}")
    return decode_with_sdl(data, kind)


def decode_with_sdl(data: bytes, kind: str) -> Pixels:
    from cub3d.sdl import last_error, sdl2  # isort: skip
    from sdl2 import sdlimage

    loaded = sdlimage.IMG_Load_RW(sdl2.SDL_RWFromConstMem(data, len(data)), True)
    converted = loaded and sdl2.SDL_ConvertSurfaceFormat(loaded, sdl2.SDL_PIXELFORMAT_RGBA32, 0)
    try:
        if not converted:
            raise UnreadableError(f"is a broken {kind}: {last_error()}")
        surface = converted.contents
        pixels = np.empty((surface.h, surface.w, 4), np.uint8)
        ctypes.memmove(pixels.ctypes.data, surface.pixels, pixels.nbytes)  # 32-bit rows have no padding
        return pixels
    finally:
        sdl2.SDL_FreeSurface(loaded)
        sdl2.SDL_FreeSurface(converted)
