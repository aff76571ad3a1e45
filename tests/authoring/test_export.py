import hashlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS, SOUNDS, TEXTURES
from cub3d.authoring.first_level import first_level
from cub3d.loading import load
from tests.support.scenes import HEADER, ROOM, XPM, noise, posix_only, write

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


def test_the_first_level_is_found_by_the_next_lines_that_the_parser_reads():
    write("pack/z.cub", f"\ufeff\t NEXT\tpack/m.cub \r\n{HEADER}{EXIT}")  # found from a parent folder
    write("pack/m.cub", f"{HEADER}# NEXT z.cub\nNEXT a.cub\n{EXIT}")
    for name in "a.cub", "spare.cub":
        write(f"pack/{name}", HEADER + ROOM)
    assert first_level(Path("pack")) == Path("pack/z.cub")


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
        (f"FOG 1,2,3 9\n{ROOM}", "FOG"),
        (f"AMBIENT 1,2,3\n{ROOM}", "AMBIENT"),
        (f"MUSIC music_core.ogg\n{ROOM}", "MUSIC"),
        (f"NEXT m.cub\n{ROOM}", "NEXT"),
        ("TILE X wall light=9,9,9,3\n1X1\n1N1\n111", "wall tiles (X)"),
        ("11111\n1ND01\n11111", "door tiles (D)"),
        ("121\n1N1\n131", "wall tiles (2 3)"),
        ("TILE 2 floor z=0.25\n1111\n1N21\n1111", "floor tiles (2)"),
        ("1111\n1N10\n1111", "open floor at line 8"),
    ],
)
def test_mandatory_says_what_it_cannot_keep(command, text, loss):
    status, _, error = command("export", write("m.cub", HEADER + text), "-o", "out", "--mandatory")
    assert (status, loss in error, Path("out").exists()) == (1, True, False)


@pytest.mark.parametrize(("colour", "loss"), [("220,100,0", "image of F"), ("225,30,0", "image of C")])
def test_mandatory_cannot_keep_a_textured_floor_or_ceiling(command, colour, loss):
    path = write("m.cub", HEADER.replace(colour, "tex1.xpm") + ROOM)
    assert loss in command("export", path, "-o", "out", "--mandatory")[2]


def test_nothing_is_overwritten(command):
    path = write("m.cub", HEADER + ROOM)
    write("out/textures/tex1.xpm", "mine")
    assert command("export", path, "-o", "out")[0] == 0
    assert Path("out/textures/tex1.xpm").read_text() == "mine"
    assert frames(cub3d.load("out/m.cub")) == frames(cub3d.load(path))
    before = files_in(".")
    assert command("export", path, "-o", "out")[0] == 0
    for folder in ".", "m.cub", "m.cub/below":
        status, _, error = command("export", path, "-o", folder, "--force")
        assert (status, "Choose another folder" in error) == (1, True)
    assert files_in(".") == before


def test_a_broken_later_level_stops_it_before_any_writing(command):
    write("b.cub", HEADER + "1N1")
    status, _, error = command("export", write("a.cub", f"{HEADER}NEXT b.cub\n{EXIT}"), "-o", "out")
    assert (status, "b.cub:7" in error, Path("out").exists()) == (1, True, False)


def own_level(name, colour, wall="wall.xpm", rest=ROOM):
    """A level with a wall of its own, whose first pixel has this colour."""
    write(wall, XPM.replace("#102030", colour))
    return write(name, HEADER.replace("tex1.xpm", wall) + rest)


def contents(folder):
    return {str(path.relative_to(folder)): data for path, data in files_in(folder).items()}


@pytest.mark.parametrize("mandatory", [[], ["--mandatory"]])
def test_force_replaces_an_earlier_export(command, mandatory):
    assert command("export", own_level("m.cub", "#111111"), "-o", "out", *mandatory)[0] == 0
    before = files_in("out")
    status, _, error = command("export", own_level("m.cub", "#222222"), "-o", "out", *mandatory)
    assert (status, "--force" in error, files_in("out")) == (1, True, before)
    for folder in "out", "fresh":
        assert command("export", "m.cub", "-o", folder, "--force", *mandatory)[0] == 0
    assert contents("out") == contents("fresh")


def test_force_removes_what_the_export_no_longer_needs_and_nothing_of_the_user_s(command):
    own_level("b.cub", "#111111", "gone.xpm")
    own_level("a.cub", "#111111", "edited.xpm", f"MUSIC music_core.ogg\nNEXT b.cub\n{EXIT}")
    write(
        "out/textures/tex2.xpm", (TEXTURES / "tex2.xpm").read_bytes()
    )  # the same, but put there by the user
    assert command("export", "a.cub", "-o", "out")[0] == 0
    mine = [write(f"out/{name}", "mine") for name in ("notes.txt", "textures/new.xpm", "textures/edited.xpm")]
    write("a.cub", HEADER.replace("tex2", "tex1") + ROOM)
    assert command("export", "a.cub", "-o", "out", "--force")[0] == 0
    assert [path.read_text() for path in mine] == ["mine"] * 3
    left = {"a.cub", "notes.txt", "textures", ".cub3d-export.json"}
    left |= {f"textures/{name}.xpm" for name in ("new", "edited", "tex1", "tex2", "tex3", "tex4")}
    assert contents("out").keys() == left


@pytest.mark.parametrize("was_exported", [False, True])
def test_force_never_replaces_a_level_that_a_person_wrote_or_changed(command, was_exported):
    own_level("m.cub", "#111111")
    if was_exported:
        command("export", "m.cub", "-o", "out")
    write("out/m.cub", f"# my own work\n{HEADER}{ROOM}")
    before = files_in("out")
    assert (command("export", "m.cub", "-o", "out", "--force")[0], files_in("out")) == (1, before)


def test_force_keeps_the_files_that_another_export_uses(command):
    for name in "a.cub", "b.cub":
        assert command("export", own_level(name, "#111111"), "-o", "out")[0] == 0
    before = frames(cub3d.load("out/b.cub"))
    assert command("export", own_level("a.cub", "#222222"), "-o", "out", "--force")[0] == 0
    assert frames(cub3d.load("out/b.cub")) == before != frames(cub3d.load("out/a.cub"))


def test_force_keeps_the_files_that_the_scene_is_made_from(command):
    noise(np.random.default_rng(0), 4, 4, "wall.png")
    command("export", write("m.cub", HEADER.replace("tex1.xpm", "wall.png") + ROOM), "-o", "out")
    write("m.cub", HEADER.replace("tex1.xpm", "out/textures/wall.png") + ROOM)
    assert command("export", "m.cub", "-o", "out", "--force", "--mandatory")[0] == 0
    assert frames(cub3d.load("m.cub")) == frames(cub3d.load("out/m.cub"))


@posix_only
def test_a_manifest_cannot_lead_out_of_its_folder(command):
    kept = [write(name, "mine") for name in ("other.cub", "art/mine.xpm", "out/notes.txt")]
    Path("out/music").symlink_to("../art")
    names = "../other.cub", str(kept[0].resolve()), "music/mine.xpm", "notes.txt"
    record = {name: [hashlib.sha256(b"mine").hexdigest()] for name in names}
    write("out/.cub3d-export.json", json.dumps({"version": 1, "exports": {"m.cub": record}}))
    assert command("export", write("m.cub", HEADER + ROOM), "-o", "out", "--force")[0] == 0
    assert all(path.exists() for path in kept)


@pytest.mark.parametrize(
    ("text", "cause"), [("[", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")]
)
def test_a_manifest_that_cannot_be_read_is_named(command, text, cause):
    write("out/.cub3d-export.json", text)
    status, _, error = command("export", "compass", "-o", "out")
    assert (status, cause in error, len(files_in("out"))) == (1, True, 1)


@pytest.mark.parametrize("failure", [OSError(28, os.strerror(28)), KeyboardInterrupt()])
@pytest.mark.parametrize("folder", ["old", "new/deep"])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(command, monkeypatch, folder, failure):
    def failing(real):
        def step(*arguments):
            if next(steps) == fatal_step:
                raise failure
            return real(*arguments)

        return step

    header = "".join(f"{side} wall.xpm\n" for side in ("NO", "SO", "WE", "EA")) + "F 1,2,3\nC 1,2,3\n"
    write("wall.xpm", XPM)
    command("export", write("m.cub", header + ROOM), "-o", "old")
    write("wall.xpm", XPM.replace("#102030", "#222222"))
    before = files_in(".")
    monkeypatch.setattr(os, "fsync", failing(lambda _: None))
    for name in "rename", "replace":
        monkeypatch.setattr(Path, name, failing(getattr(Path, name)))
    for fatal_step in itertools.count():  # noqa: B007
        steps = itertools.count()
        if command("export", "m.cub", "-o", folder, "--force")[0] == 0:
            break
        assert files_in(".") == before
    assert fatal_step >= 8


# It sends itself a signal just before it first moves the file that is named.
STOPPED_EXPORT = """
import os, pathlib, signal, sys
from cub3d.cli import main
def rename(old, new):
    if sys.argv[2] in (old.name, new.name):
        os.kill(os.getpid(), getattr(signal, sys.argv[1]))
    os.rename(old, new)
pathlib.Path.rename = rename
signal.signal(signal.SIGHUP, signal.SIG_DFL)
sys.exit(main(["export", "m.cub", "-o", "out", "--force"]))
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_hang_up_leaves_nothing_behind(name):
    write("m.cub", HEADER + ROOM)
    assert subprocess.run([sys.executable, "-c", STOPPED_EXPORT, name, "tex2.xpm"]).returncode == 130
    assert not Path("out").exists()


@posix_only
def test_a_killed_export_has_no_first_level_and_a_retry_completes_it(command):
    write("m.cub", HEADER + ROOM)
    assert (
        subprocess.run([sys.executable, "-c", STOPPED_EXPORT, "SIGKILL", "tex2.xpm"]).returncode
        == -signal.SIGKILL
    )
    assert command("export", "m.cub", "-o", "fresh")[0] == 0
    visible = {name: data for name, data in contents("out").items() if not name.startswith(".")}
    assert visible == {name: contents("fresh")[name] for name in ("textures", "textures/tex1.xpm")}
    assert command("export", "m.cub", "-o", "out")[0] == 0
    assert contents("out") == contents("fresh")


@posix_only
def test_a_killed_replacement_never_leaves_a_level_with_half_of_its_new_files(command):
    command("export", own_level("m.cub", "#111111"), "-o", "out")
    own_level("m.cub", "#222222")
    assert subprocess.run([sys.executable, "-c", STOPPED_EXPORT, "SIGKILL", "wall.xpm"]).returncode < 0
    assert not Path("out/m.cub").exists()
    for folder in "out", "fresh":
        assert command("export", "m.cub", "-o", folder, "--force")[0] == 0
    assert contents("out") == contents("fresh")


@pytest.mark.parametrize("name", ["diary.txt", "diary.ogg", "diary.mp3"])
def test_a_text_is_not_exported_as_music(command, name):
    write(name, "Dear diary, " * 100)
    status, _, error = command("export", write("m.cub", f"{HEADER}MUSIC {name}\n{ROOM}"), "-o", "out")
    assert (status, "music-invalid" in error, Path("out").exists()) == (1, True, False)


@posix_only
@pytest.mark.parametrize("scene", ["game/m.cub", "game/maps/bonus/m.cub", "game/levels/m.cub"])
def test_each_file_from_outside_the_project_is_named(command, scene):
    write("game/Makefile" if "levels" in scene else "game/notes.txt", "")
    for name in "game/art/own.xpm", "private/photo.xpm", "private/linked.xpm":
        write(name, XPM)
    Path("game/art/link.xpm").symlink_to("../../private/linked.xpm")
    shutil.copy(SOUNDS / "music/music_core.ogg", "private/song.ogg")
    write("later.cub", HEADER + ROOM)
    header = HEADER.replace("tex1", "art/own").replace("tex2", "private/photo").replace("tex3", "art/link")
    write(scene, f"{header}MUSIC private/song.ogg\nNEXT later.cub\n{EXIT}")
    status, out, _ = command("export", scene, "-o", "out")
    outside = "later.cub", "private/linked.xpm", "private/photo.xpm", "private/song.ogg"
    assert (status, out.splitlines()[2:]) == (0, [f"  {Path(name).resolve()}" for name in outside])
    assert Path("out/music/song.ogg").read_bytes() == Path("private/song.ogg").read_bytes()


def test_a_repository_in_the_home_folder_is_no_project(command, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    write(".git/HEAD", "")
    write("Pictures/me.xpm", XPM)
    scene = write("game/m.cub", HEADER.replace("tex1", "Pictures/me") + ROOM)
    assert "me.xpm" in command("export", scene, "-o", "out")[1]
    assert "outside" not in command("export", "level5_core", "-o", "bundled")[1]
