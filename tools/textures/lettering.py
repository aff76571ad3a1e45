"""The few capitals that signs need, five pixels by seven."""

from tools.textures.grid import ALL, SIZE, Mask
from tools.textures.shapes import stamp

LETTERS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#",
    "B": "####. #...# #...# ####. #...# #...# ####.",
    "E": "##### #.... #.... ####. #.... #.... #####",
    "L": "#.... #.... #.... #.... #.... #.... #####",
    "N": "#...# ##..# ##..# #.#.# #..## #..## #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.",
    "S": ".#### #.... #.... .###. ....# ....# ####.",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#",
}
ADVANCE = 6


def centred_text(text: str, y: int, scale: int = 1) -> Mask:
    left = (SIZE - (len(text) * ADVANCE - 1) * scale) // 2
    mask = ~ALL
    for index, letter in enumerate(text):
        mask |= stamp(LETTERS[letter], left + index * ADVANCE * scale, y, scale)
    return mask
