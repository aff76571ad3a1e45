"""Find the scenes in a folder."""

import os
from collections import deque
from pathlib import Path

# What macOS, Emacs and Word leave beside a file, under its own ending.
LITTER = ("._", ".#", "~$")


def is_scene_name(name: str) -> bool:
    return name.lower().endswith(".cub")


def scenes_in(path: Path) -> list[Path]:
    """A folder that is called x.cub, cannot be read or holds no scene stays in the list, and fails there."""
    if is_scene_name(path.name):
        return [path]
    found: list[Path] = []
    # No recursion, as folders may lie thousands deep. Links come last, so a folder goes by its own name.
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
        entries = [folder / name for name in names if not name.startswith(LITTER)]
        found += [entry for entry in entries if is_scene_name(entry.name)]
        folders = list(filter(may_be_folder, entries))
        pending.extendleft(entry for entry in reversed(folders) if not os.path.islink(entry))  # noqa: PTH114
        pending.extend(filter(os.path.islink, folders))
    return list(dict.fromkeys(found)) or [path]


def may_be_folder(path: Path) -> bool:
    """True also of what cannot be looked at, such as a path that is too long, so that it is reported."""
    return os.path.isdir(path) or not os.path.lexists(path)  # noqa: PTH112
