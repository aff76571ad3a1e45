import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from tests.support.image_files import png
from tests.support.scenes import HEADER, ROOM, XPM, cli, command_line, mandatory_header, posix_only, write

GOOD, OPEN = f"{HEADER}\n{ROOM}", f"{HEADER}\n11111\n1N000\n11111\n"


def test_a_valid_scene_gets_one_line(command):
    write("plain.cub", f"{mandatory_header()}\n{ROOM}")
    assert command("check", "plain.cub", "--strict") == (0, "plain.cub: valid, 5 x 5, plain mandatory\n", "")
    write("more.cub", GOOD.replace("10N", "1*N"))
    assert command("check", "more.cub") == (
        0,
        "more.cub: valid, 5 x 5, uses bonus tiles, stock textures\n",
        "",
    )


def test_a_bad_scene_reads_like_a_compiler_s_error(command):
    write("bad.cub", GOOD.replace("220,100,0", "220,300,0"))
    assert command("check", "bad.cub") == (1, "", (
        "Error\n"
        "bad.cub:5:7: error[colour-invalid]: The colour of F is not valid: the green value is over 255\n"
        "    5 | F 220,300,0\n"
        "      |       ^\n"
        "  fix: Write three whole numbers from 0 to 255 with commas between them, as in 220,100,0."
        " If it is another project's bonus map, --guess opens it as it is.\n"
    ))  # fmt: skip


def test_folders_are_searched_and_summed_up(command):
    for name, text in {
        "maps/a.cub": GOOD,
        "maps/bad/b.CUB": OPEN,
        "maps/bad/c.cub": "",
        "maps/notes.txt": "",
    }.items():
        write(name, text)
    status, out, err = command("check", "maps")
    assert (status, out.splitlines()[-1]) == (1, "3 scenes: 1 valid, 2 invalid")
    assert err.splitlines().index("Error") == 0
    assert err.count("Error\n") == 1


def test_a_folder_with_no_scene_fails_alone(command):
    status, out, err = command("check", write("art/wall.txt", "").parent, write("good.cub", GOOD))
    assert (status, "No .cub file" in err, out.splitlines()[-1]) == (1, True, "2 scenes: 1 valid, 1 invalid")


def test_json(command):
    status, out, err = command("check", "--json", write("good.cub", GOOD), write("open.cub", OPEN))
    good, bad = map(json.loads, out.splitlines())
    assert (status, err.splitlines()[0], good) == (
        1,
        "Error",
        {"file": "good.cub", "valid": True, "diagnostics": []},
    )
    assert bad["diagnostics"][0].pop("message").startswith("Map is not closed")
    assert bad == {
        "file": "open.cub",
        "valid": False,
        "diagnostics": [{"severity": "error", "code": "map-open", "line": 9, "column": 5}],
    }


def test_check_and_render_guess_when_asked_and_report_each_guess(command):
    write("door.xpm", XPM)
    grid = "11111\n1N0X1\n11P11\n10001\n11111\n"
    write("theirs.cub", f"{HEADER}DOOR ./door.xpm\n\n{grid.replace('X', '0')}")
    write("first.cub", f"{HEADER}TILE X exit\nTILE P door\nNEXT theirs.cub\n\n{grid}")
    for arguments in ["check"], ["render", "-o", "view.png", "--size", "8x8"]:
        status, _, err = command(*arguments, "theirs.cub")
        assert (status, "--guess" in err) == (1, True)
        status, out, _ = command(*arguments, "theirs.cub", "--guess")
        assert (status, "warning[guessed]" in out, "TILE P door ./door.xpm" in out) == (0, True, True)
    assert cub3d.load("theirs.cub", guess=True).legend["P"] == "door"
    assert "next-invalid" in command("check", "first.cub")[1]
    assert "next-invalid" not in command("check", "first.cub", "--guess")[1]
    assert command("check", "first.cub", "--guess", "--strict")[0] == 2


@pytest.mark.parametrize("before", [[], ["check"], ["render", "-o", "out.png"]])
@pytest.mark.parametrize(
    ("path", "words"),
    [("nowhere.cub", "does not exist"), ("folder.cub", "is a folder"), ("open.cub", "not closed")],
)
def test_each_command_fails_the_same_way(command, before, path, words):
    Path("folder.cub").mkdir()
    write("open.cub", OPEN)
    status, out, err = command(*before, path)
    assert (status, out, err[:6], words in err) == (1, "", "Error\n", True)


@pytest.mark.parametrize(
    "arguments",
    [
        "a.cub b.cub", "--size 0x5", "--size 99999x5", "--size big", "--fov 180", "--fov nan", "--frames 0",
        "--fast", "--watch", "check", "render a.cub", "render a.cub -o a.cub",
        "render a.cub -o a.png --pose 1,2", "render a.cub -o a.png --pose 1,2,inf",
    ],
)  # fmt: skip
def test_wrong_arguments(command, arguments):
    status, out, err = command(*arguments.split())
    assert (status, out, err[:6]) == (2, "", "Error\n")


@posix_only
def test_escapes_in_names_never_reach_the_terminal(command):
    name = "\x1b[2J\x9b.cub"
    for text in GOOD, OPEN:
        for arguments in ["check", name], ["check", "--json", name], [name, name], ["--size", name]:
            write(name, text)
            assert not re.search("[\x1b\x9b]", "".join(command(*arguments)[1:]))


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        command_line("check", write("open.cub", OPEN)), stderr=theirs, env=environment, check=False
    )
    shown = os.read(ours, 9999)
    os.close(ours)
    os.close(theirs)
    assert (shown[:5], b"\x1b[" in shown) == (b"Error", coloured)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_input_past_the_limits_is_refused_under_a_cap_on_memory_and_time(monkeypatch):
    import resource

    # What numpy reserves as it is imported grows with the cores, and differs threefold between its releases.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    probe = "import numpy; print(open('/proc/self/status').read().split('VmPeak:')[1].split()[0])"
    room = (int(subprocess.check_output([sys.executable, "-c", probe])) << 10) + (160 << 20)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (room, room))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    textures = {
        "side.xpm": XPM.replace("2 2 2 1", "99999 99999 2 1"),
        "palette.xpm": XPM.replace("2 2 2 1", "2 2 2000000000 4"),
        "side.png": png(60_000, 60_000, 8, 6, ""),
        "long.xpm": XPM,
        "short.xpm": XPM.replace("2 2 2 1", "8192 8192 2 1"),
    }
    scenes = [
        write(f"{write(name, data)}.cub", GOOD.replace("tex1.xpm", name)) for name, data in textures.items()
    ]
    scenes += [write("long.cub", GOOD), write("cells.cub", HEADER + "1" * 100_000 + "\n1" * 100_000)]
    for name in "long.xpm", "long.cub":
        os.truncate(name, 1 << 30)
    reports = map(json.loads, cli("check", "--json", *scenes, preexec_fn=cap).stdout.splitlines())
    codes = [found["code"] for report in reports for found in report["diagnostics"]]
    assert codes == ["too-large"] * 4 + ["texture-invalid"] + ["too-large"] * 2


def test_render_saves_what_python_draws(command):
    arguments = "--size", "200x90", "--fov", "80", "--pose", "3.5,3.25,-45"
    assert command("render", MAPS / "compass.cub", "-o", "view.png", *arguments) == (0, "", "")
    world = cub3d.World(cub3d.load(MAPS / "compass.cub"))
    world.pose = cub3d.Pose(3.5, 3.25, -np.pi / 4)
    assert np.array_equal(cub3d.load_texture("view.png"), cub3d.Renderer(200, 90, fov=80).render(world))


@pytest.mark.parametrize("size", ["1x1", "9x300", "300x200"])
def test_the_top_view_fits_any_map_in_any_size(command, size):
    path = write("wide.cub", f"{HEADER}\n{'1' * 900}\n1N{'0' * 890}X\n{'1' * 500}")
    assert command("render", path, "-o", "top.png", "--top", "--size", size)[0] == 0
    assert "{1}x{0}".format(*cub3d.load_texture("top.png").shape) == size


@posix_only
def test_a_failed_write_leaves_the_old_file_whole():
    import resource

    old = write("pictures/view.png", "precious")
    result = cli(
        "render",
        MAPS / "Dommed.cub",
        "-o",
        old,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert (result.returncode, result.stderr[:6], "cannot be written" in result.stderr) == (
        1,
        "Error\n",
        True,
    )
    assert (old.read_text(), list(old.parent.iterdir())) == ("precious", [old])


@posix_only
def test_a_file_that_is_replaced_keeps_its_permissions(command):
    old = write("maze.cub", "private")
    old.chmod(0o750)  # which no new file gets
    assert command("maze", "-o", old, "--force")[0] == 0
    assert (old.stat().st_mode & 0o777, cub3d.load(old).width) == (0o750, 31)


@pytest.mark.skipif(
    os.name != "posix" or os.uname().sysname != "Linux" or Path("/dev/dri").exists(),
    reason="there is always a display here",
)
def test_with_no_display_it_says_so_and_fps_takes_a_tour():
    result = cli(MAPS / "Dommed.cub")
    assert (result.returncode, result.stderr.splitlines()[0], "no display" in result.stderr) == (
        1,
        "Error",
        True,
    )
    result = cli("--fps", "--size", "160x120", "--frames", "30")
    assert (result.returncode, result.stderr, "no display" in result.stdout) == (0, "", True)
    assert re.search(r"^fps: \d+\.\d\nframes: 30\n.*median.*99th", result.stdout, re.MULTILINE)


@pytest.mark.parametrize("size", ["1x1", "90x700", "640x360"])
def test_the_dummy_driver_plays_when_asked_for_and_no_audio_device_is_no_fault(monkeypatch, size):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    result = cli(MAPS / "level1_fortress.cub", "--frames", "3", "--size", size)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
