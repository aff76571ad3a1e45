"""Where a folder of levels starts."""

import codecs
import contextlib
import re
from pathlib import Path

from cub3d.files import UnreadableError, read_file
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.folders import entries_of, first_file, resolved
from cub3d.scene.loader import MAX_SCENE_BYTES
from cub3d.text import quoted

FIRST_MARK = "# The episode starts here."  # needed only where the last level leads back to the first
NEXT_LINE = re.compile(rb"\n[ \t]*NEXT[ \t]([^\n]*)")
MAX_NAMED = 5


def first_level(folder: Path) -> Path:
    """The one scene in the folder that no other leads to, or else the one that starts an episode."""
    paths = [folder / name for key, name in sorted(entries_of(folder).items()) if key.endswith(".cub")]
    levels = [path for path in paths if first_file([path])]
    following: dict[Path, Path] = {}
    marked = []
    for level in levels:
        with contextlib.suppress(UnreadableError):
            text = read_file(level, MAX_SCENE_BYTES)
            marked += [level] * text.startswith(FIRST_MARK.encode())
            if named := NEXT_LINE.search(b"\n" + text.removeprefix(codecs.BOM_UTF8)):
                following[level] = resolved(folder / named[1].decode(errors="replace").strip())
    later = set(following.values())
    heads = [level for level in levels if resolved(level) not in later]
    for choice in marked, heads, [level for level in heads if level in following]:
        if len(choice) == 1:
            return choice[0]
    cause, fix = "No .cub file can be read in this folder", "Give a scene, or a folder of levels."
    if levels:
        names = [quoted(level.name) for level in heads or levels]
        cause = "No one scene in this folder is the first of its levels"
        fix = f"Give one of them: {', '.join(names[:MAX_NAMED] + ['...'] * (len(names) > MAX_NAMED))}."
    raise SceneError([Diagnostic("error", "file-unreadable", str(folder), cause, fix)])
