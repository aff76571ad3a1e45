"""Make a playthrough's frames, at any size, and time the phases."""

from cub3d.game.playthrough import Playthrough
from cub3d.game.profile import Profile
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import caption, place, scale_of
from cub3d.render.arguments import camera_plane
from cub3d.render.renderer import Renderer


class Film:
    def __init__(self, playthrough: Playthrough, fov: float | None = None, shows_rate: bool = False) -> None:
        self.playthrough, self.profile = playthrough, Profile()
        self._renderer = Renderer(1, 1, fov)
        self._fov, self._plane, self._shows_rate = fov, camera_plane(fov), shows_rate

    def advance(self, seconds: float) -> None:
        self.profile.lap("input")
        self.playthrough.advance(seconds)
        self.profile.lap("tick")

    def draw(self, frame: Pixels) -> None:
        height, width, _ = frame.shape
        if (width, height) != (self._renderer.width, self._renderer.height):
            self._renderer = Renderer(width, height, self._fov)
        self.playthrough.draw_view(self._renderer, frame)
        self.profile.lap("render")
        self.playthrough.draw_overlays(frame, self._plane)
        if self._shows_rate and self.profile.rate:
            scale = scale_of(frame)
            place(frame, caption(f"{self.profile.rate:.0f} fps"), scale, 0, 0, (4 * scale, 4 * scale))
        self.profile.lap("overlays")
