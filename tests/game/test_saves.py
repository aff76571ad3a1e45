"""Saves, settings and records on the disk."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import msgspec
import numpy as np
import pytest
from filelock import FileLock

from cub3d import Key
from cub3d.assets import MAPS, SOUNDS
from cub3d.game.input.actions import Action
from cub3d.game.model.campaign import chapters
from cub3d.game.model.run import LevelResult
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.settings import Settings
from cub3d.game.storage.user_data import UserData
from tests.support.player import (
    GAME,
    HALL,
    RECORDS,
    SAVES,
    SETTINGS,
    Player,
    edit_json,
    in_campaign,
    playing,
    saves,
)
from tests.support.scenes import XPM, posix_only, write

ARENA = "111111111111\n1EQ0/0D000R1\n100T001000H1\n100000100C01\n111111111111"
ARENA_HEADER = GAME + "TILE C caster\nTITLE The Arena\n"


def in_a_fight():
    player = playing(ARENA, ARENA_HEADER)
    player.world.stats.health = 5000
    player.hold("w", 2.2)
    player.tap("e", "f")
    player.hold("pageup", 0.1)
    player.hold("space", 0.9)
    player.look()
    return player


def future(player):
    for key in "space", "w", "left", "space":
        player.hold(key, 1)
    return player.world.to_fields()


def test_a_fight_goes_on_the_same_after_f9_and_after_a_restart():
    player = in_a_fight()
    player.press("f5")
    seen, wanted = player.game.level.seen.copy(), None
    for _ in range(2):
        player.press("f9")
        assert np.array_equal(player.game.level.seen, seen)
        wanted = wanted or future(in_a_fight())
        assert future(player) == wanted
        player = Player(resume=True)
    assert (seen.any(), seen.all(), player.game.level.title) == (True, False, "The Arena")


@pytest.mark.parametrize("fate", ["changed", "deleted"])
def test_a_save_opens_whatever_became_of_its_level_and_the_next(fate, monkeypatch):
    write("mine/own.xpm", XPM)
    write("mine/second.cub", f"{GAME}\n{HALL}")
    path = write("mine/first.cub", f"{GAME.replace('tex4', 'own')}NEXT second.cub\n\n1111\n1E01\n11X1\n1111")
    player = Player(path)
    player.tap("f5")
    frame = player.look()[100:]
    for level in Path("mine").glob("*.cub"):
        level.unlink() if fate == "deleted" else level.write_text("nonsense")
    player = Player(resume=True)
    assert np.array_equal(player.look()[100:], frame)
    assert player.world.scene.next == Path("mine/second.cub").absolute()


@posix_only
def test_a_level_with_any_name_can_be_saved():
    folder = os.fsdecode(b"caf\xe9 \xc3\xa9")
    write(f"{folder}/own.xpm", XPM)
    Player(write(f"{folder}/É\x1b.cub", f"{GAME.replace('tex4', 'own')}\n{HALL}")).tap("f5")
    assert Player(resume=True).world.scene.path == Path(f"{folder}/É\x1b.cub").absolute()


def test_the_campaign_is_saved_at_each_level_and_on_leaving_and_names_no_folder():
    player = in_campaign("Hard")
    player.win()
    player.tap("return")
    world = Player(resume=True).world
    assert (world.scene.path, world.difficulty, world.scene.next) == (
        chapters()[1].path,
        "hard",
        chapters()[2].path,
    )
    for label in "Quit", "Start screen":
        player.hold("right", 0.2)
        player.tap("escape")
        left = player.world.to_fields()
        player.choose(label)
        player = Player()
        player.select("Continue")
        player.press("return")
        assert player.world.to_fields() == left
    assert not any(str(MAPS.parent) in path.read_text() for path in saves())


def test_leaving_spoils_neither_the_quick_save_nor_with_a_death_the_run():
    player = in_campaign()
    player.world.stats.armor = 33
    player.tap("f5")
    player.world.stats.armor = 1
    player.quit()
    player = Player(resume=True)
    assert player.world.stats.armor == 1
    player.world.stats.health = 0
    player.wait(1)
    player.quit()
    assert Player(resume=True).world.status == "playing"
    player.tap("f9")
    assert (player.screen, player.world.stats.armor) == ("PlayScreen", 33)


def test_each_map_has_its_own_saves_and_quitting_one_writes_nothing():
    other = write("other/scene.cub", f"{GAME}\n{HALL}")
    player = playing(HALL)
    player.tap("escape")
    assert not SAVES.exists()
    player.hold("w", 1)
    player.tap("f5")
    player = Player(other)
    player.tap("f9")
    assert (player.world.pose.x, player.game.notices.message) == (1.5, "Nothing has been saved yet")
    player.tap("f5")
    assert Player(Path("scene.cub"), resume=True).world.pose.x > 3


def test_the_save_before_is_kept_and_can_be_chosen():
    player = playing(HALL)
    for player.world.stats.score in range(5):
        player.tap("f5")
    assert len(saves()) == 2
    player.tap("p")
    player.choose("Load", "scene")
    player.tap("down", "return")
    assert player.world.stats.score == 3


def with_text(text):
    return lambda path: path.write_bytes(text)


def with_field(*keys, value):
    return lambda path: edit_json(path, *keys, value=value)


ANY_FILE = [
    (with_text(b""), "is not valid JSON"),
    (with_text(b"\xff\xfe\xfd"), "is not valid JSON"),
    (with_text(b"[" * 100_000), "is not valid JSON"),
    (lambda path: path.write_bytes(path.read_bytes()[:60]), "is not valid JSON"),
    (with_text(b"[1]"), "is not one of cub3d's"),
    (with_text(b'{"name": "another game"}'), "is not one of cub3d's"),
    (with_field("version", value=99), "needs a newer cub3d"),
    (with_field("version", value="1"), "is damaged"),
    (with_field("surprise", value=1), "newer cub3d: Object contains unknown field `surprise`"),
]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        *ANY_FILE,
        (with_field("run", "difficulty", value="absurd"), "difficulty must be one of"),
        (with_field("run", "episode", value="../up"), "$.run.episode"),
        (with_field("run", "id", value="../up"), "$.run.id"),
        (with_field("saved_at", value=10**30), "$.saved_at"),
        *[
            (with_field("world", "stats", name, value=value), f"$.stats.{name}")
            for name, value in [("health", 2 * 10**9), ("health", 9_999_999_999), ("ammo", -1), ("score", -1)]
        ],
        (with_field("world", "enemies", value=[7]), "$.enemies[0]"),
        (with_field("world", value={}), "is damaged"),
        (with_field("seen", value="AAAA"), "is damaged"),
        (with_field("seen", value="eJwDAAAAAAE="), "not of the size of the map"),
        (with_field("scene", "text", value="nonsense"), "holds a level that does not load"),
        (with_field("scene", "text", value="\ud800"), "is damaged"),
        (with_field("scene", "file", value="a\0b"), "is damaged"),
    ],
)
def test_a_bad_save_is_named_and_left_and_the_one_before_opens(spoil, words):
    player = playing(HALL)
    for player.world.stats.score in 1, 2:
        player.tap("f5")
    good, bad = saves()
    spoil(bad)
    spoilt = bad.read_bytes()
    player = Player(resume=True)
    [error] = player.errors
    assert (player.world.stats.score, words in error, bad.name in error) == (1, True, True)
    player.tap("escape")
    player.choose("Load", "scene")
    player.look()
    good.unlink()
    with pytest.raises(StorageError, match="left as it is"):
        Player(resume=True)
    for _ in range(3):
        player.game.quick_save()
    assert bad.read_bytes() == spoilt


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        *ANY_FILE,
        (with_field("mouse_speed", value=float("nan")), "$.mouse_speed"),
        (with_field("mouse_speed", value=10**400), "settings.json"),
        (with_field("music_volume", value=101), "$.music_volume"),
        (with_field("bindings", value={"fly": ["x"]}), "newer cub3d: Invalid enum value 'fly'"),
        (with_field("bindings", value={"fire": "x"}), "$.bindings"),
    ],
)
def test_bad_settings_are_named_and_left_and_the_defaults_serve(spoil, words):
    playing(HALL).game.change_settings(invert_look=True)
    spoil(SETTINGS)
    spoilt = SETTINGS.read_bytes()
    player = playing(HALL)
    assert (words in player.errors[0], player.overlaid().any(), player.game.settings.invert_look) == (
        True,
        True,
        False,
    )
    player.game.change_settings(mouse_speed=3)
    assert (player.game.controls.mouse_speed, SETTINGS.read_bytes()) == (3, spoilt)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_an_editor_saves_them_with_fields_left_out(encoding):
    text = '{"format": "cub3d settings",\r\n"version": 1, "mouse_speed": 2, "bindings": {"forward": ["i"]}}'
    write(SETTINGS, text.encode(encoding))
    player = playing(HALL)
    player.hold("i", 1)
    assert (player.errors, player.game.settings.mouse_speed, player.world.pose.x > 3) == ([], 2, True)


def test_bindings_take_ordinary_spellings_and_an_unknown_name_is_reported():
    bindings = {"forward": ["Page Down", "spcae"], "look_down": ["Enter"]}
    write(SETTINGS, json.dumps({"format": "cub3d settings", "version": 1, "bindings": bindings}))
    player = playing(HALL)
    [error] = player.errors
    assert ("Forward is bound to 'spcae'" in error, SETTINGS.name in error) == (True, True)
    player.hold("pagedown", 1)
    assert (player.world.pose.x > 3, player.overlaid().any()) == (True, True)


def test_a_new_setting_or_action_needs_a_new_version():
    """Add a line here for each new version. An older release can then call the file newer, not misspelt."""
    counts_by_version = {1: (8, 28), 2: (11, 32)}
    assert counts_by_version[Settings.VERSION] == (len(Settings.__struct_fields__), len(Action))


@pytest.mark.parametrize("path", [SETTINGS, RECORDS])
def test_a_bad_file_is_no_traceback_where_msgspec_s_error_is_no_value_error(path, monkeypatch):
    class ValidationError(Exception):
        """As it is before msgspec 0.21."""

    def convert(*_):
        raise ValidationError("wrong")

    write(path, json.dumps({"format": f"cub3d {path.stem}", "version": 1}))
    monkeypatch.setattr(msgspec, "convert", convert)
    monkeypatch.setattr(msgspec, "ValidationError", ValidationError)
    assert "is damaged: wrong" in playing(HALL).errors[0]


def test_records_that_would_not_open_are_not_written():
    player = in_campaign()
    player.win()
    before, records = RECORDS.read_bytes(), UserData(data=RECORDS.parent).records
    with pytest.raises(StorageError, match="would not open"):
        records.change(lambda it: it.with_level_won("a", "hard", LevelResult(-1, 0, 0, 0, 0)))
    assert RECORDS.read_bytes() == before


def test_two_games_at_once_keep_each_other_s_bindings():
    one, other = Player(), Player()
    for player, action, key in (one, "Jump", "j"), (other, "Use", "u"):
        player.choose("Controls", action)
        player.tap(key)
    bindings = Player().game.bindings
    assert [bindings.action_of(Key(key)) for key in "ju"] == [Action.JUMP, Action.USE]


def test_two_games_that_write_at_the_same_moment_keep_each_other_s_records():
    one, other = (UserData(data=RECORDS.parent).records for _ in range(2))
    result = LevelResult(1, 2, 3, 4, 5)
    rival = threading.Thread(target=other.change, args=[lambda it: it.with_level_won("b", "easy", result)])

    def edit(records):
        if records is not one.value and rival.ident is None and one.value.best:
            rival.start()  # This game has read the file, and has not yet written it.
            rival.join(0.2)
        return records.with_level_won("a", "easy", result)

    one.change(edit)
    rival.join()
    assert set(json.loads(RECORDS.read_text())["best"]) == {"a", "b"}


def test_a_save_that_would_not_open_is_not_called_saved(monkeypatch):
    player = playing(HALL)
    monkeypatch.setattr("cub3d.game.storage.saves.dumps", lambda *_: "nonsense")
    player.tap("f5")
    assert ("is not saved" in player.errors[0], player.game.notices.message, saves()) == (True, "", [])


def test_bad_records_do_not_stop_the_campaign():
    write(RECORDS, "nonsense")
    player = Player()
    player.tap("escape")
    player.choose("New game", "Normal")
    player.win()
    player.tap("escape", "return")
    assert (player.world.scene.path, RECORDS.read_text()) == (chapters()[1].path, "nonsense")


def test_a_save_that_cannot_be_written_is_reported_and_play_goes_on():
    write(SAVES, "a file is in the way")
    player = playing(HALL)
    player.tap("f5")
    assert ("cannot be written" in player.errors[0], player.game.notices.message) == (True, "")
    player.hold("w", 1)
    assert player.world.pose.x > 3


@posix_only
def test_a_kill_at_any_moment_of_saving_leaves_a_save_that_opens():
    playing(HALL).tap("f5")
    script = (
        "from tests.support.player import Player\n"
        "game = Player(resume=True).game\n"
        "print(flush=True)\n"
        "while True: game.screen.world.stats.score += 1; game.quick_save()"
    )
    for pause in 0.003, 0.011, 0.029:
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as saver:
            assert saver.stdout.readline()
            time.sleep(pause)
            saver.kill()
        assert Player(resume=True).errors == []
    write(SAVES / ".cub3d-0123456789ab.tmp", "{")  # This is what a kill in the middle of a write leaves.
    once = "from tests.support.player import Player; Player(resume=True).tap('f5')"
    subprocess.run([sys.executable, "-c", once], check=True)
    assert sorted(SAVES.iterdir()) == saves()


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace", "pathlib.Path.unlink"])
def test_a_stop_at_each_step_of_saving_leaves_the_old_save_or_the_new(step, monkeypatch):
    player = playing(HALL)
    player.tap("f5", "f5")
    player.world.stats.score = 5
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(step, lambda *_: sys.exit())
        player.tap("f5")
    player = Player(resume=True)
    assert (player.errors, player.world.stats.score) == ([], 5 if "unlink" in step else 0)


@pytest.mark.parametrize(
    "line",
    [
        "SKY own.xpm",
        "TILE 2 floor side=own.xpm",
        "TILE 2 rusher own_strip2.xpm",
        "TILE 2 decor clear=1,2,3 frames=2 own.xpm",
        "TILE 2 door frames=1 own_strip2.xpm",
    ],
)
@pytest.mark.parametrize("fate", ["gone", "damaged"])
def test_a_save_outlives_its_images_and_music_and_takes_them_up_again(line, fate):
    music = (SOUNDS / "music" / "music_temple.ogg").read_bytes()
    files = {Path("art/own.xpm"): XPM, Path("art/own_strip2.xpm"): XPM, Path("art/own.ogg"): music}
    for file, content in files.items():
        write(file, content)
    player = Player(write("art/a.cub", f"{GAME}MUSIC own.ogg\n{line}\n\n111111\n1E0021\n111111"))
    player.hold("w", 0.2)
    player.tap("f5")
    text = json.loads(saves()[-1].read_text())["scene"]["text"]
    for file in files:
        file.unlink() if fate == "gone" else file.write_bytes(file.read_bytes()[:50])
    later = Player(resume=True)
    assert later.world.pose == player.world.pose
    assert re.search(rf"art.own(_strip2)?.xpm' is {fate}", later.errors[0])
    later.look()
    later.tap("f5")
    assert [json.loads(save.read_text())["scene"]["text"] for save in saves()] == [text, text]
    for file, content in files.items():
        write(file, content)
    assert Player(resume=True).errors == []


def test_autosaves_never_displace_the_player_s_own():
    in_campaign().tap("f5")
    for _ in range(3):
        Player(resume=True).quit()
    assert [path.name.split("-")[2] for path in saves()] == ["level", "quick", "leaving", "leaving"]


def test_a_save_opens_after_an_image_has_changed_to_a_width_that_its_frames_do_not_fit():
    write("own.xpm", XPM)
    playing("11111\n1E021\n11111", f"{GAME}TILE 2 decor frames=2 own.xpm\n").tap("f5")
    write("own.xpm", '"3 1 1 1", "a c #010203", "aaa"')
    assert "own.xpm' is damaged, or has changed" in Player(resume=True).errors[0]


def test_a_lock_that_another_game_never_releases_is_reported(monkeypatch):
    monkeypatch.setattr("cub3d.game.storage.documents.LOCK_SECONDS", 0.01)
    player = playing(HALL)
    with FileLock(write(SETTINGS.with_suffix(".lock"), "")):
        player.game.change_settings(mouse_speed=3)
    assert ("another cub3d has it locked" in player.errors[0], player.game.settings.mouse_speed) == (True, 3)
