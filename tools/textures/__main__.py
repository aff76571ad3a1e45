"""Rewrite every texture file."""

from tools.textures import (
    brick,
    castle,
    cave,
    classic,
    compass,
    doors,
    flats,
    garden,
    lab,
    reactor,
    skies,
    steel,
    temple,
    timber,
)
from tools.textures.catalogue import textures_in
from tools.xpm import TEXTURES, write_xpm

FOLDERS = {
    ".": (classic, compass),
    "walls": (castle, brick, timber, steel, lab, temple, cave, garden, reactor),
    "doors": (doors,),
    "flats": (flats,),
}


def main() -> None:
    for folder, modules in FOLDERS.items():
        for texture in textures_in(modules):
            write_xpm(TEXTURES / folder / f"{texture.name}.xpm", texture.render())
    for sky in skies.SKIES:
        write_xpm(TEXTURES / "skies" / f"{sky.__name__}.xpm", skies.render(sky))


if __name__ == "__main__":
    main()
