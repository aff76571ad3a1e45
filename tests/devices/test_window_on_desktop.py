"""Window as a library, on a real X display with a window manager."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.desktop import HEIGHT, TIMEOUT, WIDTH, Desktop, eventually

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool", "openbox", "wmctrl", "xprop", "setxkbmap"])),
    reason="needs Xvfb, xdotool, openbox, wmctrl, xprop and setxkbmap",
)
both_presenters = pytest.mark.parametrize(
    "environment", [{}, {"SDL_RENDER_DRIVER": "software"}], ids=["surface", "texture"]
)

COLOUR = 250, 120, 7
PROGRAM = f"""
import cub3d, numpy
window = cub3d.Window(200, 100, "sample", fullscreen=FULLSCREEN)
frame = numpy.full((100, 200, 4), ({COLOUR} + (255,)), numpy.uint8)
def note(*words):
    with open("notes", "a", encoding="utf-8") as file:
        print(*words, file=file)
def toggle(key):
    window.fullscreen = not window.fullscreen
    note(window.fullscreen)
HOOKS
window.put_image(frame)
frame[:] = 0
window.loop()
"""


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path, managed=True)
    yield desktop
    desktop.close()


def start(desktop, hooks="", fullscreen=False, **environment):
    script = PROGRAM.replace("HOOKS", hooks).replace("FULLSCREEN", str(fullscreen))
    desktop.start([sys.executable, "-c", script], "sample", **environment)
    assert covers(desktop, WIDTH * WIDTH // 2 if fullscreen else 200 * 100)


def covers(desktop, pixels):
    return eventually(lambda: (desktop.screen() == COLOUR).all(axis=2).sum() == pixels)


def notes(count):
    def lines():
        return Path("notes").read_text(encoding="utf-8").splitlines() if Path("notes").exists() else []

    eventually(lambda: len(lines()) >= count)
    return lines()


@both_presenters
@pytest.mark.parametrize("hooks", ["", "window.loop_hook(lambda: None)"], ids=["idle", "hooked"])
def test_an_image_that_was_put_once_outlasts_minimising_and_resizing(desktop, environment, hooks):
    start(desktop, hooks, **environment)
    desktop.xdotool("windowminimize", "--sync", desktop.window)
    assert covers(desktop, 0)
    desktop.xdotool("windowactivate", "--sync", desktop.window)
    assert covers(desktop, 200 * 100)
    for width, height in (300, 150), (100, 50):
        desktop.xdotool("windowsize", desktop.window, width, height)
        assert covers(desktop, width * height)


def test_the_expose_hook_draws_at_first_and_when_uncovered(desktop):
    start(desktop, "window.hook(12, lambda: note('exposed'))")
    assert notes(1)
    desktop.xdotool("windowminimize", "--sync", desktop.window)
    assert covers(desktop, 0)
    Path("notes").unlink()
    desktop.xdotool("windowactivate", "--sync", desktop.window)
    assert notes(1)[0] == "exposed"


def test_every_button_and_notch_is_a_press_and_a_release_where_it_happened(desktop):
    start(desktop, "for n in 4, 5: window.hook(n, lambda *rest, n=n: note(n, *rest))")
    buttons = 1, 2, 3, 4, 5, 8, 9, 10
    for count, b in enumerate(buttons, 1):
        desktop.xdotool("mousemove", "--window", desktop.window, 10 * b, 20, "click", "--delay", 0, b)
        # The window manager freezes the pointer until it has seen a click. The X server would give any
        # clicks that wait meanwhile the position of the last move, so each must arrive before the next move.
        notes(2 * count)
    assert notes(16) == [f"{event} {b} {10 * b} 20" for b in buttons for event in (4, 5)]


def test_keys_carry_their_modifiers_and_the_layout_s_labels(desktop):
    desktop.run("setxkbmap", "fr", "bepo")
    hooks = "window.hook(2, lambda k: note(k, k.label, window.key_label(k), *sorted(k.modifiers)))"
    start(desktop, hooks)
    desktop.xdotool("key", 26, "keydown", 64, "key", 36, "keyup", 64, "key", 80)  # X11's codes
    assert notes(4) == [
        "e p p",
        "left alt left alt left alt alt",
        "return return return alt",
        "keypad 8 keypad 8 keypad 8",
    ]


@both_presenters
def test_one_toggle_undoes_the_window_manager_s_own_fullscreen(desktop, environment):
    start(desktop, "window.hook(2, toggle)", **environment)
    place = desktop.xdotool("getwindowgeometry", desktop.window)
    desktop.wmctrl("-b", "add,fullscreen")
    assert covers(desktop, WIDTH * WIDTH // 2)
    desktop.xdotool("key", "F11")
    assert covers(desktop, 200 * 100)
    assert desktop.xdotool("getwindowgeometry", desktop.window) == place
    assert notes(1) == ["False"]


def test_one_toggle_restores_the_fullscreen_that_the_window_manager_ended(desktop):
    start(desktop, "window.hook(2, toggle)", fullscreen=True)
    desktop.wmctrl("-b", "remove,fullscreen")
    assert covers(desktop, 200 * 100)
    desktop.xdotool("key", "F11")
    assert covers(desktop, WIDTH * WIDTH // 2)
    assert f"{WIDTH}x{HEIGHT}" in desktop.xdotool("getwindowgeometry", desktop.window)


def test_it_leaves_the_compositor_on_and_can_be_retitled_and_closed(desktop):
    start(desktop, "window.hook(17, lambda: note(window.title)); window.title = 'sample two'")
    properties = desktop.run("xprop", "-id", desktop.window)
    assert ('"sample two"' in properties, "BYPASS_COMPOSITOR" in properties) == (True, False)
    desktop.run("wmctrl", "-i", "-c", desktop.window)
    assert (desktop.finish(), notes(1)) == ((0, "", ""), ["sample two"])


@both_presenters
@pytest.mark.parametrize("options", [[], ["-extension", "MIT-SHM"]], ids=["local", "as if remote"])
def test_losing_the_display_raises_from_the_loop_and_refuses_a_new_window(tmp_path, environment, options):
    script = """
import cub3d
window = cub3d.Window(640, 480, "sample")
window.captured = True
window.loop_hook(lambda: window.paint(lambda frame: frame.fill(200)))
for attempt in window.loop, lambda: cub3d.Window(9, 9):
    try:
        attempt()
    except cub3d.DisplayError as error:
        print(error)
"""
    desktop = Desktop(tmp_path, options=options)
    try:
        desktop.start([sys.executable, "-c", script], "sample", **environment)
        desktop.server.terminate()
        assert desktop.finish() == (0, "The connection to the display was lost\n" * 2, "")
    finally:
        desktop.close()


@both_presenters
@pytest.mark.parametrize("fullscreen", [False, True])
@pytest.mark.parametrize("moment", ["before", "during"])
def test_a_window_closes_if_the_display_goes_away_as_it_does(desktop, environment, fullscreen, moment):
    # At a logout, the program and the X server are told to end at the same time.
    script = f"""
import cub3d, os, signal, threading, time
window = cub3d.Window(640, 480, "sample", fullscreen={fullscreen})
window.paint(lambda frame: frame.fill(200))
window.poll()
os.kill({desktop.server.pid}, signal.SIGSTOP)
threading.Timer(0.3, os.kill, ({desktop.server.pid}, signal.SIGKILL)).start()
time.sleep({0.6 if moment == "before" else 0})
window.close()
print("closed")
"""
    command, variables = [sys.executable, "-c", script], desktop.environment | environment
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=TIMEOUT)
    assert (result.returncode, result.stdout, result.stderr) == (0, "closed\n", "")


def test_a_picture_drawn_in_software_does_not_go_through_opengl(desktop):
    hooks = "window.put_image(frame); note('libGL' in open('/proc/self/maps').read())"
    start(desktop, hooks, SDL_RENDER_DRIVER="software")
    assert notes(1) == ["False"]
