"""Flashes, sparks, smoke and flames. They are drawn in 2D, over or behind the rendered solids."""

import numpy as np

from tools.sprites.canvas import (
    FRAME,
    Floats,
    Image,
    Size,
    filled,
    from_tones,
    grid,
    layered,
    masked,
    outlined,
    shifted,
    size_of,
)
from tools.sprites.palette import FIRE, Material

LOOP = np.linspace(0, 2 * np.pi, 4, endpoint=False)


def twinkle(material: Material, x: int, y: int, reach: int, size: Size = FRAME) -> Image:
    """Draw a cross one pixel thick that is brightest in the middle."""
    across, up = grid(size)
    dx, dy = np.abs(across - x - 0.5), np.abs(up - y - 0.5)
    lit = (dx * dy == 0) & (dx + dy < reach)
    return from_tones(np.where(lit, 6 - 2.5 * (dx + dy) / max(reach, 1), -1), material)


def polar(x: float, y: float, size: Size = FRAME) -> tuple[Floats, Floats]:
    """Return every pixel's distance and angle from a point."""
    across, up = grid(size)
    return np.hypot(across - x, up - y), np.arctan2(up - y, across - x)


def flash(
    material: Material, x: float, y: float, radius: float, spikes: int = 8, size: Size = FRAME
) -> Image:
    """Draw a star with a white core, whose spikes are alternately long and short."""
    distance, angle = polar(x, y, size)
    spike = (1 - np.abs(np.sin(angle * spikes / 2))) ** 1.3
    edge = radius * (0.48 + spike * (0.39 + 0.13 * np.cos(angle * spikes / 2)))
    return from_tones(np.where(distance < edge, 8.6 - 7.2 * distance / edge, -1), material)


def halo(image: Image, material: Material) -> Image:
    """Draw a glowing outline round an image."""
    return outlined(outlined(image, material[4]), material[2])


def charging_glow(material: Material, x: float, y: float, radius: float, size: Size = FRAME) -> Image:
    """Draw a star inside a broken ring, which warns that an enemy is about to fire."""
    distance, angle = polar(x, y, size)
    ring = (np.abs(distance - radius) < 0.8) & (np.cos(4 * angle) < 0.6)
    return layered(filled(ring, material[3]), flash(material, x, y, radius + 2, 4, size))


def sparks(x: float, y: float, near: float, far: float, seed: int, size: Size = FRAME) -> Image:
    """Draw streaks that fly out from a point. Their tips lie between `near` and `far` from it."""
    random = np.random.default_rng(seed)
    distance, angle = polar(x, y, size)
    streaks = []
    for heading in np.linspace(0, 2 * np.pi, 11, endpoint=False) + random.uniform(0, 0.45, 11):
        behind = random.uniform(near, far) - distance * np.cos(angle - heading)
        lit = (np.abs(distance * np.sin(angle - heading)) < 0.6) & (behind > 0) & (behind < 6)
        streaks.append(np.where(lit, 6.4 - 0.65 * behind, -1))
    return from_tones(np.max(streaks, axis=0), FIRE)


def cloud(
    material: Material, y: float, spread: float, puff: float, heat: float, seed: int, size: Size = FRAME
) -> Image:
    """Draw overlapping puffs of fire or smoke. `heat` is the tone of the brightest, in the middle."""
    random = np.random.default_rng(seed)
    puffs = []
    for index, reach in enumerate(np.linspace(1, 0.05, 15) ** 0.6):
        heading = 2.4 * index + random.uniform(0, 0.7)  # The golden angle spreads the puffs evenly.
        across, up = spread * reach * np.cos(heading), y + spread * reach * np.sin(heading)
        radius = puff * random.uniform(0.75, 1.15)
        shade = polar(across - radius / 4, up + radius / 3, size)[0] / radius
        tones = np.maximum(heat - 1.8 * reach - 2 * shade**2, 0)
        puffs.append(from_tones(np.where(polar(across, up, size)[0] < radius, tones, -1), material))
    return outlined(layered(*puffs), material[0])


def shattered(image: Image, y: float, force: float, seed: int) -> Image:
    """Break a sprite into shards and throw them outwards, dropping those that the frame would cut."""
    centres = np.random.default_rng(seed).uniform(-20, 20, (22, 2)) * len(image) / FRAME[1]
    owner = np.argmin([polar(across, y + up, size_of(image))[0] for across, up in centres], axis=0)
    throws = np.rint(centres * force).astype(int)
    shards = (outlined(shifted(masked(image, owner == i), *throw)) for i, throw in enumerate(throws))
    return layered(*(shard for shard in shards if not (shard[0].any() or shard[:, [0, -1]].any())))


def flame(y: float, width: float, height: float, phase: float, size: Size = FRAME) -> Image:
    """Draw three tongues of fire. The animation loops as `phase` goes from 0 to 2 pi."""
    across, up = grid(size)
    tongues = []
    for offset, tall, lag in ((0, 1, 0), (-0.55, 0.62, 2.1), (0.55, 0.7, 4.2)):
        rise = (up - y) / (height * tall * (1 + 0.14 * np.sin(phase + lag)))
        sway = 2.6 * rise * np.sin(6 * rise - phase + lag)
        body = 1 - np.abs(rise) ** 1.4 - np.abs(across - offset * width - sway) / (0.75 * width * tall)
        tongues.append(np.where((body > 0) & (rise > 0), 1.2 + 5.6 * body, -1))
    return from_tones(np.max(tongues, axis=0), FIRE)
