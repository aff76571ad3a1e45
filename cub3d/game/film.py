"""Make a playthrough's frames, at any size, and time the phases."""

from cub3d.game.playthrough import Playthrough
from cub3d.game.profile import Profile
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import caption, place, scale_of
from cub3d.render.arguments import camera_plane
from cub3d.render.renderer import Renderer


class Film:
    def __init__(self, playthrough: Playthrough, shows_rate: bool = False) -> None:
        self.playthrough, self.profile = playthrough, Profile()
        self._shows_rate = shows_rate
        self._lens: tuple[int, int, float | None] = 1, 1, None
        self._renderer = Renderer(*self._lens)

    def advance(self, seconds: float) -> None:
        self.profile.lap("input")
        self.playthrough.advance(seconds)
        self.profile.lap("tick")

    def draw(self, frame: Pixels) -> None:
        height, width, _ = frame.shape
        fov = self.playthrough.field_of_view(width / height)
        if self._lens != (width, height, fov):
            self._lens, self._renderer = (width, height, fov), Renderer(width, height, fov)
        view = self.playthrough.stage.view()
        self._renderer.render_between(view.world, view.pose, view.lag, frame, eye=view.eye, pitch=view.pitch)
        self.profile.lap("render")
        self.playthrough.draw_overlays(frame, view, camera_plane(fov))
        if self._shows_rate and self.profile.rate:
            scale = scale_of(frame)
            place(frame, caption(f"{self.profile.rate:.0f} fps"), scale, 0, 0, (4 * scale, 4 * scale))
        self.profile.lap("overlays")
