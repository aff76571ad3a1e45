"""What is drawn over the view."""

import itertools
import math

import numpy as np
import pytest

import cub3d
from cub3d.images.pixels import BlueFirst
from cub3d.overlays.canvas import RED, art, lettering
from cub3d.overlays.hud import draw_weapon, lit_weapon, weapon_image
from cub3d.overlays.signals import draw_flash
from cub3d.scene.tiles import Kind
from tests.support.player import ARMED_HALL, GAME, find, playing
from tests.support.scenes import HEADER, ROOM, write

HEIGHTS = "TILE , floor top=4\nTILE = floor z=0.25 top=4\nTILE # floor z=2 top=4\nTILE _ floor top=0.2\n"


def minimap(player):
    """The top right corner, in which a cell is 6 pixels and the player is in the middle."""
    return player.look()[4:76, 244:316, :3]


def shows(picture, colour):
    """As it is, or in the light of the view."""
    lit = np.array(colour) * 200 / 255 + np.array((255, 246, 190)) * 55 / 255
    return bool(((picture == colour).all(axis=-1) | (abs(picture - lit) < 2).all(axis=-1)).any())


def seen_along(row, header=GAME):
    """A corridor, with each cell that the player has not seen as a question mark."""
    player = playing(f"{'1' * len(row)}\n{row}\n{'1' * len(row)}", header)
    player.look()
    return "".join(glyph if seen else "?" for glyph, seen in zip(row, player.game.level.seen[1], strict=True))


def test_a_mandatory_scene_has_nothing_over_its_view_until_m_asks_for_the_map():
    player = playing(ROOM)
    assert not player.overlaid().any()
    player.tap("m")
    rows, columns = player.overlaid().nonzero()
    assert (rows.max() < 130, columns.min() > 190) == (True, True)


def test_the_title_shows_as_a_level_starts_and_in_the_window_s_name():
    player = playing(ROOM, HEADER + "TITLE The Keep\n")
    assert (player.overlaid()[70:110, 100:220].any(), player.game.title) == (True, "cub3d - The Keep")
    player.wait(3)
    assert not player.overlaid().any()


def test_the_marks_of_a_leak_have_shapes_and_accents_are_dropped():
    shapes = [lettering(character).tobytes() for character in "¤·\u4e16."]
    assert (len(set(shapes)), np.array_equal(lettering("Château"), lettering("Chateau"))) == (4, True)


@pytest.mark.parametrize("size", [(320, 240), (1000, 777), (1920, 1080)])
def test_the_status_bar_is_crisp(size):
    scale = min(size[0] // 320, size[1] // 240)
    bar = playing(ARMED_HALL).look(*size)[-24 * scale :]
    assert np.array_equal(bar, bar[::scale].repeat(scale, axis=0))


def test_each_figure_has_its_own_place_on_the_status_bar():
    player, places = playing(ARMED_HALL), []
    for name in "health", "armor", "ammo", "scattergun", "score", "red_key", "blue_key":
        before = player.look()[-24:]
        setattr(player.world.stats, name, 61 if name in ("health", "ammo") else 1)
        places.append((player.look()[-24:] != before).any(axis=(0, 2)).nonzero()[0])
    assert all(left.max() < right.min() for left, right in itertools.pairwise(places))


def holds(player, sheet, number):
    """Whether this frame of a weapon is in the picture, pixel for pixel."""
    frame, image = player.look(), art(sheet)[number][:60]
    solid = image[..., 3] == 255
    return any(np.array_equal(frame[top : top + 60, 112:208][solid], image[solid]) for top in range(134, 146))


@pytest.mark.parametrize(
    ("key", "sheet"),
    [
        ("1", "weapon_strip5"),
        ("2", "weapon_scattergun_strip3"),
        ("3", "weapon_launcher_strip3"),
        ("4", "weapon_repeater_strip3"),
    ],
)
def test_the_weapon_in_hand_is_drawn_at_rest_firing_and_as_a_fist_when_empty(key, sheet):
    player = playing(ARMED_HALL)
    player.world.stats.scattergun = player.world.stats.launcher = player.world.stats.repeater = True
    player.tap(key)
    player.wait(1)
    assert holds(player, sheet, 0)
    player.hold("space", 1 / 60)
    assert holds(player, sheet, 1)
    player.world.stats.ammo = 0
    player.wait(3)
    assert holds(player, "weapon_strip5", 3)


@pytest.mark.parametrize("kind", [np.ndarray, BlueFirst])
@pytest.mark.parametrize(("x", "light"), [(2.5, (250, 120, 0)), (20.5, (100, 20, 0))])
def test_the_weapon_takes_the_light_where_the_player_stands(x, light, kind):
    grid, lit = ARMED_HALL.replace("E0", "EL"), "AMBIENT 100,20,0\nTILE L floor light=150,100,0,5\n"
    frames = []
    for header in f"{HEADER}TILE L floor\n", HEADER + lit:
        player, frame = playing(grid, header), kind((240, 320, 4), np.uint8)
        player.world.pose = x, 1.5, 0
        player.draw(frame)
        frames.append(frame[180:194, 165:175, 2::-1] if kind is BlueFirst else frame[180:194, 165:175, :3])
    assert frames[0].max(axis=(0, 1)).min() > 100
    assert abs(frames[1] - frames[0] * np.divide(light, 255)).max() <= 1


@pytest.mark.parametrize(
    ("light", "lit"),
    [((255, 120, 20), (255, 120, 20)), ((0, 0, 0), (80, 80, 80)), ((30, 10, 0), (80, 60, 50))],
)
def test_light_on_the_weapon_keeps_its_hue_and_is_never_too_dim_to_see(light, lit):
    image = art("weapon_strip5")[0].astype(int)
    assert np.array_equal(lit_weapon("weapon_strip5", 0, light), image * (*lit, 255) // 255)


def test_a_shot_shows_the_weapon_at_full_brightness_in_the_dark():
    player = playing(ARMED_HALL, f"{HEADER}AMBIENT 9,9,9\n")
    assert not holds(player, "weapon_strip5", 0)
    player.tap("space")
    assert holds(player, "weapon_strip5", 1)


def test_a_peaceful_scene_has_no_weapon():
    assert not playing("1111\n1E/1\n1111").overlaid()[100:216].any()


@pytest.mark.parametrize("wall", ["#ECEEF4", "#0E0F18", "#808080"])
def test_the_crosshair_shows_on_any_wall(wall):
    write("tex4.xpm", f'"1 1 1 1", "a c {wall}", "a"')
    middle = playing("1111\n1@E1\n1111").look()[112:128, 152:168, :3].mean(axis=-1)
    assert np.ptp(middle) > 200


def test_a_hit_changes_the_crosshair_s_shape():
    player = playing("11111111\n1E0000H1\n11111111", GAME)
    player.tap("space")
    assert tuple(player.look()[116, 156, :3]) == RED


@pytest.mark.parametrize(("flashes", "least", "most"), [(True, 5, 10), (False, 0, 0)])
def test_in_a_crowd_the_screen_flashes_under_three_times_a_second(flashes, least, most):
    player, reds = (
        playing("1111111\n1RTRTR1\n1T0E0T1\n1RTRTR1\n1111111", GAME.replace("225,30,0", "0,0,0")),
        [],
    )
    player.game.change_settings(flashes=flashes)
    player.world.stats.health = 10**6
    for _ in range(300):
        player.wait(1 / 60)
        frame = np.zeros((120, 160, 4), np.uint8)
        player.draw_hud(frame)
        reds.append(int(frame[0, 20, 0]))
    assert least <= (np.diff(reds) > 0).sum() <= most
    assert sum(name == "hurt" for name, *_ in player.sounds) > 15


def test_a_flash_leaves_the_middle_clear_in_either_order_of_bytes():
    plain, swapped = np.zeros((240, 320, 4), np.uint8), np.zeros((240, 320, 4), np.uint8).view(BlueFirst)
    for frame in plain, swapped:
        draw_flash(frame, (200, 100, 0), 255)
    assert np.array_equal(plain[..., 2::-1], swapped[..., :3])
    assert (plain[20:-20, 20:-20].any(), plain[[0, -1, 120, 120], [160, 160, 0, -1], 0].tolist()) == (
        False,
        [200] * 4,
    )


@pytest.mark.parametrize(("angle", "direction"), [(0, (1, 0)), (math.pi, (-1, 0)), (1.5 * math.pi, (0, 1))])
def test_a_pointer_shows_where_a_hit_came_from(angle, direction):
    player = playing("111\n1E1\n101\n1R1\n111", GAME)
    player.world.pose = cub3d.Pose(1.5, 1.5, angle)
    while player.world.stats.health == 100:
        player.wait(0.1)
    down, across = (player.look()[60:180, 100:220, :3] == RED).all(axis=-1).nonzero()
    assert (across.mean() - 60, down.mean() - 60) == pytest.approx(np.multiply(direction, 45), abs=5)


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("1E000D???", GAME),
        ("1E000Z???", GAME),
        ("1E00G00Y0001", HEADER + "TILE G grate\nTILE Y glass\n"),
        ("1E,,=,,=,,1", HEADER + HEIGHTS),
        ("1E,,#????", HEADER + HEIGHTS),
        ("1E,,,,_????", HEADER + HEIGHTS.replace("top=0.2", "z=-2 top=-1")),
    ],
)
def test_sight_passes_grates_glass_and_steps_but_not_doors_or_high_floors(row, header):
    whole = row.replace("?", "," if "," in row else "0")[:-1] + "1"
    assert seen_along(whole, header) == row


def test_the_minimap_shows_nothing_behind_the_player_until_they_turn():
    player = playing("11111111\n1/000E01\n11111111")
    assert not shows(minimap(player), Kind.SCORE.colour)
    player.hold("right", 1.05)
    assert shows(minimap(player), Kind.SCORE.colour)
    player.hold("left", 1.05)
    assert shows(minimap(player), Kind.SCORE.colour)
    player.hold("s", 2.5)
    player.hold("w", 1)
    player.wait(3)
    assert not shows(minimap(player), Kind.SCORE.colour)


@pytest.mark.parametrize("header", [GAME, GAME.replace("Z secret", "Z secret z=-0.5 top=1") + HEIGHTS])
def test_a_secret_looks_like_a_wall_until_it_is_found(header):
    wall, secret = (playing(f"1111111\n1E{glyph}0/01\n1111111", header) for glyph in "1Z")
    assert np.array_equal(minimap(wall)[24:48, 24:48], minimap(secret)[24:48, 24:48])
    assert not shows(minimap(secret), Kind.SCORE.colour)
    secret.tap("e")
    secret.wait(4)
    assert not np.array_equal(minimap(wall)[24:48, 24:48], minimap(secret)[24:48, 24:48])


def test_no_two_things_on_the_minimap_differ_by_colour_alone():
    shapes = set()
    for glyph in "*@)/KBXGLUD|~":
        player = playing(f"11111111\n1E000{glyph}01\n11111111", GAME + "TILE | grate\nTILE ~ glass\n")
        player.look()
        player.world.pose = cub3d.Pose(1.5, 1.5, math.pi)
        cell = minimap(player)[33:39, 57:63]
        shapes.add((glyph in "LU", (cell != cell[-1, -1]).any(axis=-1).tobytes()))
    assert len(shapes) == 13


def test_higher_floors_are_lighter_on_the_minimap_and_lower_ones_darker():
    player = playing("1111111\n1E,_,=1\n1111111", HEADER + HEIGHTS.replace("top=0.2", "z=-0.25 top=4"))
    player.look()
    player.world.pose = cub3d.Pose(1.5, 1.5, math.pi)
    level, low, _, high = minimap(player)[36, 42:61:6].sum(axis=-1)
    assert low < level < high


def test_two_keys_zoom_the_minimap():
    player = playing("11111\n1E0/1\n11111")
    before = minimap(player)
    player.tap("=")
    assert not np.array_equal(minimap(player), before)
    player.tap("-")
    assert np.array_equal(minimap(player)[30:42, 30:54], before[30:42, 30:54])


def test_fog_hides_the_far_cells_from_the_minimap():
    assert seen_along("1E00000000001", GAME + "FOG 0,0,0 4\n").startswith("1E0000??")


def test_a_low_gauge_is_marked_by_more_than_its_colour():
    player = playing(ARMED_HALL)
    player.world.stats.health = 25
    assert find(player.look(), "25!", [RED])


def test_a_locked_door_and_its_key_are_named():
    player = playing("11111\n1KEL1\n11111", GAME)
    player.tap("e")
    assert find(player.look(), "This door needs the red key")
    player.hold("s", 0.5)
    assert find(player.look(), "You have the red key")


def test_an_exit_that_the_warden_shuts_says_so():
    player = playing("1111111\n1EX01V1\n1111111", GAME + "TILE V warden\n")
    player.hold("w", 0.5)
    assert find(player.look(), "while the Warden lives")


def test_the_warden_s_health_shows_once_it_is_roused_and_falls_as_it_is_hit():
    def length():
        return (player.look()[18, 80:240, :3] == RED).all(axis=-1).sum()

    player = playing("111111111\n1E00000V1\n111111111", GAME + "TILE V warden\n")
    player.game.change_settings(flashes=False)
    player.world.stats.health = 10**6
    lengths = [length()]
    for key in "left shift", "space":
        player.hold(key, 2)
        lengths.append(length())
    assert (lengths[:2], 0 < lengths[2] < 120) == ([0, 120], True)


def test_zooming_in_makes_the_minimap_s_cells_larger():
    def wall_pixels():
        return (minimap(player) == Kind.WALL.colour).all(axis=-1).sum()

    player = playing("11111\n1E0/1\n11111")
    before = wall_pixels()
    player.tap("=")
    assert wall_pixels() > 2 * before > 0


def test_the_status_bar_highlights_only_the_weapon_in_hand():
    player, columns = playing(ARMED_HALL), []
    player.world.stats.scattergun = player.world.stats.launcher = True
    for key in "123":
        player.tap(key)
        player.wait(1)
        columns.append((player.look()[-24:, :, :3] == (150, 104, 20)).all(axis=-1).nonzero()[1])
    assert all(left.max() < right.min() for left, right in itertools.pairwise(columns))


def test_a_shot_shows_the_flash_then_the_recoil_then_the_weapon_at_rest():
    world, poses = playing(ARMED_HALL).world, []
    for tick in range(60):
        world.step(cub3d.Command(fire=tick == 0))
        image = weapon_image(world, (255, 255, 255))
        poses.append([np.array_equal(image, each) for each in art("weapon_strip5")].index(True))
    assert [pose for pose, _ in itertools.groupby(poses)] == [1, 2, 0]


def test_a_lowered_weapon_sinks_behind_the_status_bar():
    world, tops = playing(ARMED_HALL).world, []
    for lowered in 0, 0.5, 1:
        draw_weapon(frame := np.zeros((240, 320, 4), np.uint8), world, 0, lowered, (255, 255, 255))
        tops.append(frame.any(axis=(1, 2)).nonzero()[0].min(initial=240))
    assert tops[0] < tops[1] < 216 <= tops[2]
