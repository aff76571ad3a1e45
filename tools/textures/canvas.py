"""A tile on which every pixel is a colour ramp and a tone along it.

Light and shadow only move the tone, so the picture never leaves its palette.
The light always comes from the top left.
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
    def __init__(self, frame: int) -> None:
        self.frame = frame
        self.phase = 2 * np.pi * frame / FRAMES
        self.rng = seeded("")
        self.ramps = np.zeros((SIZE, SIZE, STEPS, 3))
        self.tones = np.zeros((SIZE, SIZE))
        self.opacity = np.ones((SIZE, SIZE))

    def pixels(self) -> Pixels:
        # A narrow dither softens the border between two tones and leaves flat areas clean.
        steps = np.clip(np.rint(self.tones + np.sign(DITHER) * 0.06), 0, STEPS - 1).astype(int)
        return np.asarray(np.rint(self.ramps[Y, X, steps]), dtype=np.uint8)

    def noise(self, width: float, height: float | None = None) -> Field:
        return value_noise(self.rng, width, height or width)

    def flow(self, width: float, height: float, period: int = 16) -> Field:
        """Noise that falls one `period` in each loop of the animation."""
        strip = value_noise(self.rng, width, height, (period, SIZE))
        return np.asarray(strip[(Y - self.frame * period // FRAMES) % period, X])

    def specks(self, share: float) -> Mask:
        return self.rng.random((SIZE, SIZE)) < share

    def paint(self, mask: Mask, ramp: Ramp, tone: Tone) -> None:
        self.ramps[mask] = ramp
        self.tones = np.where(mask, tone, self.tones)

    def see_through(self, mask: Mask, opacity: Tone = 0) -> None:
        self.opacity = np.where(mask, opacity, self.opacity)

    def dye(self, mask: Mask, ramp: Ramp, amount: Tone = 0) -> None:
        """Change the colour and keep the relief."""
        self.paint(mask, ramp, self.tones + amount)

    def shade(self, mask: Mask, amount: Tone) -> None:
        self.tones = self.tones + mask * amount

    def bevel(self, mask: Mask, strength: float = 1.5) -> None:
        for right, down, light in ((0, 1, 1), (1, 0, 0.7), (0, -1, -1), (-1, 0, -0.7)):
            self.shade(mask & ~shift(mask, right, down), light * strength)

    def inflate(self, mask: Mask, roundness: int, strength: float = 2) -> None:
        """Light the mask as a cushion whose edge curves over `roundness` pixels."""
        height = blur(mask, roundness)
        slope = shift(height, -1, -1) - shift(height, 1, 1)
        self.shade(mask, slope * strength * roundness**0.5 + (height - 1) * strength * 0.6)

    def cast_shadow(self, mask: Mask, length: int = 2) -> None:
        for step in range(1, length + 1):
            self.shade(shift(mask, step, step) & ~mask & (step <= Y), -2 / step)

    def emboss(self, mask: Mask, ramp: Ramp, tone: Tone, shadow: int = 2) -> None:
        """Add something flat that stands out from the wall."""
        self.cast_shadow(mask, shadow)
        self.paint(mask, ramp, tone)
        self.bevel(mask)

    def sculpt(self, mask: Mask, ramp: Ramp, tone: Tone, roundness: int = 2) -> None:
        """Add something rounded, with a dark contour."""
        self.shade(grow(mask), -1.2)
        self.cast_shadow(mask, min(roundness, 2))
        self.paint(mask, ramp, tone)
        self.inflate(mask, roundness)

    def engrave(self, mask: Mask, depth: float = 2.5) -> None:
        self.shade(mask, -depth)
        self.shade((shift(mask, 0, 1) | shift(mask, 1, 1)) & ~mask, depth * 0.4)

    def recess(self, mask: Mask, ramp: Ramp, tone: Tone, depth: int = 2) -> None:
        """Cut a hollow whose upper and left lips shade its back."""
        self.paint(mask, ramp, tone)
        self.bevel(~mask, 1.4)
        for step in range(1, depth + 1):
            self.shade(mask & ~shift(mask, step, step), -2 / depth)

    def glow(self, source: Mask, ramp: Ramp, reach: int, strength: float = 1) -> None:
        """Throw coloured light, in two dithered bands, on what surrounds `source`."""
        spill = blur(source, reach)
        spill *= strength / spill.max()
        self.shade(ALL, spill * 2)
        for threshold in (0.16, 0.42):
            lit = spill + DITHER * 0.12 > threshold
            self.ramps[lit] += (ramp - self.ramps[lit]) * 0.22

    def flatten(self, contrast: float) -> None:
        self.tones = self.tones.mean() + (self.tones - self.tones.mean()) * contrast

    @contextmanager
    def preserving(self, mask: Mask) -> Iterator[None]:
        """Shield `mask` from whatever is drawn inside the block."""
        ramps, tones = self.ramps[mask], self.tones[mask]
        yield
        self.ramps[mask], self.tones[mask] = ramps, tones
