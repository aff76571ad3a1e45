import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS, SOUNDS
from cub3d.authoring import parcel
from cub3d.authoring.first_level import first_level
from cub3d.loading import load
from tests.support.scenes import HEADER, ROOM, XPM, noise, write

EXIT = "TILE X exit\n\n1111\n1NX1\n1111\n"


def frames(scene):
    world, renderer = cub3d.World(scene), cub3d.Renderer(64, 40)
    floor = np.argwhere(scene.grid == ord("0"))
    places = [(x + 0.5, y + 0.5) for y, x in floor[:: len(floor) // 6 + 1].tolist()]
    shots = []
    for turn, (x, y) in enumerate([scene.spawn[:2]] * 4 + places):
        world.pose, world.pitch = cub3d.Pose(x, y, 1.6 * turn), 0.6 * (turn % 2)
        shots.append(renderer.render(world).tobytes())
    return shots


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def levels_from(path):
    scenes = [cub3d.load(path)]
    while scenes[-1].next:
        scenes.append(cub3d.load(scenes[-1].next))
    return scenes


def arts_of(scene):
    tiles = scene.tiles.values()
    of_areas = [art for tile in tiles if tile.area for art in tile.area[2:]]
    arts = [*scene.walls, scene.floor, scene.ceiling, scene.sky, scene.sky_above, *of_areas]
    return [art for art in [*arts, *(tile.image for tile in tiles)] if art and art.path]


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.cub")), ids=lambda path: path.stem)
def test_a_bundled_map_plays_the_same_from_its_own_folder(command, path):
    assert command("export", path.stem, "-o", "new/out")[0] == 0
    folder = Path("new/out").rename("moved").resolve()
    assert first_level(folder) == folder / path.name
    originals, copies = levels_from(path), levels_from(folder / path.name)
    assert [scene.title for scene in copies] == [scene.title for scene in originals]
    assert frames(copies[0]) == frames(originals[0])
    for copy in copies:
        used = [art.path for art in arts_of(copy)] + [copy.path, copy.music or copy.path]
        assert all(folder in file.resolve().parents for file in used)


@pytest.mark.parametrize("size", ["3x3", "4x9", "40x31"])
def test_a_maze_exports_as_a_mandatory_scene(command, monkeypatch, size):
    assert command("maze", "-o", "m.cub", "--size", size, "--seed", 7)[0] == 0
    assert command("export", "m.cub", "-o", "out", "--mandatory")[0] == 0
    original = cub3d.load("m.cub")
    monkeypatch.chdir("out")
    copy = cub3d.load("m.cub", strict=True)
    assert (frames(copy), copy.warnings) == (frames(original), ())


def test_files_of_one_name_stay_apart(command):
    rng = np.random.default_rng(0)
    for name in "a/x_strip2.png", "b/x_strip2.png", "b/X_strip2.PNG", "c/x strip2.png", "b/sky_above.png":
        Path(name).parent.mkdir(exist_ok=True)
        noise(rng, 8, 4, name)
    for name in "a/sky.png", "a/sky_above.png", "b/sky.png", "c/sky.png":
        noise(rng, 8, 4, name)
    shutil.copy(next((SOUNDS / "music").iterdir()), "tune.ogg")
    tiles = "TILE 2 wall a/x_strip2.png\nTILE 3 wall b/x_strip2.png\nTILE 4 wall b/X_strip2.PNG\n"
    grid = "TILE 5 wall c/x strip2.png\nTILE 6 wall b/sky_above.png\n\n12221\n50003\n50N03\n60003\n14441\n"
    for folder, following in ("a", "NEXT ../b/map.cub\n"), ("b", "NEXT ../c/map.cub\n"), ("c", ""):
        write(f"{folder}/map.cub", f"{HEADER}SKY sky.png\nMUSIC tune.ogg\n{following}{tiles}{grid}")
    assert command("export", "a/map.cub", "-o", "out")[0] == 0
    assert list(map(frames, levels_from("out/map.cub"))) == list(map(frames, levels_from("a/map.cub")))
    names = [str(path).lower() for path in files_in("out")]
    assert len(names) == len(set(names))
    assert [path.name for path in Path("out/music").iterdir()] == ["tune.ogg"]


def test_levels_in_a_ring_end_and_keep_their_start(command):
    write("z.cub", f"{HEADER}NEXT a.cub\n{EXIT}")
    write("a.cub", f"{HEADER}NEXT z.cub\n{EXIT}")
    assert command("export", "z.cub", "-o", "out")[0] == 0
    assert first_level(Path("out")) == Path("out/z.cub")
    with pytest.raises(cub3d.SceneError, match=r"Give one of them: 'a\.cub', 'z\.cub'"):
        first_level(Path())
    with pytest.raises(cub3d.SceneError, match=r"No \.cub file"):
        first_level(Path("out/textures"))


def test_another_project_s_map_is_written_in_our_format(command):
    write("door.xpm", XPM)
    path = write("theirs.cub", "DO door.xpm\nF #102030\n1 1 1 1 1\n1 P O 0 1\n1 1 1 1 1\n")
    assert command("export", path, "-o", "out")[0] == 1
    assert command("export", path, "-o", "out", "--guess")[0] == 0
    copy = cub3d.load("out/theirs.cub")
    assert (frames(copy), copy.warnings) == (frames(load(path, guess=True)), ())


def test_mandatory_converts_whatever_loses_nothing(command, monkeypatch):
    pixels = np.random.default_rng(0).integers(0, 256, (5, 7, 4), np.uint8)
    cub3d.save_png("my wall.png", pixels)
    write("my wall.xpm", XPM.replace('"2 2', '"2  2').replace("a c #102030", "a c #123"))
    header = HEADER.replace("tex1.xpm", "my wall.png").replace("tex2.xpm", "my wall.xpm")
    path = write(
        "m.CUB", f"\ufeff# note\r\nTITLE Hall\r\nTILE X wall\r\n{header}\n\t1X11\r\n\t1N01\r\n\t1111"
    )
    status, out, _ = command("export", path, "-o", "out", "--mandatory")
    assert (status, "TITLE" in out) == (0, True)
    original = cub3d.load(path)
    monkeypatch.chdir("out")
    assert frames(cub3d.load("m.cub", strict=True)) == frames(original)


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        (f"SKY sky_day.xpm\n{ROOM}", "SKY"),
        ("11111\n1ND01\n11111", "door tiles (D)"),
        ("121\n1N1\n131", "wall tiles (2 3)"),
        ("TILE 2 floor z=0.25\n1111\n1N21\n1111", "floor tiles (2)"),
        ("1111\n1N10\n1111", "open floor at line 8"),
    ],
)
def test_mandatory_says_what_it_cannot_keep(command, text, loss):
    status, _, error = command("export", write("m.cub", HEADER + text), "-o", "out", "--mandatory")
    assert (status, loss in error, Path("out").exists()) == (1, True, False)


def test_nothing_is_overwritten(command):
    path = write("m.cub", HEADER + ROOM)
    write("out/textures/tex1.xpm", "mine")
    assert command("export", path, "-o", "out")[0] == 0
    assert Path("out/textures/tex1.xpm").read_text() == "mine"
    assert frames(cub3d.load("out/m.cub")) == frames(cub3d.load(path))
    before = files_in(".")
    assert command("export", path, "-o", "out")[0] == 0
    for folder in ".", "m.cub", "m.cub/below":
        status, _, error = command("export", path, "-o", folder)
        assert (status, "Choose another folder" in error) == (1, True)
    assert files_in(".") == before


def test_a_broken_later_level_stops_it_before_any_writing(command):
    write("b.cub", HEADER + "1N1")
    status, _, error = command("export", write("a.cub", f"{HEADER}NEXT b.cub\n{EXIT}"), "-o", "out")
    assert (status, "b.cub:7" in error, Path("out").exists()) == (1, True, False)


@pytest.mark.parametrize("failure", [OSError(28, os.strerror(28)), KeyboardInterrupt()])
@pytest.mark.parametrize("folder", ["old", "new/deep"])
def test_a_failure_leaves_nothing_behind(command, monkeypatch, folder, failure):
    def fail_on_the_scene(path, data):
        if path.suffix == ".cub":
            raise failure
        path.write_bytes(data)

    write("old/notes.txt", "mine")
    before = files_in(".")
    monkeypatch.setattr(parcel, "replace_file", fail_on_the_scene)
    assert command("export", "compass", "-o", folder)[0] != 0
    assert files_in(".") == before
