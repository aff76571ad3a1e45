"""Remove what an image file says beyond its pixels: a photograph's place, camera, author and thumbnail."""

import contextlib
import re

import numpy as np

from cub3d.files import UnreadableError
from cub3d.images.pictures import Picture, picture_from

PNG_SIGNATURE_BYTES = 8
PNG_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")  # those that the pixels depend on
# A marker that starts a segment, or ends the image. The other bytes after 0xFF occur in compressed data.
JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
JPEG_SCAN, JPEG_END, JPEG_COMMENT, JPEG_APPLICATIONS = 0xDA, 0xD9, 0xFE, range(0xE0, 0xF0)
# These two application segments say how the colours are coded. JFIF's may go on with a thumbnail.
JPEG_COLOUR_CODING = re.compile(rb"\xff\xe0\0\x10JFIF\0|\xff\xee\0\x0eAdobe")
TGA_FOOTER = re.compile(rb"(.{8})TRUEVISION-XFILE\.\0", re.DOTALL)  # the offsets of its two extra areas
TGA_FOOTER_BYTES = 26
BMP_COLOUR_SPACE, BMP_PROFILES = slice(70, 74), (b"KNIL", b"DEBM")  # a profile that is linked or embedded


def without_metadata(data: bytes, picture: Picture) -> bytes | None:
    """Return the file in its own format and with the same pixels, but with no metadata.

    Return None where that is not possible, as for a photograph that its EXIF data turns upright.
    """
    match picture.file_format:
        case "PNG":
            stripped = strip_png(data)
        case "JPEG":
            stripped = strip_jpeg(data)
        case "TGA":
            footer = TGA_FOOTER.fullmatch(data[-TGA_FOOTER_BYTES:])
            has_text = data[0] > 0  # the first byte is the length of a free text
            return None if has_text or (footer and any(footer[1])) else data
        case "BMP":
            return None if data[BMP_COLOUR_SPACE] in BMP_PROFILES else data
        case _:
            return data
    with contextlib.suppress(UnreadableError):
        if np.array_equal(picture_from(stripped).pixels, picture.pixels):
            return stripped
    return None


def strip_png(png: bytes) -> bytes:
    """A chunk is 4 bytes of length, 4 of name, its data, and 4 of checksum."""
    kept, start, name = [png[:PNG_SIGNATURE_BYTES]], PNG_SIGNATURE_BYTES, b""
    while start < len(png) and name != b"IEND":
        end, name = start + 12 + int.from_bytes(png[start : start + 4], "big"), png[start + 4 : start + 8]
        if name in PNG_CHUNKS:
            kept.append(png[start:end])
        start = end
    return b"".join(kept)


def strip_jpeg(jpeg: bytes) -> bytes:
    """A segment is a marker, 2 bytes of length, and its data. Compressed pixels follow a scan's segment.

    Whatever follows the end of the image is dropped too. Phones put more pictures there, or a video.
    """
    kept, marker = [jpeg[:2]], JPEG_MARKER.search(jpeg)
    while marker and (kind := marker[0][1]) != JPEG_END:
        start = marker.start()
        end = marker.end() + int.from_bytes(jpeg[start + 2 : start + 4], "big")
        marker = JPEG_MARKER.search(jpeg, end)
        if kind == JPEG_SCAN:
            end = marker.start() if marker else len(jpeg)
        is_metadata = kind == JPEG_COMMENT or kind in JPEG_APPLICATIONS
        if not is_metadata or JPEG_COLOUR_CODING.match(jpeg, start):
            kept.append(jpeg[start:end])
    return b"".join([*kept, bytes([0xFF, JPEG_END])])
