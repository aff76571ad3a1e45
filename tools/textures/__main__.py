"""Rewrite every texture file."""

from tools.textures import classic, compass
from tools.textures.catalogue import textures_in
from tools.xpm import TEXTURES, write_xpm

FOLDERS = {
    ".": (classic, compass),
}


def main() -> None:
    for folder, modules in FOLDERS.items():
        for texture in textures_in(modules):
            write_xpm(TEXTURES / folder / f"{texture.name}.xpm", texture.render())


if __name__ == "__main__":
    main()
