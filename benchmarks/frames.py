"""Frame times, beside a textbook renderer and a plain fill of the same buffer."""

import functools
import importlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import cub3d
from benchmarks.scenes import OUTDOORS, noise_header, poses_in, walled, world_of
from benchmarks.timing import best_seconds, frame_buffers, heading, row
from cub3d.assets import MAPS
from cub3d.images.pixels import Frames, Pixels
from cub3d.scene.tiles import FILLABLE

FULL_HD = 1920, 1080
COLUMNS = "ms", "all threads, ms", "textbook, ms", "fill, ms", "textbook / ours", "ours / fill"


@functools.cache
def textbook(folder: Path) -> Any:
    """Build and import the textbook renderer, with the flags that the package gets: Python's own, and -O3."""
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    source = Extension(
        "textbook", [str(Path(__file__).with_name("textbook.pyx"))], extra_compile_args=["-O3"]
    )
    build = Distribution({"ext_modules": cythonize([source], build_dir=str(folder), quiet=True)})
    command = build.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    build.run_command("build_ext")
    sys.path.append(str(folder))
    return importlib.import_module("textbook")


def by_columns(images: Sequence[Frames]) -> Any:
    """Stack images column by column, as the textbook renderer reads them."""
    stacked = np.stack(np.broadcast_arrays(*(frames[0] for frames in images)))
    return np.ascontiguousarray(stacked.swapaxes(1, 2)).view(np.uint32)[..., 0]


def frame_seconds(
    draw: Callable[[Pixels, cub3d.Pose], object], buffers: list[Pixels], poses: Sequence[cub3d.Pose]
) -> float:
    """The mean time of a frame over the poses, in the buffer that gives the best time."""

    def draw_all(out: Pixels) -> None:
        for pose in poses:
            draw(out, pose)

    return min(best_seconds(functools.partial(draw_all, out), rounds=2) for out in buffers) / len(poses)


def our_seconds(
    world: cub3d.World, buffers: list[Pixels], poses: Sequence[cub3d.Pose], threads: int | None
) -> float:
    height, width, _ = buffers[0].shape
    renderer = cub3d.Renderer(width, height, threads=threads)

    def draw(out: Pixels, pose: cub3d.Pose) -> None:
        world.pose = pose
        renderer.render(world, out)

    return frame_seconds(draw, buffers, poses)


def compare(
    name: str,
    folder: Path,
    world: cub3d.World,
    size: tuple[int, int] = FULL_HD,
    poses: Sequence[cub3d.Pose] = (),
) -> None:
    """Print a row that times cub3d, the textbook renderer and a plain fill on the same views."""
    scene, baseline, buffers = world.scene, textbook(folder), frame_buffers(*size)
    poses = poses or poses_in(world, 24)
    stops = [code for code, tile in scene.tiles.items() if tile.kind not in FILLABLE]
    solid = np.isin(scene.grid, stops).view(np.uint8)
    images = [
        by_columns([art.frames for art in arts]) for arts in (scene.walls, (scene.floor, scene.ceiling))
    ]
    packed = {id(out): out.view(np.uint32)[..., 0] for out in buffers}
    ours, threaded = (our_seconds(world, buffers, poses, threads) for threads in (1, None))
    theirs = frame_seconds(
        lambda out, pose: baseline.draw(packed[id(out)], solid, *images, *pose), buffers, poses
    )
    fill = frame_seconds(lambda out, _: baseline.fill(packed[id(out)], 0x12345678), buffers, poses)
    row(name, ours * 1e3, threaded * 1e3, theirs * 1e3, fill * 1e3, theirs / ours, ours / fill)


def plain_scenes(folder: Path) -> None:
    heading("Frames of plain scenes", "1920x1080 and 64 px textures, unless said", *COLUMNS)
    maze = walled(33, 0.35)
    for size in (160, 120), (640, 480), (1280, 720), FULL_HD, (3840, 2160):
        compare("maze, {}x{}".format(*size), folder, world_of(folder, maze), size)
    for name, grid in {"closet": walled(3), "rooms": walled(33, 0.12), "hall": walled(100)}.items():
        compare(name, folder, world_of(folder, grid))
    compare("rooms, 4,000 cells a side", folder, world_of(folder, walled(4000, 0.12)))
    for width, height in (8, 8), (333, 517), (1024, 1024):
        header = noise_header(folder, width, height)
        compare(f"maze, {width}x{height} textures", folder, world_of(folder, maze, header))
    for width, height in (64, 64), (333, 517), (1024, 1024):
        world = world_of(folder, walled(33, 0.12), noise_header(folder, width, height, flats=True))
        compare(f"rooms, {width}x{height} floor and ceiling too", folder, world)


def crowded_yard(side: int) -> Any:
    """A grid with doors and 50 pickups, all of them in view to the north of the player."""
    grid, middle = walled(side), side // 2
    grid[middle - 12, middle - 9 : middle + 10] = list(b"1D1A" * 5)[:19]
    grid[middle - 11 : middle - 6, middle - 4 : middle + 5] = np.resize(list(b"*@)/"), (5, 9))
    grid[middle - 3, middle - 1 : middle + 2] = list(b"*/@")
    grid[middle - 2, [middle - 1, middle + 1]] = list(b")/")
    return grid


def full_game(folder: Path) -> None:
    heading("Frames of the full game", "the textbook draws no sprite, sky or fog", *COLUMNS)
    yard = world_of(folder, crowded_yard(41), OUTDOORS)
    compare("floor, sky, fog, doors, 50 sprites", folder, yard, poses=[yard.pose] * 12)
    for path in sorted(MAPS.glob("level*.cub")):
        compare(path.stem, folder, cub3d.World(cub3d.load(path)))
