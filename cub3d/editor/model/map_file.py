"""The file on disk: open it, notice when another program changes it, and save it whole or not at all."""

import os
from pathlib import Path

from cub3d.authoring.bundle import numbered, portable
from cub3d.authoring.mandatory import as_xpm
from cub3d.editor.model.definition import IMAGE
from cub3d.editor.model.document import MapDocument
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.text_edit import TextEdit
from cub3d.files import UnreadableError, has_content, is_same_file, read_file, real_path, replace_file
from cub3d.images.pixels import MAX_IMAGE_BYTES
from cub3d.scene.folders import Folders, first_file
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.loader import MAX_SCENE_BYTES
from cub3d.scene.values import VALUES, read_file_name

FILE_KEYS = (*WALL_KEYS, "F", "C", "SKY", "MUSIC", "NEXT")
FILE_VALUES = (IMAGE, *(name for name, rule in VALUES.items() if rule.read is read_file_name))
NEW_ROOM = b"""\
NO ./castle_ashlar.xpm
SO ./castle_mossy.xpm
WE ./brick_red.xpm
EA ./timber_planks.xpm

F 84,78,70
C 44,52,72

111111111
100000001
100000001
10E000001
100000001
100000001
111111111
"""


class MapFile:
    """A path, and the `content` that the editor last read or wrote there, which is None for a new file.

    If `is_protected`, the file is someone else's, and the document must be saved under another name.
    """

    def __init__(self, path: Path, is_protected: bool = False) -> None:
        self.path, self.is_protected = path.absolute(), is_protected
        self.content = self.read()

    def read(self) -> bytes | None:
        """Return what is on disk now, or None if there is no such file. Raises UnreadableError."""
        return read_file(self.path, MAX_SCENE_BYTES) if self.path.exists() else None

    def differs_on_disk(self) -> bool:
        """Return whether saving would overwrite something that the editor has not seen."""
        is_known = self.content is not None and has_content(self.path, self.content)
        return bool(first_file([self.path])) and not is_known

    def write(self, data: bytes) -> None:
        if not has_content(self.path, data):
            replace_file(self.path, data)
        self.content = data


def name_from(scene: Path, file: Path) -> str:
    """Return the path by which a scene can name a file."""
    try:
        name = Path(os.path.relpath(real_path(file.parent) / file.name, real_path(scene.parent))).as_posix()
    except ValueError:  # Windows has no relative path to another drive.
        return str(file)
    return name if name.startswith("../") else f"./{name}"


def relocated(document: MapDocument, old: Path, new: Path) -> MapDocument:
    """Rewrite the paths that would no longer lead to the same file once the scene has moved."""
    edit, folders = TextEdit(document), (Folders(old), Folders(new))

    def moved(name: str) -> str:
        before, after = (first_file(each.candidates(name)) if name else None for each in folders)
        return name_from(new, before) if before and not (after and is_same_file(before, after)) else name

    edit.entries = {key: moved(document.entry(key)) for key in FILE_KEYS if document.entry(key)}
    for glyph, tile in document.definitions.items():
        edit.definitions[glyph] = tile.with_values({n: moved(tile.values.get(n, "")) for n in FILE_VALUES})
    return edit.finish()


def with_own_xpms(preview: Preview, scene: Path) -> MapDocument:
    """Write an XPM beside the scene for each wall that a C program could not load, and name it instead.

    No file is overwritten: if a different one has the name, the new one gets a number.
    """
    edit = TextEdit(preview.document)
    for key in WALL_KEYS:
        art = preview.result.images.get(key)
        if not (art and art.path):
            continue
        try:
            data = read_file(art.path, MAX_IMAGE_BYTES)
        except UnreadableError as error:
            raise OSError(0, f"The image {error}", str(art.path)) from None
        stem = portable(art.path.stem)
        xpm = as_xpm(art, data, stem)
        if xpm is data and art.name.endswith(".xpm") and first_file(Folders(scene).candidates(art.name)):
            continue
        paths = (scene.with_name(name) for name in numbered(f"{stem}.xpm"))
        path = next(path for path in paths if has_content(path, xpm) or not os.path.lexists(path))
        if not path.exists():
            replace_file(path, xpm)
        edit.entries[key] = f"./{path.name}"
    return edit.finish()
