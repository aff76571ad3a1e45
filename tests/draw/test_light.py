"""What the reference renderer only bounds: shadows, sums of lights, moving lamps and fog on the sky."""

import numpy as np
import pytest

from cub3d import Command, Label, Pose
from cub3d.render.renderer import light_at
from tests.support.random_scenes import WHITE, view_of, white_scene
from tests.support.reference_scene import Area, Tile, plain
from tests.support.scenes import run

DARK = 20, 20, 20
CLEAR = plain(0, 0, 0, 0)
LAMP = Tile("decor", CLEAR, light=(200, 200, 200, 8))
HALL = "111111111", "100000001", "1N000L001", "100000001", "111111111"


def at_full_strength(*channels):
    return np.array(channels) * 255 / max(channels)


def floor_positions(world, size=(320, 200)):
    """Return the x and y at which each pixel's ray meets the floor, in a level view to the east."""
    rows, columns = np.indices(size[::-1]) + 0.5
    scale = size[0] / 1.32
    depth = 0.5 * scale / (rows - size[1] / 2)
    return world.pose.x + depth, world.pose.y + depth * (columns - size[0] / 2) / scale


def test_the_ambient_multiplies_each_channel_and_west_and_east_faces_are_darker():
    world = white_scene("11111", "10001", "10N01", "10001", "11111", ambient=(255, 128, 7)).world()
    for angle, share in (0, 210 / 256), (np.pi / 2, 1), (np.pi, 210 / 256), (1.5 * np.pi, 1):
        colour, labels = view_of(world, (2.5, 2.5, angle))
        assert abs(colour[labels == Label.WALL] - np.array([255, 128, 7]) * share).max() <= 1
        assert (colour[labels != Label.WALL] == (255, 128, 7)).all()


def test_with_no_ambient_a_light_changes_nothing():
    fog, lamp = ((0, 0, 90), 6), LAMP._replace(image=WHITE)
    with_light, without = (
        view_of(white_scene(*HALL, fog=fog, tiles={"L": tile}).world(), (1.5, 2.5, 0))[0]
        for tile in (lamp, lamp._replace(light=None))
    )
    assert np.array_equal(with_light, without)


def test_lights_add_up_to_full_brightness_and_no_further():
    scene = white_scene("1111111", "1000LL1", "1N00LL1", "1111111", ambient=(90, 0, 0))
    scene.tiles = {"L": LAMP._replace(light=(255, 255, 9, 100))}
    colour, labels = view_of(scene.world(), (1.5, 2, 0))
    assert abs(colour[labels == Label.FLOOR] - at_full_strength(90 + 4 * 255, 4 * 255, 4 * 9)).max() <= 1


@pytest.mark.parametrize(
    "kinds",
    [("decor", "decor"), ("decor", "score"), ("score", "decor"), ("score", "score"), ("floor", "floor")],
)
def test_light_past_full_strength_keeps_its_hue(kinds):
    """Baked lamps, carried lamps and glowing floors all add to one sum, which is scaled as a whole."""
    scene = white_scene("1111111", "1000P01", "1N000A1", "10000B1", "1111111", ambient=(200, 150, 100))
    scene.tiles = {
        "A": Tile(kinds[0], CLEAR, light=(255, 120, 0, 100)),
        "B": Tile(kinds[1], CLEAR, light=(200, 30, 60, 100)),
        "P": Tile("decor", WHITE, size=0.3),
    }
    expected, world = at_full_strength(655, 300, 160), scene.world()
    colour, labels = view_of(world, (1.5, 2.5, 0))
    assert abs(colour[labels == Label.CEILING] - expected).max() <= 2
    assert abs(colour[labels == Label.DECOR] - expected).max() <= 2
    assert abs(colour[100, 160] - expected * 210 / 256).max() <= 2
    assert abs(colour[-1] - expected).max() <= 2
    if "score" not in kinds:  # the weapon in hand takes the baked light
        assert abs(light_at(world.scene, world.pose, colour) - expected).max() <= 1


def test_hundreds_of_lamps_keep_their_hue_whichever_is_baked_first():
    rows = [
        "1" * 32,
        *["1" + "A" * 30 + "1"] * 12,
        "1" + "0" * 29 + "N1",
        *["1" + "B" * 30 + "1"] * 12,
        "1" * 32,
    ]
    tiles = {"A": LAMP._replace(light=(255, 0, 50, 100)), "B": LAMP._replace(light=(0, 255, 50, 100))}
    world = white_scene(*rows, ambient=(0, 0, 0), tiles=tiles).world()
    assert light_at(world.scene, Pose(16, 13.5, 0), np.empty(0)) == (255, 255, 100)


def test_a_shot_s_flash_adds_white_to_firelight_and_does_not_turn_it_yellow():
    world = white_scene(*HALL, ambient=(255, 160, 40), tiles={"L": Tile("floor")}).world()
    world.step(Command(fire=True))
    colour, labels = view_of(world)
    red, green, blue = colour[labels == Label.FLOOR].T
    assert blue.max() > 90
    assert abs((green - blue) / (red - blue) - (160 - 40) / (255 - 40)).max() < 0.02


@pytest.mark.parametrize(
    ("between", "passes"),
    [
        (Tile("wall", WHITE), False),
        (Tile("door", WHITE), False),
        (Tile("secret", WHITE), False),
        (Tile("floor", area=Area(0.8, 2)), False),
        (Tile("floor", area=Area(-1, 0.2)), False),
        (Tile("floor", area=Area(0.25, 1)), True),
        (Tile("floor", area=Area(-3, 1)), True),
        (Tile("door", np.hstack([WHITE, CLEAR])), True),
        (Tile("grate", WHITE), True),
        (Tile("glass", WHITE), True),
        (Tile("obstacle", WHITE), True),
    ],
)
def test_what_stops_light(between, passes):
    scene = white_scene("11111111", "1L0X00N1", "11111111", ambient=DARK, tiles={"L": LAMP, "X": between})
    colour, _ = view_of(scene.world(), (4.1, 1.5, 0))
    assert colour.min() > 60 if passes else colour.max() == 20


@pytest.mark.parametrize("wall", [Tile("wall", WHITE), Tile("floor", area=Area(2, 3))])
@pytest.mark.parametrize("turns", range(4))
def test_no_light_seeps_between_blocks_that_meet_at_a_corner(wall, turns):
    cells = np.rot90([list(row) for row in ("11111", "1L0X1", "10XN1", "1X001", "11111")], turns)
    scene = white_scene(*map("".join, cells), ambient=DARK, tiles={"L": LAMP, "X": wall})
    world = scene.world()
    for angle in range(7):
        assert view_of(world, (*world.pose[:2], angle))[0].max() <= 20


def test_a_crawlway_is_lit():
    tiles = {"L": LAMP, "_": Tile("floor", area=Area(0, 0.4))}
    world = white_scene("1111111", "1N0_0L1", "1111111", ambient=DARK, tiles=tiles).world()
    colour, labels = view_of(world, (1.5, 1.5, 0))
    assert colour[(labels == Label.FLOOR) & (floor_positions(world)[0] // 1 == 3)].min() > 120


def test_the_edge_of_a_shadow_is_soft_and_lies_where_it_should():
    scene = white_scene("1" * 9, "1L0000001", "1110000N1", "100000001", "1" * 9, ambient=(0, 0, 0))
    scene.tiles = {"L": LAMP._replace(light=(255, 255, 255, 100))}
    world = scene.world()
    colour, labels = view_of(world, (4.5, 3, 0))
    x, y = floor_positions(world)
    past_edge, floor = y - (1.5 + (x - 1.5) / 3), labels == Label.FLOOR
    assert colour[floor & (past_edge < -0.9)].min() > 240
    assert 60 < np.median(colour[floor & (abs(past_edge) < 0.05)]) < 195
    assert colour[floor & (past_edge > 0.85)].max() < 10
    assert abs(np.diff(colour[..., 0], axis=1))[floor[:, 1:] & floor[:, :-1]].max() < 12


@pytest.mark.parametrize("turns", range(4))
def test_a_wall_sheds_its_light_before_its_face_and_is_itself_bright_in_fog(turns):
    cells = np.rot90([list(row) for row in ("1111111", "1N000X1", "1111111")], turns)
    scene = white_scene(*map("".join, cells), ambient=(0, 0, 0), fog=((0, 0, 0), 50))
    scene.tiles = {"X": Tile("wall", plain(250, 0, 0), light=(0, 255, 0, 4))}
    world = scene.world()
    colour, labels = view_of(world, (*world.pose[:2], -turns * np.pi / 2))
    assert tuple(colour[100, 160]) == (250, 0, 0)
    depth = 0.5 * 320 / 1.32 / (np.arange(100, 200) - 99.5)
    expected = 255 * np.maximum(1 - (4 - depth) ** 2 / 16, 0) ** 2 * (1 - depth / 50)
    assert abs(colour[100:, 160, 1] - expected)[labels[100:, 160] == Label.FLOOR].max() < 4


def test_a_pillar_that_sheds_light_from_all_its_faces_is_no_brighter_where_they_overlap():
    tiles = {"L": Tile("wall", WHITE, light=(100, 100, 100, 50))}
    world = white_scene(*HALL, ambient=(0, 0, 0), tiles=tiles).world()
    colour, labels = view_of(world, (1.5, 1.3, 0))
    assert colour[labels == Label.FLOOR].min() >= 45
    assert 95 < colour[labels == Label.FLOOR].max() <= 150


def test_light_fades_with_height_too():
    tiles = {"L": Tile("decor", CLEAR, Area(0, 9), (255, 255, 255, 7)), "_": Tile("floor", area=Area(-2, 9))}
    world = white_scene("111111111", "1N_____L1", "111111111", ambient=(0, 0, 0), tiles=tiles).world()
    colour, labels = view_of(world, (1.1, 1.5, 0))
    x, _ = floor_positions(world)
    expected = 255 * (1 - ((7.5 - x) ** 2 + 2**2) / 7**2) ** 2
    is_lit = (labels == Label.FLOOR) & (x < 4)
    assert abs(colour[..., 0] - expected)[is_lit].max() < 4


def test_the_side_of_a_pit_that_faces_away_from_a_lamp_is_dark():
    tiles = {"L": LAMP, "_": Tile("floor", area=Area(-0.6, 1))}
    world = white_scene("11111111", "1L00_0N1", "11111111", ambient=DARK, tiles=tiles).world()
    assert view_of(world, (4.9, 1.5, np.pi))[0][100, 160, 0] <= 20
    assert view_of(world, (4.1, 1.5, 0))[0][100, 160, 0] > 100


def test_a_shut_door_and_the_floor_before_it_are_lit_on_the_lamp_s_side_alone():
    tiles = {"L": LAMP._replace(light=(200, 200, 200, 100)), "D": Tile("door", WHITE)}
    world = white_scene("111111111", "1L00D00N1", "111111111", ambient=DARK, tiles=tiles).world()
    colour, labels = view_of(world, (3.1, 1.5, 0))
    assert colour[labels == Label.FLOOR].min() > 215
    assert colour[labels == Label.DOOR].min() > 175
    colour, labels = view_of(world, (5.9, 1.5, np.pi))
    assert colour[labels == Label.DOOR].max() < 45


@pytest.mark.parametrize("kind", ["score", "rusher"])
def test_what_can_move_or_be_taken_carries_its_light(kind):
    scene = white_scene(*HALL, ambient=DARK, tiles={"L": Tile(kind, CLEAR, light=(200, 100, 0, 3))})
    world = scene.world()
    for _ in range(2):
        colour, labels = view_of(world, (1.5, 2.5, 0))
        x, y = floor_positions(world)
        *_, lamp_x, lamp_y = (world.enemies or [(5.5, 2.5)])[0]
        fade = np.maximum(1 - ((x - lamp_x) ** 2 + (y - lamp_y) ** 2) / 9, 0) ** 2
        assert abs(colour - 20 - fade[..., None] * (200, 100, 0))[labels == Label.FLOOR].max() < 6
        run(world, 40)
    assert kind == "score" or lamp_x < 5.4


def test_a_pickup_s_light_goes_with_it():
    world = white_scene(*HALL, ambient=DARK, tiles={"L": LAMP._replace(kind="score")}).world()
    assert view_of(world, (5.5, 2.5, 0))[0].max() > 150
    world.step()
    assert world.stats.score
    assert view_of(world)[0].max() == 20


def test_a_wreck_sheds_no_light():
    rows = "1111111", "1N000L1", "1111111"
    world = white_scene(*rows, ambient=DARK, tiles={"L": LAMP._replace(kind="rusher")}).world()
    assert view_of(world, (1.5, 1.5, 0))[0].max() > 150
    while world.enemies:
        run(world, 1, fire=True)
        assert world.ticks < 600
    run(world, 90)
    assert view_of(world)[0].max() == 20


def test_a_carried_light_does_not_shine_through_a_wall():
    scene = white_scene(
        "1111111", "1L100N1", "1111111", ambient=DARK, tiles={"L": LAMP._replace(kind="score")}
    )
    assert view_of(scene.world(), (5.5, 1.5, np.pi))[0].max() == 20


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_carried_light_fades_as_a_corner_comes_between(mirrored):
    rows = [
        "111111111",
        "10000L001",
        *["100000001"] * 2,
        "100011111",
        *["100000001"] * 2,
        "1N0000001",
        "111111111",
    ]
    scene = white_scene(*(row[::-1] if mirrored else row for row in rows), ambient=(0, 0, 0))
    scene.tiles = {"L": Tile("score", CLEAR, light=(255, 255, 255, 100))}
    world, walk = scene.world(), np.linspace(1.3, 7.5, 120)
    brightest = [int(view_of(world, (9 - x if mirrored else x, 7.5, 1.5), (32, 20))[0].max()) for x in walk]
    assert (brightest[0] > 245, brightest[-1]) == (True, 0)
    assert -35 < np.diff(brightest).min() <= np.diff(brightest).max() <= 1


def test_of_many_carried_lights_the_nearest_shine():
    far, near = Tile("score", CLEAR, light=(9, 0, 0, 1)), Tile("score", CLEAR, light=(0, 200, 0, 2))
    rows = "1" * 14, *["1000000FFFFFF1"] * 3, "1N0L000FFFFFF1", "1" * 14
    world = white_scene(*rows, ambient=DARK, tiles={"F": far, "L": near}).world()
    assert view_of(world, (1.5, 4.5, 0))[0][..., 1].max() > 200


@pytest.mark.parametrize("top", [1, 2.5])
@pytest.mark.parametrize("ambient", [None, (255, 255, 255)])
def test_the_sky_fades_into_fog_so_that_a_wall_lost_in_it_has_no_outline(top, ambient):
    rows = "1" * 24, *["1" + "." * 22 + "1"] * 20, "1N" + "." * 21 + "1", "1" * 24
    scene = white_scene(*rows, sky=plain(0, 0, 250), fog=((100, 100, 100), 8), ambient=ambient)
    scene.tiles = {".": Tile("floor", area=Area(0, top))}
    colour, labels = view_of(scene.world(), (1.5, 21.5, -0.8), (320, 600))
    assert (colour[labels == Label.WALL] == 100).all()
    blue = colour[labels[:, 160] == Label.SKY, 160, 2]
    assert blue[0] > 240
    assert blue[-1] == 100
    assert (np.diff(blue) <= 0).all()
    assert np.diff(blue).min() > -25


def test_a_shot_lights_the_room_for_a_moment():
    world = white_scene(*HALL, ambient=DARK, tiles={"L": Tile("floor")}).world()
    assert view_of(world, (1.5, 2.5, 0))[0].max() == 20
    world.step(Command(fire=True))
    colour, labels = view_of(world)
    floor = colour[labels[:, 160] == Label.FLOOR, 160, 0]
    assert floor[-1] > 100
    assert floor[-1] > floor[len(floor) // 5] > 20
    run(world, 60)
    assert view_of(world)[0].max() == 20


def test_a_shot_s_flash_fades_from_tick_to_tick():
    world = white_scene(*HALL, ambient=DARK, tiles={"L": Tile("floor")}).world()
    world.step(Command(fire=True))
    brightness = []
    while (brightest := int(view_of(world)[0][-1].max())) > 20 and len(brightness) < 60:
        brightness.append(brightest)
        world.step()
    assert len(brightness) > 1
    assert (np.diff(brightness) < 0).all()


def test_a_ninth_carried_light_takes_the_place_of_the_farthest():
    far, near = (Tile("score", CLEAR, light=(*colour, 100)) for colour in ((200, 0, 0), (0, 20, 0)))
    rows = "1111111111", "100LLL0001", "1N000000F1", "10LLLLL001", "1111111111"
    world = white_scene(*rows, ambient=(0, 0, 0), tiles={"F": far, "L": near}).world()
    red, green, _ = view_of(world, (1.5, 2.5, 0))[0][-1, 160]
    assert red == 0
    assert 8 * 19 <= green <= 8 * 20


def test_a_tall_tower_fogs_no_more_of_the_sky_than_a_wall_four_cells_above_the_eye():
    def sky_blue(top):
        """Return the blue of the top row of sky, with a tower of this height behind the eye."""
        scene = white_scene("11111", "1N0.1", "11111", sky=plain(0, 0, 250), fog=((0, 0, 0), 8))
        scene.tiles = {".": Tile("floor", area=Area(0, top))}
        return view_of(scene.world(), (1.9, 1.5, np.pi), (320, 600))[0][0, 160, 2]

    slope = 299.5 / (320 / 1.32)
    expected = 250 * (1 - (4 / 8 / slope) ** 2)
    assert sky_blue(4.5) == sky_blue(12) == pytest.approx(expected, abs=2)
