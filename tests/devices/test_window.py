"""The real window under Xvfb, with real key events."""

import math
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS
from tests.support.desktop import HEIGHT, WIDTH, eventually
from tests.support.scenes import HEADER, command_line, write

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool"])), reason="needs Xvfb and xdotool"
)

SIZE = "--size", f"{WIDTH}x{HEIGHT}"
YARD = f"{HEADER}\n11111\n10001\n10N01\n11111"
CLEAN_EXIT = 0, "", ""


def view(path, pose=None, size=(WIDTH, HEIGHT)):
    world = cub3d.World(cub3d.load(path))
    world.pose = pose or world.pose
    return cub3d.Renderer(*size).render(world)


def stands_still(desktop):
    before = desktop.screen()
    time.sleep(0.25)
    return np.array_equal(before, desktop.screen())


@pytest.mark.parametrize("environment", [{}, {"SDL_RENDER_DRIVER": "software"}], ids=["surface", "texture"])
def test_two_keys_at_once_walk_into_the_corner_and_escape_quits(desktop, environment):
    path = write("yard.cub", YARD)
    desktop.start(command_line(path, *SIZE), **environment)
    assert desktop.shows(view(path))
    desktop.xdotool("keydown", "w", "keydown", "d")
    assert desktop.shows(view(path, cub3d.Pose(3.8 - 1e-9, 1.2 + 1e-9, 1.5 * math.pi)))
    desktop.xdotool("keyup", "w", "keyup", "d", "key", "Escape")
    assert desktop.finish() == CLEAN_EXIT


def test_zqsd_walks_on_azerty(desktop):
    subprocess.run(["setxkbmap", "fr"], env=desktop.environment, check=True)
    path = write("yard.cub", YARD)
    desktop.start(command_line(path, *SIZE))
    desktop.xdotool("keydown", 25, "keydown", 38)  # X11's codes for the keys marked Z and Q
    assert desktop.shows(view(path, cub3d.Pose(1.2 + 1e-9, 1.2 + 1e-9, 1.5 * math.pi)))


def test_it_survives_resizing_and_hiding_and_ctrl_c_quits(desktop):
    desktop.start(command_line(MAPS / "Dommed.cub", *SIZE))
    for size in (1, 1), (333, 201), (WIDTH, HEIGHT):
        desktop.xdotool("windowsize", desktop.window, *size)
        assert desktop.shows(view(MAPS / "Dommed.cub", size=size))
    desktop.xdotool("windowunmap", "--sync", desktop.window)
    assert eventually(lambda: not desktop.screen().any())
    desktop.xdotool("windowmap", desktop.window)
    assert desktop.shows(frame := view(MAPS / "Dommed.cub"))
    assert all(np.array_equal(desktop.screen(), frame[..., :3]) for _ in range(20))  # It stays, too.
    desktop.program.send_signal(signal.SIGINT)
    assert desktop.finish() == CLEAN_EXIT


def test_losing_focus_lets_go_of_a_held_key(desktop):
    desktop.start(command_line(MAPS / "Dommed.cub", "--size", "320x240"))
    desktop.xdotool("key", "Tab", "keydown", "Left")
    assert eventually(lambda: not stands_still(desktop))
    desktop.xdotool("mousemove", 0, 0)  # with no window manager, the keys would go to what is under it
    desktop.xdotool("windowfocus", desktop.xdotool("search", "--maxdepth", 0, "--name", "").strip())
    assert eventually(lambda: stands_still(desktop))


def test_watch_shows_a_save(desktop):
    path = write("yard.cub", YARD)
    desktop.start(command_line(path, *SIZE, "--watch"))
    assert desktop.shows(view(write(path, YARD.replace("tex1", "eagle"))))


def test_the_example_game_can_be_played(desktop):
    desktop.start([sys.executable, Path(__file__).parents[2] / "examples" / "treasure_hunt.py"], "treasure")
    desktop.xdotool("keydown", "Up")
    # The walk ends against the east wall. The screen shows the middle of the larger window.
    wall = write("wall.cub", f"{HEADER.replace('tex4', 'eagle')}\n111\n1E1\n111")
    assert desktop.shows(view(wall, cub3d.Pose(1.8 - 1e-9, 1.5, 0), (960, 540))[30:510, 160:800])
    desktop.xdotool("key", "Escape")
    status, out, err = desktop.finish()
    assert (status, out[:9], err) == (0, "score 200", "")
