"""Make a session's frames, at any size, and time the phases."""

import numpy as np

from cub3d.game.profile import Profile
from cub3d.game.session import Session
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import caption, place, scale_of
from cub3d.render.arguments import camera_plane
from cub3d.render.renderer import Renderer

CACHE_LINE = 64


class Film:
    def __init__(self, session: Session, fov: float | None = None, shows_rate: bool = False) -> None:
        self.session, self.profile = session, Profile()
        self.frame: Pixels = np.zeros((1, 1, 4), np.uint8)
        self._memory = np.empty(0, np.uint8)
        self._renderer = Renderer(1, 1, fov)
        self._fov, self._plane, self._shows_rate = fov, camera_plane(fov), shows_rate

    def advance(self, seconds: float) -> None:
        self.profile.lap("input")
        self.session.advance(seconds)
        self.profile.lap("tick")

    def draw(self, width: int, height: int) -> Pixels:
        if self.frame.shape[:2] != (height, width):
            self._renderer = Renderer(width, height, self._fov)
            self.frame = self._new_frame(width, height)
        self.session.draw_view(self._renderer, self.frame)
        self.profile.lap("render")
        self.session.draw_overlays(self.frame, self._plane)
        if self._shows_rate and self.profile.rate:
            scale = scale_of(self.frame)
            place(self.frame, caption(f"{self.profile.rate:.0f} fps"), scale, 0, 0, (4 * scale, 4 * scale))
        self.profile.lap("overlays")
        return self.frame

    def _new_frame(self, width: int, height: int) -> Pixels:
        """On a cache line, where rows copy fastest, and in the old memory, which resizing would fragment."""
        size = 4 * width * height
        if len(self._memory) < size + CACHE_LINE:
            self._memory = np.empty(2 * size + CACHE_LINE, np.uint8)  # pages cost nothing until they are used
        start = -self._memory.ctypes.data % CACHE_LINE
        return self._memory[start : start + size].reshape(height, width, 4)
