"""Rewrite every image under textures/sprites and textures/hud."""

import numpy as np

from tools.sprites import font, heavy, icons, industry, logo, pickups, portal, ruins, rusher, shooter, weapon
from tools.xpm import TEXTURES, write_xpm

ARTISTS = {
    "sprites": (pickups, portal, ruins, industry, rusher, shooter, heavy),
    "hud": (font, icons, logo, weapon),
}


def main() -> None:
    for folder, artists in ARTISTS.items():
        for artist in artists:
            for name, frames in artist.draw().items():
                suffix = f"_strip{len(frames)}" if len(frames) > 1 else ""
                write_xpm(TEXTURES / folder / f"{name}{suffix}.xpm", np.hstack(frames))


if __name__ == "__main__":
    main()
