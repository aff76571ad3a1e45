"""Rays end early in fog and behind many panes of glass, and skip what fills no row. None of that may show."""

import math

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support.random_scenes import assert_agrees, bare_scene, random_rows, texture, view_of, white_scene
from tests.support.reference_scene import Area, Tile, plain

FOG = (90, 140, 200), 5
CLEAR_SKY = plain(255, 0, 0)


def lane(cells):
    return ["1" * (len(cells) + 3), f"1N{cells}1", "1" * (len(cells) + 3)]


@pytest.mark.parametrize("eye_floor", [0, 2.5, 9])
@pytest.mark.parametrize(("has_sky", "tallest"), [(False, 14), (True, 14), (True, 1)])
def test_a_town_that_reaches_far_beyond_the_fog(has_sky, tallest, eye_floor):
    """The reference draws all of it. Depth and labels are compared too, as fog does not hide them."""
    rng = np.random.default_rng([has_sky, int(eye_floor)])
    cells = np.array([list(row) for row in random_rows(rng, side=24, density=0.05)])
    cells[(rng.random(cells.shape) < 0.1) & (cells == "0")] = "^"
    cells[2, 2], cells[17, 20], cells[21, 12] = "e", "T", "P"
    scene = bare_scene(rng, list(map("".join, cells)), fog=FOG, sky=CLEAR_SKY if has_sky else None)
    areas = {"e": Area(eye_floor, eye_floor + 1), "^": Area(0.3, 2), "T": Area(tallest, tallest + 1)}
    if not has_sky:
        areas |= {".": Area(0, 16), "^": Area(0.3, 12)}
        scene.rows = [row.replace("0", ".") for row in scene.rows]
    scene.tiles = {glyph: Tile("floor", area=area) for glyph, area in areas.items()}
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), size=tallest)
    world = scene.world()
    for angle, pitch in (0.7, 0), (1.0, 0.3), (0.5, -0.3):
        world.pose, world.pitch = Pose(2.9, 2.8, angle), pitch
        assert_agrees(world, scene, (64, 48))


@pytest.mark.parametrize("kind", ["decor", "wall", "rusher"])
def test_what_glows_shows_through_any_depth_of_fog(kind):
    tiles = {"L": Tile(kind, plain(255, 0, 0), light=(9, 9, 9, 1))}
    world = white_scene(*lane("0" * 20 + "L"), tiles=tiles, fog=FOG, ambient=(99, 99, 99)).world()
    colour, _ = view_of(world, (1.5, 1.5, 0))
    assert colour[101, 160].tolist() == [255, 0, 0]


def behind_glass(count, alpha, wall, glass_area=None):
    """Return a world in which a wall of this colour stands behind some panes of black glass."""
    tiles = {"V": Tile("glass", plain(0, 0, 0, alpha), glass_area), "2": Tile("wall", plain(*wall))}
    world = white_scene(*lane("V" * count + "2"), tiles=tiles).world()
    world.pose = Pose(1.5, 1.5, 0)
    return world


@pytest.mark.parametrize("count", [3, 6, 9, 12, 30])
def test_a_stack_of_glass_lets_through_the_product_of_its_panes(count):
    """The scene's plain wall is white, so a ray that ended too soon would show far too much green."""
    colour = cub3d.Renderer(9, 9, fov=1).render(behind_glass(count, 100, (255, 0, 0)))[4, 4, :3]
    through = (1 - 100 / 255) ** count
    assert abs(colour - np.array([255 * through, 0, 0])).max() <= 7


def test_depth_and_labels_see_through_any_stack_of_thin_glass():
    world, renderer = behind_glass(30, 100, (255, 0, 0)), cub3d.Renderer(9, 9, fov=1)
    assert renderer.depth(world)[4, 4] == pytest.approx(30.5)
    assert renderer.labels(world)[4, 4] == Label.WALL


def test_glass_that_the_eye_looks_over_hides_nothing_above_it():
    tiles = {
        "V": Tile("glass", plain(0, 0, 0, 200), Area(-1, 0.2)),
        ",": Tile("floor", area=Area(-1, 0.2)),
        "T": Tile("floor", area=Area(6, 7, side=plain(0, 255, 0))),
    }
    scene = white_scene(*lane("0" + ",V" * 6 + ",0T"), tiles=tiles, sky=CLEAR_SKY)
    world = scene.world()
    world.pose = Pose(1.47, 1.52, 0.003)
    assert_agrees(world, scene, (64, 200), fov=10)


@pytest.mark.parametrize("has_sky", [False, True])
def test_uneven_floors_and_ceilings_among_walls_and_sprites(has_sky):
    """With a wall in every square, rays can skip only cell by cell."""
    rng = np.random.default_rng([1, has_sky])
    scene = bare_scene(rng, [], sky=texture(rng, (3, 20)) if has_sky else None)
    for glyph, ceiling in zip(".,:;", [None, None, plain(0, 90, 0), plain(90, 0, 0)], strict=True):
        area = Area(rng.uniform(-0.3, 0.1), rng.uniform(1.2, 2.5), ceiling=ceiling)
        scene.tiles[glyph] = Tile("floor", area=area)
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), Area(0, 2), size=3)
    cells = rng.choice(list(".,:;P"), (12, 70), p=[0.245] * 4 + [0.02])
    cells[[0, -1]] = cells[:, [0, -1]] = "1"
    cells[1, 1], cells[5:7, 1] = "N", "."
    scene.rows = list(map("".join, cells))
    world = scene.world()
    for size in (40, 30), (90, 20):
        world.pose = Pose(1.5, rng.uniform(5, 7), math.radians(rng.uniform(-2, 2)))
        assert_agrees(world, scene, size, fov=20)
