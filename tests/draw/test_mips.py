"""Mips are averages of their image, and thin shapes do not vanish from them."""

import numpy as np
import pytest

from cub3d.draw import mips, packing
from cub3d.draw._shrink import halve


def random_frames(*shape, channels=4):
    return np.random.default_rng(shape).integers(0, 256, (*shape, channels), np.uint8)


def thin_bars():
    """Two frames in which every eighth column is opaque red, and the rest is transparent green."""
    frames = np.full((2, 32, 32, 4), (0, 255, 0, 0), np.uint8)
    frames[:, :, ::8] = 200, 0, 0, 255
    return frames


@pytest.mark.parametrize("length", [2, 3, 8, 11])
@pytest.mark.parametrize("channels", [4, 8])
@pytest.mark.parametrize("axis", [mips.Y_AXIS, mips.X_AXIS])
def test_halving_averages_neighbours_and_rounds_a_half_to_even(axis, channels, length):
    frames = random_frames(2, length, length, channels=channels)
    groups = np.split(frames, range(2, length - 1, 2), axis)
    expected = np.stack([group.mean(axis).round() for group in groups], axis)
    assert np.array_equal(halve(frames, axis), expected)


def test_a_wall_has_a_mip_for_each_height_and_width_but_none_wider_than_needed():
    sizes = [[mip.shape[1:3] for mip in row] for row in mips.wall_mips(random_frames(1, 4, 4))]
    assert sizes == [[(4, 4), (4, 2), (4, 1)], [(2, 2), (2, 2), (2, 1)], [(1, 1), (1, 1), (1, 1)]]


def test_a_wall_shows_black_through_its_transparent_texels():
    frames = np.array([[[(200, 100, 50, 255), (200, 100, 50, 51), (200, 100, 50, 0)]]], np.uint8)
    assert mips.wall_mips(frames)[0][0].tolist() == [
        [[[200, 100, 50, 255], [40, 20, 10, 255], [0, 0, 0, 255]]]
    ]


def test_a_thin_sprite_keeps_its_coverage_and_takes_no_colour_from_transparent_texels():
    for mip in mips.sprite_mips(thin_bars()):
        solid = mip[..., 3] == 255
        assert solid.sum(axis=(1, 2)).tolist() == [max(solid[0].size // 8, 1)] * 2
        assert abs(mip[solid].astype(int) - (200, 0, 0, 255)).max() <= 4
        assert not mip[~solid].any()


def test_a_far_grate_blends_its_bars_and_still_shows_them_in_depth_and_labels():
    alpha = mips.grate_mips(thin_bars())[3][3][..., 3]
    assert alpha.shape == (2, 4, 4)
    assert (alpha >> 1 == 16).all()
    assert (alpha & 1).mean() == 1 / 8


def test_a_grate_is_cut_at_half_alpha_and_glass_keeps_its_alpha():
    frames = np.array([[[(0, 0, 0, 127), (0, 0, 0, 128)]]], np.uint8)
    assert mips.grate_mips(frames)[0][0][0, 0, :, 3].tolist() == [0, 255]
    assert mips.glass_mips(frames)[0][0][0, 0, :, 3].tolist() == [126, 129]


def test_the_top_of_a_wall_takes_no_more_memory_for_a_large_image():
    large, at_limit, small = (packing.as_top(random_frames(1, side, side)).size for side in (1024, 256, 128))
    assert large == at_limit > small
