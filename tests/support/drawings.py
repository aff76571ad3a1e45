"""Run this to print, as JSON, checksums of what every kernel draws and the modules built for AVX2."""

import importlib
import json
import sys
import zlib
from pathlib import Path

import gymnasium
import numpy as np

import cub3d.envs
from cub3d.assets import MAPS
from cub3d.avx2 import FOLDER, KERNELS
from cub3d.devices._swizzle import to_bgrx
from cub3d.overlays._paint import blit

# Small frames, widths that end inside a block, and magnified texels each take their own path in the code.
SIZES = (64, 64), (333, 187), (1280, 720)
HALL = """NO castle_ashlar.xpm
SO castle_ashlar.xpm
WE brick_red.xpm
EA brick_red.xpm
F floor_flagstone.xpm
C 0,0,0
SKY sky_dusk.xpm
FOG 12,10,24 12
AMBIENT 50,50,80
TILE L decor light=255,170,80,6 decor_lamp.xpm
TILE T floor z=0.25 top=2
TILE G grate
TILE g glass
TILE R rusher

111111111
10L00G001
100T0g0R1
10N000001
1TT00G0L1
111111111
"""


def views(scene, rng):
    world = cub3d.World(scene)
    cells = np.argwhere(np.isin(scene.grid.T, list(b"0NSEW")))
    for size in SIZES:
        renderer = cub3d.Renderer(*size)
        for pitch in 0.0, rng.uniform(-0.5, 0.5):
            world.pose = cub3d.Pose(*(rng.choice(cells) + rng.uniform(0.3, 0.7, 2)), rng.uniform(0, 6.28))
            world.pitch = pitch
            yield from (renderer.render(world), renderer.depth(world), renderer.labels(world))


def overlaid(rng):
    frame, surface = rng.integers(0, 256, (2, 61, 203, 4), np.uint8)
    for scale in 1, 3:
        blit(frame, rng.integers(0, 256, (20, 71, 4), np.uint8), -5, 3, scale, scale, scale == 3)
    to_bgrx(frame, surface)
    return frame, surface[..., :3]


def observations():
    for options in {}, {"grey": True}, {"channels_first": True}:
        env = gymnasium.make("cub3d/Maze-v0", width=75, height=41, depth=True, varied_art=True, **options)
        yield from env.reset(seed=0)[0].values()


def digests(arrays):
    return [zlib.crc32(array.tobytes()) for array in arrays]


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    scenes = {name: cub3d.load(MAPS / f"{name}.cub") for name in ("Dommed", "courtyard", "level1_fortress")}
    drawn = {
        name: digests(views(scene, rng)) for name, scene in {**scenes, "hall": cub3d.loads(HALL)}.items()
    }
    drawn["overlays"] = digests(overlaid(rng))
    drawn["observations"] = digests(observations())
    second = {name for name in KERNELS if Path(importlib.import_module(name).__file__).parent.name == FOLDER}
    json.dump([drawn, sorted(second)], sys.stdout)
