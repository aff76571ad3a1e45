"""Under the sky: what shows above a low wall, the tops of walls and roofs, and the ground around the map."""

import math

import numpy as np
import pytest

import cub3d
from cub3d import Label, Pose
from tests.support.random_scenes import (
    WHITE,
    assert_agrees,
    bare_scene,
    random_poses,
    random_scene,
    take_stance,
    texture,
    view_of,
    white_scene,
)
from tests.support.reference_scene import Area, Tile, plain
from tests.support.scenes import HEADER, run, world_of

SKY = f"{HEADER}SKY sky_day.xpm\n"


def street(row, tiles):
    """A world one cell wide, with the player in its first cell looking east."""
    world = world_of("1" * len(row), row, "1" * len(row), header=f"{SKY}{tiles}\n")
    world.pose = Pose(1.5, 1.5, 0)
    return world


def middle_column(world):
    """The depths and labels down a frame's middle. Its horizon is at row 100, and its focal length is 100."""
    renderer = cub3d.Renderer(201, 200, fov=math.degrees(2 * math.atan(1.005)))
    return renderer.depth(world)[:, 100], renderer.labels(world)[:, 100]


def rows_at(depths, depth):
    rows = np.flatnonzero(np.isclose(depths, depth))
    assert len(rows) == rows[-1] + 1 - rows[0]
    return rows[0], rows[-1] + 1


@pytest.mark.parametrize(
    ("low", "depth"),
    [
        ("wall", 2.5),
        ("secret", 2.5),
        ("door", 3 - 1 / 32),
        ("floor top=0.9 z=0.8 ceiling=ceiling_beams.xpm", 2.5),
    ],
)
def test_a_tower_shows_above_whatever_is_low_before_it(low, depth):
    depths, labels = middle_column(street("1N00L000T1", f"TILE L {low}\nTILE T floor z=5.7"))
    low_top = round(100 - 100 * 0.5 / depth)
    assert np.isclose(depths, depth).argmax() == low_top
    assert rows_at(depths, 6.5) == (20, low_top)  # The tower's top is 5.2 above the eye.
    assert set(labels[20:low_top]) == {Label.WALL}


def test_a_tall_hall_shows_its_outside_above_a_low_wall():
    depths, labels = middle_column(street("1N001HH1", "TILE H floor top=2.6 ceiling=ceiling_beams.xpm"))
    assert rows_at(depths, 3.5) == (40, 80)
    assert set(labels[:40]) == {Label.SKY}


@pytest.mark.parametrize("crouch", [False, True])
def test_a_tree_shows_above_a_wall_in_a_scene_with_no_heights(crouch):
    cub3d.save_png("tree.png", WHITE)
    world = street("1N0010000P1", "TILE P decor size=4.5 tree.png")
    run(world, 40, crouch=crouch)
    depths, labels = middle_column(world)
    top, bottom = round(100 - 100 * (4.5 - world.eye) / 8), round(100 - 100 * (1 - world.eye) / 2.5)
    assert rows_at(depths, 8) == (top, bottom)
    assert set(labels[top:bottom]) == {Label.DECOR}


def test_a_tree_indoors_does_not_grow_through_the_roof():
    world = street("1N001HP1", "TILE H floor ceiling=ceiling_beams.xpm\nTILE P decor size=9 decor_tree.xpm")
    assert Label.DECOR not in view_of(world)[1]


@pytest.mark.parametrize(("z", "ground"), [(0, 0), (-9, -8)])
def test_beyond_the_map_there_is_ground_to_the_horizon(z, ground):
    """A map that lies below 0 takes the ground down with it."""
    tiles = f"TILE T floor z={ground + 3}\nTILE . floor z={z}"
    world = world_of("11111", "1T.N1", "11111", header=f"{SKY}{tiles}\n")
    world.pose = Pose(1.9, 1.5, 0)
    depths, labels = middle_column(world)
    assert set(labels[:100]) == {Label.SKY}
    assert set(labels[100:170]) == {Label.FLOOR}
    assert depths[100:170] == pytest.approx(3.5 * 100 / (np.arange(70) + 0.5))


def test_the_top_of_a_wall_shows_its_own_image_and_hides_a_secret():
    frames = []
    for glyph in "HZ":
        tiles = "TILE T floor z=1.5 top=1.6\nTILE H wall garden_hedge.xpm\nTILE Z secret garden_hedge.xpm"
        world = world_of("111H111", f"1T0{glyph}0N1", "111H111", header=f"{SKY}{tiles}\n")
        frames.append(view_of(world, (1.5, 1.5, 0), (200, 320)))
    (colour, labels), (secret_colour, secret_labels) = frames
    red, green, _ = colour[225:255, 90:110].mean(axis=(0, 1))
    assert green > red
    assert np.array_equal(colour, secret_colour)
    assert np.array_equal(labels, secret_labels)


def test_a_lamp_indoors_does_not_light_the_roof():
    tiles = {
        "T": Tile("floor", area=Area(2, 2.1)),
        "H": Tile("floor", area=Area(ceiling=WHITE)),
        "L": Tile("decor", WHITE, Area(ceiling=WHITE), light=(200, 200, 200, 9)),
    }
    scene = white_scene("1" * 11, "1T0N01HLHH1", "1" * 11, tiles=tiles, sky=WHITE, ambient=(50, 50, 50))
    colour, labels = view_of(scene.world(), (1.5, 1.5, 0))
    assert (labels == Label.CEILING).sum() > 1000
    assert abs(colour[labels == Label.CEILING] - 50).max() <= 1


def test_a_shadow_is_seen_over_a_wall():
    hovering = np.vstack([np.tile(WHITE, (1, 8, 1)), np.zeros((7, 8, 4), np.uint8)])
    tiles = {"T": Tile("floor", area=Area(3, 3.1)), "P": Tile("decor", hovering)}
    scene = white_scene("1" * 12, "1T0N01000P01", "1" * 12, tiles=tiles, sky=WHITE, ambient=(255, 255, 255))
    colour, _ = view_of(scene.world(), (1.5, 1.5, 0), (330, 300))
    assert colour[230:, 165, 0].argmin() + 230 == pytest.approx(150 + 250 * 3.5 / 8, abs=1.5)
    assert colour[230:, 165, 0].min() < 150


def random_town(rng, features):
    """Towers to look from, low walls, buildings of all heights, thick outer walls, and some void."""
    scene = random_scene(rng, f"heights sky {features}")
    heights = [(rng.uniform(1, 4), 0.1), (rng.uniform(-2, 0), 1.2), (0, rng.uniform(0.8, 4)), (0.25, 2)]
    for glyph, (z, room), has_roof in zip(".,:;", heights, (0, 0, 1, rng.integers(2)), strict=True):
        area = Area(round(z, 3), round(z + room, 3), None, texture(rng) if has_roof else None, texture(rng))
        scene.tiles[glyph] = Tile("floor", area=area)
    scene.rows = [f" 2{row}{'11' if y % 5 else '  '}" for y, row in enumerate(scene.rows)]
    return scene


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("features", ["", "panes sprites", "panes sprites fog light"])
def test_random_towns_against_the_reference(features, seed):
    rng = np.random.default_rng([seed, len(features)])
    scene = random_town(rng, features)
    world = scene.world()
    for pose in random_poses(rng, scene, 5):
        take_stance(rng, world, pose)
        assert_agrees(world, scene, (150, 110), fov=80)


@pytest.mark.parametrize("ticks", [0, 16])
def test_a_flat_maze_with_trees_from_the_floor_and_from_the_top_of_a_jump(ticks):
    rng = np.random.default_rng(3)
    scene = random_scene(rng, "sky panes sprites")
    scene.tiles["P"] = scene.tiles["P"]._replace(size=3.3)
    world = scene.world()
    run(world, ticks, jump=True)
    for world.pose in random_poses(rng, scene, 6):
        assert_agrees(world, scene, (160, 120))


def test_a_far_town_from_a_tower():
    """Far away, rays skip whole squares of low roofs. A few things stand out, and must not be skipped."""
    rng = np.random.default_rng(0)
    scene = bare_scene(rng, [], sky=texture(rng, (3, 20)))
    scene.tiles = {
        "T": Tile("floor", area=Area(2, 2.1)),
        "H": Tile("floor", area=Area(0, 1.1, ceiling=plain(200, 9, 9))),
        "U": Tile("floor", area=Area(0, 4, ceiling=plain(9, 200, 9))),
        "P": Tile("decor", plain(9, 9, 200), Area(), size=5),
    }
    cells = rng.choice(list("1H0"), (17, 70), p=[0.1, 0.85, 0.05]).repeat(2, axis=0).repeat(2, axis=1)
    cells[[0, -1]] = cells[:, [0, -1]] = "1"
    cells[1, 1], cells[15, 1], cells[14, 120], cells[18, 70], cells[12, 90] = "NTUPP"
    cells[1, 2] = "0"
    scene.rows = ["".join(row) for row in cells]
    world = scene.world()
    world.pose = Pose(1.5, 15.4, 0.003)
    for size in (40, 12), (120, 40):
        assert_agrees(world, scene, size, fov=20)
    assert Label.DECOR in cub3d.Renderer(120, 40, fov=20).labels(world)


@pytest.mark.parametrize("low", ["wall", "door", "floor z=0.8 top=0.9 ceiling=ceiling_beams.xpm"])
@pytest.mark.parametrize(("z", "shows"), [(0.5, False), (3, True)])
def test_an_enemy_behind_a_low_wall_can_shoot_and_be_shot_only_if_it_shows(low, z, shows):
    """Bolts take several ticks to cross the wall, which is two cells thick."""
    world = street("1N00LL00R1", f"TILE L {low}\nTILE R shooter z={z} face=west")
    assert (Label.SHOOTER in middle_column(world)[1]) == shows
    run(world, 600)
    assert (world.stats.health < 100) == shows
    world = street("1N00LL00R1", f"TILE L {low}\nTILE R shooter z={z} face=east")
    world.pitch = math.atan(z / 7)
    run(world, 300, fire=True)
    assert (not world.enemies) == shows


@pytest.mark.parametrize(("weapon", "cue"), [("pistol", "spark"), ("launcher", "burst")])
def test_a_shot_lands_on_the_surface_that_the_middle_of_the_picture_shows(weapon, cue):
    rng, renderer, landed_on = np.random.default_rng(4), cub3d.Renderer(201, 1, fov=1), set()
    for scene in (random_town(rng, "") for _ in range(4)):
        # Only a scene with a weapon in it has sparks and shells, so one is walled in at the edge.
        scene.tiles["J"] = Tile("launcher", area=Area())
        scene.rows += ["111J".ljust(scene.size[0], "1"), "1" * scene.size[0]]
        world = scene.world()
        world.stats.launcher, world.weapon = True, weapon
        run(world, 60)
        ready = world.snapshot()
        for pose in random_poses(rng, scene, 80):
            world.restore(ready)
            world.pose, world.pitch = pose, rng.uniform(-0.5, 0.2)
            run(world, 30)  # The player may step up onto a floor beside the pose.
            depth, label = renderer.depth(world)[0, 100], renderer.labels(world)[0, 100]
            places = []
            for tick in range(150):
                run(world, 1, fire=tick == 0)
                places += [(event.x, event.y) for event in world.events if event.cue == cue]
            end = np.add(pose[:2], min(depth, 99) * np.array([math.cos(pose.angle), math.sin(pose.angle)]))
            if ((end > 0) & (end < scene.size)).all():
                # A spark or a burst is put up to 0.15 cells short of what was hit.
                assert depth - 0.16 < math.dist(places[0], pose[:2]) < depth + 0.01
                landed_on.add(label)
            else:
                assert not places
    assert landed_on == {Label.WALL, Label.FLOOR, Label.CEILING}


def test_a_tall_enemy_shows_above_a_wall():
    assert Label.HEAVY in view_of(street("1N0010R1", "TILE R heavy size=3"))[1]


def test_glass_that_stands_above_a_gate_and_glass_beyond_the_gate_are_in_order_with_a_sprite_between():
    """The far glass is seen through the gate, and is found first. The near glass is seen over the gate."""
    rng = np.random.default_rng(0)
    rows = ["1" * 12, "1N00G0V0P0U1", "1" * 12]
    tall = Area(0, 4)
    tiles = {
        "G": Tile("floor", area=Area(ceiling=WHITE)),
        "V": Tile("glass", plain(0, 0, 200, 100), tall),
        "P": Tile("decor", plain(200, 0, 0), tall, size=4),
        "U": Tile("glass", plain(0, 200, 0, 100), tall),
    }
    scene = bare_scene(rng, rows, tiles=tiles, sky=WHITE)
    world = scene.world()
    world.pose = Pose(1.3, 1.45, 0.01)
    assert_agrees(world, scene, (120, 160))


def test_a_sprite_shows_through_a_window_and_above_its_roof_from_behind_a_wall():
    rng = np.random.default_rng(0)
    tiles = {
        "G": Tile("floor", area=Area(2, 3, ceiling=WHITE)),
        ".": Tile("floor", area=Area(0, 3.5)),
        "P": Tile("decor", plain(200, 0, 0), Area(), size=9),
    }
    scene = bare_scene(rng, ["1" * 13, "1N000010.G.P1", "1" * 13], tiles=tiles, sky=WHITE)
    world = scene.world()
    world.pose = Pose(1.3, 1.45, 0.01)
    assert_agrees(world, scene, (120, 200))
    column = view_of(world, size=(120, 200))[1][:, 60] == Label.DECOR
    assert np.diff(column.astype(int)).clip(0).sum() == 2
