"""What the tester reads from frames, against a ray caster that shares nothing with it."""

import math

import numpy as np
import pytest

import cub3d
from cub3d.tester.checks.perspective import MAX_WRONG
from cub3d.tester.checks.repainting import describe_if_blank
from cub3d.tester.inputs.rooms import ALCOVES, HALL, SQUARE, room_fixture, world_of
from cub3d.tester.vision.corners import corners
from cub3d.tester.vision.letters import INK, with_letters
from cub3d.tester.vision.pose import GOOD_FIT, NORTH, Raycaster, fit_first_view, fit_mistake, fit_view
from cub3d.tester.vision.walls import PLAIN, PixelMapping, read_walls, without_margins

X = (2 * np.arange(320) + 1) / 320 - 1


def marched(rows, position, angle, lean, plane_angle=None, scale=400):
    """The height of each column, from rays that advance by a hundredth of a cell."""
    rays = np.exp(1j * angle) + 1j * lean * np.exp(1j * (angle if plane_angle is None else plane_angle))
    steps = np.arange(1, 2000) / 100
    points = position + rays[:, None] * steps
    walls = np.array([list(row) for row in rows]) == "1"
    row, column = (
        np.clip(part, 0, size - 1).astype(int)
        for part, size in zip((points.imag, points.real), walls.shape, strict=True)
    )
    return 2 * np.floor(scale / steps[walls[row, column].argmax(axis=1)] / 2)


def plain_frame(heights):
    rows = np.arange(300) - 149.5
    frame = np.where((rows < 0)[:, None], (70, 110, 210), (40, 150, 90))[None].repeat(len(heights), axis=0)
    frame[np.abs(rows) < heights[:, None] / 2] = 128
    return frame.astype(np.uint8)


@pytest.mark.parametrize(
    ("fov", "by_angle"), [(50, False), (60, True), (66, False), (90, True), (110, False)]
)
def test_any_camera_fits_from_anywhere(fov, by_angle):
    half, random = math.radians(fov / 2), np.random.default_rng(fov)
    lean = np.tan(X * half) if by_angle else X * math.tan(half)
    first = fit_first_view(X, marched(ALCOVES, 5.5 + 5.5j, NORTH, lean)).camera
    assert first.fov == pytest.approx(fov, abs=2)
    for _ in range(3):
        position, angle = complex(*random.uniform(3.5, 7.5, 2)), random.uniform(0, math.tau)
        assert fit_view(X, marched(ALCOVES, position, angle, lean), first).wrong <= MAX_WRONG / 2


def test_a_plane_that_turns_backward_fits_only_that_mistake():
    first = fit_first_view(X, marched(ALCOVES, 5.5 + 5.5j, NORTH, 0.66 * X)).camera
    heights = marched(ALCOVES, 5.5 + 5.2j, NORTH + 0.5, 0.66 * X, plane_angle=NORTH - 0.5)
    assert fit_view(X, heights, first).wrong > MAX_WRONG
    assert fit_mistake(X, heights, first, Raycaster(plane_turns=-1)).wrong <= GOOD_FIT


@pytest.mark.parametrize("fisheye", [False, True])
def test_the_corners_of_plain_walls_are_found(fisheye):
    heights = marched(HALL, 3.2 + 7.5j, NORTH, 0.66 * X) / (np.hypot(1, 0.66 * X) if fisheye else 1)
    walls = read_walls(plain_frame(heights), PLAIN)
    assert corners(walls, walls.ahead()) == pytest.approx((-2.2 / 6.5 / 0.66, 2.8 / 6.5 / 0.66), abs=0.03)


def test_only_flat_colour_is_blank():
    empty = plain_frame(np.zeros(320))
    assert describe_if_blank(empty) == "it shows a ceiling and a floor, but no walls"
    assert describe_if_blank(plain_frame(np.full(320, 60))) is None
    menu = np.zeros_like(empty)
    assert describe_if_blank(menu) == "it stays black"
    menu[150:170, 200:205] = 255
    assert describe_if_blank(menu) is None


def test_letters_are_mirrored_with_the_texture():
    picture = cub3d.Renderer(640, 480).render(world_of(room_fixture(SQUARE)))
    right, mirrored = (
        (with_letters(p, PixelMapping())[..., :3] == INK).all(axis=2) for p in (picture, picture[:, ::-1])
    )
    assert right[200:280].any()
    assert not right[:160].any()
    assert np.array_equal(mirrored, right[:, ::-1])
    assert not np.array_equal(mirrored, right)


def test_a_corner_behind_a_gun_is_found():
    heights = marched(HALL, 3.5 + 7.5j, -math.pi / 2, 0.66 * X, scale=600)
    walls = read_walls(plain_frame(heights), PLAIN)
    walls = walls.where((walls.x < 0.45) | (walls.x > 0.7))
    assert corners(walls, walls.ahead()) == pytest.approx((-2.5 / 6.5 / 0.66, 2.5 / 6.5 / 0.66), abs=0.04)


def test_only_a_view_in_the_bottom_left_is_cut_out_of_a_grey_window():
    view = plain_frame(np.full(320, 100))
    cornered = np.pad(view, ((0, 160), (150, 0), (0, 0)), constant_values=51)
    centred = np.pad(view, ((80, 80), (75, 75), (0, 0)), constant_values=51)
    assert np.array_equal(without_margins(cornered), view)
    assert np.array_equal(without_margins(centred), centred)
