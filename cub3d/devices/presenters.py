"""Put frames on the screen, either through a texture or through the window's surface.

With a GPU, frames stream through a texture. Without one, SDL would emulate OpenGL, which is many times
slower than writing to the window's own surface.

Both presenters have the same members: `size`, `canvas` for an array to draw into, `show` and `close`.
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
SOFTWARE_RENDERERS = (b"llvmpipe", b"softpipe", b"swrast", b"Software Rasterizer")
GPU_DEVICES = ("dri/renderD*", "nvidia0", "dxg")


def checked(result: Any) -> Any:
    """Return a pointer that SDL gave, or raise DisplayError if it is null."""
    if not result:
        raise DisplayError(f"The display failed: {last_error()}")
    return result


def centred(frame: Pixels, width: int, height: int) -> Any:
    """Return the largest rectangle of the frame's proportions that fits in the middle of the window."""
    zoom = min(width / frame.shape[1], height / frame.shape[0])
    w, h = round(frame.shape[1] * zoom), round(frame.shape[0] * zoom)
    return sdl2.SDL_Rect((width - w) // 2, (height - h) // 2, w, h)


class TexturePresenter:
    """Uploads each frame to a texture, which SDL's renderer scales to the window."""

    def __init__(self, renderer: Any) -> None:
        self._renderer = renderer
        self._texture: Any = None
        self._texture_shape: tuple[int, ...] = ()  # pixel format, width and height
        self._canvas: Pixels = BlueFirst((0, 0, 4), np.uint8)

    @property
    def size(self) -> tuple[int, int]:
        width, height = ctypes.c_int(), ctypes.c_int()
        sdl2.SDL_GetRendererOutputSize(self._renderer, width, height)
        return width.value, height.value

    def canvas(self, width: int, height: int) -> Pixels:
        """Return a BGRA array, because every SDL renderer takes that unconverted, and Direct3D only that.

        A locked texture would save a copy, but it is write-only, and overlays read what they blend with.
        """
        if self._canvas.shape[:2] != (height, width):
            self._canvas = BlueFirst((height, width, 4), np.uint8)
        return self._canvas

    def show(self, frame: Pixels) -> None:
        layout = sdl2.SDL_PIXELFORMAT_BGRA32 if isinstance(frame, BlueFirst) else sdl2.SDL_PIXELFORMAT_RGBA32
        height, width, _ = frame.shape
        if (layout, width, height) != self._texture_shape:
            if self._texture:
                sdl2.SDL_DestroyTexture(self._texture)
            self._texture, self._texture_shape = None, ()
            access = sdl2.SDL_TEXTUREACCESS_STREAMING
            texture = sdl2.SDL_CreateTexture(self._renderer, layout, access, width, height)
            self._texture, self._texture_shape = checked(texture), (layout, width, height)
        sdl2.SDL_UpdateTexture(self._texture, None, frame.ctypes.data, 4 * width)
        sdl2.SDL_RenderClear(self._renderer)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, centred(frame, *self.size))
        sdl2.SDL_RenderPresent(self._renderer)

    def close(self) -> None:
        sdl2.SDL_DestroyRenderer(self._renderer)


class SurfacePresenter:
    """Writes each frame into the window's surface, which is memory that the desktop copies from."""

    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def size(self) -> tuple[int, int]:
        surface = self._surface()
        return surface.w, surface.h

    def canvas(self, width: int, height: int) -> Pixels:
        """Return the surface's own memory if possible, and otherwise a new RGBA array."""
        memory = self._surface_pixels()
        return np.empty((height, width, 4), np.uint8) if memory is None else memory

    def _surface_pixels(self) -> Pixels | None:
        """Return the surface's memory as an array, or None unless it is BGRA with no padding after rows."""
        surface = self._surface()
        is_bgra = surface.format.contents.format == sdl2.SDL_PIXELFORMAT_RGB888 and sys.byteorder == "little"
        if not is_bgra or surface.pitch != 4 * surface.w:
            return None
        memory = (ctypes.c_uint8 * (surface.pitch * surface.h)).from_address(surface.pixels)
        return BlueFirst((surface.h, surface.w, 4), np.uint8, memory)

    def show(self, frame: Pixels) -> None:
        if not isinstance(frame, BlueFirst):  # A BGRA frame came from `canvas`, so it is in place already.
            self._copy_in(frame)
        sdl2.SDL_UpdateWindowSurface(self._window)

    def _copy_in(self, frame: Pixels) -> None:
        """Copy an RGBA frame to the surface, scaled to fit."""
        surface, memory = self._surface(), self._surface_pixels()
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
        """Do nothing, because SDL frees the surface with its window."""

    def _surface(self) -> Any:
        return checked(sdl2.SDL_GetWindowSurface(self._window)).contents  # A resize replaces the surface.


def is_software_opengl() -> bool:
    """Return whether the current OpenGL context is emulated on the CPU."""
    address = sdl2.SDL_GL_GetProcAddress(b"glGetString")
    name = address and ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_uint)(address)(GL_RENDERER)
    return bool(name) and any(known in name for known in SOFTWARE_RENDERERS)


def disable_opengl_surfaces() -> None:
    """Stop SDL from showing surfaces through OpenGL, which can leave the window black after a resize."""
    sdl2.SDL_SetHint(sdl2.SDL_HINT_FRAMEBUFFER_ACCELERATION, b"0")


def choose_presenter(window: Any, vsync: bool) -> TexturePresenter | SurfacePresenter:
    """Use a texture if there is a real GPU or SDL_RENDER_DRIVER is set, and otherwise the surface."""
    driver, asked = sdl2.SDL_GetCurrentVideoDriver(), "SDL_RENDER_DRIVER" in os.environ
    may_be_software = driver in (b"x11", b"dummy", b"offscreen") and not asked
    # Software OpenGL is slow to start, so look for a GPU's device file before trying OpenGL at all.
    has_gpu = driver == b"x11" and any(any(Path("/dev").glob(name)) for name in GPU_DEVICES)
    if driver == b"x11":
        disable_opengl_surfaces()
    if has_gpu or not may_be_software:
        renderer = sdl2.SDL_CreateRenderer(window, -1, sdl2.SDL_RENDERER_PRESENTVSYNC * vsync)
        if renderer and not (may_be_software and is_software_opengl()):
            return TexturePresenter(renderer)
        if renderer:
            sdl2.SDL_DestroyRenderer(renderer)
    disable_opengl_surfaces()
    return SurfacePresenter(window)
