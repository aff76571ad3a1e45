"""An author's own levels have what the campaign's have, and --watch helps to write them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from cub3d.game.model.campaign import chapters
from cub3d.game.screens.ending import Epilogue
from cub3d.overlays.canvas import GOLD, RED
from tests.support.player import GAME, Player, corridor, find, in_campaign, playing
from tests.support.scenes import write


def test_par_and_story_work_in_each_level_of_an_author_s_episode():
    write("second.cub", f"{GAME}STORY The second tale\nPAR 1\n\n11111\n1E0X1\n11111")
    player = corridor("E0X", f"{GAME}STORY The first tale\nPAR 75\nNEXT second.cub\n", difficulty="hard")
    for story, figures in ("first", ["Time * 0:00", "Par 1:15"]), ("second", ["Time 0:05", "Par 0:01"]):
        assert (bool(find(player.look(), f"The {story} tale")), player.world.difficulty) == (True, "hard")
        if story == "second":
            player.wait(5)
            assert not find(player.look(), "tale")
        player.win()
        assert player.lines[2:4] == figures
        player.choose("Go on")
    assert player.screen == "Ending"


def test_a_long_story_shows_every_word_a_page_at_a_time():
    words = [f"word{number:02}x" for number in range(60)]
    player, unread = corridor("E0X", f"{GAME}STORY {' '.join(words)}\n"), words[::6]
    for _ in range(8):
        frame = player.look()
        unread = [word for word in unread if not find(frame, word, [GOLD])]
        player.wait(3.3, rate=10)
    assert unread == []


def test_the_story_gives_way_to_a_fight():
    player = corridor("E000H", f"{GAME}STORY A quiet tale\n")
    assert find(player.look(), "A quiet tale")
    player.tap("space")
    assert not find(player.look(), "A quiet tale")


def test_a_copy_of_the_campaign_in_another_folder_plays_and_looks_the_same():
    for chapter in chapters():
        shutil.copy(chapter.path, ".")
    campaign, copy = in_campaign(), Player(Path(chapters()[0].path.name))
    for player in campaign, copy:
        player.game.change_settings(field_of_view=60)
        player.game.restart_level(player.game.level)
    for chapter in chapters()[:3]:
        assert (copy.game.level.chapter, campaign.game.level.chapter) == (None, chapter)
        assert np.array_equal(copy.look(), campaign.look())
        for player in campaign, copy:
            player.win()
        assert copy.lines == campaign.lines
        for player in campaign, copy:
            player.choose("Go on")


def test_the_epilogue_stays_in_the_open_air_and_climbs_no_stairs():
    epilogue, floors = Epilogue(in_campaign().game.level.run), []
    while not epilogue.is_over:
        view = epilogue.view()
        floors.append(view.world.floor_height(view.pose.x, view.pose.y))
        assert view.eye > floors[-1] + 0.3
        epilogue.advance(0.25, is_paused=False)
    assert floors == sorted(floors, reverse=True)


def away(row, header=GAME):
    """Start a level under --watch, play for a moment, and then go to another window."""
    player = corridor(row, header, watch=True)
    player.game.gain_focus()
    player.wait(0.1)
    player.router.lose_focus()
    return player


def rewrite(player, row, header=GAME):
    wall = "1" * (len(row) + 2)
    write("scene.cub", f"{header}\n{wall}\n1{row}1\n{wall}")
    player.wait(0.5)


def is_view_clear(player):
    """Whether nothing is drawn between the banner at the top and the weapon at the bottom."""
    return not player.overlaid()[30:120].any()


@pytest.mark.parametrize("row", ["E0R0X", "E~~~X"])
def test_while_the_author_is_away_nothing_hurts_the_player_or_covers_the_view(row):
    header = f"{GAME}TITLE Draft\nSTORY Once\nTILE ~ floor hurt=50\n"
    player = away(row, header)
    player.world.pose = player.world.pose._replace(x=2.5)
    for change in "", "0":
        rewrite(player, row + change, header)
        player.wait(10, rate=10)
        assert (player.world.stats.health, is_view_clear(player)) == (100, True)
    player.game.gain_focus()
    player.wait(2)
    assert player.world.stats.health < 100


def test_a_window_that_never_had_the_focus_stands_still_until_a_key_is_pressed():
    player = playing("11111\n1E0R1\n11111", GAME, watch=True)
    player.tap("wheel up")
    assert player.world.ticks == 0
    player.tap("w")
    assert player.world.ticks > 0


def test_an_open_menu_is_hidden_while_the_author_is_away():
    player = away("E00X")
    player.tap("p")
    player.router.lose_focus()
    rewrite(player, "E000X")
    assert is_view_clear(player)
    player.game.gain_focus()
    assert find(player.look(), "Play on")


def test_warnings_show_at_the_top_until_they_are_fixed_and_include_the_proof_s():
    player = away("E0L0X")
    for _ in range(2):
        assert find(player.look(640, 240)[:30], "warning[", [GOLD])
        player.game.gain_focus()
    rewrite(player, "EKL0X")
    assert not find(player.look(640, 240), "warning[", [GOLD])


def test_an_error_is_a_line_at_the_top_until_the_author_comes_back_to_read_it_all():
    player = away("E0R0X")
    rewrite(player, "E0R0X", f"{GAME}TILE ^ lfit\n")
    line = len(GAME.splitlines()) + 1
    assert find(player.look()[:30], f"line {line}: error[tile-invalid]", [RED])
    assert is_view_clear(player)
    player.game.gain_focus()
    player.wait(5)
    assert (bool(find(player.look(), "TILE ^ lfit")), player.world.stats.health) == (True, 100)
