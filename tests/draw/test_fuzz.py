"""No scene, view or frame makes the renderer write outside its frame, or leave a pixel of it unwritten.

A build with CUB3D_CHECKED=1 and AddressSanitizer also sees stray reads and writes in its scratch memory.
"""

import math

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support.random_scenes import bare_scene, flat_texture, glass_texture, texture
from tests.support.reference_scene import Area, Tile
from tests.support.scenes import run

SIDES = [1, 2, 3, 15, 16, 17, 31, 33, 64, 65, 127, 200]
LONG_SIDES = [511, 513, 1100, 2049, 16384]
FOVS = [None, None, 1, 20, 120, 179]
GUARD = 64  # samples on each side of a frame


def wild_area(rng):
    z = rng.choice([0, 0.25, 0.5, -0.5, -64, 64, round(rng.uniform(-3, 3), 3)])
    top = min(round(z + rng.choice([0.001, 0.4, 0.5, 1, 3, 200]), 3), 128)
    images = flat_texture(rng), flat_texture(rng), texture(rng)
    return Area(z, top, *(image if rng.random() < 0.4 else None for image in images))


def wild_tile(rng, kind, has_heights):
    image = None if kind == "floor" else glass_texture(rng) if kind == "glass" else texture(rng, holes=0.4)
    area = wild_area(rng) if has_heights and kind != "wall" and rng.random() < 0.7 else None
    light = (*rng.integers(0, 256, 3), rng.choice([0.01, 1, 4, 12])) if rng.random() < 0.25 else None
    size = rng.choice([0.001, 0.3, 1, 16]) if kind in ("decor", "score", "rusher") else 1
    return Tile(kind, image, area, light, size)


def wild_scene(rng):
    kinds = ["floor"] * 4 + ["wall", "door", "secret", "grate", "glass", "decor", "score", "rusher"]
    has_heights, glyphs = rng.random() < 0.7, "abcdefghijkl"
    shape = [(1, 1), (1, 150), (9, 9), (14, 5)][rng.integers(4)]
    shares = rng.dirichlet([2] + [0.3] * len(glyphs))
    cells = (
        rng.choice(list("0" + glyphs), shape, p=shares) if shape[1] < 99 else rng.choice(list("hia"), shape)
    )
    cells[0, 0] = "N"
    scene = bare_scene(rng, ["".join(row) for row in np.pad(cells, 1, constant_values="1")])
    scene.tiles = {
        glyph: wild_tile(rng, kind, has_heights) for glyph, kind in zip(glyphs, kinds, strict=True)
    }
    scene.floor, scene.ceiling = flat_texture(rng), flat_texture(rng)
    scene.sky = texture(rng) if rng.random() < 0.5 else None
    scene.sky_above = scene.sky if rng.random() < 0.5 else None
    scene.fog = ((9, 9, 9), rng.choice([0.01, 5, 900])) if rng.random() < 0.5 else None
    scene.ambient = (40, 0, 255) if rng.random() < 0.6 else None
    return scene


def wild_pose(rng, scene):
    """A pose that is often exactly on a cell's edge or a slab's face, looking along an axis or a diagonal."""
    place = rng.uniform(-0.5, np.add(scene.size, 0.5))
    place = [place, place.round(), place // 1 + 0.5, place // 1 + 15 / 32, place.round() - 1e-9][
        rng.integers(5)
    ]
    return Pose(*place, rng.choice([0, rng.uniform(0, math.tau), rng.integers(8) * math.pi / 4]))


def wild_renderer(rng):
    size = rng.choice(SIDES, 2).tolist()
    if rng.random() < 0.25:
        size = rng.permutation([rng.choice(LONG_SIDES), rng.choice(SIDES[:6])]).tolist()
    return cub3d.Renderer(*size, FOVS[rng.integers(len(FOVS))], int(rng.choice([1, 1, 3])))


def written_whole(draw, shape, dtype):
    """The frame, once it has come out the same over two fillers, with what lies around it untouched."""
    frames = []
    for filler in 99, 201:
        memory = np.full(math.prod(shape) + 2 * GUARD, filler, dtype)
        frames.append(draw(memory[GUARD:-GUARD].reshape(shape)))
        assert (memory[:GUARD] == filler).all()
        assert (memory[-GUARD:] == filler).all()
    assert np.array_equal(*frames)
    return frames[0]


def check_view(rng, world, renderer):
    shape = renderer.height, renderer.width
    eye = rng.choice([0.5, -1e300, 1e300, math.nan, rng.uniform(-70, 130)])
    pitch = rng.choice([0, -9, 9, math.nan, rng.uniform(-1, 1)])
    for draw in (
        lambda out: renderer.render(world, out),
        lambda out: renderer.render_between(world, world.pose, 0.5, out, eye, pitch),
    ):
        assert (written_whole(draw, (*shape, 4), np.uint8)[..., 3] == 255).all()
    depth = written_whole(lambda out: renderer.depth(world, out), shape, np.float32)
    labels = written_whole(lambda out: renderer.labels(world, out), shape, np.uint8)
    assert (depth > 0).all()
    assert labels.max() <= max(Label)
    assert np.array_equal(np.isinf(depth), labels == Label.SKY)


@pytest.mark.parametrize("seed", range(60))
def test_every_pixel_is_written_and_nothing_else(seed):
    rng = np.random.default_rng(seed)
    scene = wild_scene(rng)
    world = scene.world()
    for _ in range(12):
        world.pose, world.pitch = wild_pose(rng, scene), rng.choice([0, 0, -0.6, 0.6, rng.uniform(-0.6, 0.6)])
        buttons = dict(zip(("use", "fire", "jump", "crouch"), (rng.random(4) < 0.3).tolist(), strict=True))
        run(world, rng.choice([0, 0, 1, 9]), **buttons)
        check_view(rng, world, wild_renderer(rng))
