"""Sound through SDL's disk driver, a virtual controller, and Window's hooks on the dummy driver."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from support import GAME_TILES, HEADER, cli, posix_only, write

import cub3d
from cub3d.devices.speaker import Speaker
from cub3d.game.film import Film
from cub3d.game.hooks import Game
from cub3d.game.playthrough import Playthrough
from cub3d.sdl import sdl2


@pytest.fixture(autouse=True)
def drivers(own_folder, monkeypatch):
    settings = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"}
    for name, value in (settings | {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}).items():
        monkeypatch.setenv(name, value)


def peaks():
    """Of the left and the right channel."""
    path = Path("sound.raw")
    samples = np.frombuffer(path.read_bytes() if path.exists() else b"", np.int16).reshape(-1, 2)
    return abs(samples.astype(int)).max(axis=0, initial=0)


def record(distance, bearing):
    speaker = Speaker()
    speaker.open()
    speaker.play("menu", distance, bearing)
    time.sleep(0.3)
    speaker.close()
    return peaks()


def test_sound_is_placed_by_distance_and_direction():
    near, far, right = record(1, 0), record(12, 0), record(2, np.pi / 2)
    assert near[0] == near[1] > 1000
    assert far == pytest.approx(near / 4, rel=0.1)
    assert right[1] > 4 * right[0] > 0


@pytest.mark.parametrize("mute", [False, True])
def test_the_game_is_heard_unless_muted(mute):
    path = write("fight.cub", f"{HEADER}{GAME_TILES}\n11111\n1E0R1\n11111")
    result = cli(path, "--size", "64x48", "--frames", "70", *["--mute"] * mute)
    assert (result.returncode, result.stderr, peaks().any()) == (0, "", not mute)


def test_a_controller_walks_turns_and_fires():
    playthrough = Playthrough(
        write("yard.cub", f"{HEADER}\n1111111\n1E000@1\n1111111"), lambda *_: None, print
    )
    window, world = cub3d.Window(64, 48), playthrough.level.world
    game = Game(window, Film(playthrough), None, None)
    sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_JOYSTICK)
    index = sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    stick = sdl2.SDL_JoystickOpen(index)
    sdl2.SDL_JoystickSetVirtualAxis(stick, sdl2.SDL_CONTROLLER_AXIS_LEFTY, -32768)
    sdl2.SDL_JoystickSetVirtualAxis(stick, sdl2.SDL_CONTROLLER_AXIS_RIGHTX, 16000)
    sdl2.SDL_JoystickSetVirtualButton(stick, sdl2.SDL_CONTROLLER_BUTTON_X, 1)

    def frame():
        game.game_loop()
        if world.ticks > 30:
            sdl2.SDL_JoystickDetachVirtual(index)
        if world.ticks > 35:
            window.close()

    window.loop_hook(frame)
    game.run()
    sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_JOYSTICK)
    assert (world.pose.x > 1.8, 0.05 < world.pose.angle < 0.5, world.stats.ammo < 24) == (True, True, True)
    assert playthrough.controls.pad == (0, 0, 0, frozenset())


def test_hooks_take_minilibx_s_numbers_and_the_loop_ends_when_the_window_closes():
    window, calls = cub3d.Window(40, 30, "hooks"), []
    window.hook(2, calls.append)
    window.hook(17, lambda: calls.append("destroyed"))
    press, leave = sdl2.SDL_Event(sdl2.SDL_KEYDOWN), sdl2.SDL_Event(sdl2.SDL_QUIT)
    press.key.keysym.scancode, press.key.keysym.sym = sdl2.SDL_SCANCODE_W, sdl2.SDLK_z
    events = iter([press, leave])
    window.loop_hook(lambda: sdl2.SDL_PushEvent(next(events)))
    window.loop()
    assert (calls, calls[0].label) == (["w", "destroyed"], "z")
    with pytest.raises(cub3d.DisplayError, match="closed"):
        window.put_image(np.zeros((30, 40, 4), np.uint8))


def test_a_hook_s_exception_comes_out_of_the_loop():
    window = cub3d.Window(40, 30)
    window.loop_hook(lambda: window.put_image(np.zeros((30, 40, 3), np.uint8)))
    with pytest.raises(ValueError, match="shape"):
        window.loop()
    assert not window.visible


@posix_only
@pytest.mark.parametrize("driver", ["dummy", "no-such-driver"])
def test_a_window_open_or_failed_leaves_sigterm_alone(monkeypatch, driver):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    script = (
        "import contextlib, cub3d, signal\n"
        "with contextlib.suppress(cub3d.DisplayError): cub3d.Window(9, 9)\n"
        "signal.raise_signal(signal.SIGTERM)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGTERM
