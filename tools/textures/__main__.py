"""Rewrite every texture file."""

import numpy as np

from cub3d.images.png import encode_png
from tools.textures import (
    brick,
    castle,
    cave,
    classic,
    compass,
    doors,
    flats,
    garden,
    grates,
    lab,
    overhead,
    reactor,
    skies,
    steel,
    steps,
    switches,
    temple,
    timber,
)
from tools.textures.catalogue import textures_in
from tools.xpm import TEXTURES, write_xpm

FOLDERS = {
    ".": (classic, compass),
    "walls": (castle, brick, timber, steel, lab, temple, cave, garden, reactor, steps, switches),
    "doors": (doors, grates),
    "flats": (flats,),
}


def main() -> None:
    for folder, modules in FOLDERS.items():
        for texture in textures_in(modules):
            pixels = texture.render()
            if np.isin(pixels[..., 3], (0, 255)).all():
                write_xpm(TEXTURES / folder / f"{texture.name}.xpm", pixels)
            else:  # XPM has no partial alpha.
                (TEXTURES / folder / f"{texture.name}.png").write_bytes(encode_png(pixels))
    for sky, above in zip(skies.SKIES, overhead.SKIES, strict=True):
        panorama = skies.render(sky)
        write_xpm(TEXTURES / "skies" / f"{sky.__name__}.xpm", panorama)
        write_xpm(TEXTURES / "skies" / f"{above.__name__}.xpm", overhead.render(above, panorama))


if __name__ == "__main__":
    main()
