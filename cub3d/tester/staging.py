"""Lay a scene and its textures out in a folder, in the way that one program wants them."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.palette import FACES, Size, texture_file

HEADER = {face: f"<{face.lower()}>" for face in FACES} | {"F": "40,150,90", "C": "70,110,210"}
NO_PICTURES = {"empty": b"", "prose": b"This is a note, and no picture at all.\n" * 4}
TEXTURE = re.compile(r"<([@~]?)([\w. ]+)>")
SCENE = "<scene>"


@dataclass(frozen=True)
class Habits:
    """How a program wants its input. The defaults suit most."""

    suffix: str = "xpm"
    texture_folder: str = "./t/"
    scene_folder: str = ""  # where the scene lies
    scene_prefix: str = ""  # and what its argument starts with
    final_newline: bool = True
    side: int = 64
    homes: tuple[Path, ...] = ()  # folders whose files it must find in its working directory


@dataclass(frozen=True)
class Stage:
    """One run's input. In `text`, `<no>` is a texture's path, `<~no>` has no `./`, and `<@no>` is absolute.

    A texture or a scene whose name holds `missing`, `folder` or `locked` is just that; a texture may also be
    `empty` or `prose`.
    """

    file_name: str
    text: str
    arguments: tuple[str, ...] = (SCENE,)
    sizes: tuple[Size, ...] = ()  # one for each face, if not the usual
    keeps_ending: bool = False  # even for a program that refuses a final newline


def header(**changes: str | None) -> str:
    """The six lines. A change replaces a whole line, or with None drops it."""
    lines = [changes.get(key, f"{key} {value}") for key, value in HEADER.items()]
    return "".join(f"{line}\n" for line in lines if line is not None)


def grid(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def scene_text(rows: Sequence[str], **changes: str | None) -> str:
    return header(**changes).replace("\nF ", "\n\nF ", 1) + "\n" + grid(rows)


def texture_path(name: str, habits: Habits) -> str:
    return habits.texture_folder + (name if "." in name else f"{name}.{habits.suffix}")


def scene_as_written(stage: Stage, habits: Habits, folder: Path = Path("/...")) -> str:
    def spell(match: re.Match[str]) -> str:
        path = texture_path(match[2], habits)
        return {"": path, "~": path.removeprefix("./"), "@": str(folder / path)}[match[1]]

    text = TEXTURE.sub(spell, stage.text)
    return text if habits.final_newline or stage.keeps_ending else text.removesuffix("\n")


def furnish(folder: Path, stage: Stage, habits: Habits) -> list[str]:
    """Write the stage's files into `folder`, which is to be the working directory. Gives the arguments."""
    for _, name in TEXTURE.findall(stage.text):
        face = FACES.index(name.upper()) if name.upper() in FACES else 0
        size = stage.sizes[face] if stage.sizes else (habits.side, habits.side)
        content = NO_PICTURES[name] if name in NO_PICTURES else texture_file(face, size, habits.suffix)
        place(folder / texture_path(name, habits), content)
    text = scene_as_written(stage, habits, folder.absolute())
    place(folder / habits.scene_folder / stage.file_name, text.encode(errors="surrogateescape"))
    for home in habits.homes:
        borrow(home, folder)
    return [argument.replace(SCENE, habits.scene_prefix + stage.file_name) for argument in stage.arguments]


def place(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if "folder" in path.name:
        path.mkdir(exist_ok=True)
    elif "missing" not in path.name and not path.exists():
        path.write_bytes(content)
        if "locked" in path.name:
            path.chmod(0)


def borrow(home: Path, folder: Path) -> None:
    """Link to what `home` holds. This comes last, so that nothing of ours is written through a link."""
    if not os.access(home, os.R_OK):
        return
    for entry in home.iterdir():
        link = folder / entry.name
        if not os.path.lexists(link):
            if entry not in folder.absolute().parents:
                link.symlink_to(entry)
        elif link.is_dir() and not link.is_symlink() and entry.is_dir():
            borrow(entry, link)
