"""The base classes of what fills the window, under any menus."""

import abc
from typing import NamedTuple

from cub3d.devices.events import Key
from cub3d.game.model.level import MAX_CATCH_UP, CameraView
from cub3d.images.pixels import Pixels
from cub3d.sim.world import TICK, World


class OverlayOptions(NamedTuple):
    """What a screen must know to draw over its 3D view."""

    camera_plane: float  # Half the width of the view, one cell ahead of the camera.
    is_paused: bool = False  # If so, the screen shows no text or other sign that is meant to pass.
    minimap: bool = False
    flashes: bool = True


class GameScreen(abc.ABC):
    """A world, a camera in it, and whatever is drawn over the camera's view."""

    uses_campaign_field_of_view = True  # If not, it has the C program's. The player's setting beats both.

    def __init__(self, world: World) -> None:
        self.world = world

    @abc.abstractmethod
    def advance(self, seconds: float, is_paused: bool) -> None: ...

    @abc.abstractmethod
    def view(self) -> CameraView: ...

    def press(self, key: Key) -> None:  # noqa: B027
        """Respond to a key while no menu is open."""

    def draw(self, frame: Pixels, view: CameraView, options: OverlayOptions) -> None:  # noqa: B027
        """Draw over the 3D view, which is already in `frame`."""


class Cutscene(GameScreen):
    """A scene that nobody plays. Its world freezes once an enemy notices the camera, so no fight starts."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.seconds = 0.0
        self._is_peaceful = True

    def advance(self, seconds: float, is_paused: bool) -> None:
        self.seconds += min(seconds, MAX_CATCH_UP)
        while self._is_peaceful and self.world.status == "playing" and self.world.ticks * TICK < self.seconds:
            self.world.step()
            self._is_peaceful = all(event.cue != "alert" for event in self.world.events)
