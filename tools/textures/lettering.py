"""The few capital letters that signs need, each five pixels by seven."""

from tools.textures.grid import ALL, SIZE, Mask
from tools.textures.shapes import bitmap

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
        mask |= bitmap(LETTERS[letter], left + index * ADVANCE * scale, y, scale)
    return mask
