"""Draw the game's frames at any size, and time their phases."""

from cub3d.game.app.frame_timer import FrameTimer
from cub3d.game.app.game import Game
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import brighten, caption, place, scale_of
from cub3d.render.arguments import camera_plane
from cub3d.render.renderer import Renderer


class FrameRenderer:
    """Draws a game's 3D view and its overlays. With `shows_rate`, it adds the frame rate."""

    def __init__(self, game: Game, shows_rate: bool = False) -> None:
        self.game, self.timer = game, FrameTimer()
        self._shows_rate = shows_rate
        self._size_and_fov: tuple[int, int, float | None] = 1, 1, None
        self._renderer = Renderer(*self._size_and_fov)

    def advance(self, seconds: float) -> None:
        self.timer.lap("input")
        self.game.advance(seconds)
        self.timer.lap("tick")

    def draw(self, frame: Pixels) -> None:
        menu = self.game.shown_menu
        if not (menu and menu.covers_view):
            self._draw_screen(frame)
        self.game.draw_menu_and_notices(frame)
        if self._shows_rate and self.timer.rate:
            scale = scale_of(frame)
            place(frame, caption(f"{self.timer.rate:.0f} fps"), scale, 0, 0, (4 * scale, 4 * scale))
        self.timer.lap("overlays")

    def _draw_screen(self, frame: Pixels) -> None:
        height, width, _ = frame.shape
        fov = self.game.field_of_view(width / height)
        if self._size_and_fov != (width, height, fov):
            self._size_and_fov, self._renderer = (width, height, fov), Renderer(width, height, fov)
        view = self.game.screen.view()
        self._renderer.render_between(view.world, view.pose, view.lag, frame, eye=view.eye, pitch=view.pitch)
        brighten(frame, self.game.settings.brightness)
        self.timer.lap("render")
        self.game.draw_overlays(frame, view, camera_plane(fov))
