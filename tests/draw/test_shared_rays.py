"""Columns between two rays that hit alike faces cast no ray of their own, and must lose nothing by it."""

import math

import numpy as np
import pytest

import cub3d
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
