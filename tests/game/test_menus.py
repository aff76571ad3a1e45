"""The screens, the paths between them, and the settings."""

import json

import pytest

from cub3d.assets import MAPS
from cub3d.devices.events import Pad, Stick
from cub3d.game.input.actions import DEFAULTS, Action
from cub3d.game.model.campaign import chapters, other_maps
from cub3d.overlays.canvas import GOLD, GREY, RED
from tests.support.player import ARMED_HALL, GAME, HALL, SETTINGS, Player, find, in_campaign, playing
from tests.support.scenes import write

SIZES = [(320, 240), (1280, 720), (1680, 720)]


def click(player, words, size=(320, 240)):
    player.router.point_at(*find(player.look(*size), words))
    player.tap("mouse left")


def push(player, **pad):
    for state in Pad(**pad), Pad():
        player.router.update_pad(state)
        player.wait(0.05)


@pytest.mark.parametrize("size", SIZES)
def test_a_click_chooses_what_is_under_the_pointer(size):
    player = Player()
    player.router.point_at(2, 2)
    player.look(*size)
    player.tap("mouse left")
    assert player.screen == "Start"
    click(player, "Other maps", size)
    click(player, "Gallery", size)
    assert (player.screen, player.world.scene.path) == ("PlayScreen", MAPS / "gallery.cub")


def test_the_pointer_selects_only_once_it_is_moved():
    player = playing(HALL)
    player.router.point_at(0, 0)
    player.router.forget_pointer()
    player.tap("p")
    x, y = find(player.look(), "Settings")
    chosen = []
    for across in 0, 0, 1:  # a window says where the pointer is as it lets it go
        player.router.point_at(x + across, y)
        chosen.append(player.game.menus[-1].selected)
    assert chosen == [0, 0, 3]


def test_the_mouse_alone_moves_a_slider_both_ways_and_goes_back():
    player, speeds = Player(), []
    click(player, "Settings")
    for words in "0 >", "2 >", "< 1.":
        click(player, words.replace(" >", "  >"))
        speeds.append(player.game.settings.mouse_speed)
    player.tap("mouse right")
    assert (speeds, player.screen) == ([1.2, 1.4, 1.2], "Start")


def test_a_controller_alone_starts_a_hard_game_pauses_it_and_changes_a_setting():
    player = Player()
    for pad in {"held": {"b"}}, {"held": {"a"}}, {"left": Stick(0.2, -0.9)}, {"held": {"a"}}:
        push(player, **pad)
    assert (player.screen, player.world.difficulty, player.has_quit) == ("PlayScreen", "hard", False)
    for button in "start", *["dpad down"] * 3, "a", "dpad down", "a", "b", "b":
        push(player, held={button})
    assert (player.screen, player.game.settings.invert_look, player.world.on_ground) == (
        "PlayScreen",
        True,
        True,
    )


def test_a_held_direction_repeats_and_stops_at_the_end():
    player = Player()
    player.choose("Settings")
    player.select("Music")
    player.hold("left", 0.3)
    assert player.game.settings.music_volume == 90
    player.hold("left", 3)
    assert (player.game.settings.music_volume, player.game.settings.effects_volume) == (0, 100)


def test_escape_closes_each_panel_and_then_opens_the_campaign_s_menu():
    player, screens = in_campaign(), []
    for key in "f1", "return", "escape", "escape", "escape", "escape":
        player.tap(key)
        screens.append(player.screen)
    assert screens == ["Controls", "BindingPrompt", "Controls", "PlayScreen", "Pause", "PlayScreen"]
    assert (player.has_quit, player.game.settings.bindings) == (False, {})


@pytest.mark.parametrize("opened_by", [[], ["f1"], ["p"], ["p", "f1"]])
def test_in_a_map_escape_quits_once_nothing_is_open(opened_by):
    player = playing(HALL)
    player.tap(*opened_by, *["escape"] * len(opened_by))
    assert not player.has_quit
    player.tap("escape")
    assert player.has_quit


def test_escape_closes_a_report_first():
    player = playing(HALL, watch=True)
    write("scene.cub", "nonsense")
    player.wait(0.5)
    assert find(player.look(640, 480), "error[", [(255, 92, 80)])
    player.tap("escape")
    assert (player.overlaid()[30:].any(), player.has_quit) == (False, False)


@pytest.mark.parametrize("enter", ["return", "keypad enter"])
def test_alt_enter_and_f11_switch_fullscreen_and_start_nothing(enter):
    player = Player()
    player.press(enter, "alt")
    assert (player.fullscreen, player.screen, Player().game.settings.fullscreen) == (True, "Start", True)
    player.tap("f11")
    assert (player.fullscreen, Player().game.settings.fullscreen) == (False, False)


def test_the_key_that_closes_a_menu_does_not_fire():
    player = playing(ARMED_HALL)
    player.tap("p")
    player.hold("space", 1)
    assert (player.screen, player.world.stats.ammo) == ("PlayScreen", 24)


def test_every_setting_lasts():
    player = Player()
    player.choose("Settings", "Invert look", "Flashes", "Field of view", "Mouse speed")
    player.choose("Mouse looks", "Always run", "Brightness")
    for words in "Effects", "Music", "Music":
        player.select(words)
        player.tap("left")
    assert json.loads(SETTINGS.read_text()) == {
        "format": "cub3d settings",
        "version": 2,
        "mouse_speed": 1.2,
        "invert_look": True,
        "vertical_mouse_look": False,
        "always_run": True,
        "brightness": 110,
        "effects_volume": 90,
        "music_volume": 80,
        "field_of_view": 55,
        "fullscreen": False,
        "flashes": False,
        "bindings": {},
    }
    assert Player().game.settings == player.game.settings


def test_a_rebound_key_takes_the_place_of_the_old_one_after_a_restart():
    player = Player()
    player.choose("Controls", "Forward")
    player.tap("d")
    assert {"Forward D Up, stick", "Step right NO KEY stick"} <= set(player.lines)
    player = playing(HALL)
    player.hold("w", 1)
    assert player.world.pose.x == 1.5
    player.hold("d", 1)
    assert player.world.pose[:2] == pytest.approx((3.5, 1.5), abs=0.05)
    player.tap("f1")
    player.choose("Restore", "Cancel")
    assert Player().game.settings.bindings
    player.choose("Restore", "Restore")
    assert ("Forward W, Up Up, stick" in player.lines, Player().game.settings.bindings) == (True, {})


@pytest.mark.parametrize("name", ["k", "f11", "return", "mouse middle", "wheel up", "pad b"])
def test_every_action_can_be_bound_to_any_kind_of_input(name):
    player = playing(HALL)
    player.tap("f1")
    for action in Action:
        player.choose(action.caption)
        player.tap(name)
        assert (player.screen, player.fullscreen) == ("Controls", False)
        assert [each for each in Action if name in player.game.bindings.inputs_of(each)] == [action]


def test_a_rebinding_that_leaves_an_action_with_no_key_says_so_until_it_has_one():
    player = Player()
    player.choose("Controls", "Jump")
    player.tap("e")
    assert find(player.look(640, 480), "Use now has no key")
    player.wait(10)
    assert find(player.look(1280, 720), "NO KEY", [RED])
    assert [error.split(": ")[-1] for error in Player().errors] == ["Use has no key."]
    player.choose("Use")
    player.tap("space")  # Fire still has a click.
    assert player.game.notices.message == "That is no longer: Fire"
    assert (any("NO KEY" in line for line in player.lines), Player().errors) == (False, [])


def test_no_default_input_does_two_things_and_each_action_has_a_key():
    names = [name for inputs in DEFAULTS.values() for name in inputs]
    assert (len(set(names)), set(DEFAULTS)) == (len(names), set(Action))


def test_the_level_clear_menu_gives_each_count_under_its_name_and_the_next_level_keeps_the_inventory():
    write("second.cub", f"{GAME}\n1111\n1EX1\n1111")
    grid = "11111111111\n1E//G)K00X1\n1Z1Z1Z1Z1Z1\n1R1R1/1/101\n11111111111"
    player = playing(grid, f"{GAME}NEXT second.cub")
    player.world.stats.kills, player.world.stats.secrets = 1, 3
    player.press("w")
    player.wait(3.9)
    player.tap("return")  # a key of the fight, which the menu must not take
    assert player.lines[2:7] == ["Time 0:04", "Kills 1/2", "Treasure 2/4", "Secrets 3/5", "Score 200"]
    player.release("w")
    player.wait(1)
    ammo = player.world.stats.ammo
    player.tap("return")
    world, stats = player.world, player.world.stats
    assert (world.scene.path.name, world.weapon, stats.ammo) == ("second.cub", "scattergun", ammo)
    assert (stats.score, stats.armor, stats.treasure, stats.red_key) == (200, 25, 0, False)
    player.win()
    player.tap("return")
    assert (player.screen, player.lines[0]) == ("Ending", "Score 200 in 0:04")
    player.wait(1)
    player.tap("return")
    assert player.screen == "Start"


@pytest.mark.parametrize(("brought", "retried"), [((77, 40), (77, 40)), ((3, 1), (50, 12))])
def test_a_retry_starts_with_what_was_brought_in_or_enough_to_win(brought, retried):
    write("second.cub", f"{GAME}\n11111\n1E0R1\n11111")
    player = playing("1111\n1EX1\n1111", f"{GAME}NEXT second.cub")
    stats = player.world.stats
    (stats.health, stats.ammo), stats.score, stats.armor, stats.launcher = brought, 700, 9, True
    player.win()
    player.tap("return")
    player.wait(30)
    assert player.screen == "Death"
    player.tap("return")
    world, stats = player.world, player.world.stats
    assert (world.status, stats.health, stats.ammo, stats.score, stats.armor) == ("playing", *retried, 700, 9)
    assert "launcher" in world.weapons


def test_a_broken_next_level_is_reported_and_the_level_clear_menu_stays():
    write("second.cub", "nonsense")
    player = playing("1111\n1EX1\n1111", f"{GAME}NEXT second.cub")
    player.win()
    player.tap("return", "escape")
    assert (player.screen, len(player.errors), player.game.notices.report) == ("LevelClear", 1, ())


def test_the_campaign_to_its_ending_and_what_is_remembered_of_it():
    player, played = in_campaign("Easy"), []
    for chapter in chapters():
        played.append(player.world.scene.path)
        assert (player.world.scene.title, bool(find(player.look(), player.world.scene.story[:20]))) == (
            chapter.title,
            True,
        )
        player.world.stats.score += 1000
        player.win()
        assert player.lines[2:4] == ["Time * 0:00", f"Par {chapter.par // 60:.0f}:{chapter.par % 60:02.0f}"]
        player.tap("return")
    assert (played, player.screen) == ([chapter.path for chapter in chapters()], "Epilogue")
    frames = [player.look(160, 120) for _ in range(5) if not player.wait(6, rate=10)]
    assert len({frame.tobytes() for frame in frames}) == 5
    assert (player.screen, player.lines[0][:11]) == ("Ending", f"Score {len(played)},000")
    assert len(player.lines) == 4 + len(played)
    player = Player()
    player.choose("Choose a level")
    assert [line.split()[-1] for line in player.lines[1:-1]] == ["0:00"] * len(chapters())
    player.choose("3", "Hard")
    world = player.world
    assert (world.scene.path, world.difficulty, world.stats.score) == (chapters()[2].path, "hard", 2000)


def test_only_levels_that_were_reached_can_be_chosen_and_a_worse_result_spoils_no_best():
    for seconds, kills in (1, 0), (3, 1), (2, 0):
        player = in_campaign()
        player.world.stats.health, player.world.stats.kills = 10**6, kills
        player.wait(seconds)
        player.win()
    assert [line.split()[-2:] for line in player.lines if line.startswith("Time")] == [["0:02", "0:01"]]
    assert [line.split()[-1][:2] for line in player.lines if line.startswith("Kills")] == ["1/"]
    player.tap("return")
    player = Player()
    player.choose("Choose a level")
    assert [line[0] for line in player.lines[1:-1]] == ["1", "2"]


@pytest.mark.parametrize("size", [(200, 150), (320, 240), (640, 200), (300, 800)])
@pytest.mark.parametrize("labels", [[], ["Settings"], ["Controls"], ["New game"], ["Other maps"]])
def test_each_item_shows_when_it_is_chosen_in_a_small_window(labels, size):
    player = Player()
    player.choose(*labels)
    for _ in player.game.menus[-1].items():
        panel = player.game.menus[-1].panel()
        assert find(player.look(*size), panel.items[panel.chosen].words[:6], [GOLD])
        player.tap("down")


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (300, 2), (40, 30), (97, 61)])
def test_every_screen_survives_any_size(size):
    player = Player()
    steps = (
        ["f1"],
        ["return"],
        ["escape"] * 2,
        ["return"],
        ["return"],
        ["space"],
        ["p"],
        ["f5"],
        ["down"] * 2 + ["e"],
    )
    for keys in steps:
        player.tap(*keys)
        player.look(*size)
    player.game.report(ValueError("A report"))
    player.look(*size)
    assert player.screen == "Load"


def test_a_level_s_score_leaves_out_what_was_brought_in():
    write("second.cub", f"{GAME}\n1111\n1EX1\n1111")
    player, scores = playing("1111\n1EX1\n1111", f"{GAME}NEXT second.cub"), []
    for gained in 700, 30:
        player.world.stats.score += gained
        player.win()
        scores += [line for line in player.lines if line.startswith("Score")]
        player.tap("return")
    assert scores == ["Score 700", "Score 30"]


def test_other_maps_says_what_each_map_is():
    player = Player()
    player.choose("Other maps")
    names, descriptions = zip(*(line.split(" ", 1) for line in player.lines[:-1]), strict=True)
    assert [name.lower() for name in names] == [path.stem.lower() for path in other_maps()]
    assert find(player.look(960, 540), max(descriptions, key=len))


def test_the_controls_are_large_at_960x540_and_their_pages_turn_by_key_and_by_click():
    player = Player()
    player.choose("Controls")
    frame = player.look(960, 540)
    assert find(frame, "Backward")[1] - find(frame, "Forward")[1] >= 22  # the height of a line, in pixels
    assert not find(frame, "Screenshot")
    player.tap("right")
    assert find(player.look(960, 540), "Screenshot")
    x, y = find(player.look(960, 540), "page 2 of 2", [GREY])
    player.router.point_at(x - 70, y)
    player.tap("mouse left")
    assert (player.screen, bool(find(player.look(960, 540), "Backward"))) == ("Controls", True)


def test_the_binding_prompt_closes_by_itself():
    player = Player()
    player.choose("Controls", "Jump")
    player.wait(5.5, rate=10)
    assert player.screen == "BindingPrompt"
    player.wait(1, rate=10)
    assert (player.screen, player.game.settings.bindings) == ("Controls", {})


def test_the_epilogue_can_be_skipped_but_not_by_accident():
    player = Player(chapters()[-1].path)
    player.win()
    player.tap("return", "return")
    assert player.screen == "Epilogue"
    player.wait(1.1, rate=10)
    player.tap("return")
    assert player.screen == "Ending"
