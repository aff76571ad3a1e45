"""Checking scenes and decoding textures."""

import functools
from pathlib import Path

import cub3d
from benchmarks.scenes import CLIFFS, cliffs, mechanism_level, noise_texture, spiral, walled, write_scene
from benchmarks.timing import best_seconds, heading, row, run_process
from cub3d.assets import MAPS
from cub3d.images.xpm import decode_xpm
from cub3d.scene.proof import prove


def decode_with_sdl(data: bytes) -> None:
    from cub3d.devices.sdl import sdl2  # isort: skip
    from sdl2 import sdlimage

    loaded = sdlimage.IMG_Load_RW(sdl2.SDL_RWFromConstMem(data, len(data)), True)
    sdl2.SDL_FreeSurface(sdl2.SDL_ConvertSurfaceFormat(loaded, sdl2.SDL_PIXELFORMAT_RGBA32, 0))
    sdl2.SDL_FreeSurface(loaded)


def time_check(name: str, path: Path) -> None:
    scene, seconds = cub3d.load(path), best_seconds(lambda: cub3d.load(path))
    whole, peak = min(run_process("check", path)[1::2] for _ in range(5))
    row(name, seconds * 1e3, seconds * 1e9 / scene.grid.size if scene.grid.size > 1e6 else "", whole, peak)


def time_proofs(folder: Path) -> None:
    """Time the worst cases known. A switch in the cliffs means that no leap can be left out."""
    heading("Proving", "level", "`prove`, ms", "verdict")
    scenes = {"level5_core": cub3d.load(MAPS / "level5_core.cub")}
    for layout, counts in {
        "doors": (30, 60),
        "closets": (15, 30),
        "bridges": (20, 40),
        "tangle": (15, 60),
    }.items():
        scenes |= {f"{count} {layout}": cub3d.loads(mechanism_level(layout, count)) for count in counts}
    for side in 500, 1000:
        grid, name = cliffs(side), f"cliffs, {side:,} x {side:,}"
        scenes[name] = cub3d.load(write_scene(folder / "large.cub", grid, CLIFFS))
        grid[0, 1], header = ord("A"), CLIFFS + "TILE A switch target=X\n"
        scenes[f"{name}, with a switch"] = cub3d.load(write_scene(folder / "large.cub", grid, header))
    for name, scene in scenes.items():
        row(name, best_seconds(functools.partial(prove, scene)) * 1e3, prove(scene).verdict)


def run(folder: Path) -> None:
    heading("Checking", "scene", "`load`, ms", "ns a cell", "`cub3d check`, s", "peak MB")
    for name in "Dommed", "gallery":
        time_check(name, MAPS / f"{name}.cub")
    for name, make in {"open": walled, "spiral": spiral}.items():
        for side in 1265, 4000:
            time_check(f"{name}, {side:,} x {side:,}", write_scene(folder / "large.cub", make(side)))

    time_proofs(folder)

    heading("Decoding XPM", "image", "ms", "SDL2_image, ms", "SDL2_image / ours")
    for side, colours in (64, 16), (64, 250), (1024, 16), (1024, 250), (1024, 16_384), (1024, 70_000):
        data = noise_texture(folder / f"decode{side}-{colours}.xpm", side, side, colours).read_bytes()
        repeats = 100 if side == 64 else 1
        ours = best_seconds(functools.partial(decode_xpm, data), repeats=repeats)
        theirs = best_seconds(functools.partial(decode_with_sdl, data), repeats=repeats)
        row(f"{side} x {side}, {colours:,} colours", ours * 1e3, theirs * 1e3, theirs / ours)
