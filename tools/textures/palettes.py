"""Colour ramps, from dark to light. Shadows tend to blue and highlights to yellow, as in daylight."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Ramp = NDArray[np.float64]

STEPS = 10
MAX_COLOURS = 88  # With this many, an XPM file needs only one character for each pixel.


def ramp(keys: str, steps: int = STEPS) -> Ramp:
    """Spread `steps` colours evenly over hexadecimal key colours."""
    colours = np.array([list(bytes.fromhex(key)) for key in keys.split()])
    positions = np.linspace(0, len(colours) - 1, steps)
    return np.stack([np.interp(positions, range(len(colours)), channel) for channel in colours.T], axis=1)


def limit_colours(pixels: Pixels) -> Pixels:
    """Reduce an image to MAX_COLOURS, by merging rare colours into similar ones."""
    palette, indices, counts = np.unique(
        pixels.reshape(-1, 3), axis=0, return_inverse=True, return_counts=True
    )
    distances = ((palette[:, None].astype(float) - palette) ** 2).sum(axis=2)
    np.fill_diagonal(distances, np.inf)
    for _ in range(len(palette) - MAX_COLOURS):
        dropped, kept = divmod(int((distances * counts[:, None]).argmin()), len(palette))
        indices[indices == dropped] = kept
        counts[kept] += counts[dropped]
        distances[dropped] = distances[:, dropped] = np.inf
    merged: Pixels = palette[indices].reshape(pixels.shape)
    return merged


STONE = ramp("11111e 30354b 576078 8a95a4 d2d8d4")
GREY = ramp("151319 39363f 656265 98938a dcd6c4")
SLATE = ramp("0a0f1e 1a2c4a 33557a 6089a6 b0d2da")
PURPLE = ramp("130b20 33204e 5c3a7e 8d65a8 d6b0d6")
BASALT = ramp("0a070d 201823 3a2e39 5e4d54 998580")
ROCK = ramp("130f17 352a31 5e4c47 8d7763 cbb795")
SAND = ramp("281620 664130 a5794a d3ae6e f8e9b4")
PLASTER = ramp("2a2028 6a5a54 a89880 d6c9a8 fbf5dc")
BRICK = ramp("1c0c18 501f26 8a3b2f b9653f e8ab78")
CLINKER = ramp("0e0a16 2b1a2c 4e2c3a 7a4a4c b58572")
WOOD = ramp("190e14 462820 7a4d2b ad7c42 e4bf7c")
WALNUT = ramp("110910 2e181a 532d21 80502f be8a52")
OAK = ramp("100e14 2f2624 574632 86724a c4b27c")
STEEL = ramp("0e121c 2c3849 546779 8ba0ab e2eeec")
IRON = ramp("08080e 1d1f2a 383c49 616774 aeb4b8")
HULL = ramp("070b14 162633 2b4852 507778 a3c4b4")
OLIVE = ramp("0d1012 272f24 4a5436 798050 c3c088")
TILE = ramp("16202e 4a6272 8aa5ad c4d8d4 fbfff4")
RUST = ramp("190c12 48211b 7f3f1f b26a2c e2a75a")
GOLD = ramp("28130f 74401a be8422 efc545 fffbc4")
MOSS = ramp("0d1518 233b26 476430 7b923e c6cd74")
LEAF = ramp("061218 103628 246431 5a9c38 c2e06c")
TEAL = ramp("06141f 0d3f4c 17787a 43b5a0 bcf4d6")
RED = ramp("1a0615 5a0e26 a51c2c e04b3a ffb591")
BLUE = ramp("0a0a26 172468 2650b4 4c92e6 bce8ff")
PINK = ramp("240a24 6c1a4c bb3868 ee7c96 ffdcd4")
SKIN = ramp("2a1420 6f3a36 b8745a e4ad86 ffe8c4")
FIRE = ramp("2a0812 8c1616 e4501a ffb030 fffbd0")
TOXIC = ramp("04160f 0c4c26 26a032 8ae648 f2ffc0")
CYAN = ramp("06122c 0c4478 1694c4 5ce0ee f0ffff")
VIOLET = ramp("150a30 421c84 843cd0 c884f4 fff0ff")
