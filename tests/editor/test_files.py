"""Opening, saving and recovering, and what `cub3d edit` says when it cannot start."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import cub3d
from cub3d.assets import TEXTURES
from cub3d.cli import edit
from cub3d.editor.model import catalogue, tools
from cub3d.editor.model.document import EditError
from cub3d.editor.model.map_file import MapFile
from cub3d.editor.model.recovery import Recovery
from cub3d.editor.qt import startup
from tests.support.editing import HALL, grid_of, open_map, text_of, use

needs_qt = pytest.mark.skipif(not importlib.util.find_spec("PySide6"), reason="needs the extra `editor`")


def opened(*arguments):
    return edit.open_session(edit.parse(arguments))


def test_the_document_knows_no_qt():
    model = Path(catalogue.__file__).parent
    assert [path.name for path in model.glob("*.py") if "PySide" in path.read_text("utf-8")] == []


def test_a_new_file_is_a_valid_room_and_is_not_written_until_it_is_saved():
    session, _ = opened("new.cub")
    assert not session.is_modified
    assert not Path("new.cub").exists()
    session.save()
    assert cub3d.load("new.cub").warnings == ()


def test_strict_saves_xpms_beside_the_map_and_overwrites_none():
    Image.new("RGB", (8, 8), (200, 10, 10)).save("my photo.png")
    Path("castle_mossy.xpm").write_bytes((TEXTURES / "eagle.xpm").read_bytes())
    Path("my-photo.xpm").write_text("mine")
    session, _ = opened("new.cub", "--strict")
    assert [brush.name for brush in catalogue.brushes(session, "Kinds")][:3] == [
        "wall",
        "floor",
        "player north",
    ]
    use(session, tools.PaintTool, (4, 0), brush="my photo")
    use(session, tools.PencilTool, (4, 2), brush="brick_ivy")
    with pytest.raises(EditError):
        tools.turn_wheel(session, None, 1)
    assert session.shown.problems(session.shown.result.source.diagnostics()) == []
    session.save()
    scene = cub3d.load("new.cub", strict=True)
    assert (scene.warnings, grid_of(session)[2], session.is_modified) == ((), "100010001", False)
    assert (scene.walls[0].name, scene.walls[0].frames[0, 0, 0].tolist()) == (
        "./2-my-photo.xpm",
        [200, 10, 10, 255],
    )
    assert Path("my-photo.xpm").read_text() == "mine"
    assert Path("castle_mossy.xpm").read_bytes() == (TEXTURES / "eagle.xpm").read_bytes()


def test_a_guessed_map_is_saved_in_our_format_and_never_over_the_original():
    theirs = HALL.replace("F 1,2,3", "FLOOR #102030").replace("E00", "E0M")
    Path("theirs.cub").write_text(theirs)
    session, guesses = opened("theirs.cub", "--guess")
    assert guesses
    for path in None, Path("theirs.cub"):
        with pytest.raises(EditError, match="another name"):
            session.save(path)
    session.save(Path("ours.cub"))
    assert np.array_equal(cub3d.load("ours.cub").grid, cub3d.load("theirs.cub", guess=True).grid)
    assert Path("theirs.cub").read_text() == theirs


def test_a_bundled_map_needs_a_new_name():
    with pytest.raises(EditError, match="another name"):
        opened("compass")[0].save()


def test_saving_in_another_folder_keeps_the_images_found():
    for folder in "a", "b":
        Path(folder).mkdir()
    shutil.copy(TEXTURES / "pizza.xpm", "a/my wall.xpm")
    session = open_map(
        'TILE . floor side="my wall.xpm"\n' + HALL.replace("NO eagle", "NO my wall"), "a/map.cub"
    )
    session.save(Path("b/map.cub"))
    assert text_of(session).startswith(
        'TILE . floor side="../a/my wall.xpm"\nNO ../a/my wall.xpm\nSO eagle.xpm\n'
    )
    assert cub3d.load("b/map.cub").walls[0].path.samefile("a/my wall.xpm")


def test_saving_in_another_folder_keeps_the_image_above_a_wall():
    for folder in "a", "b":
        Path(folder).mkdir()
    shutil.copy(TEXTURES / "pizza.xpm", "a/upper.xpm")
    open_map("TILE T wall above=upper.xpm\n" + HALL.replace("111", "1T1", 1), "a/map.cub").save(
        Path("b/map.cub")
    )
    assert cub3d.load("b/map.cub").tiles[ord("T")].above.path.samefile("a/upper.xpm")


def test_a_save_that_fails_leaves_the_file_and_the_work(monkeypatch):
    session = open_map()
    use(session, tools.PencilTool, (4, 2))

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        session.save()
    assert (Path("map.cub").read_text(), session.is_modified) == (HALL, True)
    assert [path.name for path in Path().iterdir()] == ["map.cub"]


def test_work_is_recovered_only_from_an_editor_that_has_ended():
    first = Recovery(MapFile(Path("map.cub")))
    first.keep(b"work")
    first._queued.result()
    assert Recovery(MapFile(Path("map.cub"))).take_over() is None
    first.close()
    assert Recovery(MapFile(Path("other.cub"))).take_over() is None
    second = Recovery(MapFile(Path("map.cub")))
    assert second.take_over() == b"work"
    second.keep(None)
    second.close()
    assert list(Path(os.environ["XDG_DATA_HOME"], "cub3d", "recovery").iterdir()) == []


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("map.txt", 2, "does not end in .cub"),
        ("gone/map.cub", 1, "no folder"),
        ("folder.cub", 1, "is a folder"),
    ],
)
def test_a_bad_path_is_refused(command, name, status, words):
    Path("folder.cub").mkdir()
    found, _, error = command("edit", name)
    assert (found, words in error) == (status, True)


def test_without_qt_it_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6", None)
    status, _, error = command("edit", "new.cub")
    assert (status, "pip install PySide6-Essentials" in error) == (1, True)


@needs_qt
@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's libraries")
def test_without_a_library_it_names_the_package(command, monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(startup, "is_installed", lambda library: "cursor" not in library)
    status, _, error = command("edit", "new.cub")
    assert (status, error.endswith("sudo apt install libxcb-cursor0\n")) == (1, True)


@needs_qt
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "unused"}, {"WAYLAND_DISPLAY": "unused"}])
def test_it_never_opens_an_invisible_window(display):
    environment = os.environ | display | {"QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-m", "cub3d", "edit", "new.cub"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.splitlines()[0]) == (1, "Error")
