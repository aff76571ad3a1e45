"""Find the level at which a folder of levels starts."""

from pathlib import Path

from cub3d.loading import find_next_line
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.folders import Folders, entries_of, first_file, resolved
from cub3d.scene.loader import read_source
from cub3d.text import quoted

# Export puts this at the top of the first level if the last level leads back to it.
FIRST_MARK = "# The episode starts here."
MAX_NAMED = 5  # how many levels a message lists


def first_level(folder: Path) -> Path:
    """Return the one scene that has FIRST_MARK, or else the one that no other's NEXT leads to.

    If several scenes are led to by no NEXT, and only one of them has a NEXT of its own, return that one.
    """
    paths = [folder / name for key, name in sorted(entries_of(folder).items()) if key.endswith(".cub")]
    levels = [path for path in paths if first_file([path])]
    following: dict[Path, Path | None] = {}
    marked = []
    for level in levels:
        source = read_source(level, strict=False)
        if source.text.startswith(FIRST_MARK.encode()):
            marked.append(level)
        if line := find_next_line(source):
            name = source.text[line.value : line.end].decode()
            following[level] = first_file(Folders(level).candidates(name))
    later = {resolved(path) for path in following.values() if path}
    starts = [level for level in levels if resolved(level) not in later]
    for choice in marked, starts, [level for level in starts if level in following]:
        if len(choice) == 1:
            return choice[0]
    cause, fix = "No .cub file can be read in this folder", "Give a scene, or a folder of levels."
    if levels:
        names = [quoted(level.name) for level in starts or levels]
        cause = "No one scene in this folder is the first of its levels"
        fix = f"Give one of them: {', '.join(names[:MAX_NAMED] + ['...'] * (len(names) > MAX_NAMED))}."
    raise SceneError([Diagnostic("error", "file-unreadable", str(folder), cause, fix)])
