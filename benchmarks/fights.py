"""Crowded fights, and saving a world, on a small map and a large one."""

import functools
from pathlib import Path

import numpy as np

import cub3d
from benchmarks.scenes import FLOOR, PLAIN, walled, world_of
from benchmarks.timing import best_seconds, heading, row

TILES = "TILE R rusher\nTILE V caster\nTILE B warden\nTILE Q barrel\n"
SIDES = 41, 4000
TICKS = 600


def surrounded_player(folder: Path, side: int) -> cub3d.World:
    """Return a world where 200 rushers, backed by casters and wardens, surround a player who cannot die."""
    grid, middle = walled(side), side // 2
    near = grid[middle - 12 : middle + 13, middle - 12 : middle + 13]
    distance = np.hypot(*np.mgrid[-12:13, -12:13])
    free, rng = near == FLOOR, np.random.default_rng(0)
    near.flat[rng.choice(np.flatnonzero(free & (distance < 10)), 200, replace=False)] = ord("R")
    outer = np.flatnonzero((distance >= 10) & (distance < 12))
    near.flat[rng.choice(outer, 130, replace=False)] = np.resize(list(b"VVVB"), 130)
    grid[1, 1] = ord("Q")
    world = world_of(folder, grid, PLAIN + TILES)
    world.stats.health = world.stats.ammo = 10**9
    return world


def measure(world: cub3d.World) -> dict[str, float]:
    """Time a fight. The player is moved round a circle, so that paths change and bolts miss and fly on."""
    circuit = complex(*world.pose[:2]) + 4 * np.exp(1j * np.arange(TICKS) / 60)
    fire, in_flight = cub3d.Command(fire=True), []

    def fight(count: bool = False) -> None:
        for place in circuit.tolist():
            world.pose = cub3d.Pose(place.real, place.imag, 0)
            world.step(fire)
            if count:
                in_flight.append(len(world.projectiles))

    fight()
    fight(count=True)
    saved = world.snapshot()
    return {
        "projectiles in flight, on average": float(np.mean(in_flight)),
        "tick, µs": best_seconds(fight, rounds=3) / TICKS * 1e6,
        "`snapshot`, ms": best_seconds(world.snapshot) * 1e3,
        "`restore`, ms": best_seconds(functools.partial(world.restore, saved)) * 1e3,
        "snapshot, kB": len(saved) / 1e3,
    }


def run(folder: Path) -> None:
    heading("A fight with 330 enemies", "", *(f"{side:,} cells a side" for side in SIDES), "large / small")
    small, large = (measure(surrounded_player(folder, side)) for side in SIDES)
    for name in small:
        row(name, small[name], large[name], large[name] / small[name])
