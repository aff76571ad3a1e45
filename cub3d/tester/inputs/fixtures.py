"""Write a scene and its textures into a folder, in the form that the program under test accepts."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cub3d.tester.inputs.textures import FACES, Size, texture_file

# The content of each file by its relative path. An empty folder has None.
Entries = dict[Path, bytes | None]

HEADER = {face: f"<{face.lower()}>" for face in FACES} | {"F": "40,150,90", "C": "70,110,210"}
NOT_IMAGES = {"empty": b"", "prose": b"This is a note, and no picture at all.\n" * 4}
TEXTURE = re.compile(r"<([@~]?)([\w. ]+)>")
HEADER_LINE = re.compile(r"^[ \t]*(?:NO|SO|WE|EA|F|C)[ \t].*\n", re.MULTILINE)
SCENE = "<scene>"


@dataclass(frozen=True)
class ProgramQuirks:
    """How a program wants its input. The defaults suit most."""

    suffix: str = "xpm"
    texture_folder: str = "./t/"
    scene_folder: str = ""  # The folder in which the scene is written.
    scene_prefix: str = ""  # What comes before the scene's name in the program's argument.
    final_newline: bool = True
    texture_size: int = 64
    asset_folders: tuple[Path, ...] = ()  # Their files are linked into its working directory.
    line_end: str = "\n"
    extra_lines: tuple[str, ...] = ()  # Header lines of its own, such as a door's texture.
    extra_lines_last: bool = False  # They follow the subject's lines, and do not precede them.


@dataclass(frozen=True)
class SceneFixture:
    """The input for one run of the program.

    In `text`, `<no>` stands for a texture's path, `<~no>` for that path without `./`, and `<@no>` for its
    absolute path. A texture or scene with `missing` in its name is not written, one with `folder` is a
    folder, and one with `locked` is unreadable. Textures called `empty` and `prose` are not images.
    """

    file_name: str
    text: str
    arguments: tuple[str, ...] = (SCENE,)
    sizes: tuple[Size, ...] = ()  # Each face's texture size, if it is not the program's usual one.
    keeps_ending: bool = False  # Keep the last newline even for a program that refuses one.
    ignored_quirk: str = ""  # A field of `ProgramQuirks` that keeps its default for this scene.


def header(**changes: str | None) -> str:
    """Return the six header lines. A change replaces a whole line or, if it is None, drops it."""
    lines = [changes.get(key, f"{key} {value}") for key, value in HEADER.items()]
    return "".join(f"{line}\n" for line in lines if line is not None)


def grid(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def scene_text(rows: Sequence[str], **changes: str | None) -> str:
    return header(**changes).replace("\nF ", "\n\nF ", 1) + "\n" + grid(rows)


def texture_path(name: str, quirks: ProgramQuirks) -> str:
    return quirks.texture_folder + (name if "." in name else f"{name}.{quirks.suffix}")


def scene_as_written(fixture: SceneFixture, quirks: ProgramQuirks, folder: Path = Path("/...")) -> str:
    """Return the scene's text as the program reads it, with paths in place of the placeholders."""

    def spell(match: re.Match[str]) -> str:
        path = texture_path(match[2], quirks)
        return {"": path, "~": path.removeprefix("./"), "@": str(folder / path)}[match[1]]

    if name := fixture.ignored_quirk:
        quirks = replace(quirks, **{name: getattr(ProgramQuirks(), name)})
    text = TEXTURE.sub(spell, fixture.text)
    if quirks.extra_lines and (lines := list(HEADER_LINE.finditer(text))):
        at = lines[-1].end() if quirks.extra_lines_last else lines[0].start()
        text = text[:at] + grid(quirks.extra_lines) + text[at:]
    if not (quirks.final_newline or fixture.keeps_ending):
        text = text.removesuffix("\n")
    return re.sub("(?<!\r)\n", quirks.line_end, text)


def fixture_entries(fixture: SceneFixture, quirks: ProgramQuirks, folder: Path) -> Entries:
    """Return the scene and its textures. `folder` is where they will lie, which absolute paths need."""
    files = {}
    for _, name in TEXTURE.findall(fixture.text):
        face = FACES.index(name.upper()) if name.upper() in FACES else 0
        size = fixture.sizes[face] if fixture.sizes else (quirks.texture_size, quirks.texture_size)
        content = NOT_IMAGES[name] if name in NOT_IMAGES else texture_file(face, size, quirks.suffix)
        files[Path(texture_path(name, quirks))] = content
    text = scene_as_written(fixture, quirks, folder.absolute())
    files[Path(quirks.scene_folder, fixture.file_name)] = text.encode(errors="surrogateescape")
    entries: Entries = {}
    for path, content in files.items():
        if "missing" not in path.name:
            entries[path] = None if "folder" in path.name else content
        elif path.parent != Path():
            entries[path.parent] = None
    return entries


def is_locked(path: Path) -> bool:
    """Whether the program must find this entry unreadable."""
    return "locked" in path.name


def fixture_arguments(fixture: SceneFixture, quirks: ProgramQuirks) -> list[str]:
    scene = quirks.scene_prefix + fixture.file_name
    return [argument.replace(SCENE, scene) for argument in fixture.arguments]


def write_fixture(folder: Path, fixture: SceneFixture, quirks: ProgramQuirks) -> list[str]:
    """Fill `folder`, which is to be the program's working directory, and return the program's arguments."""
    for name, content in fixture_entries(fixture, quirks, folder).items():
        path = folder / name
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if content is not None:
            path.write_bytes(content)
            if is_locked(path):
                path.chmod(0)
    for asset_folder in quirks.asset_folders:
        link_assets(asset_folder, folder)
    return fixture_arguments(fixture, quirks)


def link_assets(asset_folder: Path, folder: Path) -> None:
    """Link `folder` to the program's own files. Call this last, so that nothing is written through a link."""
    if not os.access(asset_folder, os.R_OK):
        return
    for entry in asset_folder.iterdir():
        link = folder / entry.name
        if not os.path.lexists(link):
            if entry not in folder.absolute().parents:
                link.symlink_to(entry)
        elif link.is_dir() and not link.is_symlink() and entry.is_dir():
            link_assets(entry, link)
