"""Find the scenes in a folder."""

import os
from collections import deque
from pathlib import Path

# macOS, Emacs and Word leave files with these prefixes beside a real file, and with the same ending.
JUNK_PREFIXES = ("._", ".#", "~$")


def is_scene_name(name: str) -> bool:
    return name.lower().endswith(".cub")


def scenes_in(path: Path) -> list[Path]:
    """List the scenes in a folder and all its subfolders, or just the path itself if it is a scene.

    A folder that is called x.cub, cannot be read or holds no scene is listed too, so that it is reported.
    """
    if is_scene_name(path.name):
        return [path]
    found: list[Path] = []
    # A queue replaces recursion, as folders may lie thousands deep. Links are followed last, so that a
    # folder is reported under its real name.
    pending, seen = deque([path]), set()
    while pending:
        folder = pending.popleft()
        try:
            status = folder.stat()
            identity = (status.st_dev, status.st_ino) if status.st_ino else folder
            names = [] if identity in seen else sorted(os.listdir(folder))  # noqa: PTH208
        except (OSError, ValueError):
            found.append(folder)
            continue
        seen.add(identity)
        entries = [folder / name for name in names if not name.startswith(JUNK_PREFIXES)]
        found += [entry for entry in entries if is_scene_name(entry.name)]
        folders = list(filter(may_be_folder, entries))
        pending.extendleft(entry for entry in reversed(folders) if not os.path.islink(entry))  # noqa: PTH114
        pending.extend(filter(os.path.islink, folders))
    return list(dict.fromkeys(found)) or [path]


def may_be_folder(path: Path) -> bool:
    """This is also true of a path that cannot be examined, such as one that is too long."""
    return os.path.isdir(path) or not os.path.lexists(path)  # noqa: PTH112
