"""Sky panoramas that wrap all the way round, with the horizon on the bottom edge."""

from collections.abc import Callable

import numpy as np

from tools.textures.grid import Field, Mask, shift
from tools.textures.noise import dither, seeded, value_noise
from tools.textures.palettes import Pixels, ramp

WIDTH, HEIGHT = 2048, 160
ROW: Field = np.indices((HEIGHT, WIDTH))[0]
COLUMN: Field = np.arange(WIDTH)
DITHER = dither((HEIGHT, WIDTH))


def east_of(x: float) -> Field:
    """Return each column's signed distance from column `x`, measured across the seam if that is shorter."""
    return (COLUMN - x + WIDTH / 2) % WIDTH - WIDTH / 2


def _distance(x: float, y: float, squash: float = 1) -> Field:
    return np.asarray(np.sqrt(east_of(x) ** 2 + ((ROW[:, :1] - y) * squash) ** 2))


def _halo(x: float, y: float, reach: float, squash: float = 1) -> Field:
    """Return a glow that is 1 at (x, y) and falls by a factor of e every `reach` pixels."""
    return np.asarray(np.exp(-_distance(x, y, squash) / reach))


class Sky:
    """A panorama, painted from back to front. Each `keys` argument lists a ramp's colours in hexadecimal."""

    def __init__(self, name: str) -> None:
        self.rng = seeded(name)
        self.pixels: Pixels = np.zeros((HEIGHT, WIDTH, 3), np.uint8)

    def paint(
        self, mask: Mask, keys: str, steps: int, level: Field | float, dither_width: Field | float = 0.5
    ) -> None:
        """Colour the mask from a ramp of `steps` colours, at a `level` from 0 (the first) to 1 (the last)."""
        tones = np.clip(np.rint(level * (steps - 1) + DITHER * dither_width), 0, steps - 1).astype(int)
        self.pixels[mask] = ramp(keys, steps)[tones[mask]]

    def noise(self, width: float, height: float, octaves: int = 4) -> Field:
        """Return fractal noise whose largest blobs are about `width` by `height` pixels."""
        layers = [
            value_noise(self.rng, width / 2**n, max(height / 2**n, 1), (HEIGHT, WIDTH)) / 2**n
            for n in range(octaves)
        ]
        return np.asarray(np.sum(layers, axis=0))

    def stars(self, density: Field) -> None:
        """Scatter stars. `density` is each pixel's chance of holding one."""
        chance = self.rng.random((HEIGHT, WIDTH)) / np.maximum(density, 1e-9)
        bright = chance < 0.025
        rays = shift(bright, 1, 0) | shift(bright, -1, 0) | shift(bright, 0, 1) | shift(bright, 0, -1)
        self.paint((chance < 1) | rays, "5c64a4 9aa8dc fffbe8", 3, np.where(rays, 0, 1 - chance**0.5))

    def streaks(self, row: int, spread: int, keys: str, glow: Field, underlit: bool) -> None:
        """Draw long, thin clouds that are bright on the side that faces the light."""
        density = self.noise(150, 11) + self.noise(14, 4, 2) * 0.1 - ((ROW - row) / spread) ** 2 - 0.22
        rim = density - shift(density, 0, -2 if underlit else 2)
        self.paint(density > 0, keys, 8, 0.3 + rim * 0.8 - density * 0.2 + glow)

    def cumulus(self, x: float, base: int, width: float, keys: str) -> None:
        """Draw a cloud of round puffs, from the top down, with a flat base."""
        cloud, level = ROW < 0, np.zeros((HEIGHT, WIDTH))
        places = self.rng.uniform(-1, 1, int(width * 0.6))
        lifts = (1 - abs(places)) * self.rng.uniform(0, 0.42, len(places)) * width
        ragged = self.noise(5, 4, 1)
        for lift, place in sorted(zip(lifts, places, strict=True), reverse=True):
            size = (1.3 - abs(place)) * self.rng.uniform(0.12, 0.22) * width + 2
            centre, row = x + place * width, base - lift - 1
            puff = (_distance(centre, row, 1.35) + ragged < size) & (base + ragged > ROW)
            lit = 1.2 - _distance(centre - size * 0.3, row - size * 0.5, 1.35) / size * 0.42
            cloud |= puff
            level[puff] = lit[puff]
        self.paint(cloud, keys, 6, level - np.clip(1 - (base - ROW) / (width * 0.25), 0, 1) * 0.5)

    def mountains(self, foot: int, height: int, spacing: int, keys: str, snow: str = "") -> None:
        """Draw overlapping peaks, each split into a lit and a shaded face by a crooked ridge."""
        crags, gullies, spur = self.noise(22, HEIGHT * 8)[0], self.noise(9, 14, 2), self.noise(200, 9, 2)
        for x in self.rng.permutation(np.arange(0, WIDTH, spacing)):
            east = east_of(x + self.rng.uniform(0, spacing))
            summit = foot - height * self.rng.uniform(0.35, 1)
            depth = ROW - summit
            peak = depth > abs(east) * self.rng.uniform(0.4, 0.65) + crags * 2.6
            lit = east + (spur * 0.5 + gullies * 0.7) * np.minimum(depth, 22) < 0
            haze = np.clip((ROW - foot + height * 0.45) / height, 0, 1)
            self.paint(peak, keys, 6, (0.1 + lit * 0.5) * (1 - haze) + haze * 1.15)
            if snow:
                self.paint(peak & (ROW + gullies * 6 < foot - height * 0.62), snow, 2, lit * 1.0)

    def forest(self, row: int, keys: str) -> None:
        ground = row + self.noise(170, HEIGHT * 8, 3)[0] * 7
        skyline = ground.copy()
        for x in self.rng.integers(0, WIDTH, 520):
            skyline = np.minimum(skyline, ground[x] - self.rng.uniform(3, 9) + abs(east_of(x)) * 2.6)
        self.paint(skyline < ROW, keys, 3, (ROW - ground) / 14)

    def citadel(self, x: int, top: int, keys: str) -> None:
        """Draw towers with spires and lit windows behind a battlement."""
        wall = (abs(east_of(x)) < 34) & (top + 36 + COLUMN // 2 % 2 * 2 < ROW)
        self.paint(wall, keys, 3, 0.0)
        for along, drop, half_width in ((-33, 22, 4), (33, 20, 4), (-14, 11, 4), (16, 15, 3), (1, 0, 6)):
            east, depth = east_of(x + along), ROW - top - drop
            tower = abs(east) <= np.where(depth < half_width * 2.6 + 3, depth / 2.6, half_width)
            self.paint(tower, keys, 3, (east < 0) * 0.5 + (east <= -half_width) * 0.5)
            windows = (east == 0) & (depth > half_width * 2.6 + 5) & (depth % 8 < 3) & (depth < 36)
            self.paint(windows, "ffd070", 1, 0.0)

    def volcano(self, x: int, top: int, crater: int) -> None:
        """Draw a cone with streams of lava, under a plume of smoke. `crater` is half its summit's width."""
        east, depth = east_of(x), ROW - top
        height = np.maximum(-depth, 0)
        smoke = 1 - abs(east - height**1.5 / 9) / (crater + height * 0.8) + self.noise(22, 12) * 0.5
        smoke -= np.maximum(1 - ROW / 30, 0) ** 2 * 2.4  # The plume must end below the top edge.
        glare = _halo(x, top, 30) + (smoke - shift(smoke, 0, -2)) * 0.9
        self.paint((smoke > 0.1) & (depth < 3), "1c0c14 401820 8c2818 f06820 ffd060", 10, 0.1 + glare)
        half_width = crater + np.maximum(depth, 0) ** 1.3 * 0.55
        across = east / half_width + self.noise(14, 9, 2) * 0.09
        cone = (abs(across) < 1) & (depth > self.noise(6, HEIGHT * 8, 1) * 1.5)
        gullies = np.sin(across * 11) > 0.2
        self.paint(cone, "1c0c14 38141c 6c241c", 6, gullies * 0.22 + np.exp(-abs(depth) / 26) * 0.6)
        for course in (-0.55, 0.05, 0.5):
            heat = 1 - depth / self.rng.uniform(45, 90)
            stream = abs(across - course) * half_width < 0.6 + heat * 1.4
            self.paint(cone & (heat > 0) & (stream | (depth < 3)), "8c1616 e4501a ffb030 fff0a0", 6, heat)


def sky_dusk(sky: Sky) -> None:
    glow = _halo(512, 96, 260, 2)
    level = ROW / HEIGHT * 0.8 + glow * 0.42
    sky.paint(ROW >= 0, "16143c 34215c 682c74 b04470 ea7058 ffb060 fff0a8", 28, level, 1)
    sky.stars(np.clip(0.3 - level, 0, 1) * 0.02)
    sky.paint(_distance(512, 84) < 19, "fffce0 ffe080", 4, (ROW - 72) / 30)
    for row, spread in ((48, 26), (84, 17)):
        sky.streaks(row, spread, "38205a 7c3270 dc5c68 ffa868 ffe8a0", glow * 0.6, underlit=True)
    sky.mountains(146, 56, 70, "542c68 7c3c70 a84c70 c86068")
    sky.mountains(160, 44, 56, "2c1c4c 442456 6c3464")
    for x, top in ((700, 76), (1620, 84)):
        sky.citadel(x, top, "1c1434 2c1c4c 7c3c60")
    sky.forest(146, "1c1434 120e24")


def sky_day(sky: Sky) -> None:
    level = ROW / HEIGHT * 0.85 + _halo(1380, 58, 46) * 0.75
    sky.paint(ROW >= 0, "2058b8 3884d8 68b4ec b0dcf4 f4fcf4", 24, level, 1)
    sky.paint(_distance(1380, 58) < 12, "fffff4 fff4b8", 3, _distance(1380, 58) / 5 - 1.4)
    sky.streaks(34, 20, "5ca0e4 88c0ee c4e4f8", ROW / 400, underlit=False)
    for x in range(0, WIDTH, 256):
        for along, base, width in ((0, 104, 26), (215, 80, 58)):
            dx, dy, scale = sky.rng.uniform(-1, 1, 3)
            sky.cumulus(
                x + along + dx * 30, int(base + dy * 12), width * (1 + scale * 0.35), "8ca4d4 c4d4ec fffff8"
            )
    sky.mountains(148, 62, 80, "5c7cb4 84a0c8 a4c4e0", "a8c0e4 f4f8fc")
    sky.mountains(160, 36, 50, "386c78 54907c 7cb0a8")
    sky.citadel(300, 88, "5c6c8c 8c98ac c8ccc8")
    sky.forest(148, "2c6048 1c4434")


def sky_night(sky: Sky) -> None:
    glow = _halo(1000, 66, 70)
    galaxy = np.exp(-(((ROW - 52 + np.cos(COLUMN * 2 * np.pi / WIDTH * 2 + 3) * 34) / 19) ** 2))
    dust = galaxy * (0.7 + sky.noise(44, 18) * 0.5)
    level = (ROW / HEIGHT) ** 2 * 0.6 + glow * 0.7 + dust * 0.36
    sky.paint(ROW >= 0, "05061a 12143c 242c64 3c5088 7090b8", 22, level, 1)
    sky.stars((0.004 + galaxy * 0.018) * np.clip(1 - glow * 3, 0, 1))
    curtain = 80 + sky.noise(110, HEIGHT * 8, 2)[0] * 16 - ROW
    aurora = np.exp(-np.maximum(curtain / 20, -curtain / 2)) * (0.8 + sky.noise(7, 200, 2) * 0.25)
    aurora *= np.exp(-((east_of(1750) / 300) ** 4))
    sky.paint(aurora + DITHER * 0.25 > 0.2, "1c2858 185068 28907c 70e0a4", 8, aurora * 1.2 - 0.2, 1)
    seas = (sky.noise(9, 8, 2) > 0.25) * 0.28
    sky.paint(_distance(1000, 66) < 17, "8c9cc0 ccd8e4 fffff0", 5, 1.2 - _distance(994, 61) / 38 - seas)
    sky.streaks(94, 12, "141838 283464 6078a8 b0c4dc", glow * 0.9 - 0.1, underlit=False)
    sky.mountains(148, 54, 76, "0a0e28 28345f 2c3c6c", "34447c 7088b8")
    sky.citadel(1110, 80, "080a1c 121630 34447c")
    sky.forest(144, "0c1028 060816")


def sky_dawn(sky: Sky) -> None:
    glow = _halo(0, 104, 220, 2)
    level = ROW / HEIGHT * 0.8 + glow * 0.45
    sky.paint(ROW >= 0, "3c54a0 7080c0 c098b8 f8b8a0 ffdca0 fffce0", 26, level, 1)
    sky.paint(_distance(0, 96) < 18, "fffff8 fff4c0", 3, _distance(0, 96) / 8 - 1.3)
    for row, spread in ((40, 24), (78, 16)):
        sky.streaks(row, spread, "7870b0 c08cb0 f8b0a0 ffe0b0 fffce8", glow * 0.6, underlit=True)
    sky.mountains(148, 46, 84, "8478b0 b890b4 e8b0a8", "c8a8c8 ffe4d0")
    sky.mountains(160, 32, 54, "485888 6c749c a894a8")
    sky.citadel(170, 90, "3c4470 585c8c e8b098")
    sky.forest(149, "2c4858 1c3040")


def sky_volcano(sky: Sky) -> None:
    volcanoes = (1536, 66, 13), (380, 84, 9), (930, 96, 6)
    glow = np.sum([_halo(x, top, crater * 11, 1.6) for x, top, crater in volcanoes], axis=0)
    level = (ROW / HEIGHT) ** 1.4 * 0.85 + glow * 0.4
    sky.paint(ROW >= 0, "1c0c14 44141c 842018 cc4818 f89030 ffd870", 26, level, 1)
    for row, spread in ((40, 26), (80, 18)):
        sky.streaks(row, spread, "1c0c14 38141c 7c241c d85420 ffb040", glow * 0.5 - 0.05, underlit=True)
    sky.mountains(148, 44, 64, "48161c 6c201c a03418")
    for x, top, crater in volcanoes:
        sky.volcano(x, top, crater)
    embers = sky.rng.random((HEIGHT, WIDTH)) < glow**2 * 0.014 * (ROW > 8)
    sky.paint(embers, "e4501a ffe080", 3, glow)
    sky.mountains(164, 36, 40, "120810 241018 38141c")
    sky.paint(sky.noise(30, HEIGHT * 8, 3) * 3 + 153 < ROW, "120810", 1, 0.0)


def render(drawing: Callable[[Sky], None]) -> Pixels:
    sky = Sky(drawing.__name__)
    drawing(sky)
    return sky.pixels


SKIES = (sky_dusk, sky_day, sky_night, sky_dawn, sky_volcano)
