"""Seeded noise and dither patterns, all of which wrap at their edges."""

import zlib

import numpy as np

from tools.textures.grid import SIZE, Field

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16 - 0.5


def seeded(name: str) -> np.random.Generator:
    """Return a random generator that gives the same numbers for the same name."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def dither(shape: tuple[int, ...]) -> Field:
    """Return a pattern for ordered dithering, with values between -0.5 and 0.5."""
    return np.tile(BAYER, (shape[0] // 4, shape[1] // 4))


def value_noise(
    rng: np.random.Generator, width: float, height: float, shape: tuple[int, int] = (SIZE, SIZE)
) -> Field:
    """Return smooth blobs between -1 and 1, each about `width` by `height` pixels."""
    field = rng.uniform(-1, 1, (max(1, round(shape[0] / height)), max(1, round(shape[1] / width))))
    for length in shape:
        position = np.arange(length) * len(field) / length
        before = position.astype(int)
        fraction = (position - before)[:, None]
        eased = fraction * fraction * (3 - 2 * fraction)
        field = (field[before] * (1 - eased) + field[(before + 1) % len(field)] * eased).T
    return field
