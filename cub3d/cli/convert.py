"""`cub3d convert`: write any supported image as an XPM that MiniLibX reads correctly."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cub3d.cli.arguments import Parser, ending_in, size_up_to
from cub3d.cli.output import write_output
from cub3d.cli.terminal import CommandError
from cub3d.files import TooLargeError, UnreadableError, protect_inputs
from cub3d.images.minilibx import count_comparisons
from cub3d.images.pixels import MAX_SIDE, Pixels, UnsupportedImageError
from cub3d.images.raster import resize
from cub3d.images.reading import read_image
from cub3d.images.xpm_writer import encode_xpm
from cub3d.text import plural, printable, quoted

SLOW_COMPARISONS = 2e9  # MiniLibX takes about a second for this many palette comparisons.


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d convert", description="Write an image as an XPM that MiniLibX draws exactly.")
    parser.add_argument("image", type=Path, metavar="IMAGE", help="an XPM, XPM42, PNG, JPEG, BMP or TGA file")
    parser.add_argument(
        "-o", dest="output", type=ending_in(".xpm"), required=True, metavar="OUT.xpm", help="the texture"
    )
    parser.add_argument(
        "--size", type=size_up_to(MAX_SIDE), metavar="WxH", help="in pixels (the image's own)"
    )
    return parser.read(arguments)


def notes(pixels: Pixels, xpm: bytes) -> list[str]:
    """Return the sentences that warn of lost transparency, and of an XPM that will be slow to load."""
    alpha, found = pixels[..., 3], []
    if partial := np.count_nonzero((alpha > 0) & (alpha < 255)):
        count = plural(int(partial), "partly transparent pixel")
        found.append(f"An XPM's pixel is either clear or opaque, so {count} became whichever is nearer.")
    if count_comparisons(xpm) > SLOW_COMPARISONS:
        found.append("MiniLibX may be slow to load so many pixels of so many colours. Try a smaller --size.")
    return found


def run(options: argparse.Namespace) -> int:
    protect_inputs(options.output, [options.image])  # Refuse now, before the slow work of decoding.
    try:
        pixels, _ = read_image(options.image)
    except UnsupportedImageError as error:
        raise CommandError(f"The image {quoted(options.image)} {error}. Save it as PNG first.") from None
    except UnreadableError as error:
        raise CommandError(f"The image {quoted(options.image)} {error}") from None
    if options.size:
        pixels = resize(pixels, options.size)
    try:
        xpm = encode_xpm(pixels, options.output.stem)
    except TooLargeError as error:
        raise CommandError(f"The image {quoted(options.image)} {error}. Try a smaller --size.") from None
    write_output(options.output, xpm, [options.image])
    height, width, _ = pixels.shape
    print(
        f"{printable(options.output)}: {width} x {height}, {len(xpm):,} bytes", *notes(pixels, xpm), sep="\n"
    )
    return 0
