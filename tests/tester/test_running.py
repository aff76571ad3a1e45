"""The tester leaves no process behind, and does not disturb a desktop."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.desktop import eventually
from tests.support.tester import COMMAND, judge, need


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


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


def test_on_a_desktop_other_windows_get_no_key_and_key_repeat_comes_back(student):
    from Xlib import X
    from Xlib.display import Display

    from cub3d.tester.running.displays import private_display

    with private_display() as desktop:
        user = Display(f"unix/{desktop.name}")
        editor = user.screen().root.create_window(0, 0, 900, 900, 0, 24, event_mask=X.KeyPressMask)
        editor.map()
        editor.set_input_focus(X.RevertToNone, X.CurrentTime)
        user.sync()
        for case, verdict in ("key-a", "fail"), ("key-roll", "pass"), ("escape", "pass"):
            cases = judge(student, "repeat-off strafe", "--case", case, PATH="", DISPLAY=desktop.name)
            assert cases[case]["verdict"] == verdict
        assert user.get_keyboard_control().global_auto_repeat
        assert user.get_input_focus().focus == editor
        assert user.pending_events() == 0
        user.close()


@pytest.mark.parametrize("columns", [10, 50, 100])
def test_a_screenshot_has_evenly_spaced_columns(columns):
    from cub3d.tester.running.displays import private_display
    from cub3d.tester.running.x_connection import XConnection

    need("Xvfb")
    with private_display() as display:
        connection = XConnection(display.name, private=True)
        window = connection.root.create_window(0, 0, 100, 40, 0, 24)
        window.map()
        for x in range(100):
            window.fill_rectangle(window.create_gc(foreground=x << 16 | 0x0102), x, 0, 1, 40)
        frame = connection.grab(window, columns)
        connection.display.close()
    step = 100 // columns
    assert frame.tolist() == [[[x, 1, 2]] * 40 for x in range(step // 2, 100, step)]
