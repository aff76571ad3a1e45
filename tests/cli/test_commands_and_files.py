"""The commands among awkward files, folders, streams and signals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from cub3d.cli import check
from cub3d.cli.commands import COMMANDS
from tests.support.scenes import HEADER, ROOM, XPM, cli, command_line, noise, posix_only, write

GOOD, OPEN = f"{HEADER}\n{ROOM}", f"{HEADER}\n11111\n1N000\n11111\n"


def level(following):
    return f"{HEADER}TILE X exit\nNEXT {following}\n\n{ROOM.replace('10N', '1XN')}"


def checked(out):
    return [json.loads(line)["file"] for line in out.splitlines()]


def shell(line, *arguments):
    """`$@` is the command."""
    return subprocess.run(["sh", "-c", line, "sh", *command_line(*arguments)], capture_output=True, text=True)


@posix_only
@pytest.mark.parametrize(
    "scene",
    [
        GOOD.replace("tex1.xpm", "wall.png"),
        OPEN.replace("tex1.xpm", "wall.png"),
        GOOD.replace("220,100,0", "wall.png"),
        "TILE Q decor wall.png\n" + GOOD,
    ],
    ids=["wall", "open map", "floor", "glyph not in use"],
)
@pytest.mark.parametrize("output", ["wall.png", "no/../wall.png", "soft.png", "hard.png", "scene.png"])
def test_render_never_overwrites_its_input(command, scene, output):
    noise(np.random.default_rng(0), 4, 4, "wall.png")
    inputs = [Path("wall.png"), write("wall.cub", scene)]
    Path("soft.png").symlink_to("wall.png")
    Path("scene.png").symlink_to("wall.cub")
    Path("hard.png").hardlink_to("wall.png")
    before = [path.read_bytes() for path in inputs]
    status, _, err = command("render", "wall.cub", "-o", output, "--size", "40x30", "--top")
    assert (status, err[:6], "would overwrite the input" in err) == (1, "Error\n", True)
    assert [path.read_bytes() for path in inputs] == before


@pytest.mark.parametrize(
    "line",
    ["NO art/my gun.png", "GUN art/my gun.png 4", "no\tart\\my gun.png", 'TILE Q flor side="art/my gun.png"'],
)
@pytest.mark.parametrize("option", ["--top", "--guess"])
def test_render_spares_an_image_on_a_line_that_it_does_not_read(command, line, option):
    image, scene = write("art/my gun.png", "mine"), write("maps/a.cub", f"{HEADER}{line}\n\n{ROOM}")
    status, _, err = command("render", scene, "-o", image, "--size", "40x30", option)
    assert (status, "would overwrite the input" in err, image.read_text()) == (1, True, "mine")


def test_render_replaces_a_picture_that_only_a_comment_names(command):
    write("top.png", "old")
    scene = write("a.cub", f"# See top.png\n{GOOD}")
    assert command("render", scene, "-o", "top.png", "--size", "8x6")[0] == 0
    assert cub3d.load_texture("top.png").shape == (6, 8, 4)


@pytest.mark.parametrize("path", ["Dommed.cub", "maps/dommed.cub"])
def test_a_missing_scene_with_a_bundled_name_says_how_to_get_that(command, path):
    status, _, err = command("check", path)
    assert (status, "just 'Dommed' in a command" in err, 'MAPS / "Dommed.cub"' in err) == (1, True, True)
    assert "bundled" not in command("check", "other.cub")[2]


def test_render_replaces_a_namesake_that_the_scene_does_not_use(command):
    scene = write("maps/wall.cub", GOOD.replace("tex1.xpm", "wall.png"))
    for name in "maps/wall.png", "wall.png":
        noise(np.random.default_rng(0), 4, 4, name)
    assert command("render", scene, "-o", "wall.png", "--size", "8x6")[0] == 0
    assert cub3d.load_texture("wall.png").shape == (6, 8, 4)


@pytest.mark.parametrize("output", ["wall.xpm", "./wall.xpm", "hard.xpm"])
def test_convert_never_overwrites_its_input(command, output):
    Path("hard.xpm").hardlink_to(write("wall.xpm", XPM))
    status, _, err = command("convert", "wall.xpm", "-o", output)
    assert (status, "would overwrite the input" in err, Path("wall.xpm").read_text()) == (1, True, XPM)


def test_a_bundled_map_goes_by_its_name_unless_the_user_has_the_name(command):
    assert checked(command("check", "--json", "compass", "dommed")[1]) == [
        str(MAPS / "compass.cub"),
        str(MAPS / "Dommed.cub"),
    ]
    assert command("render", "compass", "-o", "view.png", "--size", "8x8")[0] == 0
    assert "does not exist" in command("check", "compass.cub")[2]
    own = write("compass/own.cub", GOOD)
    assert checked(command("check", "--json", "compass")[1]) == [str(own)]


@posix_only
def test_linked_folders_are_checked_once_and_litter_never(command):
    for name in "maps/real/a.cub", "elsewhere/b.cub", "maps/.hidden.cub":
        write(name, GOOD)
    write("maps/real/._a.cub", b"\0\5\x16\7")
    links = {
        "maps/.#a.cub": "me@host.1",
        "maps/alias": "real",
        "maps/out": "../elsewhere",
        "maps/real/up": "..",
    }
    for link, target in links.items():
        Path(link).symlink_to(target)
    status, out, _ = command("check", "--json", "maps")
    assert (status, checked(out)) == (0, ["maps/.hidden.cub", "maps/real/a.cub", "maps/out/b.cub"])
    assert command("check", "maps/real/._a.cub")[0] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' paths are too short")
def test_folders_deeper_than_python_recurses(command):
    folders = [Path("d/" * depth) for depth in range(1, 1101)]
    try:
        for folder in folders:
            folder.mkdir()
        (folders[-1] / "a.cub").write_text(GOOD)
        status, out, _ = command("check", "--json", "d")
        assert (status, checked(out)) == (0, [str(folders[-1] / "a.cub")])
    finally:
        subprocess.run(["rm", "-rf", "d"], check=True)


def test_a_broken_later_level_is_a_warning_at_the_next_line(command):
    write("one.cub", level("deep/two.cub"))
    write("deep/two.cub", level("three.cub"))
    write("deep/three.cub", OPEN)
    status, out, _ = command("check", "--json", "one.cub")
    [found] = json.loads(out)["diagnostics"]
    assert (status, found["severity"], found["code"], found["line"]) == (0, "warning", "next-invalid", 8)
    assert "three.cub" in found["message"]
    assert "Map is not closed" in found["message"]
    assert "; 1 warning. " in command("check", "one.cub")[1]
    write("deep/three.cub", level("../one.cub"))
    assert json.loads(command("check", "--json", "one.cub")[1])["diagnostics"] == []


def test_a_long_chain_of_levels_is_walked_once(command, monkeypatch):
    for number in range(60):
        write(f"maps/{number}.cub", level(f"{number + 1}.cub"))
    loads, loaded = [], check.load_file
    monkeypatch.setattr(check, "load_file", lambda path, options: loads.append(path) or loaded(path, options))
    status, out, _ = command("check", "maps")
    assert (status, out.count("warning[next-invalid]"), len(loads)) == (1, 59, 60 + 59)


@pytest.mark.parametrize("before", [[], *([name] for name in COMMANDS)], ids=str)
def test_version_and_help(command, before):
    assert command(*before, "--version") == (0, f"cub3d {cub3d.__version__}\n", "")
    status, out, _ = command(*before, "--help")
    assert (status, out.startswith(" ".join(["usage: cub3d", *before]))) == (0, True)


@posix_only
@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_change_no_verdict(closing):
    good = shell(f'"$@" {closing}', "check", write("good.cub", GOOD))
    bad = shell(f'"$@" {closing}', "check", write("open.cub", OPEN))
    assert (good.returncode, good.stderr, bad.returncode, bad.stdout) == (0, "", 1, "")
    assert bad.stderr[:14] == ("" if "2>" in closing else "Error\nopen.cub")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["check", "compass"], ["check", "--help"]], ids=str)
def test_a_full_disk_under_stdout(monkeypatch, arguments):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    result = shell('"$@" >/dev/full', *arguments)
    assert result.returncode == 1
    assert result.stderr == "Error\nThe output cannot be written: No space left on device\n"


@posix_only
@pytest.mark.parametrize("gone", ["stdout", "stderr"])
def test_a_reader_that_has_gone_causes_no_complaint(gone):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, gone: writer}
    result = subprocess.run(command_line("check", "compass", write("open.cub", OPEN)), **streams)
    os.close(writer)
    assert (result.returncode, result.stderr or b"") == (1, b"")
    assert gone == "stdout" or result.stdout.endswith(b"2 scenes: 1 valid, 1 invalid\n")


@posix_only
def test_a_deleted_working_directory(tmp_path):
    def run(*arguments):
        result = shell('mkdir gone && cd gone && rmdir ../gone && "$@"', *arguments)
        return result.returncode, result.stderr.lower()

    assert run("render", "compass", "--size", "8x8", "-o", tmp_path / "view.png") == (0, "")
    status, err = run("check", write("lost.cub", GOOD.replace("tex1", "lost")).absolute())
    assert (status, "error[texture-missing]" in err) == (1, True)
    for line in "check a.cub", "render compass --size 8x8 -o a.png", "export compass -o a":
        status, err = run(*line.split())
        assert (status, err[:6], "the working directory has been deleted" in err) == (1, "error\n", True)


@posix_only
@pytest.mark.parametrize("module", ["argparse", "cub3d.cli.terminal", "numpy", "datetime", "cub3d._parse"])
def test_ctrl_c_while_a_module_loads(module):
    script = f"""
import runpy, signal, sys
sys.addaudithook(lambda event, on: event == "import" and on[0] == {module!r} and signal.raise_signal(2))
runpy.run_module("cub3d", run_name="__main__")"""
    result = subprocess.run(
        [sys.executable, "-c", script, "check", "compass"],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (result.returncode, result.stderr) == (130, b"")


def test_only_playing_needs_sdl_and_an_xpm_needs_no_pillow():
    write("sdl2.py", "raise ImportError('could not find any library for SDL2')")
    noise(np.random.default_rng(0), 4, 4, "wall.png")
    scene = write("wall.cub", GOOD.replace("tex1.xpm", "wall.png"))
    assert cli("render", scene, "-o", "view.png", "--size", "8x8").returncode == 0
    assert cli("--help").returncode == 0
    result = cli("compass")
    assert (result.returncode, result.stderr[:6], "SDL" in result.stderr) == (1, "Error\n", True)
    write("PIL.py", "raise RuntimeError")
    assert cli("check", "compass").returncode == 0


def test_the_public_names_load_when_used():
    script = "import sys, cub3d; print('numpy' in sys.modules, set(cub3d.__all__) <= set(dir(cub3d)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False True\n"
    assert [getattr(cub3d, name).__name__ for name in cub3d.__all__] == cub3d.__all__
    assert not hasattr(cub3d, "Wrold")
