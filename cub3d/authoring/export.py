"""Collect a scene, the levels that follow it and all their files, for one folder that plays anywhere."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path

from cub3d.authoring.bundle import ExportBundle, ExportError, numbered, portable
from cub3d.authoring.first_level import FIRST_MARK
from cub3d.authoring.mandatory import as_xpm, losses, plain_scene
from cub3d.authoring.manifest import IMAGES, MUSIC
from cub3d.authoring.metadata import without_metadata
from cub3d.files import UnreadableError, read_file
from cub3d.images.pictures import picture_from
from cub3d.images.pixels import MAX_IMAGE_BYTES
from cub3d.images.png import encode_png
from cub3d.music import MAX_MUSIC_BYTES, read_music
from cub3d.scene.folders import folded, resolved
from cub3d.scene.model import Scene
from cub3d.scene.writer import dumps
from cub3d.text import quoted


@contextlib.contextmanager
def reading(file: Path) -> Iterator[None]:
    """Turn a fault in this file into an ExportError that names it."""
    try:
        yield
    except UnreadableError as error:
        raise ExportError(f"{quoted(file)} {error}") from None


def bundle_mandatory(scene: Scene, path: Path, folder: Path, force: bool) -> ExportBundle:
    """Collect the scene as a C program would load it: mandatory lines and glyphs, and XPM walls."""
    if lost := losses(scene):
        raise ExportError(
            f"{quoted(path.name)} is not exported, as the mandatory format cannot keep {', '.join(lost)}. "
            "Take those out of the scene, or leave out --mandatory."
        )
    name, walls = f"{path.stem}.cub", {wall.path: wall for wall in scene.walls if wall.path}
    bundle = ExportBundle(folder, name, {path, *walls}, force)

    @functools.cache
    def add_wall(file: Path, _: str) -> str:
        stem = portable(file.stem)
        with reading(file):
            xpm = as_xpm(walls[file], read_file(file, MAX_IMAGE_BYTES), stem)
        return "./" + bundle.add_asset(f"{IMAGES}/{stem}.xpm", xpm)

    bundle.add_level(name, dumps(plain_scene(scene), add_wall).encode())
    return bundle


def bundle_levels(path: Path, folder: Path, force: bool, load: Callable[[Path], Scene]) -> ExportBundle:
    """Collect the scene at `path` and each level that `NEXT` leads to from there."""
    names, scenes = {resolved(path): path.name}, [load(path)]  # each level's name in the export
    while (following := scenes[-1].next) and resolved(following) not in names:
        taken = set(map(folded, names.values()))
        choices = numbered(portable(following.name))
        names[resolved(following)] = next(name for name in choices if folded(name) not in taken)
        scenes.append(load(following))
    bundle = ExportBundle(folder, path.name, set(names).union(*map(files_of, scenes)), force)
    add_images = functools.cache(functools.partial(add_image, bundle))

    def add_file(scene: Scene, file: Path, _: str) -> str:
        """Return the path by which the exported scene names the file."""
        if file == scene.next:
            return f"./{names[resolved(file)]}"
        if file == scene.music:
            with reading(file):
                read_music(file)  # the file may have changed since the scene was loaded
                data = read_file(file, MAX_MUSIC_BYTES)  # with its tags, which credit its makers
            return "./" + bundle.add_asset(f"{MUSIC}/{portable(file.name)}", data)
        is_sky = bool(scene.sky and file == scene.sky.path)
        return "./" + add_images(file, is_sky, scene.sky_above.path if is_sky and scene.sky_above else None)

    texts = [dumps(scene, functools.partial(add_file, scene)) for scene in scenes]
    if following and resolved(following) == resolved(path):
        texts[0] = f"{FIRST_MARK}\n{texts[0]}"
    for name, text in reversed(list(zip(names.values(), texts, strict=True))):
        bundle.add_level(name, text.encode())
    return bundle


def files_of(scene: Scene) -> set[Path]:
    """The files that the scene uses: those that its text must name, and the image above its sky."""
    files = [scene.sky_above.path if scene.sky_above else None]

    def note(file: Path, _: str) -> str:
        files.append(file)
        return "unused"

    dumps(scene, note)
    return set(filter(None, files))


def add_image(bundle: ExportBundle, file: Path, is_sky: bool, above: Path | None) -> str:
    """Add an image without its metadata, and return its name. A sky takes the image `above` it along."""
    files, name = [file, above] if above else [file], portable(file.name)
    pictures, contents = [], []
    for each in files:
        with reading(each):
            data = read_file(each, MAX_IMAGE_BYTES)
            pictures.append(picture_from(data))  # the file may have changed since the scene was loaded
        contents.append(without_metadata(data, pictures[-1]))
    stripped = list(filter(None, contents))
    if len(stripped) < len(files):  # a sky and the image above it must have the same ending
        stripped = [encode_png(picture.pixels) for picture in pictures]
        name = portable(f"{file.stem}.png")
    companion = ("_above", stripped[1] if above else None) if is_sky else None
    return bundle.add_asset(f"{IMAGES}/{name}", stripped[0], companion)
