"""What the player hears and reads when a mechanism acts, and when they face something that can be used."""

import math

import pytest

from cub3d.assets import SOUNDS
from cub3d.overlays.canvas import GREEN, RED, WHITE
from cub3d.sim._tiles import EVENT_NAMES
from tests.support.player import GAME, corridor, find

TILES = f"""{GAME}TILE , floor top=3
TILE ^ lift to=1 top=3
TILE ~ floor hurt=30
TILE s teleport target=t
TILE t floor
TILE Y repeater
"""


def heard(player):
    return {name for name, *_ in player.sounds if not name.startswith("step")}


def test_every_cue_has_a_sound():
    """A step and a weapon's pickup play sounds of other names, and other tests listen for those."""
    assert set(EVENT_NAMES) - {path.stem for path in SOUNDS.glob("*.wav")} == {"step", "weapon"}


@pytest.mark.parametrize(
    ("row", "values", "sounds", "message"),
    [
        ("!W00D0", "target=D", {"door"}, "A door opens"),
        ("!W00Z0", "target=Z", {"secret"}, "A secret wall opens"),
        ("!W,,^,", "target=^", {"lift", "lift_stop"}, "A lift moves"),
        ("!W000X", "target=X", {"unseal"}, "The way out is open"),
        ("!W0D0D0X", "target=DX", {"door", "unseal"}, "A door opens. The way out is open"),
        ("!W01R0", "target=R", set(), "The switch clicks"),
        ("!W0000", 'say="Hello"', {"message"}, ""),
    ],
)
def test_a_switch_is_heard_and_the_message_says_what_it_did(row, values, sounds, message):
    player = corridor(row, f"{TILES}TILE ! switch {values}\n")
    player.tap("e")
    player.wait(1.5)
    assert heard(player) - {"alert_rusher"} == {"lever", *sounds}
    assert player.game.notices.message == message


@pytest.mark.parametrize(
    ("row", "sounds", "message"),
    [
        ("E~~~", {"burn"}, "This floor hurts"),
        ("Es1t00", {"teleport"}, "Teleported"),
        ("Ep001R", {"plate"}, "Something clicks underfoot"),
        ("EY00", {"key", "switch"}, "You have the repeater"),
        ("EX0!", {"locked"}, "The way out is sealed. It opens from elsewhere"),
    ],
)
def test_what_the_player_walks_onto_is_heard_and_named(row, sounds, message):
    player = corridor(row, f"{TILES}TILE p floor target=R\nTILE ! switch target=X\n")
    player.hold("w", 0.8)
    assert (heard(player) - {"alert_rusher"}, player.game.notices.message) == (sounds, message)
    assert find(player.look(640, 240), message)


@pytest.mark.parametrize(("glyph", "noun"), [("D", "door"), ("L", "door"), ("Z", "wall")])
def test_a_target_says_that_it_does_not_open_by_hand(glyph, noun):
    player = corridor(f"!E{glyph}0", f"{TILES}TILE ! switch target={glyph}\n")
    player.tap("e")
    assert player.game.notices.message == f"This {noun} opens from elsewhere"


def test_a_far_target_is_still_heard():
    player = corridor("!W" + "0" * 60 + "D0", f"{TILES}TILE ! switch target=D\n")
    player.tap("e")
    assert [distance for name, distance, _ in player.sounds if name == "door"] == [6]


def test_the_author_s_texts_show_in_turn():
    player = corridor("Epq0", f'{TILES}TILE p floor say="First"\nTILE q floor say="Second"\n')
    player.hold("w", 1)
    shown = []
    for _ in range(3):
        shown.append([text for text in ("First", "Second") if find(player.look(), text)])
        player.wait(3)
    assert shown == [["First"], ["Second"], []]


def test_a_teleport_does_not_fly_the_camera_through_the_wall():
    player, places = corridor("Es111111t0", TILES), []
    player.press("w")
    for _ in range(200):
        player.game.advance(1 / 240)
        places.append(player.game.screen.view().pose.x)
    assert (max(places) > 9, [x for x in places if 3 < x < 9]) == (True, [])


def test_an_enemy_s_name_is_on_its_health_bar_and_in_the_message_of_its_death():
    player = corridor("E00V", f'{TILES}TILE V heavy name="Old Rust" health=90 speed=0 damage=0\n')
    assert not find(player.look(), "OLD RUST")
    lengths = []
    for _ in range(2):
        player.tap("space")
        player.wait(0.6)
        frame = player.look()
        assert find(frame, "OLD RUST")
        lengths.append((frame[:30, :, :3] == RED).all(axis=-1).any(axis=0).sum())
        assert lengths[-1] == pytest.approx(120 * player.world.enemies[0].health / 90, abs=1)
    assert 120 > lengths[0] > lengths[1]
    player.press("space")
    while player.world.enemies and player.world.ticks < 600:
        player.wait(0.1)
    assert (player.game.notices.message, find(player.look(), "OLD RUST")) == ("Old Rust is destroyed", None)


def test_a_boss_s_name_is_in_the_message_of_the_exit_that_it_seals():
    player = corridor("EX1V", f'{TILES}TILE V warden name="the Abbot"\n')
    player.hold("w", 0.8)
    assert player.game.notices.message == "The way out is shut while the Abbot lives"


def prompt_shows(player, words):
    return bool(find(player.look(), words, [GREEN]))


@pytest.mark.parametrize(
    ("row", "offer"),
    [("ED0D0", "open the door"), ("E!", "throw the switch"), ("E_,", "call the lift")],
)
def test_a_prompt_names_the_key_until_it_has_been_used(row, offer):
    player = corridor(row, f'{TILES}TILE ! switch say="On"\nTILE _ lift z=1 to=0 top=3\n')
    assert prompt_shows(player, f"Press E to {offer}")
    player.tap("e")
    player.hold("w", 2)
    assert not prompt_shows(player, "Press")
    player.game.restart_level(player.game.level)
    assert not prompt_shows(player, "Press")


def test_a_prompt_follows_the_layout_the_bindings_and_the_controller():
    player = corridor("ED0", TILES, layout={"e": "p", "p": "j"})
    assert prompt_shows(player, "Press P to open")
    player.tap("f1")
    player.choose("Use")
    player.tap("u", "escape")
    assert prompt_shows(player, "Press U to open")
    player.tap("pad y")
    assert prompt_shows(player, "Press A to open")


@pytest.mark.parametrize("row", ["EZ0", "E0000D0", "W0D0"])
def test_no_prompt_gives_away_a_secret_or_names_a_door_out_of_reach(row):
    assert not prompt_shows(corridor(row, TILES), "Press")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("W000V", "Killed by Old Rust"),
        ("W000T", "Killed by the Shooter"),
        ("E~~~", "Killed by the floor"),
    ],
)
def test_the_death_menu_names_the_cause(row, cause):
    player = corridor(row, f'{TILES}TILE V heavy name="Old Rust"\n')
    player.world.stats.health = 1
    player.hold("w", 0.5)
    player.wait(10)
    assert (player.screen, player.lines[0]) == ("Death", cause)
    assert find(player.look(), cause, [WHITE])


def test_a_dead_player_falls_and_turns_to_the_killer_before_the_menu_shows():
    player = corridor("W000T", TILES)
    player.world.stats.health = 1
    while player.world.status == "playing" and player.world.ticks < 900:
        player.wait(1 / 60)
    views, frames = [], []
    for _ in range(8):
        views.append(player.game.screen.view())
        frames.append(player.look())
        player.wait(0.25)
    assert [views[i].eye for i in (0, -1)] == pytest.approx([0.5, 0.1], abs=0.01)
    assert views[0].eye > views[1].eye > views[2].eye
    assert [math.cos(views[i].pose.angle) for i in (0, -1)] == pytest.approx([-1, 1], abs=0.01)
    assert [bool(find(frames[i], "Restart")) for i in (3, -1)] == [False, True]
    assert len({frame.tobytes() for frame in frames}) == len(frames)
