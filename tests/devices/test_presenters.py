"""A frame keeps its colours on a desktop whose pixels are not laid out in the usual way."""

import ctypes

import numpy as np
import pytest

from cub3d.devices import presenters
from cub3d.devices.sdl import sdl2


@pytest.mark.parametrize(
    ("layout", "padding", "red"),
    [
        ("RGB888", 0, b"\x00\x00\xff"),
        ("RGB888", 8, b"\x00\x00\xff"),
        ("BGR888", 0, b"\xff\x00\x00"),
        ("RGB565", 0, b"\x00\xf8"),
    ],
)
def test_red_stays_red_on_any_surface(monkeypatch, layout, padding, red):
    pixel_bytes = 2 if layout == "RGB565" else 4
    memory = np.zeros((3, 4 * pixel_bytes + padding), np.uint8)
    address, number = ctypes.c_void_p(memory.ctypes.data), getattr(sdl2, f"SDL_PIXELFORMAT_{layout}")
    surface = sdl2.SDL_CreateRGBSurfaceWithFormatFrom(address, 4, 3, 8 * pixel_bytes, memory.shape[1], number)
    monkeypatch.setattr(sdl2, "SDL_GetWindowSurface", lambda window: surface)
    presenters.SurfacePresenter(None).show(np.full((3, 4, 4), (255, 0, 0, 255), np.uint8))
    sdl2.SDL_FreeSurface(surface)
    pixels = memory[:, : 4 * pixel_bytes].reshape(12, pixel_bytes)
    assert {bytes(pixel[: len(red)]) for pixel in pixels} == {red}
