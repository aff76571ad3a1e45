"""Two ways to put a frame on the screen, and the choice between them.

With a GPU, frames stream through a texture. Without one, SDL would emulate OpenGL, which is many times
slower than writing to the window's own surface.
"""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from cub3d.devices._swizzle import to_bgrx
from cub3d.devices.events import DisplayError
from cub3d.devices.sdl import last_error, sdl2
from cub3d.images.pixels import BlueFirst, Pixels

GL_RENDERER = 0x1F01
EMULATORS = (b"llvmpipe", b"softpipe", b"swrast", b"Software Rasterizer")
GPU_DEVICES = ("dri/renderD*", "nvidia0", "dxg")


def checked(result: Any) -> Any:
    if not result:
        raise DisplayError(f"The display failed: {last_error()}")
    return result


def centred(frame: Pixels, width: int, height: int) -> Any:
    """The largest rectangle of the frame's shape in the middle of the window."""
    zoom = min(width / frame.shape[1], height / frame.shape[0])
    w, h = round(frame.shape[1] * zoom), round(frame.shape[0] * zoom)
    return sdl2.SDL_Rect((width - w) // 2, (height - h) // 2, w, h)


class TexturePresenter:
    def __init__(self, renderer: Any) -> None:
        self._renderer = renderer
        self._texture: Any = None
        self._form: tuple[int, ...] = ()  # the texture's layout, width and height
        self._canvas: Pixels = BlueFirst((0, 0, 4), np.uint8)

    @property
    def size(self) -> tuple[int, int]:
        width, height = ctypes.c_int(), ctypes.c_int()
        sdl2.SDL_GetRendererOutputSize(self._renderer, width, height)
        return width.value, height.value

    def canvas(self, width: int, height: int) -> Pixels:
        """Blue first, the one layout that all of SDL's renderers take as it is; Direct3D takes no other.

        It is not the locked texture, which is write-only: overlays read what they blend with.
        """
        if self._canvas.shape[:2] != (height, width):
            self._canvas = BlueFirst((height, width, 4), np.uint8)
        return self._canvas

    def show(self, frame: Pixels) -> None:
        layout = sdl2.SDL_PIXELFORMAT_BGRA32 if isinstance(frame, BlueFirst) else sdl2.SDL_PIXELFORMAT_RGBA32
        height, width, _ = frame.shape
        if (layout, width, height) != self._form:
            if self._texture:
                sdl2.SDL_DestroyTexture(self._texture)
            self._texture, self._form = None, ()
            access = sdl2.SDL_TEXTUREACCESS_STREAMING
            texture = sdl2.SDL_CreateTexture(self._renderer, layout, access, width, height)
            self._texture, self._form = checked(texture), (layout, width, height)
        sdl2.SDL_UpdateTexture(self._texture, None, frame.ctypes.data, 4 * width)
        sdl2.SDL_RenderClear(self._renderer)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, centred(frame, *self.size))
        sdl2.SDL_RenderPresent(self._renderer)

    def close(self) -> None:
        sdl2.SDL_DestroyRenderer(self._renderer)


class SurfacePresenter:
    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def size(self) -> tuple[int, int]:
        surface = self._surface()
        return surface.w, surface.h

    def canvas(self, width: int, height: int) -> Pixels:
        memory = self._own_memory()
        return np.empty((height, width, 4), np.uint8) if memory is None else memory

    def _own_memory(self) -> Pixels | None:
        """The surface itself, where it has the usual layout."""
        surface = self._surface()
        is_bgra = surface.format.contents.format == sdl2.SDL_PIXELFORMAT_RGB888 and sys.byteorder == "little"
        if not is_bgra or surface.pitch != 4 * surface.w:
            return None
        memory = (ctypes.c_uint8 * (surface.pitch * surface.h)).from_address(surface.pixels)
        return BlueFirst((surface.h, surface.w, 4), np.uint8, memory)

    def show(self, frame: Pixels) -> None:
        if not isinstance(frame, BlueFirst):
            self._copy_in(frame)
        sdl2.SDL_UpdateWindowSurface(self._window)

    def _copy_in(self, frame: Pixels) -> None:
        surface, memory = self._surface(), self._own_memory()
        height, width, _ = frame.shape
        if memory is not None and memory.shape == frame.shape:
            to_bgrx(frame, memory)
        else:
            layout = sdl2.SDL_PIXELFORMAT_RGBA32
            source = sdl2.SDL_CreateRGBSurfaceWithFormatFrom(
                frame.ctypes.data, width, height, 32, 4 * width, layout
            )
            sdl2.SDL_SetSurfaceBlendMode(checked(source), sdl2.SDL_BLENDMODE_NONE)
            sdl2.SDL_FillRect(surface, None, 0)
            sdl2.SDL_BlitScaled(source, None, surface, centred(frame, surface.w, surface.h))
            sdl2.SDL_FreeSurface(source)

    def close(self) -> None:
        """The window owns its surface."""

    def _surface(self) -> Any:
        return checked(sdl2.SDL_GetWindowSurface(self._window)).contents  # a resize replaces it


def is_emulated() -> bool:
    address = sdl2.SDL_GL_GetProcAddress(b"glGetString")
    name = address and ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_uint)(address)(GL_RENDERER)
    return bool(name) and any(emulator in name for emulator in EMULATORS)


def keep_surfaces_plain() -> None:
    """Or SDL shows them, its software renderer's too, through OpenGL, which may stay black after a resize."""
    sdl2.SDL_SetHint(sdl2.SDL_HINT_FRAMEBUFFER_ACCELERATION, b"0")


def choose_presenter(window: Any, vsync: bool) -> TexturePresenter | SurfacePresenter:
    """SDL_RENDER_DRIVER, where the user sets it, asks for the texture."""
    driver, asked = sdl2.SDL_GetCurrentVideoDriver(), "SDL_RENDER_DRIVER" in os.environ
    may_be_emulated = driver in (b"x11", b"dummy", b"offscreen") and not asked
    # Starting an emulator only to learn that it is one would delay the first frame.
    has_gpu = driver == b"x11" and any(any(Path("/dev").glob(name)) for name in GPU_DEVICES)
    if driver == b"x11":
        keep_surfaces_plain()
    if has_gpu or not may_be_emulated:
        renderer = sdl2.SDL_CreateRenderer(window, -1, sdl2.SDL_RENDERER_PRESENTVSYNC * vsync)
        if renderer and not (may_be_emulated and is_emulated()):
            return TexturePresenter(renderer)
        if renderer:
            sdl2.SDL_DestroyRenderer(renderer)
    keep_surfaces_plain()
    return SurfacePresenter(window)
