"""Frames, depth and labels against the reference renderer."""

import math

import numpy as np
import pytest

from cub3d import Pose
from tests.support.random_scenes import (
    EVERYTHING,
    assert_agrees,
    bare_scene,
    random_poses,
    random_rows,
    random_scene,
    take_stance,
    texture,
)
from tests.support.reference_scene import LOOKS, Area, Tile, plain
from tests.support.scenes import run

# Small frames take one fast path, and near surfaces in wide frames take another.
SIZES = [(64, 64), (160, 120), (161, 97), (37, 150), (333, 200), (1283, 121)]
FEATURES = [
    "",
    "fog sprites",
    "areas sky",
    "heights",
    "heights sky above sprites",
    "panes sprites sky",
    "heights sky panes sprites fog",
    "light panes",
    "light heights fog",
    EVERYTHING,
]


def closeness(rng, scene, size, views, fov=None):
    """Check some random views, and return the share of their pixels whose colour was tested closely."""
    world, shares = scene.world(), []
    for pose in random_poses(rng, scene, views):
        take_stance(rng, world, pose)
        shares.append(assert_agrees(world, scene, size, fov))
    return np.mean(shares)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("features", FEATURES)
def test_random_scenes(features, size):
    rng = np.random.default_rng([*features.encode(), *size])
    assert closeness(rng, random_scene(rng, features), size, 4) > 0.25


@pytest.mark.parametrize("features", ["sky fog", "light", "light heights sky above panes sprites"])
def test_a_large_frame(features):
    rng = np.random.default_rng([*features.encode()])
    assert closeness(rng, random_scene(rng, features), (1120, 630), 1) > 0.25


@pytest.mark.parametrize("seed", [2, 13, 45, 88, 157])
def test_a_row_of_floor_that_ends_at_a_step_takes_no_light_from_beyond_it(seed):
    """In each of these views, the last pixel of some row is very near an edge at which the light changes."""
    rng = np.random.default_rng(seed)
    assert closeness(rng, random_scene(rng, "light heights"), (700, 200), 1, 40) > 0.1


@pytest.mark.parametrize("fov", [8, 30, 90, 140])
@pytest.mark.parametrize("features", ["", "heights sky above panes sprites"])
def test_fields_of_view(features, fov):
    rng = np.random.default_rng([len(features), fov])
    assert closeness(rng, random_scene(rng, features), (256, 145), 4, fov) > 0.25


@pytest.mark.parametrize("heights", [False, True])
def test_far_walls_and_towers_across_open_ground(heights):
    rng = np.random.default_rng(5)
    scene = bare_scene(rng, random_rows(rng, side=60, density=0.004), sky=texture(rng, (3, 20)))
    scene.walls = {look: texture(rng, most=3) for look in LOOKS}
    if heights:
        scene.tiles = {"T": Tile("floor", area=Area(9, 10)), "_": Tile("floor", area=Area(-3, 1))}
        for y in 9, 22, 40, 51:
            scene.rows[y] = scene.rows[y][: 60 - y] + "T_" + scene.rows[y][62 - y :]
    assert closeness(rng, scene, (400, 40), 3) > 0.25


def field_of_steps(rng, has_sky):
    """A field in which far rays skip whole squares. A few cells stand out, and must not be skipped."""
    scene = bare_scene(rng, [], sky=texture(rng, (3, 20)) if has_sky else None)
    areas = [(0, 3), (0.05, 3.2), (-0.2, 2.9), (0.12, 3)]
    areas = [Area(*heights, plain(*rng.integers(0, 256, 3))) for heights in areas]
    areas += [Area(rng.uniform(0.4, 2.5), 4), Area(0, rng.uniform(0.8, 2.8), ceiling=texture(rng))]
    scene.tiles = {glyph: Tile("floor", area=area) for glyph, area in zip(".,:;^_", areas, strict=True)}
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), areas[2], size=3)
    cells = rng.choice(list(".,:;"), (18, 50)).repeat(2, axis=0).repeat(2, axis=1)
    cells[:, :16] = rng.choice(list(".,:;"), (36, 16))
    for glyph in "^_^_1PPPP":
        cells[rng.integers(14, 34), rng.integers(14, 98)] = glyph
    cells[[0, -1]] = cells[:, [0, -1]] = "1"
    cells[1, 1] = "N"
    scene.rows = ["".join(row) for row in cells]
    return scene


@pytest.mark.parametrize("has_sky", [False, True])
def test_a_wide_field_of_low_steps(has_sky):
    rng = np.random.default_rng([0, has_sky])
    scene = field_of_steps(rng, has_sky)
    world = scene.world()
    for x, angle, size in (1.6, 0, (64, 24)), (98.4, math.pi, (200, 50)), (2.4, 0, (150, 31)):
        take_stance(rng, world, Pose(x, rng.uniform(17, 31), angle + rng.uniform(-0.1, 0.1)))
        world.pitch /= 8
        assert_agrees(world, scene, size, fov=40)


@pytest.mark.parametrize("beyond", ["H", "_"])
def test_a_hall_or_a_pit_that_lies_past_steps_which_a_ledge_hides(beyond):
    rng = np.random.default_rng(0)
    row = "1..^" + ".," * 8 + "_" * 28 + beyond * 32 + "1"
    rows = ["1" * 81, "1N" + row[2:], *[row] * 31, "1" * 81]
    rows[24] = row[:76] + "P" + row[77:]
    scene = bare_scene(rng, rows, sky=texture(rng, (3, 20)))
    areas = {
        ".": Area(0),
        ",": Area(-0.1),
        "^": Area(0.47),
        "_": Area(-3),
        "H": Area(-3, 30, ceiling=plain(9, 0, 0)),
    }
    scene.tiles = {glyph: Tile("floor", area=area) for glyph, area in areas.items()}
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), size=8)
    world = scene.world()
    world.pose = Pose(1.4, 24.3, 0.002)
    assert_agrees(world, scene, (64, 40), fov=8)


@pytest.mark.parametrize("is_hung", [False, True])
def test_a_sprite_that_shows_past_a_ledge_is_not_cut_by_what_the_ledge_hides_beyond_it(is_hung):
    rng = np.random.default_rng(0)
    row = "1..^" + ",;" * 30 + "T" * 32 + "1"
    rows = ["1" * 97, "1N" + row[2:], *[row] * 46, "1" * 97]
    rows[24] = row[:30] + "P" + row[31:]
    scene = bare_scene(rng, rows)
    ledge, beyond = ((-9, 0.3), (-60, -6)) if is_hung else ((0.7, 40), (7, 40))
    areas = {".": (-0.001, 40), "^": ledge, ",": (-60, 40), ";": (-61, 40 + is_hung), "T": beyond}
    scene.tiles = {glyph: Tile("floor", area=Area(*heights)) for glyph, heights in areas.items()}
    scene.tiles["P"] = Tile("decor", plain(9, 9, 200), Area(-16 * is_hung, 40), size=16)
    world = scene.world()
    world.pose = Pose(1.4, 24.3, 0.002)
    assert_agrees(world, scene, (64, 40), fov=40)


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 1), (127, 129), (256, 256), (515, 67)])
@pytest.mark.parametrize("size", [(320, 200), (1400, 90)])
def test_textures_of_any_size(shape, size):
    rng = np.random.default_rng([*shape, *size])
    scene = bare_scene(rng, ["1111", "1N01", "1001", "1111"])
    scene.walls = dict.fromkeys(LOOKS, texture(rng, shape))
    scene.floor = scene.ceiling = texture(rng, shape)
    world = scene.world()
    for crouch, pitch in (False, 0), (True, -0.6), (False, 0.6):
        world.pose, world.pitch = Pose(1.3, 1.35, rng.uniform(3.3, 4.6) if pitch == 0 else 0.7), pitch
        run(world, 20, crouch=crouch)
        assert_agrees(world, scene, size)


@pytest.mark.parametrize("z", [-64, -7.3, 63.5])
def test_heights_at_the_limits(z):
    rng = np.random.default_rng(1)
    tiles = {".": Tile("floor", area=Area(z, z + 2)), ",": Tile("floor", area=Area(z + 0.25, 128))}
    scene = bare_scene(rng, ["1111111", "1.,,,01", "1N.,,.1", "1..,0,1", "1111111"], tiles=tiles)
    scene.floor, scene.ceiling = texture(rng, (8, 8)), texture(rng, (5, 3))
    assert closeness(rng, scene, (240, 160), 6) > 0.25


@pytest.mark.parametrize(("holes", "fog"), [(0, None), (0, ((9, 80, 30), 7)), (0.5, None)])
@pytest.mark.parametrize("ticks", [0, 7, 15, 26, 40])
@pytest.mark.parametrize("turned", [False, True])
def test_a_sliding_door_its_jambs_and_the_sprites_around_it(turned, ticks, holes, fog):
    rng = np.random.default_rng([turned, ticks])
    rows = ["1111111", "10P0Q01", "100P001", "111D111", "100N001", "10Q0001", "1000001", "1111111"]
    rows = ["".join(row) for row in zip(*rows, strict=True)] if turned else rows
    scene = bare_scene(rng, rows, fog=fog, gaps={(3, 3): min(1, ticks / 30)})
    scene.tiles = {
        "D": Tile("door", texture(rng, (9, 11), holes), Area(0, 1.7) if ticks % 2 else None),
        "P": Tile("decor", texture(rng, (9, 9), holes=0.4), Area()),
        "Q": Tile("score", texture(rng, (10, 4), holes=0.4)),
    }
    world = scene.world()
    world.pose = world.pose._replace(angle=math.pi if turned else 1.5 * math.pi)
    run(world, ticks, use=True)
    for x, y, _ in random_poses(rng, scene, 4):
        world.pose = Pose(x, y, math.atan2(3.5 - y, 3.5 - x) + rng.uniform(-0.3, 0.3))
        assert_agrees(world, scene, (240, 135))


@pytest.mark.parametrize("fog", [None, ((90, 10, 200), 5)])
def test_floors_and_panes_that_shed_light(fog):
    rng = np.random.default_rng(2)
    rows = ["111111111", "100~00001", "1N00000=1", "100000001", "1111G1111", "111101111", "111111111"]
    scene = bare_scene(rng, rows, fog=fog, ambient=(30, 40, 50))
    scene.floor, scene.ceiling = texture(rng, (4, 4)), texture(rng, (4, 4))
    scene.tiles = {
        "~": Tile("floor", area=Area(-0.25, 1, texture(rng, (4, 4))), light=(90, 30, 0, 4)),
        "=": Tile("floor", area=Area(0.25, 1, side=texture(rng)), light=(0, 70, 30, 3)),
        "G": Tile("grate", texture(rng, (6, 6), holes=0.5), light=(20, 20, 90, 5)),
    }
    assert closeness(rng, scene, (240, 160), 8) > 0.25
