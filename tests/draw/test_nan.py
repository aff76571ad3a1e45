"""NaN must never reach a cast to an integer, whose result differs between processors."""

import math

import numpy as np
import pytest

import cub3d
from tests.support.scenes import world_of


@pytest.mark.parametrize("name", ["eye", "pitch"])
def test_nan_is_drawn_as_the_lowest_value(name):
    world, renderer = world_of("11111", "1N0P1", "11111"), cub3d.Renderer(64, 48)
    frames = [renderer.render_between(world, world.pose, 0, **{name: value}) for value in (math.nan, -1e9)]
    assert np.array_equal(*frames)
