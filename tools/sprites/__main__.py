"""Rewrite every image under textures/sprites and textures/hud."""

import numpy as np

from tools.sprites import (
    bomber,
    caster,
    font,
    heavy,
    icons,
    industry,
    lamps,
    landmarks,
    logo,
    orbs,
    pickups,
    portal,
    ruins,
    rusher,
    shooter,
    shots,
    warden,
    weapon,
)
from tools.sprites.canvas import Image
from tools.xpm import TEXTURES, write_xpm

FOLDERS = {
    "sprites": (
        pickups,
        portal,
        ruins,
        industry,
        lamps,
        landmarks,
        orbs,
        shots,
        rusher,
        shooter,
        heavy,
        caster,
        bomber,
        warden,
    ),
    "hud": (font, icons, logo, weapon),
}
ALSO_FRONT_ONLY = ("enemy_rusher", "enemy_shooter", "enemy_heavy")
FRONT_FRAMES = 8


def save(folder: str, name: str, frames: list[Image]) -> None:
    suffix = f"_strip{len(frames)}" if len(frames) > 1 else ""
    write_xpm(TEXTURES / folder / f"{name}{suffix}.xpm", np.hstack(frames))


def main() -> None:
    for folder, modules in FOLDERS.items():
        for module in modules:
            for name, frames in module.draw().items():
                save(folder, name, frames)
                if name in ALSO_FRONT_ONLY:
                    save(folder, name, frames[:FRONT_FRAMES])


if __name__ == "__main__":
    main()
