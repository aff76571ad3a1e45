"""Each run keeps its own saves, and the menus reach them all and say what they hold."""

import os
import shutil
import time
from pathlib import Path

import pytest

from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.model.campaign import chapters
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.user_data import UserData
from tests.support.player import GAME, HALL, SAVES, Player, edit_json, find, in_campaign, playing, saves
from tests.support.scenes import HEADER, XPM, posix_only, write


def in_level_two():
    player = in_campaign("Hard")
    player.win()
    player.tap("return")
    player.world.stats.health = 77
    player.tap("f5")
    return player


def save_with_score(player, score):
    player.world.stats.score = score
    player.tap("f5")


def test_new_games_remove_no_save_of_another_run_and_f9_stays_in_its_run():
    in_level_two()
    before = saves()
    for _ in range(3):
        player = in_campaign("Hard")
        player.tap("f5", "f5", "f5")
        player.quit()
    assert saves()[: len(before)] == before
    player = Player()
    player.choose("Load", "The Pour", "The Pour")
    player.world.stats.health = 5
    player.tap("f9")
    assert (player.world.scene.path, player.world.stats.health) == (chapters()[1].path, 77)


def test_loading_another_run_saves_the_one_that_is_left():
    in_level_two()
    player = in_campaign()
    player.world.stats.health = 41
    player.tap("escape")
    player.choose("Load", "The Pour", "The Pour")
    player.tap("escape")
    player.choose("Load", "The Gatehouse", "The Gatehouse")
    assert player.world.stats.health == 41


def test_f9_takes_the_save_that_was_last_loaded_or_made():
    player, scores = playing(HALL), []
    for score in 1, 2:
        save_with_score(player, score)
    player.tap("p")
    player.choose("Load", "scene")
    player.tap("down", "return")
    for next_score in 3, 4:
        player.world.stats.score = 99
        player.tap("f9")
        scores.append(player.world.stats.score)
        save_with_score(player, next_score)
    assert scores == [1, 3]


def test_f9_in_a_map_that_was_opened_again_takes_that_map_s_latest_save():
    save_with_score(playing(HALL), 5)
    save_with_score(Player(write("other.cub", f"{GAME}\n{HALL}")), 6)
    player = playing(HALL)
    player.tap("f9")
    assert player.world.stats.score == 5


def test_every_save_can_be_reached_however_many_there_are():
    in_level_two()
    for number in range(30):
        Player(write(f"map{number}.cub", f"{GAME}\n{HALL}")).tap("f5")
    player = Player()
    player.choose("Load")
    player.select("The Pour")
    assert (bool(find(player.look(640, 360), "The Pour")), player.note) == (True, "Campaign, hard, 3 saves")
    player.choose("The Pour", "The Gatehouse")
    assert (player.world.scene.path, player.world.difficulty) == (chapters()[0].path, "hard")


def test_rows_and_continue_show_the_level_the_date_the_time_played_and_the_health():
    in_level_two()
    newest = saves()[-1]
    edit_json(newest, "saved_at", value=int(time.mktime((2026, 3, 4, 17, 5, 0, 0, 0, -1))))
    edit_json(newest, "run", "earlier_ticks", value=60 * 3600)
    edit_json(newest, "world", "ticks", value=60 * 65)
    player = Player()
    assert (player.lines[0], player.note) == ("Continue", "The Pour, hard, 1:01:05, health 77")
    player.choose("Load")
    assert player.lines[:2] == ["LEVEL DATE PLAYED HEALTH", "The Pour 2026-03-04 17:05 1:01:05 77"]


def test_a_save_is_dated_by_the_clock(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: time.mktime((2031, 12, 1, 9, 30, 0, 0, 0, -1)))
    playing(HALL).tap("f5")
    player = Player()
    player.choose("Load")
    assert player.lines[1] == "scene 2031-12-01 09:30 0:00 100"


def test_continue_names_and_opens_the_same_run_s_earlier_save_if_the_newest_is_broken():
    player = in_level_two()
    playing(HALL).tap("f5")
    player.quit()
    saves()[-1].write_text("nonsense")
    player = Player()
    assert player.note.startswith("The Pour")
    player.tap("return")
    assert (player.world.stats.health, "An earlier save was loaded" in player.errors[0]) == (77, True)


def test_a_run_is_deleted_only_once_that_is_confirmed_and_no_other_goes_with_it():
    playing(HALL).tap("f5")
    in_level_two()
    before, player = saves(), Player()
    player.choose("Load", "The Pour", "Delete")
    player.tap("return", "return", "escape")
    assert (player.screen, saves()) == ("Run", before)
    player.choose("Delete this", "Delete")
    assert (player.screen, len(player.lines), saves()) == ("Load", 3, before[:1])
    player.choose("scene", "Delete this", "Delete")
    assert player.lines == ["Nothing is saved", "Back"]
    player.tap("escape")
    assert {"Continue", "Load"}.isdisjoint(player.lines)


def test_a_double_click_confirms_nothing():
    player = playing(HALL)
    player.tap("p")
    player.choose("Restart")
    player.router.point_at(*find(player.look(), "Restart"))
    player.tap("mouse left")
    assert player.screen == "Confirm"
    player.wait(0.5)
    player.tap("mouse left")
    assert player.screen == "PlayScreen"


def test_a_restart_asks_first():
    player = playing(HALL)
    player.hold("w", 1)
    player.tap("p")
    player.choose("Restart")
    assert "played this level for 0:01" in player.lines[0]
    player.tap("return")
    assert (player.screen, player.world.pose.x > 3) == ("Pause", True)
    player.choose("Restart the", "Restart")
    assert (player.screen, player.world.pose.x) == ("PlayScreen", 1.5)


def test_after_death_the_save_that_was_last_loaded_or_made_comes_first():
    player = in_level_two()
    player.world.stats.health = 55
    player.quit()
    player, healths = Player(resume=True), []
    for key in "return", "escape":
        player.die()
        assert player.lines[1] == "Load the last save"
        healths.append(int(player.note.split()[-1]))
        player.tap(key)
        assert player.world.stats.health == healths[-1]
        player.world.stats.health = 44
        player.tap("f5")
    assert healths == [55, 44]


def test_after_death_no_save_of_another_run_comes_first():
    player = playing(HALL)
    player.tap("f5", "p")
    player.choose("Start screen", "Other maps", "Compass")
    player.die()
    assert player.lines[1:] == ["Restart the level", "Choose a save", "Start screen"]


@pytest.mark.parametrize("attempt", ["F5", "F5 before the menu opens", "Start screen", "quit", "other run"])
def test_a_dead_player_is_never_saved(attempt):
    playing(HALL).tap("f5")
    player = in_campaign()
    before = saves()
    if attempt == "F5 before the menu opens":
        player.world.stats.health = 0
        player.world.step()
    else:
        player.die()
    if attempt.startswith("F5"):
        player.press("f5")
    elif attempt == "quit":
        player.quit()
    else:
        player.choose(*(["Choose a save", "scene", "scene"] if attempt == "other run" else [attempt]))
    assert (saves(), player.game.notices.message == "Saved") == (before, False)


GRID = "1111111\n1E000X1\n1000001\n100/001\n10000@1\n1111111"


def saved_in_second_level(folder):
    """The levels are in a subfolder, and their texture lies above that."""
    write(f"{folder}/art/own.xpm", XPM)
    header = GAME.replace("tex4", "art/own")
    write(f"{folder}/maps/third.cub", f"{header}\n{HALL}")
    write(f"{folder}/maps/second.cub", f"{header}NEXT third.cub\n\n{GRID}")
    player = Player(write(f"{folder}/maps/first.cub", f"{header}NEXT second.cub\n\n1111\n1EX1\n1111"))
    player.win()
    player.tap("return")
    save_with_score(player, 7)


@pytest.mark.parametrize(
    ("new_folder", "how"),
    [("a/new name", "map"), ("a/new name", "alone"), ("a/new name", "f9"), ("b/c/old", "map"), ("b/c", "f9")],
)
def test_a_map_s_saves_survive_renaming_or_moving_its_folder(new_folder, how):
    saved_in_second_level("a/old")
    os.renames("a/old", new_folder)
    first, second = Path(new_folder, "maps/first.cub"), Path(new_folder, "maps/second.cub")
    second.write_text(second.read_text().replace("100/001", "1000/01"))
    player = Player(None if how == "alone" else first, resume=how != "f9")
    if how == "f9":
        player.tap("f9")
    scene = player.world.scene
    assert (player.errors, player.world.stats.score, scene.path) == ([], 7, second.absolute())
    assert (scene.walls[3].path, scene.next.exists()) == (Path(new_folder, "art/own.xpm").absolute(), True)
    for score in 8, 9:
        save_with_score(player, score)
    assert Player(first, resume=True).world.stats.score == 9


@posix_only
def test_a_save_follows_the_working_directory_that_was_renamed_during_play(monkeypatch):
    write("old/own.xpm", XPM)
    path = write("old/a.cub", f"{GAME.replace('tex4', 'own')}\n{GRID}")
    root, user_data = Path.cwd(), UserData(data=SAVES.parent.absolute())
    monkeypatch.chdir("old")
    game = Game(LaunchOptions(Path(path.name)), user_data)
    (root / "old").rename(root / "new")
    game.quick_save()
    monkeypatch.chdir(root)
    assert Player(Path("new/a.cub"), resume=True).errors == []


@pytest.mark.parametrize("other", ["a copy", "another map of that name"])
def test_another_map_does_not_take_the_saves(other):
    saved_in_second_level("old")
    shutil.copytree("old", "new")
    if other != "a copy":
        shutil.rmtree("old")
        write("new/maps/second.cub", f"{GAME}\n1111111\n1N0X001\n1000001\n1111111")
    with pytest.raises(StorageError, match="There is no save of"):
        Player(Path("new/maps/first.cub"), resume=True)


def test_an_image_that_stayed_behind_is_still_found_after_a_move():
    image = write("a/shared.xpm", XPM).absolute()
    Player(write("a/maps/one.cub", f"{GAME.replace('tex4.xpm', str(image))}\n{GRID}")).tap("f5")
    os.renames("a/maps", "b/maps")
    player = Player(Path("b/maps/one.cub"), resume=True)
    assert (player.errors, player.world.scene.walls[3].path) == ([], image)


def test_a_guessed_map_s_saves_survive_renaming_its_folder():
    rows = "\n".join(" ".join(row) for row in ("11111", "1E001", "10101", "11111"))
    Player(write("old/theirs.cub", f"{HEADER}\n{rows}"), guess=True).tap("f5")
    Path("old").rename("new")
    assert Player(Path("new/theirs.cub"), resume=True).world.scene.width == 5


def test_after_death_a_save_that_was_deleted_is_no_longer_offered():
    player = playing(HALL)
    player.tap("f5")
    player.die()
    player.choose("Choose a save", "scene", "Delete this", "Delete", "Back")
    assert player.lines[1:] == ["Restart the level", "Start screen"]
