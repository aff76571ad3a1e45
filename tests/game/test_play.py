"""Keys, mouse and sticks, and the view that follows from them."""

import math

import numpy as np
import pytest

import cub3d
from cub3d.assets import SOUNDS
from cub3d.devices.events import Pad, Stick
from cub3d.game.app.screenshot import save_screenshot
from tests.support.player import ARMED_HALL, GAME, HALL, Player, in_campaign, playing
from tests.support.scenes import HEADER, ROOM, XPM, noise, write

YARD = "\n".join(
    ["1" * 15, *["1" + "0" * 13 + "1"] * 6, "1000000E0000001", *["1" + "0" * 13 + "1"] * 6, "1" * 15]
)
DOORWAY = "1111111\n1ED00@1\n1111111"
# The letters that each layout has at the places that matter.
BEPO = {"w": "é", "a": "a", "s": "u", "d": "i", "e": "p", "p": "j", "m": "g", "'": "m", "f": "e", "c": "x"}
AZERTY = {"w": "z", "a": "q", "q": "a", "z": "w", ";": "m", "m": ",", "1": "&"}
DVORAK = {"w": ",", "s": "o", "d": "e", "e": ".", "r": "p", "p": "l"}
WORKMAN = {"c": "m", "m": "l", "o": "p", "p": ";", "e": "r"}
RUSSIAN = {"w": "\u0446", "e": "\u0443", "p": "\u0437", "m": "\u044c"}


@pytest.mark.parametrize(
    ("keys", "pose"),
    [
        (["w"], (9.5, 7.5, 0)),
        (["up"], (9.5, 7.5, 0)),
        (["keypad 8"], (9.5, 7.5, 0)),
        (["s"], (5.5, 7.5, 0)),
        (["keypad 2"], (5.5, 7.5, 0)),
        (["a"], (7.5, 5.5, 0)),
        (["d"], (7.5, 9.5, 0)),
        (["w", "left shift"], (11.5, 7.5, 0)),
        (["w", "right shift"], (11.5, 7.5, 0)),
        (["w", "up"], (9.5, 7.5, 0)),
        (["right"], (7.5, 7.5, 3)),
        (["keypad 6"], (7.5, 7.5, 3)),
        (["left"], (7.5, 7.5, math.tau - 3)),
        (["keypad 4"], (7.5, 7.5, math.tau - 3)),
    ],
)
def test_a_second_of_each_key(keys, pose):
    player = playing(YARD)
    for key in keys:
        player.press(key)
    player.wait(1)
    for key in keys:
        player.release(key)
    player.wait(0.5)
    assert player.world.pose == pytest.approx(pose, abs=0.07)


def test_the_sticks_walk_turn_and_look_and_a_trigger_fires():
    player = playing(YARD.replace("01\n1111", "@1\n1111"))
    player.router.update_pad(Pad(left=Stick(0.3, 0.4)))
    player.wait(1)
    assert player.world.pose == pytest.approx((8.3, 8.1, 0), abs=0.04)
    player.router.update_pad(Pad(right=Stick(0.5, 0.5), held=frozenset({"right trigger"})))
    player.wait(0.5)
    player.router.update_pad(Pad())
    player.wait(1)
    world = player.world
    assert (world.pose.angle, world.pitch, world.stats.ammo) == pytest.approx((0.375, 0.15, 22), abs=0.02)


@pytest.mark.parametrize("layout", [{}, BEPO, AZERTY, DVORAK, WORKMAN, RUSSIAN])
def test_the_key_in_the_place_of_e_opens_a_door_on_any_layout(layout):
    player = playing(DOORWAY, layout=layout)
    player.press("e")  # and let go before any tick
    player.release("e")
    player.hold("w", 2)
    assert player.world.pose.x > 3


@pytest.mark.parametrize(
    ("layout", "pause", "minimap", "help_lines"),
    [
        ({}, "p", "m", ["Forward W, Up Up, stick", "Pause P Start", "Minimap M Y"]),
        (BEPO, "p", "'", ["Forward É, Up Up, stick", "Use P A", "Pause J Start", "Minimap M Y"]),
        (AZERTY, "p", ";", ["Forward Z, Up Up, stick", "Pistol 1 -", "Minimap M Y"]),
        (DVORAK, "r", "m", ["Pause P Start"]),
        (WORKMAN, "o", "m", ["Crouch M, Ctrl LB", "Minimap L Y"]),
        (RUSSIAN, "p", "m", ["Forward W, Up Up, stick", "Pause P Start"]),
    ],
)
def test_pause_and_minimap_have_a_key_on_any_layout_and_the_help_names_it(layout, pause, minimap, help_lines):
    player = playing(HALL, layout=layout)
    player.tap(minimap, pause)
    player.hold("w", 1)
    assert (player.game.shows_minimap, player.screen, player.world.pose.x) == (True, "Pause", 1.5)
    player.tap(pause, "f1")
    assert set(help_lines) <= set(player.lines)
    player.tap("f1")
    assert player.screen == "PlayScreen"


def test_caps_lock_that_was_made_into_escape_is_escape():
    player = playing(HALL, layout={"capslock": "escape"})
    player.tap("capslock")
    assert player.has_quit


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_view_moves_by_the_same_step_in_every_frame_and_never_runs_ahead(rate):
    player, views = playing(ARMED_HALL), []
    player.press("w")
    player.wait(0.2, rate)
    player.press("pageup")
    player.wait(0.1, rate)
    for _ in range(rate // 4):
        player.game.advance(1 / rate)
        view = player.game.screen.view()
        views.append((view.pose.x, view.pitch))
        assert 0 <= player.world.pose.x - view.pose.x < 1 / 29
    assert np.diff(views, axis=0) == pytest.approx(np.tile([2 / rate, 1.2 / rate], (len(views) - 1, 1)))


@pytest.mark.parametrize(("key", "farthest"), [("f", (1.0, 1.25)), ("c", (0.249, 0.251))])
def test_the_eye_jumps_and_crouches_smoothly_between_ticks(key, farthest):
    player, eyes = playing(ARMED_HALL, HEADER + "SKY sky_day.xpm\n"), []
    player.press(key)
    for _ in range(300):
        player.game.advance(1 / 600)
        eyes.append(player.game.screen.view().eye)
    assert farthest[0] <= max(eyes, key=lambda eye: abs(eye - 0.5)) <= farthest[1]
    assert abs(np.diff(eyes)).max() < 0.012


def test_the_frame_shows_the_tilt_and_the_crouch():
    player = playing(ARMED_HALL)
    player.hold("pageup", 0.3)
    player.press("c")
    player.wait(1)
    assert (player.world.pitch > 0.3, player.world.eye) == (True, pytest.approx(0.25))
    assert not player.overlaid()[80:200, :100].any()
    player.tap("end")
    assert player.world.pitch == pytest.approx(0)


def test_a_mandatory_scene_keeps_the_level_view_and_is_silent():
    player = playing(ROOM)
    for key in "pageup", "f", "c", "space", "w":
        player.press(key)
    for _ in range(50):
        player.game.controls.move_mouse(0, -20)
        player.game.advance(1 / 100)
        assert player.game.screen.view()[2:4] == (0.5, 0)
    assert (player.sounds, player.world.stats.ammo) == ([], 24)


def test_a_fight_is_the_same_at_any_frame_rate():
    outcomes = []
    for rate in 30, 60, 144:
        player = playing("1111111\n1E000R1\n100T001\n1H00001\n1111111", GAME)
        player.game.advance(0.001)  # so that no frame ends exactly on a tick
        for key in "w", "right", "space":
            player.press(key)
        player.wait(3, rate)
        outcomes.append(player.world.snapshot())
    assert outcomes == [outcomes[0]] * 3


def test_after_a_stall_the_game_catches_up_by_a_quarter_of_a_second():
    player = playing(HALL)
    player.game.advance(30)
    assert player.world.ticks in (14, 15)


@pytest.mark.parametrize(
    ("settings", "wanted"), [({}, (0.25, 0.1)), ({"mouse_speed": 2, "invert_look": True}, (0.5, -0.2))]
)
def test_the_mouse_moves_the_view_at_once_and_only_once_and_absurd_deltas_do_nothing(settings, wanted):
    player = playing(ARMED_HALL)
    player.game.change_settings(**settings)
    for motion in (40_000, 0), (100, -40), (0, -32_768):
        player.game.controls.move_mouse(*motion)
    for _ in range(9):
        view = player.game.screen.view()
        assert (view.pose.angle, view.pitch) == pytest.approx(wanted)
        player.game.advance(1 / 144)
    assert (player.world.pose.angle, player.world.pitch) == pytest.approx(wanted)


def test_the_view_stays_at_the_limit_of_pitch_while_the_mouse_pushes_on():
    player = playing(ARMED_HALL)
    for _ in range(20):
        player.game.controls.move_mouse(0, -300)
        player.game.advance(1 / 144)
        assert player.game.screen.view().pitch == pytest.approx(0.6)


def test_weapons_are_chosen_by_number_and_in_turn_among_those_owned():
    player, held = playing("111111\n1EQ0@1\n111111", GAME), []
    player.hold("w", 0.6)
    for key in "1", "2", "3", "q", "pad right shoulder":
        player.wait(1)
        player.tap(key)
        held.append(player.world.weapon)
    assert held == ["pistol", "pistol", "launcher", "pistol", "launcher"]


def fully_armed():
    player = playing(ARMED_HALL)
    player.world.stats.scattergun = player.world.stats.launcher = player.world.stats.repeater = True
    return player


@pytest.mark.parametrize(
    ("keys", "weapon"),
    [
        (["4"], "repeater"),
        (["wheel down"], "scattergun"),
        (["wheel up"], "repeater"),
        (["4", "wheel down"], "pistol"),
        (["4", "z"], "launcher"),
        (["2", "4", "x"], "scattergun"),
        (["2", "4", "x", "x"], "repeater"),
        (["x"], "pistol"),
        (["3", "space", "wheel down"], "repeater"),
    ],
)
def test_the_wheel_and_the_keys_for_the_previous_and_the_last_weapon(keys, weapon):
    player = fully_armed()
    for key in keys:
        player.tap(key)
        player.wait(0.3)
    player.wait(1)
    assert player.world.weapon == weapon


def test_every_notch_of_a_quick_turn_of_the_wheel_counts():
    player = fully_armed()
    for _ in range(2):
        player.press("wheel down")
        player.release("wheel down")
    player.tap("wheel down")
    player.tap("wheel up")
    assert player.world.weapon == "launcher"


def test_the_repeater_sounds_for_each_shot_and_is_carried_to_the_next_level():
    write("next.cub", f"{GAME}\n{ARMED_HALL}")
    player = playing("11111\n1EYX1\n11111", f"{GAME}TILE Y repeater\nNEXT next.cub\n")
    player.hold("w", 0.5)
    player.win()
    player.choose("Go on")
    ammo = player.world.stats.ammo
    player.hold("space", 1)
    assert [name for name, *_ in player.sounds].count("repeater") == ammo - player.world.stats.ammo > 5


@pytest.mark.parametrize(("keys", "cells"), [(["w"], 4), (["left shift", "w"], 2)])
def test_with_always_run_the_key_for_run_walks(keys, cells):
    player = playing(HALL)
    player.game.change_settings(always_run=True)
    for key in keys:
        player.press(key)
    player.wait(1)
    assert player.world.pose.x == pytest.approx(1.5 + cells, abs=0.1)


def test_turning_vertical_mouse_look_off_levels_the_view_and_leaves_turning_and_the_keys():
    player = playing(ARMED_HALL)
    player.game.controls.move_mouse(0, -100)
    player.wait(0.1)
    assert player.world.pitch == pytest.approx(0.25)
    player.tap("p")
    player.choose("Settings", "Mouse looks", "Back", "Play on")
    player.game.controls.move_mouse(100, -100)
    player.wait(0.1)
    assert (player.world.pose.angle, player.world.pitch) == pytest.approx((0.25, 0))
    player.tap("pageup")
    assert player.world.pitch > 0


@pytest.mark.parametrize("percent", [50, 130, 200])
def test_brightness_follows_its_curve_and_leaves_the_status_bar_alone(percent):
    player = playing(ARMED_HALL)
    before = player.look()
    player.game.change_settings(brightness=percent)
    after, view = player.look(), np.s_[:100, :200, :3]
    expected = before[view] * (1 + (percent / 100 - 1) * (1 - before[view] / 255))
    assert abs(after[view] - expected).max() < 1.5
    assert np.array_equal(after[-24:], before[-24:])


@pytest.mark.parametrize(("glyph", "pauses"), [("R", True), ("0", False)])
def test_losing_focus_lets_go_of_keys_and_the_mouse_and_pauses_among_enemies(glyph, pauses):
    player = playing(f"11111111\n1E0001{glyph}1\n11111111", GAME)
    player.press("w")
    player.router.lose_focus()
    player.wait(0.5)
    assert (player.world.pose.x, player.world.ticks == 0, player.game.holds_mouse) == (1.5, pauses, False)


def test_the_mouse_is_held_whenever_play_starts_or_resumes_and_the_click_that_takes_it_does_not_fire():
    player = playing(ARMED_HALL)
    held = [player.game.holds_mouse]
    for keys in ["tab"], ["p", "p"], ["tab"], ["mouse left"]:
        player.tap(*keys)
        held.append(player.game.holds_mouse)
    assert (held, player.world.stats.ammo) == ([True, False, True, False, True], 24)
    player.tap("mouse left")
    assert player.world.stats.ammo == 23


def test_sounds_come_from_where_things_happen_in_each_enemy_s_voice():
    player = playing("111\n1E1\n101\n101\n1T1\n111", GAME)
    player.wait(0.05)
    assert player.sounds == [("alert_shooter", pytest.approx(3, abs=0.1), pytest.approx(np.pi / 2))]


def test_every_sound_of_a_fight_exists_and_footsteps_vary():
    tiles = "TILE C caster\nTILE M bomber\nTILE V warden\nTILE Y barrel\n"
    player = playing(
        "1111111111111\n1EGQK*@)/0RT1\n100000000YCH1\n1000000000MV1\n1111111111111", GAME + tiles
    )
    player.world.stats.health, player.world.stats.ammo = 10**6, 60
    player.hold("w", 3.5)
    for key in "space", "right", "f":
        player.press(key)
    for key in "1", "2", "3":
        player.hold(key, 8)
    heard = {name for name, *_ in player.sounds}
    assert {"step1", "step2", "step3", "step4", "shot", "scattergun", "launcher", "jump", "hurt"} <= heard
    assert heard <= {path.stem for path in SOUNDS.iterdir()}


@pytest.mark.parametrize("aspect", [4 / 3, 16 / 9, 21 / 9])
def test_the_campaign_s_view_is_as_high_in_a_window_of_any_width(aspect):
    def height(player):
        return 2 * math.degrees(
            math.atan(math.tan(math.radians(player.game.field_of_view(aspect)) / 2) / aspect)
        )

    player = in_campaign()
    assert height(player) == pytest.approx(53)
    assert (playing(HALL).game.field_of_view(aspect), Player(fov=100).game.field_of_view(aspect)) == (
        None,
        100,
    )
    player.game.change_settings(field_of_view=70)
    assert (height(player), height(playing(HALL))) == pytest.approx((70, 70))


def test_watch_keeps_the_pose_where_it_is_still_on_floor():
    player = playing(HALL, watch=True)
    player.hold("w", 1)
    pose = player.world.pose
    write("scene.cub", f"{HEADER}\n{HALL.replace('001', '0a1')}")
    player.wait(0.5)
    assert (player.world.pose, "a" in player.world.scene.legend) == (pose, True)
    write("scene.cub", f"{HEADER}\n{HALL.replace('E000', 'E111')}")
    player.wait(0.5)
    assert player.world.pose == player.world.scene.spawn


def test_watch_keeps_keys_and_opened_doors_and_leaves_the_mouse_to_the_editor():
    grid = "111111111\n1EKL000D1\n111111111"
    player = playing(grid, GAME, watch=True)
    player.hold("w", 1)
    player.tap("e")
    player.hold("w", 2)
    player.router.lose_focus()
    write("scene.cub", f"{GAME}TITLE Again\n\n{grid}")
    player.wait(0.5)
    world = player.world
    assert (world.scene.title, world.stats.red_key, world.opened_doors) == ("Again", True, [(3, 1)])
    assert (world.pose.x > 4, player.game.holds_mouse) == (True, False)


def test_watch_keeps_what_the_minimap_has_seen():
    grid = "11111111\n1/000E01\n11111111"
    player = playing(grid, watch=True)
    player.hold("right", 1.05)
    player.look()
    player.hold("left", 1.05)
    write("scene.cub", f"{HEADER}TITLE Again\n\n{grid}\n11111111")
    player.wait(0.5)
    assert (player.world.scene.title, player.game.level.seen[1, 1]) == ("Again", True)


def test_watch_notices_a_new_image_above_the_sky():
    rng = np.random.default_rng(0)
    noise(rng, 8, 2, "day.png")
    player = playing(ROOM, f"{HEADER}SKY day.png\n", watch=True)
    above = noise(rng, 8, 2, "day_above.png")
    player.wait(0.5)
    assert np.array_equal(player.world.scene.sky_above.frames[0], above)


def test_watch_keeps_the_last_good_scene_and_shows_the_fault_until_a_texture_fixes_it():
    write("tex4.xpm", XPM)
    player = playing("111\n1E1\n111", watch=True)
    scene = player.world.scene
    write("tex4.xpm", XPM[:60])
    player.wait(1)
    [error] = player.errors
    assert (player.world.scene, "truncated" in error, player.overlaid().any()) == (scene, True, True)
    write("tex4.xpm", '"1 1 1 1", "a c #010203", "a"')
    player.wait(1)
    assert (player.look() == [1, 2, 3, 255]).all()


def test_a_screenshot_overwrites_nothing():
    frame, old = playing(ROOM).look(), write("cub3d-001.png", "precious")
    assert save_screenshot(frame) == "Saved cub3d-002.png"
    assert (old.read_text(), np.array_equal(cub3d.load_texture("cub3d-002.png"), frame)) == ("precious", True)


@pytest.mark.parametrize("key", ["w", "e"])
def test_frames_between_two_ticks_show_the_player_and_a_door_in_motion(key):
    player = playing(DOORWAY.replace("@", "0"))
    player.press(key)
    player.wait(0.1)
    player.game.advance(0.001)
    ticks, before = player.world.ticks, player.look()[100:200]
    player.game.advance(0.012)
    assert (player.world.ticks, np.array_equal(player.look()[100:200], before)) == (ticks, False)


def test_choosing_a_field_of_view_replaces_the_command_line_s():
    game = Player(fov=100).game
    game.change_settings(field_of_view=60)
    assert game.field_of_view(1) == pytest.approx(60)
