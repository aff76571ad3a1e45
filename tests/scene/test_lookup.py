"""Where the files that a scene names are looked for."""

import os
import shutil
from pathlib import Path

import pytest

import cub3d
from cub3d.assets import MAPS, TEXTURES
from cub3d.authoring.maze import maze
from cub3d.loading import inspect_file
from tests.support.scenes import (
    HEADER,
    ROOM,
    XPM,
    diagnostics,
    mandatory_header,
    only_error,
    posix_only,
    write,
)

OWN = [0x10, 0x20, 0x30, 255]  # the first pixel of XPM


def naming(name):
    return HEADER.replace("tex1.xpm", name) + ROOM


def first_pixel(scene):
    return scene.walls[0].frames[0, 0, 0].tolist()


@pytest.mark.parametrize("own", ["maps/Greystone.xpm", "maps/greystone.XPM", "GREYSTONE.xpm"])
def test_a_file_of_another_case_comes_before_the_stock_and_is_named(own):
    if write(own, XPM).with_name("greystone.xpm").exists():
        pytest.skip("this file system ignores case")
    path = write("maps/a.cub", mandatory_header().replace("wall.xpm", "./greystone.xpm", 1) + ROOM)
    scene = cub3d.load(path)
    [found] = scene.warnings
    assert (first_pixel(scene), found.code, found.line) == (OWN, "name-ambiguous", 1)
    assert Path(own).name in found.fix
    assert Path(own).name in diagnostics(path, strict=True)[0].fix


@posix_only
@pytest.mark.parametrize(
    "make",
    [
        lambda: write("greystone.png", ""),
        Path("greystone.xpm").mkdir,
        lambda: Path("greystone.xpm").symlink_to("gone"),
    ],
    ids=["another ending", "a folder", "a broken link"],
)
def test_the_stock_does_not_stand_in_silently_for_a_namesake(make):
    make()
    assert [d.code for d in cub3d.load(write("a.cub", naming("greystone.xpm"))).warnings] == [
        "name-ambiguous"
    ]


@posix_only
def test_a_linked_scene_looks_beside_the_link_and_then_beside_its_real_file():
    real = write("project/maps/a.cub", naming("art/own.xpm"))
    write("project/art/own.xpm", XPM)
    link = write("links/keep", "").with_name("a.cub")
    link.symlink_to(real.resolve())
    assert first_pixel(cub3d.load(link)) == OWN
    write("links/art/own.xpm", XPM.replace("#102030", "#000000"))
    assert first_pixel(cub3d.load(link)) == [0, 0, 0, 255]


@posix_only
@pytest.mark.parametrize("strict", [False, True])
def test_the_working_directory_may_have_been_deleted(strict, monkeypatch):
    path = write("a.cub", mandatory_header() + ROOM).resolve()
    Path("gone").mkdir()
    monkeypatch.chdir("gone")
    path.with_name("gone").rmdir()
    assert first_pixel(cub3d.load(path, strict)) == OWN
    assert only_error(naming("nowhere.xpm")).code == "texture-missing"
    if Path("../a.cub").exists():
        assert first_pixel(cub3d.load("../a.cub", strict)) == OWN


@posix_only
@pytest.mark.parametrize("name", ["d", "deeper"], ids=["within the longest path", "beyond it"])
def test_a_scene_may_lie_very_deep(name, monkeypatch):
    depth = 0
    monkeypatch.chdir(".")
    try:
        for depth in range(1, 1101):  # noqa: B007
            Path(name).mkdir()
            os.chdir(name)
        write("maps/own.xpm", XPM)
        assert first_pixel(cub3d.load(write("maps/a.cub", naming("own.xpm")))) == OWN
        [found] = diagnostics(write("maps/a.cub", naming("nowhere.xpm")))
        assert (found.code, len(found.message) < 20_000) == ("texture-missing", True)
    finally:
        for _ in range(depth):  # from the inside, since rmtree recurses
            os.chdir("..")
            shutil.rmtree(name)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("castle_ashler.xpm", "castle_ashlar.xpm"),
        ("floor_lava.xpm", "floor_lava_strip4.xpm"),
        ("floor_lava_strip8.xpm", "floor_lava_strip4.xpm"),
        ("art/ice.xpm", "art/ice_strip12.xpm"),
        ("art/ash_strip4.xpm", "art/ash.xpm"),
    ],
)
def test_a_missing_file_gets_the_name_that_was_probably_meant(written, meant):
    for name in "art/ice_strip12.xpm", "art/ash.xpm":
        write(name, XPM)
    assert f"Did you mean '{meant}'" in only_error(naming(written)).fix


def test_inputs_are_the_files_that_were_found():
    files = [write(name, "broken").resolve() for name in ("unused.xpm", "next.cub", "loop.ogg")]
    path = write("a.cub", f"TILE X decor unused.xpm\nNEXT next.cub\nMUSIC loop.ogg\n{naming('nowhere.xpm')}")
    inputs = inspect_file(path).inputs
    assert {*files, path} <= inputs
    assert all(found.exists() for found in inputs)


@pytest.mark.parametrize("own", ["castle_ashlar.xpm", "Castle_Ashlar.xpm"])
def test_what_comes_with_cub3d_takes_no_namesake_from_the_working_directory(own):
    write(own, XPM)
    bundled = cub3d.load(MAPS / "level1_fortress.cub")
    for scene in bundled, maze(5, 5, 0), cub3d.Theme().build(ROOM.split()):
        assert (scene.walls[0].path, scene.warnings) == (TEXTURES / "walls/castle_ashlar.xpm", ())
    assert first_pixel(cub3d.loads(naming("castle_ashlar.xpm"))) == OWN
