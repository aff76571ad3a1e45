"""`cub3d test`, run on student.c with its faults switched on one at a time."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.desktop import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the tester needs Linux")
COMMAND = [sys.executable, "-m", "cub3d", "test"]


def need(tool):
    return shutil.which(tool) or pytest.skip(f"{tool} is not installed")


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    need("Xvfb")
    program = tmp_path_factory.mktemp("student") / "cub3D"
    source = Path(__file__).with_name("student.c")
    built = subprocess.run([need("cc"), "-g", source, "-o", program, "-lX11", "-lm"], capture_output=True)
    if b"X11/" in built.stderr:
        pytest.skip("libx11-dev is not installed")
    assert built.returncode == 0, built.stderr
    program.with_name("student.asset").touch()
    return program


def run(program, faults="", *options, **environment):
    environment = os.environ | {"FAULTS": faults} | environment
    return subprocess.run([*COMMAND, program, *options], env=environment, capture_output=True, text=True)


def judge(program, faults="", *options, **environment):
    """Each case's line of JSON, by its name."""
    done = run(program, faults, "--json", *options, **environment)
    cases = {line["case"]: line for line in map(json.loads, done.stdout.splitlines())}
    assert cases, done.stderr
    assert done.returncode == bool(having(cases, "fail")), done.stderr
    return cases


def having(cases, verdict):
    return {name: line["fault"] for name, line in cases.items() if line["verdict"] == verdict}


def each_way(aspect):
    return " ".join(f"{aspect}-{way}" for way in ("north", "east", "south", "west"))


def test_the_sound_program_passes(student):
    cases = judge(student)
    assert having(cases, "fail") == having(cases, "unjudged") == {}
    assert {line["group"] for name, line in cases.items() if name in having(cases, "note")} == {"parser"}
    assert {tuple(line) for line in cases.values()} == {("case", "group", "verdict", "fault", "message")}
    assert {line["group"] for line in cases.values()} == {"parser", "picture", "controls"}


@pytest.mark.parametrize(
    ("switch", "group", "fault", "names"),
    [
        ("accepts-256", "parser", "accepts-invalid", "f-256 c-256 f-last-256 c-last-256 colour-middle-256"),
        ("crash", "parser", "crash", "f-two-numbers c-two-numbers"),
        ("hang", "parser", "hang", "file-folder texture-folder"),
        ("error-status", "parser", "exit", "error-status"),
        ("spawn", "picture", "spawn-direction", "spawn-east spawn-west"),
        ("corner", "picture", "spawn-position", each_way("position")),
        ("world", "picture", "world-mirrored", each_way("world")),
        ("mixed", "picture", "faces-swapped", "faces"),
        ("one-texture", "picture", "faces-swapped", "faces"),
        ("mirrored", "picture", "texture-mirrored", "mirror-south mirror-west"),
        ("upside-down", "picture", "texture-upside-down", each_way("upright")),
        ("transposed", "picture", "texture-transposed", "wall-colours"),
        ("size", "picture", "texture-size", "size-32 size-128"),
        ("fisheye", "picture", "fisheye", "fisheye"),
        ("fisheye wide", "picture", "fisheye", "fisheye"),
        ("colours", "picture", "colour", "floor-colour ceiling-colour"),
        ("channels", "picture", "colour", "wall-colours"),
        ("strafe", "controls", "controls", "key-a key-d key-d-facing-east"),
        ("map-axes", "controls", "controls", "key-w-facing-east key-d-facing-east"),
        ("no-turning", "controls", "controls", "key-left key-right"),
        ("by-events repeat-off", "controls", "controls", "key-held"),
        ("no-escape", "controls", "exit", "escape"),
        ("no-close", "controls", "exit", "close-button"),
        ("exit-status", "controls", "exit", "escape close-button"),
        ("ghost unbounded", "controls", "crash", "out-of-map-w out-of-map-s out-of-map-a out-of-map-d"),
    ],
)
def test_each_fault_is_named_alone(student, switch, group, fault, names):
    assert having(judge(student, switch, "--only", group), "fail") == dict.fromkeys(names.split(), fault)


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("silent", "open-top", "fail", "error-message"),
        ("final-newline", "final-newline", "fail", "refuses-valid"),
        ("final-newline", "plain", "pass", None),
        ("sticky", "key-held", "fail", "controls"),
        ("ghost", "into-wall", "note", "through-walls"),
        ("fisheye", "key-d", "pass", None),
        ("fisheye", "key-right", "pass", None),
        ("spawn", "key-d-facing-east", "pass", None),
        ("world", "key-left", "unjudged", None),
        ("by-events", "key-held", "pass", None),
        ("untextured", "faces", "unjudged", None),
        ("untextured colours", "floor-colour", "fail", "colour"),
    ],
)
def test_one_case(student, switch, case, verdict, fault):
    [line] = judge(student, switch, "--case", case).values()
    assert (line["case"], line["verdict"], line["fault"]) == (case, verdict, fault)


def test_habits_are_no_faults(student):
    cases = judge(student, "opposite shaded wide menu own-folder textures-folder", "--only", "picture")
    assert {line["verdict"] for line in cases.values()} == {"pass"}


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "words"),
    [
        ("", "leak-escape", "pass", "nothing of its own"),
        ("leak", "leak-open-top", "fail", r"77 bytes, the most from lose \(student.c:\d+\)"),
        ("library-leak", "leak-open-top", "note", "mlx_lose"),
        ("overrun", "leak-close-button", "fail", "invalid read of size 4 in main"),
    ],
)
def test_leaks_are_told_from_the_libraries(student, switch, case, verdict, words):
    need("valgrind")
    line = judge(student, switch, "--case", case)[case]
    assert line["verdict"] == verdict
    assert re.search(words, line["message"])


def test_a_sanitizer_is_heeded_and_is_no_proof_against_leaks(student):
    need("valgrind")
    source = Path(__file__).with_name("student.c")
    subprocess.run(["cc", "-fsanitize=address", source, "-o", "cub3D", "-lX11", "-lm"], check=True)
    assert "AddressSanitizer" in run("./cub3D", "overrun").stderr
    assert list(having(judge("./cub3D", "leak", "--case", "leak-open-top"), "unjudged")) == ["leak-open-top"]


def test_a_failure_is_explained_and_can_be_repeated(student):
    done = run(student, "mirrored", "--only", "picture")
    assert done.stdout.count("flip the texture's x when the ray points south or west") == 1
    assert done.stdout.splitlines()[-1] == "31 cases: 29 passed, 2 failed, 0 noted, 0 unjudged"
    program, *options = re.search("Repeat: cub3d test (.*)", done.stdout)[1].split()
    again = run(program, "mirrored", *options)
    assert (again.returncode, again.stdout.splitlines()[-1][:25]) == (1, "1 case: 0 passed, 1 faile")
    assert "| NO ./t/no.xpm" in again.stdout


def test_the_report_keeps_the_scenes_and_shows_both_pictures(student):
    for switch in "fisheye", "mirrored own-folder":
        assert run(student, switch, "--only", "picture", "--report", "report").returncode == 1
    assert sorted(path.name for path in Path("report/scenes").iterdir()) == ["mirror-south", "mirror-west"]
    assert Path("report/index.html").read_text().count("data:image/png") == 4
    environment = os.environ | {"FAULTS": "own-folder"}
    by_hand = subprocess.run(
        [student, "room.cub"], cwd="report/scenes/mirror-west", env=environment, capture_output=True
    )
    assert by_hand.stderr == b"Error\nthere is no display\n"


def test_a_report_replaces_nothing_else(student):
    Path("index.html").write_text("mine")
    done = run(student, "", "--report", ".")
    assert (done.returncode, Path("index.html").read_text()) == (1, "mine")
    assert done.stderr.startswith("Error\nThe report would replace")


def test_its_output_stays_text(student):
    done = run(student, "hostile-output silent", "--case", "open-top", "--report", "report")
    page = Path("report/index.html").read_text()
    assert r"<script>\x1b]0;title\x07" in done.stdout
    assert "&lt;script&gt;" in page
    assert not re.search("[\x1b\x07]", done.stdout + page)
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("content", "mode", "words"),
    [
        (None, 0, "does not exist"),
        ("#!/bin/sh\n", 0o644, "is not executable"),
        ("int main;", 0o755, "cannot be run"),
        ("#!/bin/sh\necho no licence; exit 3", 0o755, "accepts no scene at all.*status 3.*no licence"),
        ("#!/bin/sh\nexec yes", 0o755, "accepts no scene at all.*neither opened a window nor ended"),
    ],
)
def test_a_program_that_never_starts_is_one_error(content, mode, words):
    if content:
        Path("cub3D").write_text(content)
        Path("cub3D").chmod(mode)
    done = run("./cub3D", "", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(f"^Error\n.*{words}", done.stderr, re.DOTALL | re.MULTILINE)
    assert len(done.stderr) < 2000


def is_running(pid):
    status = Path(f"/proc/{pid}/status")
    return status.exists() and "zombie" not in status.read_text()


@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_survives(student, tmp_path, ending):
    import psutil

    log, scratch = tmp_path / "pids", tmp_path / "scratch"
    log.touch()
    scratch.mkdir()
    environment = os.environ | {"FAULTS": "daemon", "PIDS": str(log), "TMPDIR": str(scratch)}
    command = [*COMMAND, student, *(() if ending else ("--case", "plain"))]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as tester:
        helpers = []
        if ending:
            assert eventually(lambda: len(log.read_text().split()) > 10, 120)
            helpers = [child.pid for child in psutil.Process(tester.pid).children()]
            tester.send_signal(signal.Signals[ending])
        assert tester.communicate()[1] == b""
    assert log.read_text()
    assert eventually(lambda: not any(map(is_running, [*helpers, *log.read_text().split()])))
    assert ending == "SIGKILL" or list(scratch.iterdir()) == []


def test_with_no_x_the_parser_is_still_judged(student):
    cases = judge(student, "crash accepts-256", PATH="")
    assert set(having(cases, "fail").values()) == {"crash", "accepts-invalid"}
    assert cases["plain"]["verdict"] == cases["open-top"]["verdict"] == "pass"
    assert {line["verdict"] for line in cases.values() if line["group"] != "parser"} == {"unjudged"}


def test_on_a_desktop_other_windows_get_no_key_and_key_repeat_comes_back(student):
    from Xlib import X
    from Xlib.display import Display

    from cub3d.tester.displays import private_display

    with private_display() as desktop:
        user = Display(f"unix/{desktop.name}")
        editor = user.screen().root.create_window(0, 0, 900, 900, 0, 24, event_mask=X.KeyPressMask)
        editor.map()
        editor.set_input_focus(X.RevertToNone, X.CurrentTime)
        user.sync()
        cases = judge(student, "repeat-off strafe", "--only", "controls", PATH="", DISPLAY=desktop.name)
        assert set(having(cases, "fail")) == {"key-a", "key-d", "key-d-facing-east"}
        assert user.get_keyboard_control().global_auto_repeat
        assert user.get_input_focus().focus == editor
        assert user.pending_events() == 0
        user.close()
