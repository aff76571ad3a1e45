"""Image files put together byte by byte, so that tests do not depend on an encoder. Pixels are in hex."""

import struct
import zlib


def png(width, height, depth, colour_type, row, **chunks):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + bytes.fromhex(row)), "IEND": b""}
    bodies = [name.encode() + body for name, body in chunks.items()]
    framed = [
        struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) for body in bodies
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def bmp(width, height, depth, rows, file_size=0):
    info = struct.pack("<IiiHH24x", 40, width, height, 1, depth)
    return b"BM" + struct.pack("<III", file_size, 0, 54) + info + bytes.fromhex(rows)


def tga(width, height, kind, depth, flags, body, palette_depth=0, palette=""):
    entries = bytes.fromhex(palette)
    count = len(entries) // ((palette_depth + 7) // 8) if entries else 0
    header = struct.pack(
        "<xBB2xHB4xHHBB", bool(entries), kind, count, palette_depth, width, height, depth, flags
    )
    return header + entries + bytes.fromhex(body)
