"""The 64x64 surface that a texture is drawn on.

Each pixel holds a colour ramp and a tone, which is a position on that ramp from 0 (darkest) to 9. Light and
shadow change only the tone, so the picture keeps to its palette. Light always comes from the top left.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from tools.textures.grid import ALL, SIZE, Field, Mask, X, Y, shift
from tools.textures.masks import blur, grow
from tools.textures.noise import dither, seeded, value_noise
from tools.textures.palettes import STEPS, Pixels, Ramp

FRAMES = 4
DITHER = dither((SIZE, SIZE))
Tone = float | Field


class Canvas:
    """One frame of a texture. `phase` goes from 0 to 2 pi over one loop of an animation."""

    def __init__(self, frame: int) -> None:
        self.frame = frame
        self.phase = 2 * np.pi * frame / FRAMES
        self.rng = seeded("")
        self.ramps = np.zeros((SIZE, SIZE, STEPS, 3))
        self.tones = np.zeros((SIZE, SIZE))
        self.opacity = np.ones((SIZE, SIZE))

    def pixels(self) -> Pixels:
        """Return the RGB image, with each tone rounded to a colour of its ramp."""
        # A narrow dither softens the border between two tones and leaves flat areas clean.
        steps = np.clip(np.rint(self.tones + np.sign(DITHER) * 0.06), 0, STEPS - 1).astype(int)
        return np.asarray(np.rint(self.ramps[Y, X, steps]), dtype=np.uint8)

    def noise(self, width: float, height: float | None = None) -> Field:
        """Return smooth noise between -1 and 1, whose blobs are about `width` by `height` pixels."""
        return value_noise(self.rng, width, height or width)

    def falling_noise(self, width: float, height: float, period: int = 16) -> Field:
        """Return noise that moves down by `period` pixels in each loop of the animation."""
        strip = value_noise(self.rng, width, height, (period, SIZE))
        return np.asarray(strip[(Y - self.frame * period // FRAMES) % period, X])

    def specks(self, share: float) -> Mask:
        """Return a mask of random pixels that cover about `share` of the canvas."""
        return self.rng.random((SIZE, SIZE)) < share

    def paint(self, mask: Mask, ramp: Ramp, tone: Tone) -> None:
        self.ramps[mask] = ramp
        self.tones = np.where(mask, tone, self.tones)

    def see_through(self, mask: Mask, opacity: Tone = 0) -> None:
        """Set the opacity of the mask, from 0 (invisible) to 1."""
        self.opacity = np.where(mask, opacity, self.opacity)

    def recolour(self, mask: Mask, ramp: Ramp, amount: Tone = 0) -> None:
        """Give the mask another ramp but keep its tones, which `amount` brightens."""
        self.paint(mask, ramp, self.tones + amount)

    def shade(self, mask: Mask, amount: Tone) -> None:
        """Add `amount` to the tones in the mask. A negative amount darkens them."""
        self.tones = self.tones + mask * amount

    def bevel(self, mask: Mask, strength: float = 1.5) -> None:
        """Brighten the mask's top and left edges and darken the other two, so that it looks raised."""
        for right, down, light in ((0, 1, 1), (1, 0, 0.7), (0, -1, -1), (-1, 0, -0.7)):
            self.shade(mask & ~shift(mask, right, down), light * strength)

    def inflate(self, mask: Mask, roundness: int, strength: float = 2) -> None:
        """Shade the mask like a cushion whose edge curves over `roundness` pixels."""
        height = blur(mask, roundness)
        slope = shift(height, -1, -1) - shift(height, 1, 1)
        self.shade(mask, slope * strength * roundness**0.5 + (height - 1) * strength * 0.6)

    def cast_shadow(self, mask: Mask, length: int = 2) -> None:
        """Darken `length` pixels below and to the right of the mask."""
        for step in range(1, length + 1):
            self.shade(shift(mask, step, step) & ~mask & (step <= Y), -2 / step)

    def emboss(self, mask: Mask, ramp: Ramp, tone: Tone, shadow: int = 2) -> None:
        """Paint a flat, raised shape with bevelled edges and a shadow `shadow` pixels long."""
        self.cast_shadow(mask, shadow)
        self.paint(mask, ramp, tone)
        self.bevel(mask)

    def sculpt(self, mask: Mask, ramp: Ramp, tone: Tone, roundness: int = 2) -> None:
        """Paint a rounded, raised shape with a dark outline and a shadow."""
        self.shade(grow(mask), -1.2)
        self.cast_shadow(mask, min(roundness, 2))
        self.paint(mask, ramp, tone)
        self.inflate(mask, roundness)

    def engrave(self, mask: Mask, depth: float = 2.5) -> None:
        """Cut a groove: darken the mask, and brighten the edge below it."""
        self.shade(mask, -depth)
        self.shade((shift(mask, 0, 1) | shift(mask, 1, 1)) & ~mask, depth * 0.4)

    def recess(self, mask: Mask, ramp: Ramp, tone: Tone, depth: int = 2) -> None:
        """Paint a hollow whose top and left edges cast a shadow `depth` pixels into it."""
        self.paint(mask, ramp, tone)
        self.bevel(~mask, 1.4)
        for step in range(1, depth + 1):
            self.shade(mask & ~shift(mask, step, step), -2 / depth)

    def glow(self, source: Mask, ramp: Ramp, reach: int, strength: float = 1) -> None:
        """Brighten what surrounds `source`, and tint it towards `ramp` in two dithered bands."""
        spill = blur(source, reach)
        spill *= strength / spill.max()
        self.shade(ALL, spill * 2)
        for threshold in (0.16, 0.42):
            lit = spill + DITHER * 0.12 > threshold
            self.ramps[lit] += (ramp - self.ramps[lit]) * 0.22

    def flatten(self, contrast: float) -> None:
        """Multiply each tone's difference from the mean by `contrast`."""
        self.tones = self.tones.mean() + (self.tones - self.tones.mean()) * contrast

    @contextmanager
    def preserving(self, mask: Mask) -> Iterator[None]:
        """Undo, within the mask, whatever is drawn inside the `with` block."""
        ramps, tones = self.ramps[mask], self.tones[mask]
        yield
        self.ramps[mask], self.tones[mask] = ramps, tones
