"""Panels, reports and short-lived overlays, drawn onto a black frame."""

import math

import numpy as np
import pytest

from cub3d.overlays.canvas import GOLD, GREY, RED, WHITE
from cub3d.overlays.panels import Panel, Text, draw_panel
from cub3d.overlays.reports import draw_report
from cub3d.overlays.signals import draw_pointer, draw_story, draw_title
from tests.support.player import find


def black(width=320, height=240):
    return np.zeros((height, width, 4), np.uint8)


def menu(count, chosen=0):
    items = tuple(Text(f"Item {number:02}") for number in range(count))
    return Panel(Text("MENU"), (Text("Above"),), items, (Text("Below"),), chosen)


def test_the_pointer_finds_the_item_that_is_drawn_under_it():
    layout = draw_panel(frame := black(), menu(4, chosen=2))
    for number in range(4):
        x, y = find(frame, f"Item {number:02}", [GOLD if number == 2 else WHITE])
        assert (layout.item_at(x, y - 2), layout.item_at(x, y + 3)) == (number, number)
        assert (layout.item_at(2, y), layout.item_at(317, y)) == (None, None)
    assert [layout.item_at(*find(frame, note)) for note in ("Above", "Below")] == [None, None]


@pytest.mark.parametrize(("chosen", "page"), [(0, 1), (13, 1), (14, 2), (39, 3)])
def test_a_long_menu_shows_the_page_of_the_chosen_item(chosen, page):
    layout = draw_panel(frame := black(), menu(40, chosen))
    assert layout.item_at(*find(frame, f"Item {chosen:02}", [GOLD])) == chosen
    assert find(frame, f"page {page} of 3", [GREY])


def test_a_tiny_frame_gives_up_the_title_and_the_notes_for_the_items():
    draw_panel(frame := black(160, 50), menu(3))
    assert [bool(find(frame, words)) for words in ("Item 00", "Item 02", "Above", "Below")] == [1, 1, 0, 0]


def test_a_long_report_is_cut_and_still_says_how_to_close_it():
    draw_report(frame := black(), tuple(Text(f"Line {number:02}") for number in range(60)))
    assert find(frame, "Line 00")
    assert find(frame, "Esc closes this", [GREY])
    assert not find(frame, "Line 59")


def test_a_level_s_story_shows_under_its_title():
    draw_title(frame := black(), "A title too long to be enlarged")
    draw_story(frame, "Find the key")
    assert find(frame, "A title too long")[1] < find(frame, "Find the key")[1]


@pytest.mark.parametrize(("bearing", "turns"), [(0, 0), (math.pi / 2, 1), (math.pi, 2), (-math.pi / 2, 3)])
def test_the_arrow_to_an_attacker_points_away_from_the_crosshair(bearing, turns):
    draw_pointer(frame := black(240, 240), bearing)
    widths = np.rot90((frame[..., :3] == RED).all(axis=2), turns).sum(axis=1)
    assert not widths[120:].any()
    assert widths[widths > 0][:4].tolist() == [1, 3, 5, 7]
