"""The files that earlier releases wrote still open.

Release 1.1.0 wrote everything in release_1_1_0/, apart from the levels in cellar/. Never make those files
again: they stand for the files that players hold. In order, the player

- reached level 4 on hard, pressed F5 and quit (saves 4 to 6);
- began a new game on hard, pressed F5 and quit (7 to 9);
- pressed F5 in the bundled map `compass` (10);
- played on to the second level of /home/player/cellar and pressed F5 (11 and 12);
- pressed F5 in two maps whose saves 1.1.0 itself could not open (13 and 14).

In whole_campaign/, another player bound Z, X and N, and won all five levels. One save of each level is kept.
"""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from cub3d import Key
from cub3d.assets import MAPS
from cub3d.game.input.actions import Action
from cub3d.game.model.campaign import chapters
from cub3d.game.storage.save_store import open_save
from tests.support.player import RECORDS, SAVES, SETTINGS, Player, edit_json, in_campaign, saves
from tests.support.scenes import run

RELEASE = Path(__file__).parent / "release_1_1_0"


@pytest.fixture(autouse=True)
def old_files(own_folder):
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)


def number_of(name):
    return [chapter.name for chapter in chapters()].index(name) + 1


def contents():
    return {path: path.read_bytes() for path in (SETTINGS, RECORDS, *saves())}


def test_every_save_is_on_the_load_page_and_opens_as_it_was():
    found = []
    for run_row, count in enumerate([1, 1, 2, 1, 3, 3]):
        for save_row in range(count):
            player = Player()
            player.choose("Load")
            player.tap(*["down"] * run_row, "return", *["down"] * save_row)
            player.press("return")
            found.append((player.game.level.title, player.world.ticks, player.world.stats.health))
    assert found == [
        ("blank", 12, 100),
        ("skull", 12, 100),
        *[("The Vault", ticks, 100) for ticks in (62, 0)],
        ("compass", 24, 100),
        *[("The Gatehouse", ticks, 100) for ticks in (124, 62, 0)],
        *[("Glass and Coolant", *state) for state in [(64, 66), (32, 77), (0, 100)]],
    ]


def test_a_save_whose_glyphs_lost_their_codes_has_its_enemy():
    [path] = SAVES.glob("*skull*")
    assert [enemy.kind for enemy in open_save(path).world.enemies] == ["rusher"]


def test_the_old_runs_are_kept_apart_and_go_on_and_no_old_file_changes():
    before = contents()
    for _ in range(2):
        in_campaign("Hard").quit()
    player = Player()
    player.choose("Load", "Glass", "Glass")
    player.tap("f9")
    assert (player.world.scene.path, player.world.stats.health) == (MAPS / "level4_reactor.cub", 77)
    player.world.stats.health = 12
    player.tap("f5", "f5", "f5", "escape")
    player.choose("Load")
    assert player.note == "Campaign, hard, 5 saves"
    assert before.items() <= contents().items()


def test_an_old_save_is_dated_by_its_file():
    os.utime(saves()[-1], (0, time.mktime((2026, 11, 30, 20, 15, 0, 0, 0, -1))))
    player = Player()
    player.choose("Load")
    assert "2026-11-30 20:15" in player.lines[1]


def test_a_bundled_map_continues_wherever_cub3d_is_installed():
    assert Player(MAPS / "compass.cub", resume=True).world.ticks == 24


@pytest.mark.skipif(os.name != "posix", reason="the save holds a POSIX path")
def test_a_map_continues_with_its_own_texture_from_another_folder():
    player = Player(Path("cellar/first.cub"), resume=True)
    scene = player.world.scene
    assert (player.errors, scene.title, player.world.ticks) == ([], "The Vault", 62)
    assert scene.walls[3].path == Path("cellar/own.xpm").absolute()


def test_settings_and_records():
    player = Player()
    settings, records = player.game.settings, player.game.records
    assert (player.errors, settings.invert_look, settings.mouse_speed) == ([], True, 1.2)
    assert player.game.bindings.action_of(Key("j")) is Action.JUMP
    assert records.results_in("level3_temple", is_old=True)["hard"].ticks == 63
    player.choose("Choose a level", str(number_of("level4_reactor")), "Easy")
    assert (player.world.stats.score, player.world.stats.ammo) == (3000, 15)


def test_a_save_from_the_middle_of_a_fight():
    level = open_save(RELEASE / "mid_fight.json")
    world, stats = level.world, level.world.stats
    assert (level.title, world.difficulty, world.ticks, world.weapon) == (
        "The Sample",
        "hard",
        204,
        "launcher",
    )
    assert (*world.pose, world.pitch, world.z) == pytest.approx((6.5667, 1.5, 0, 0.06, 0.686), abs=1e-4)
    assert (stats.health, stats.armor, stats.ammo, stats.score, stats.red_key) == (90, 40, 34, 1300, True)
    assert [thing.kind for thing in (*world.enemies, *world.projectiles)] == [
        "caster",
        "heavy",
        "rusher",
        "bolt",
        "shell",
    ]
    assert (world.opened_doors, level.seen.sum(), level.run.earlier_ticks) == ([(5, 1)], 50, 4321)
    assert level.restarted().world.stats.score == 1200
    run(world, 60)
    assert (world.ticks, world.on_ground) == (264, True)


def test_old_saves_on_another_difficulty_are_another_run():
    for keys in ("run", "difficulty"), ("world", "difficulty"):
        edit_json(saves()[3], *keys, value="easy")
    assert [len(files) for files in Player().game.saved_runs()] == [1, 1, 2, 1, 2, 1, 3]


def test_an_attack_in_flight_gets_its_enemy_s_new_code():
    [path] = SAVES.glob("*skull*")
    [bolt, _] = json.loads((RELEASE / "mid_fight.json").read_text())["world"]["effects"]
    edit_json(path, "world", "effects", value=[bolt | {"kind": "burst", "x": 3.5, "source": 129}])
    fields = open_save(path).world.to_fields()
    assert fields["effects"][0]["source"] == fields["enemies"][0]["glyph"] == 128


def without_new_fields(new, old):
    if isinstance(old, dict):
        return {name: without_new_fields(new[name], value) for name, value in old.items()}
    if isinstance(old, list):
        return [without_new_fields(*pair) for pair in zip(new, old, strict=True)]
    return new


def use_whole_campaign():
    shutil.rmtree(SAVES)
    shutil.copytree(RELEASE / "whole_campaign", ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    ("number", "following"),
    [(0, "level2_foundry"), (1, "level2b_mine"), (2, "level3b_caldera"), (3, "level4b_gates"), (4, None)],
)
def test_a_save_from_each_old_level_opens_whole_and_goes_on_into_the_new_campaign(number, following):
    use_whole_campaign()
    for later in saves()[number + 1 :]:
        later.unlink()
    saved = json.loads(saves()[-1].read_text())["world"]
    player = Player(resume=True)
    assert without_new_fields(player.world.to_fields(), saved) == saved
    assert (player.errors, player.game.level.seen.any()) == ([], True)
    player.win()
    score, weapons = player.world.stats.score, player.world.weapons
    player.choose("Go on")
    if following:
        world = player.world
        assert (world.scene.path.stem, world.stats.score, world.weapons) == (following, score, weapons)
        assert Player(resume=True).world.scene.path.stem == following
    else:
        assert player.screen == "Epilogue"
    assert (player.errors, player.game.records.best) == ([], {})  # An old level sets no new level's record.


def test_old_records_open_all_eight_levels_and_show_the_old_times_apart():
    use_whole_campaign()
    player = Player()
    player.choose("Choose a level")
    times = [line.split()[-1] for line in player.lines[1:-1]]
    assert times == ["(1:04)", "(0:46)", "-", "(0:47)", "-", "(0:51)", "-", "(0:54)"]
    player.choose("7", "Normal")
    assert (player.world.stats.score, player.world.stats.launcher) == (6050, True)


def test_a_new_action_takes_no_key_that_old_settings_had_bound():
    use_whole_campaign()
    player = Player()
    bound = [player.game.bindings.action_of(Key(key)) for key in "zxn"]
    assert (bound, player.errors) == ([Action.CROUCH, Action.JUMP, Action.MINIMAP], [])
    assert player.game.bindings.actions_without_key(str) == []
    player.choose("Settings", "Always run")
    assert Player().game.settings == player.game.settings
