"""Window's hooks on the dummy driver."""

import contextlib
import itertools
import signal
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import cub3d
from cub3d.devices.sdl import sdl2
from tests.support.scenes import posix_only


@pytest.fixture(autouse=True)
def driver(own_folder, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def calls_for(window, *events):
    calls = []
    for kind in cub3d.Event.BUTTON_PRESS, cub3d.Event.BUTTON_RELEASE, cub3d.Event.MOTION:
        window.hook(kind, lambda *arguments, kind=kind: calls.append((kind, *arguments)))
    for event in *events, sdl2.SDL_Event(sdl2.SDL_QUIT):
        sdl2.SDL_PushEvent(event)
    window.loop()
    return calls


def wheel(notches):
    event = sdl2.SDL_Event(sdl2.SDL_MOUSEWHEEL)
    event.wheel.y, event.wheel.mouseX, event.wheel.mouseY = notches, 8, 4
    return event


def test_a_fast_wheel_loses_no_notch():
    assert calls_for(cub3d.Window(40, 30), wheel(-2), wheel(0)) == [(4, 5, 8, 4), (5, 5, 8, 4)] * 2


def test_on_hidpi_the_pointer_is_placed_in_the_pixels_of_size(monkeypatch):
    def size_in_points(window, width, height):
        width.value, height.value = 40, 20

    window = cub3d.Window(60, 30)
    monkeypatch.setattr(sdl2, "SDL_GetWindowSize", size_in_points)
    motion, click = sdl2.SDL_Event(sdl2.SDL_MOUSEMOTION), sdl2.SDL_Event(sdl2.SDL_MOUSEBUTTONDOWN)
    motion.motion.x, motion.motion.y = 20, 10
    click.button.button, click.button.x, click.button.y = 1, 38, 18
    expected = [(6, 30, 15), (4, 1, 57, 27), (4, 4, 12, 6), (5, 4, 12, 6)]
    assert calls_for(window, motion, click, wheel(1)) == expected


def test_the_screensaver_is_held_off_only_on_request():
    window = cub3d.Window(40, 30)
    allowed = [sdl2.SDL_IsScreenSaverEnabled()]
    for wanted in True, False:
        window.keeps_awake = wanted
        allowed.append(sdl2.SDL_IsScreenSaverEnabled())
        assert window.keeps_awake == wanted
    window.close()
    assert allowed == [True, False, True]


def test_windows_is_asked_for_real_pixels():
    cub3d.Window(40, 30).close()
    assert sdl2.SDL_GetHint(sdl2.SDL_HINT_WINDOWS_DPI_SCALING) == b"1"


def test_what_is_painted_reaches_a_texture_in_the_one_layout_that_direct3d_takes(monkeypatch):
    layouts, create = [], sdl2.SDL_CreateTexture
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    monkeypatch.setattr(sdl2, "SDL_CreateTexture", lambda *rest: layouts.append(rest[1]) or create(*rest))
    window = cub3d.Window(40, 30)
    window.paint(lambda frame: frame.fill(9))
    window.put_image(np.zeros((30, 40, 4), np.uint8))
    window.close()
    assert layouts == [sdl2.SDL_PIXELFORMAT_ARGB8888, sdl2.SDL_PIXELFORMAT_RGBA32]


def test_with_no_sdl_library_a_window_is_refused_and_the_speaker_is_silent():
    script = (
        "import sys; sys.modules['sdl2'] = None\n"
        "import cub3d, cub3d.devices.gamepad, cub3d.devices.speaker\n"
        "speaker = cub3d.devices.speaker.Speaker()\n"
        "speaker.open(); speaker.play('shot'); speaker.close()\n"
        "try: cub3d.Window(9, 9)\n"
        "except cub3d.DisplayError as error: print(error)"
    )
    assert "needs the SDL2 library" in subprocess.check_output([sys.executable, "-c", script], text=True)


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


def test_a_held_key_does_not_repeat():
    window, keys, events = cub3d.Window(40, 30), [], [sdl2.SDL_Event(sdl2.SDL_KEYDOWN) for _ in range(2)]
    window.hook(cub3d.Event.KEY_PRESS, keys.append)
    for repeat, event in enumerate(events):
        event.key.keysym.scancode, event.key.repeat = sdl2.SDL_SCANCODE_W, repeat
    calls_for(window, *events)
    assert keys == ["w"]


def test_a_captured_pointer_reports_distances(monkeypatch):
    monkeypatch.setattr(sdl2, "SDL_GetRelativeMouseMode", lambda: True)
    motion = sdl2.SDL_Event(sdl2.SDL_MOUSEMOTION)
    motion.motion.x, motion.motion.y, motion.motion.xrel, motion.motion.yrel = 20, 10, 3, -7
    assert calls_for(cub3d.Window(40, 30), motion) == [(6, 3, -7)]


@pytest.mark.parametrize(("capped", "seconds"), [(True, 0.5), (False, 0)])
def test_a_capped_loop_keeps_to_the_display_s_rate(monkeypatch, capped, seconds):
    window, sleeps, frames = cub3d.Window(40, 30, capped=capped), [], itertools.count(1)
    clock = SimpleNamespace(perf_counter=lambda: sum(sleeps), sleep=sleeps.append)
    monkeypatch.setattr("cub3d.devices.window.time", clock)
    window.loop_hook(lambda: next(frames) == 30 and window.close())
    window.loop()
    assert sum(sleeps) == pytest.approx(seconds)


@pytest.mark.parametrize(("shape", "area"), [((5, 20), np.s_[10:20, :]), ((15, 5), np.s_[:, 15:25])])
def test_an_image_of_another_shape_is_scaled_and_centred(shape, area):
    window, shown, expected = cub3d.Window(40, 30), [], np.zeros((30, 40), bool)
    window.put_image(np.full((*shape, 4), 255, np.uint8))
    window.paint(lambda frame: shown.append(frame[..., 0] > 0))
    window.close()
    expected[area] = True
    assert np.array_equal(shown[0], expected)


@pytest.mark.parametrize("hook", [cub3d.Window.close, lambda window: 1 / 0], ids=["closed", "raised"])
def test_finish_is_called_once_while_the_window_still_exists(hook):
    window, seen = cub3d.Window(40, 30), []
    window.loop_hook(lambda: hook(window))
    with contextlib.suppress(ZeroDivisionError):
        window.loop(lambda: seen.append(window.visible))
    assert (seen, window.visible) == ([True], False)


def test_finish_is_called_even_if_the_loop_cannot_start():
    window, calls = cub3d.Window(40, 30), []
    window.close()
    with pytest.raises(cub3d.DisplayError):
        window.loop(lambda: calls.append("finish"))
    assert calls == ["finish"]
