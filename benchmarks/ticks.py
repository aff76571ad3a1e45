"""Time ticks and overlays, and measure whether what is out of view costs anything."""

import functools
import itertools
import string
from collections.abc import Callable
from pathlib import Path

import numpy as np

import cub3d
from benchmarks.frames import FULL_HD, crowded_yard, our_seconds
from benchmarks.scenes import FLOOR, OUTDOORS, PLAIN, walled, world_of
from benchmarks.timing import best_seconds, frame_buffers, heading, row
from cub3d.overlays.hud import draw_status_bar, draw_weapon
from cub3d.overlays.minimap import Minimap, look_around, nothing_seen
from cub3d.overlays.signals import draw_flash


def chase_seconds(folder: Path, side: int) -> float:
    """Return the mean time of a tick while 200 enemies chase a player who cannot die."""
    grid, middle = walled(side), side // 2
    near = grid[middle - 9 : middle + 10, middle - 9 : middle + 10]
    places = np.random.default_rng(0).choice(np.flatnonzero(near == FLOOR), 200, replace=False)
    near.flat[places] = np.resize(list(b"RHK"), 200)
    scene = world_of(folder, grid, f"{PLAIN}TILE R rusher\nTILE H heavy\nTILE K shooter").scene
    # The player is moved round the enemies at running speed, so that their paths keep changing.
    circuit = middle + 17 * np.exp(1j * np.arange(1200) / (15 * 17))

    def chase() -> None:
        world = cub3d.World(scene)
        world.stats.health = 10**9
        for place in circuit.tolist():
            world.step()
            world.pose = cub3d.Pose(place.real, place.imag, 0)

    return best_seconds(chase) / 1200


def walk_seconds(world: cub3d.World) -> float:
    commands = itertools.cycle([cub3d.Command(forward=1, turn=1, use=use) for use in (True, False)])
    return best_seconds(lambda: world.step(next(commands)), rounds=20, repeats=5000)


def yard_with_lifts(glyphs: str) -> cub3d.World:
    """Return a world whose switch moves 1,000 cells of lift, of these glyphs and of 36 heights each.

    With no glyphs, those cells are plain floor and the switch is a wall.
    """
    grid, steps = walled(43), np.zeros((43, 43), np.uint8)
    grid[grid == ord("N")] = FLOOR
    grid[1, 1] = ord("N")
    grid[10:35, 2:42] = np.resize(list(glyphs.encode() or b"0"), (25, 40))
    steps[10:35, 2:42] = (np.arange(1000) // max(len(glyphs), 1) % 36).reshape(25, 40)
    lines = [f"TILE {glyph} lift to=60\n" for glyph in glyphs]
    if glyphs:
        grid[0, 1] = ord("!")
        lines.append(f"TILE ! switch target={glyphs}\n")
    return cub3d.World(cub3d.Theme(PLAIN + "".join(lines)).build(grid, z=steps))


def lift_seconds(glyphs: str, moving: bool) -> float:
    """Return the mean time of a tick. The lifts' travel of 60 s outlasts the measurement."""
    world = yard_with_lifts(glyphs)
    world.step(cub3d.Command(use=moving))
    command = cub3d.Command(forward=1, turn=1)
    seconds = best_seconds(lambda: world.step(command), rounds=10, repeats=300)
    assert (0 < world.floor_height(2, 10) < 60) == moving
    return seconds


def overlay_seconds(world: cub3d.World) -> dict[str, float]:
    frame, minimap = frame_buffers(*FULL_HD)[0], Minimap()
    seen = nothing_seen(world.scene)

    def draw_minimap() -> None:
        depths = look_around(world, seen, world.pose, world.eye, 0.66)
        minimap.draw(frame, world, seen, depths, world.pose, 0.66)

    jobs: dict[str, Callable[[], None]] = {
        "status bar": functools.partial(draw_status_bar, frame, world, True),
        "weapon": functools.partial(draw_weapon, frame, world, 0, 0, (200, 180, 160)),
        "minimap": draw_minimap,
        "flash of colour": functools.partial(draw_flash, frame, (255, 0, 0), 80),
    }
    return {name: best_seconds(job, repeats=50) for name, job in jobs.items()}


def run(folder: Path) -> None:
    heading("Ticks and overlays", "1920x1080", "small map, µs", "large map, µs", "large / small")

    def compare(name: str, small: float, large: float) -> None:
        row(name, small * 1e6, large * 1e6, large / small)

    compare(
        "tick with 200 chasing enemies; 41 and 4,000 cells a side",
        *(chase_seconds(folder, s) for s in (41, 4000)),
    )
    yard, large_map = crowded_yard(41), walled(441)
    large_map[1:101, 1:101] = np.resize(list(b"D*A@D/"), (100, 100))
    large_map[200:241, 200:241] = yard
    small, large = (world_of(folder, grid, OUTDOORS) for grid in (yard, large_map))
    buffers = frame_buffers(*FULL_HD)
    more = "the large map adds 10,000 doors and pickups out of view"
    compare(
        f"frame; {more}", *(our_seconds(world, buffers, [world.pose] * 24, 1) for world in (small, large))
    )
    overlays = overlay_seconds(small), overlay_seconds(large)
    compare("tick; the same maps", walk_seconds(small), walk_seconds(large))
    for name in overlays[0]:
        compare(name, overlays[0][name], overlays[1][name])

    heading("Lifts", "a tick", "no mechanism, µs", "with them, µs", "with / without")
    plain, letters = lift_seconds("", False), string.ascii_lowercase + "BCFGHIJKLMOPQRTUVXYZ"
    compare("1,000 lifts at rest", plain, lift_seconds(letters, False))
    compare("1,000 lifts in motion, of one glyph", plain, lift_seconds("a", True))
    compare("1,000 lifts in motion, each with an area of its own", plain, lift_seconds(letters, True))
