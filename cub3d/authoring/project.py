"""Tell the files of a scene's own project from those that it finds elsewhere on the machine."""

import os
from collections.abc import Iterable
from pathlib import Path

from cub3d.assets import MAPS, SOUNDS, TEXTURES
from cub3d.files import real_path

PROJECT_MARKS = (".git", "Makefile")
SCENE_FOLDER = "maps"


def project_of(scene: Path) -> Path:
    """The nearest folder around the scene that has a `.git` or a `Makefile`, or that holds it in `maps/`.

    If there is none, it is the scene's own folder. The home folder and those above it do not count,
    even with a `.git`, since they hold much else.
    """
    own, home = real_path(scene.parent), real_path(Path(os.path.expanduser("~")))  # noqa: PTH111
    for folder in own, *own.parents:
        if home.is_relative_to(folder):
            break
        has_mark = any(os.path.lexists(folder / mark) for mark in PROJECT_MARKS)
        if has_mark or own.is_relative_to(folder / SCENE_FOLDER):
            return folder
    return own


def files_outside(project: Path, files: Iterable[Path]) -> list[Path]:
    """Those of `files` that lie neither in the project nor in cub3d's stock, once links are followed."""
    inside = project, MAPS, SOUNDS, TEXTURES
    return sorted(file for file in set(map(real_path, files)) if not any(map(file.is_relative_to, inside)))
