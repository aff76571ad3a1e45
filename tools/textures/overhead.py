"""The sky above each panorama, from the panorama's top edge to the zenith.

A ray with slope s sees the row that is 0.5 / s of the way down the image, so a higher row covers more sky.
Shapes are placed by `RISE`, the height at which a row appears, so that they look undistorted. Sharp shapes
go low down, and only soft cloud goes where the rows are tall.
"""

from collections.abc import Callable

import numpy as np

from tools.textures.grid import Field, shift
from tools.textures.noise import value_noise
from tools.textures.palettes import Pixels, limit_colours, ramp
from tools.textures.skies import COLUMN, HEIGHT, ROW, WIDTH, Sky, east_of

SLOPE: Field = 0.5 * HEIGHT / (ROW + 0.5)
RISE: Field = (SLOPE - 0.5) * 2 * HEIGHT  # a row's height above the panorama, in the panorama's pixels
ROW_HEIGHT: Field = 4 * SLOPE**2  # in the same pixels
DITHER_WIDTH: Field = np.clip(2 - ROW_HEIGHT / 2, 0, 1)  # Dither in tall rows would show as stripes.


class Overhead(Sky):
    """The upper sky. `edge` is the brightness along the panorama's top, which this sky must match."""

    def __init__(self, name: str, panorama: Pixels) -> None:
        super().__init__(name)
        # Capping the brightness leaves the stars out.
        edge = panorama[:4].sum(axis=2).astype(float)
        edge = np.minimum(edge, np.quantile(edge, 0.98)).mean(axis=0)
        self.edge = np.mean([np.roll(edge, step) for step in range(-12, 12)], axis=0)

    def cloud_noise(self, width: float, height: float, octaves: int = 4) -> Field:
        """Return noise whose blobs grow with the square root of the slope, so that each spans a few rows."""
        rows = np.minimum(4 * HEIGHT * (np.sqrt(SLOPE[:, 0] / 2) - 0.5), 4 * HEIGHT - 1).astype(int)
        shape = (4 * HEIGHT, WIDTH)
        layers = [value_noise(self.rng, width / 2**n, height / 2**n, shape) / 2**n for n in range(octaves)]
        return np.asarray(np.sum(layers, axis=0)[rows])

    def gradient(self, keys: str, steps: int, zenith: float, veil: Field) -> None:
        """Fill the sky with a fade from the panorama's edge to the level `zenith`, brightened by `veil`."""
        edge = np.interp(self.edge, ramp(keys, steps).sum(axis=1), np.linspace(0, 1, steps))
        level = zenith + (edge - zenith) * np.exp(-RISE / 130) + veil * np.clip(RISE / 70, 0, 1)
        self.paint(ROW >= 0, keys, steps, level, DITHER_WIDTH)

    def far_stars(self, share: float) -> None:
        """Scatter square stars. Each is as wide as its row is tall, and the larger ones are dimmer."""
        chance = self.rng.random((HEIGHT, WIDTH)) / share * ROW_HEIGHT
        for step in range(4):
            spread = shift(chance, step, 0)
            stars = (spread < 1) & (step + 0.6 < ROW_HEIGHT) & (ROW_HEIGHT < 5.5)
            level = (1.15 - spread**0.5) / ROW_HEIGHT**0.5
            self.paint(stars, "343c78 5c64a4 9aa8dc fffbe8", 4, level + 0.2 / ROW_HEIGHT, 0)

    def clouds(self, rise: int, spread: int, cover: float, keys: str, glow: Field | float) -> None:
        """Draw a bank of small clouds that are lit from below."""
        density = self.cloud_noise(110, 15) + self.cloud_noise(500, 200, 1) * 0.5
        density += cover - ((RISE - rise) / spread) ** 2
        rim = np.clip(density - shift(density, 0, -1), -0.3, 0.3)
        self.paint(density > 0, keys, 8, 0.15 + rim * 0.9 + density * 0.45 + glow, DITHER_WIDTH / 2)


def _around(x: float, rise: float) -> Field:
    return np.asarray(np.hypot(east_of(x), RISE - rise))


def _wisps(sky: Overhead, start: int) -> Field:
    """Return the density, from 0 to about 1, of soft cloud above the height `start`."""
    density = sky.cloud_noise(190, 26, 5) + sky.cloud_noise(90, 12, 2) * 0.3
    return np.asarray((0.5 + 0.5 * np.tanh(1.5 * density - 0.5)) ** 1.3 * np.clip((RISE - start) / 120, 0, 1))


def sky_dusk_above(sky: Overhead) -> None:
    sunward = 0.5 + 0.5 * np.cos((COLUMN - 512) * 2 * np.pi / WIDTH)
    veil = _wisps(sky, 60) * (0.4 + 0.3 * sunward)
    sky.gradient("080820 16143c 34215c 682c74 b04470", 48, 0.1, veil)
    sky.far_stars(0.004)
    crescent = (_around(1300, 22) < 17) & (_around(1308, 27) > 16)
    sky.paint(crescent, "c8a8c0 fff0d0", 3, _around(1308, 27) / 9 - 1.7)
    sky.clouds(75, 62, -0.2, "241a4c 4c2868 8c3870 dc5c68 ffa868", sunward * 0.3)


def sky_day_above(sky: Overhead) -> None:
    sky.gradient("103890 2058b8 3884d8 68b4ec b0dcf4", 56, 0.1, _wisps(sky, 50) * 0.62)
    sky.clouds(70, 60, -0.3, "4880d0 88b4e8 c4dcf4 fffff8", 0.2)
    for x, rise in sky.rng.normal((760, 22), (26, 7), (7, 2)):
        wings = abs(east_of(np.rint(x)))
        sky.paint((wings < 4) & (abs(RISE - rise - np.minimum(wings, 2)) < ROW_HEIGHT / 2), "142c64", 1, 0.0)


def sky_dawn_above(sky: Overhead) -> None:
    sunward = 0.5 + 0.5 * np.cos(COLUMN * 2 * np.pi / WIDTH)
    sky.gradient("243478 3c54a0 7080c0 c098b8 f8b8a0", 52, 0.08, _wisps(sky, 50) * (0.5 + 0.3 * sunward))
    sky.clouds(70, 62, -0.15, "5c64ac a484b8 f0a8a8 ffe0b8", sunward * 0.3)


def sky_volcano_above(sky: Overhead) -> None:
    glow = 0.5 + 0.5 * np.cos((COLUMN - 1536) * 2 * np.pi / WIDTH)
    sky.gradient("0c060c 1c0c14 44141c 842018 cc4818", 48, 0.1, _wisps(sky, 40) * (0.4 + 0.25 * glow))
    sky.clouds(75, 62, 0, "140a10 2c1018 5c1c1c a83818 e87028", glow * 0.2)


def _ringed_planet(sky: Overhead, x: int, rise: int) -> None:
    east, up = east_of(x), RISE - rise
    level = up - 0.22 * east
    globe, orbit = _around(x, rise) < 34, np.hypot(east, level * 4.6)
    light = 1 - _around(x + 16, rise - 10) / 52 + np.sin(level / 2.6) * 0.07
    sky.paint(globe, "10123a 34306c 6c5898 b490b0 f0d0c0", 8, light)
    rings = (abs(orbit - 62) < 15) & (abs(orbit - 65) > 2) & ((level < 0) | ~globe)
    sky.paint(rings, "34306c 6c5898 b490b0", 4, 0.55 + east / 150 + np.sin(orbit / 3) * 0.15)


def sky_night_above(sky: Overhead) -> None:
    sky.gradient("02030e 05061a 12143c 242c64 3c5088 7090b8", 44, 0.16, _wisps(sky, 20) * 0.45)
    sky.far_stars(0.009)
    # An aurora's rays are upright, so tall rows suit them.
    for x, reach, hem in ((1700, 420, 70), (900, 330, 190)):
        above = RISE - hem - sky.noise(150, HEIGHT * 8, 2)[0] * hem * 0.45
        aurora = np.exp(-np.maximum(above / hem, -above / 9)) * (0.75 + sky.noise(12, 400, 2) * 0.25)
        aurora *= np.exp(-((east_of(x) / reach) ** 4))
        lit = sky.pixels + np.rint(aurora * 36)[..., None] * (1, 4, 2)
        sky.pixels = np.minimum(lit, 255).astype(np.uint8)
    _ringed_planet(sky, 420, 58)


def render(drawing: Callable[[Overhead], None], panorama: Pixels) -> Pixels:
    sky = Overhead(drawing.__name__, panorama)
    drawing(sky)
    return limit_colours(sky.pixels)


SKIES = (sky_dusk_above, sky_day_above, sky_night_above, sky_dawn_above, sky_volcano_above)
