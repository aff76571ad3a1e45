"""Gather a scene, the levels that follow it and all their files, for one folder that plays anywhere."""

import functools
from collections.abc import Callable
from pathlib import Path

from cub3d.authoring.first_level import FIRST_MARK
from cub3d.authoring.mandatory import as_xpm, losses, plain_scene
from cub3d.authoring.parcel import ExportError, Parcel, numbered, portable
from cub3d.files import UnreadableError, read_file
from cub3d.images.pixels import MAX_IMAGE_BYTES
from cub3d.scene.folders import folded, resolved
from cub3d.scene.model import Scene
from cub3d.scene.writer import dumps
from cub3d.text import quoted

IMAGES, MUSIC = "textures", "music"


def content_of(file: Path) -> bytes:
    try:
        return read_file(file, MAX_IMAGE_BYTES)
    except UnreadableError as error:
        raise ExportError(f"{quoted(file)} {error}") from None


def pack_mandatory(scene: Scene, name: str, folder: Path) -> Parcel:
    if lost := losses(scene):
        raise ExportError(
            f"{quoted(name)} is not exported, as the mandatory format cannot keep {', '.join(lost)}. "
            "Take those out of the scene, or leave out --mandatory."
        )
    parcel, walls = Parcel(folder), {wall.path: wall for wall in scene.walls}

    @functools.cache
    def name_of(file: Path, _: str) -> str:
        stem = portable(file.stem)
        try:
            return "./" + parcel.add(f"{IMAGES}/{stem}.xpm", as_xpm(walls[file], content_of(file), stem))
        except UnreadableError as error:
            raise ExportError(f"The XPM of {quoted(file)} {error}") from None

    parcel.add_exactly(f"{Path(name).stem}.cub", dumps(plain_scene(scene), name_of).encode())
    return parcel


def pack_episode(path: Path, folder: Path, load: Callable[[Path], Scene]) -> Parcel:
    parcel, names = Parcel(folder), {resolved(path): path.name}
    texts, scene = [], load(path)
    while True:
        is_last = scene.next is None or resolved(scene.next) in names
        if scene.next and not is_last:
            names[resolved(scene.next)] = level_name(scene.next, {folded(name) for name in names.values()})
        texts.append(dumps(scene, functools.partial(pack_file, parcel, scene, names)))
        if is_last or scene.next is None:
            break
        scene = load(scene.next)
    if scene.next and resolved(scene.next) == resolved(path):
        texts[0] = f"{FIRST_MARK}\n{texts[0]}"
    # The first level is written last, so that a folder which has it is whole.
    for name, text in reversed(list(zip(names.values(), texts, strict=True))):
        parcel.add_exactly(name, text.encode())
    return parcel


def level_name(file: Path, taken: set[str]) -> str:
    return next(name for name in numbered(portable(file.name)) if folded(name) not in taken)


def pack_file(parcel: Parcel, scene: Scene, levels: dict[Path, str], file: Path, _: str) -> str:
    """Returns the path by which the exported scene names it."""
    if file == scene.next:
        return f"./{levels[resolved(file)]}"
    companion = None
    if scene.sky and file == scene.sky.path:
        above = scene.sky_above and scene.sky_above.path
        companion = "_above", content_of(above) if above else None
    name = f"{MUSIC if file == scene.music else IMAGES}/{portable(file.name)}"
    return "./" + parcel.add(name, content_of(file), companion)
