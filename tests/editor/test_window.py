"""The editor's window, worked with real clicks and keys on a virtual display."""

import importlib.util
import os
import shutil
import signal
from pathlib import Path

import pytest

import cub3d
from cub3d.assets import TEXTURES
from cub3d.editor.qt.startup import missing_libraries
from cub3d.scene.tiles import Kind
from cub3d.scene.values import VALUES
from tests.support.desktop import Desktop, eventually
from tests.support.editing import HALL
from tests.support.editor_window import Editor

CAN_RUN = importlib.util.find_spec("PySide6") and all(map(shutil.which, ["Xvfb", "xdotool", "openbox"]))
pytestmark = pytest.mark.skipif(
    not CAN_RUN or bool(missing_libraries(with_x11=True)),
    reason="needs the extra `editor`, Qt's system libraries, Xvfb, xdotool and openbox",
)
MAP = Path("map.cub")


@pytest.fixture
def desktop(tmp_path_factory):
    desktop = Desktop(
        tmp_path_factory.mktemp("desktop"), managed=True, options=["-screen", "0", "1280x720x24"]
    )
    yield desktop
    desktop.close()


@pytest.fixture
def editor(desktop):
    MAP.write_text(HALL)
    return Editor(desktop, "map.cub")


def test_a_level_is_built_from_nothing(desktop):
    editor = Editor(desktop, "map.cub")
    editor.keys("r")
    editor.drag((7, 1), (12, 5))
    editor.expect("grid()[3]", "10E0000000001")
    editor.keys("v")
    editor.drag((10, 2), (11, 4))
    editor.click((10, 3), button=4, times=4)
    editor.expect("window.place.text()", "x 10, y 3   floor (0)   heights 1 to 2")
    editor.keys("Escape", "t")
    editor.drag((6, 2), (10, 2))
    for brush, cell in ("lift", (9, 4)), ("switch", (4, 0)), ("rusher", (11, 2)), ("exit", (11, 4)):
        editor.choose(brush)
        editor.click(cell)
    editor.keys("k")
    editor.click((4, 0))
    editor.click((9, 4))
    editor.expect("session.shown.links", [((4, 0), (9, 4))])
    editor.keys("v")
    editor.click((11, 2))
    editor.expect("window.tile_form.fields['health'].isVisible()")
    editor.click("on_screen(window.tile_form.fields['health'])")
    editor.type("77")
    editor.keys("ctrl+s")  # with no Enter before it
    assert eventually(MAP.exists)
    scene = cub3d.load(MAP)
    assert [scene.area_at(x, 2).z for x in range(6, 12)] == [0, 0.25, 0.5, 0.75, 1, 1]
    switch, lift, enemy = (scene.tiles[scene.grid[y, x]] for x, y in [(4, 0), (9, 4), (11, 2)])
    assert (switch.targets, lift.travel, enemy.health) == ((ord(lift.glyph),), 1, 77)
    assert (scene.kind_at(11, 4), scene.warnings) == (Kind.EXIT, ())
    editor.keys("ctrl+q")
    assert editor.finish() == (0, "")


def test_pointing_and_flying_in_3d(editor):
    for place, target in ((4.5, 2.5, 0), ((4, 2), "FLOOR")), ((3.5, 1.5, 1), ((3, 1), "CEILING")):
        editor.point(f"seen{place}")
        editor.expect(
            "space.hover and space.hover.surface and (space.hover.point, space.hover.surface.name)", target
        )
    editor.click("seen(3.5, 1.5, 1)", button=4, times=2)
    editor.expect("session.shown.area_at((3, 1))[:2]", (0, 1.5))
    editor.choose("switch")
    editor.click("seen(9, 3.5, 0.5)")
    editor.expect("session.shown.tile_at((9, 3)).kind.word", "switch")
    editor.keys("ctrl+z", "ctrl+z", "ctrl+z")
    editor.expect("window.windowTitle()", "map.cub - cub3d edit")
    editor.desktop.xdotool("keydown", "w")
    editor.expect("space.camera.x > 2")
    editor.desktop.xdotool("keyup", "w")
    editor.drag("on_screen(window.scene_view)", "on_screen(window.map_view)", button=3)
    editor.expect("space.camera.angle > 3")


def test_zoom_pan_copy_and_paste(editor):
    before = editor.ask("cell(3, 3)")
    editor.drag((5, 3), (7, 3), button=3)
    editor.expect("cell(1, 3)", before)
    editor.keys("plus")
    editor.expect("window.map_view.scale", 28)
    editor.click((3, 2))
    editor.keys("v")
    editor.drag((3, 2), (4, 2))
    editor.keys("h", "ctrl+c", "ctrl+v")
    editor.click((6, 4))
    editor.expect("grid()[2:5]", ["1000100001", "1000000001", "1000001001"])


def test_what_is_done_while_the_editor_is_busy_lands_where_it_was_aimed(editor):
    start, end, other, last = (editor.ask(f"cell{cell}") for cell in [(3, 2), (5, 2), (7, 4), (2, 4)])
    editor.process.send_signal(signal.SIGSTOP)
    # The window manager freezes the pointer at each press. A move must wait for it, or X itself would
    # deliver the next button at a later position.
    move = "mousemove", "--sync"
    drag = *move, *start, "mousedown", 1, *move, *end, "mouseup", 1
    editor.desktop.xdotool(*drag, *move, *other, "click", 4, *move, *last)
    editor.process.send_signal(signal.SIGCONT)
    editor.expect("(grid()[2], session.shown.area_at((7, 4)).z)", ("1001110001", 0.25))


def test_problems_are_listed_and_a_click_goes_there(desktop):
    MAP.write_text(HALL.replace("C 4,5,6", "C 4,5,666").replace("1111111111\n", "1111111 11\n", 1))
    editor = Editor(desktop, "map.cub")
    editor.expect("codes()[1:]", ["map-open"])
    editor.click("row(window.problems.items, 1)")
    editor.expect("session.selection and session.selection.first()", (7, 1))
    editor.click((7, 0))
    editor.expect("len(codes())", 1)
    editor.click("row(window.problems.items, 0)")
    editor.expect_dialog("as text")
    editor.type("6")
    editor.answer("ctrl+Return")
    editor.expect("session.document.to_bytes()", HALL.encode())
    editor.drag((7, 1), (7, 4))
    editor.choose("exit")
    editor.click((8, 2))
    editor.expect("codes()", ["goal-unreachable"])


def test_playing_uses_the_unsaved_map_and_writes_nothing(editor, desktop):
    editor.click("tab('Level')")
    editor.expect("window.level_form.isVisible()")
    editor.click("on_screen(window.level_form.fields['TITLE'])")
    editor.type("Unsaved")
    editor.keys("F5")
    game = desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "cub3d - Unsaved").split()[-1]
    desktop.xdotool("windowactivate", "--sync", game)
    editor.keys("F5", "Escape")
    editor.expect("window.commands.game._process is None and 'failed' not in window.hint.text()")
    assert MAP.read_text() == HALL
    assert [path.name for path in Path(os.environ["XDG_DATA_HOME"], "cub3d").iterdir()] == ["recovery"]
    assert not Path(os.environ["XDG_CONFIG_HOME"], "cub3d").exists()


def test_a_change_on_disk_is_loaded_unless_that_would_lose_work(editor):
    editor.expect("bool(window.saving._handled)")
    shutil.copy(TEXTURES / "pizza.xpm", "eagle.xpm")
    editor.expect("session.shown.scene.walls[0].path.parent == session.file.path.parent")
    MAP.write_text(HALL.replace("E0", "E*"))
    editor.expect("grid()[1]", "1E*0000001")
    editor.click((5, 1))
    editor.expect("grid()[1]", "1E*0010001")
    MAP.write_text(HALL)
    editor.expect_dialog("unsaved changes here too")
    editor.answer("Escape")
    editor.keys("ctrl+q")
    editor.expect_dialog("Save the changes")
    editor.answer("Escape")
    editor.keys("ctrl+s")
    editor.expect_dialog("since it was opened")
    assert MAP.read_text() == HALL
    editor.answer("alt+o")
    assert eventually(lambda: "1E*0010001" in MAP.read_text())


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_work_is_recovered_after_a_kill(editor, desktop, ending):
    copies = Path(os.environ["XDG_DATA_HOME"], "cub3d", "recovery")
    editor.click((5, 1))
    assert eventually(lambda: list(copies.glob("*.cub")))
    editor.process.send_signal(ending)
    editor.process.wait()  # `communicate` would close stdin, which ends the editor too.
    editor.process.communicate()
    assert editor.process.returncode == {signal.SIGKILL: -9, signal.SIGTERM: 143}[ending]
    editor = Editor(desktop, "map.cub")
    editor.expect_dialog("brought back")
    editor.answer("Return")
    editor.expect("grid()[1]", "1E00010001")
    editor.keys("ctrl+q")
    editor.expect_dialog("Save the changes")
    editor.keys("alt+d")
    assert editor.finish() == (0, "")
    assert (MAP.read_text(), list(copies.iterdir())) == (HALL, [])


def test_every_value_of_a_tile_has_a_field():
    from cub3d.editor.qt.forms import TILE_FIELDS

    assert VALUES.keys() <= TILE_FIELDS.keys()
