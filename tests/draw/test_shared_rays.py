"""Columns between two rays that hit alike faces cast no ray of their own, and must lose nothing by it."""

import math

import numpy as np
import pytest

import cub3d
from tests.support.reference_scene import LOOKS, ReferenceScene, Tile, plain
from tests.support.scenes import HEADER, run, world_of

HALL = ["111111", *["100001"] * 8, "10N001", "111111"]


def test_steps_of_one_glyph_and_two_heights_look_as_those_of_two_glyphs_do():
    header = HEADER + "TILE a floor z=0.25 top=3\nTILE b floor z=0.5 top=3\nTILE c floor top=3\n"
    rows = [row.replace("0", "c") for row in HALL]
    by_glyph = world_of(*rows[:2], "1aabb1", *rows[3:], header=header)
    by_layer = world_of(*rows, "", "LAYER z", "......", "......", ".1122.", header=header)
    renderer = cub3d.Renderer(640, 400)
    for x in np.linspace(1.5, 4.5, 30):
        by_glyph.pose = by_layer.pose = x, 7.5, -math.pi / 2
        first, second = (renderer.pick(world, world.pose, 1.5, 0)[0] for world in (by_glyph, by_layer))
        assert np.array_equal(first, second)


@pytest.mark.parametrize("x", [2.55, 2.7, 3.2, 3.4])
def test_the_gap_in_a_double_door_that_has_just_begun_to_open(x):
    world = world_of(*HALL[:2], "11DD11", *HALL[3:], header=HEADER + "TILE D door\n")
    for door in 2.5, 3.5:
        world.pose = door, 3.5, -math.pi / 2
        run(world, 1, use=True)
        run(world, 1)
    world.pose = x, 8.5, -math.pi / 2
    row = cub3d.Renderer(640, 400).labels(world)[200]
    first, last = np.flatnonzero(row == cub3d.Label.DOOR)[[0, -1]]
    assert (row[first:last] == cub3d.Label.WALL).sum() > 3


def test_the_gap_between_the_ends_of_two_far_panes():
    rows = ["111111", "10GG01", *["100001"] * 39, "10N001", "111111"]
    world = world_of(*rows, header=HEADER + "TILE G grate castle_ashlar.xpm\n")
    renderer = cub3d.Renderer(1280, 1, fov=90)
    for x in np.linspace(2.5, 3.5, 100):  # At this distance, rays 16 columns apart can hit both ends.
        world.pose = x, 40.3, -math.pi / 2
        assert 2 <= (renderer.labels(world)[0] == cub3d.Label.GRATE).sum() <= 6


def hall_of_glass(rng, side=25):
    """A hall with rows of panes in both directions. All is of plain colours, so no mip level matters."""
    cells = np.pad(np.full((side, side), "0"), 1, constant_values="1")
    for _ in range(rng.integers(3, 14)):
        row = rng.integers(1, side)
        start, end = np.sort(rng.choice(np.arange(1, side + 2), 2, replace=False))
        line = (cells if rng.random() < 0.6 else cells.T)[row]
        line[start : start + rng.choice([1, 2, end - start])] = rng.choice(list("GGV"))
    cells[side, side // 2] = "N"
    cells[:, -1] = cells[-1] = "1"  # A row of panes may have run into these two walls.
    tiles = {"G": Tile("glass", plain(255, 0, 90, 30)), "V": Tile("glass", plain(0, 255, 0, 40))}
    walls = {look: plain(*rng.integers(0, 256, 3)) for look in LOOKS}
    scene = ReferenceScene(["".join(row) for row in cells], walls, plain(0, 0, 0), plain(0, 0, 0), tiles)
    return scene.world(), np.argwhere(cells.T == "0")


@pytest.mark.parametrize("seed", range(12))
def test_each_column_of_a_hall_of_glass_looks_as_a_frame_of_its_one_ray_does(seed):
    rng, width = np.random.default_rng(seed), 1280
    world, floor = hall_of_glass(rng)
    turns = np.arctan((np.arange(width) + 0.5 - width / 2) / (width / 2))
    wide, narrow = cub3d.Renderer(width, 1, fov=90), cub3d.Renderer(1, 1, fov=1)
    for place in rng.choice(floor, 60) + rng.uniform(0.1, 0.9, (60, 2)):
        world.pose = *place, rng.uniform(0, math.tau)
        alone = narrow.render_batch(world, [(*place, world.pose.angle + turn) for turn in turns])[:, 0, 0]
        assert (wide.render(world)[0] != alone).any(axis=1).sum() <= 1, world.pose
