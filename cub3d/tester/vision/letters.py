"""Write each texture's name on the walls of a screenshot, so that a person can see which way round it is.

A pixel's colour says which texel it shows. So the letters land just where they would if they were part of the
texture, and the program need not be run again.
"""

import numpy as np

from cub3d.images.pixels import Pixels
from cub3d.tester.inputs.textures import COLUMNS, FACES, ROWS, decode
from cub3d.tester.vision.outline import packed
from cub3d.tester.vision.walls import PixelMapping

GLYPHS = {
    "N": "#...# ##..# ##..# #.#.# #.#.# #..## #..## #...#",
    "S": ".#### #.... #.... .###. ....# ....# ....# ####.",
    "W": "#...# #...# #...# #.#.# #.#.# #.#.# ##.## #...#",
    "E": "##### #.... #.... ####. #.... #.... #.... #####",
    "O": ".###. #...# #...# #...# #...# #...# #...# .###.",
    "A": "..#.. .#.#. #...# #...# ##### #...# #...# #...#",
}
INK = (20, 20, 20)
MAX_TEXEL_SHARE = 0.08  # A colour that covers more of the picture than this is the floor's or the ceiling's.


def with_letters(picture: Pixels, pixel_mapping: PixelMapping | None) -> Pixels:
    """Return the picture with lettered walls, or as it is if it does not show our textures."""
    if pixel_mapping is None or pixel_mapping.plain:
        return picture
    is_ink = np.zeros((len(FACES), ROWS, COLUMNS), bool)
    for number, name in enumerate(FACES):
        for letter, left in zip(name, (4, 18), strict=True):
            glyph = np.array([list(row) for row in GLYPHS[letter].split()]) == "#"
            is_ink[number, 4:12, left : left + 10] = glyph.repeat(2, axis=1)
    valid, face, across, down = decode(*(picture[..., channel] for channel in pixel_mapping.channels))
    colours = packed(picture)
    values, counts = np.unique(colours, return_counts=True)
    valid &= ~np.isin(colours, values[counts > MAX_TEXEL_SHARE * colours.size])
    row, column = (
        np.clip(fraction[valid] * count, 0, count - 1).astype(int)
        for fraction, count in ((down, ROWS), (across, COLUMNS))
    )
    valid[valid.copy()] = is_ink[face[valid].astype(int), row, column]
    lettered = picture.copy()
    lettered[valid, :3] = INK
    return lettered
