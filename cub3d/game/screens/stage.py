"""What lies under the menus."""

from __future__ import annotations

import abc
from typing import TYPE_CHECKING

from cub3d.devices.events import Key
from cub3d.game.level import MAX_CATCH_UP, View
from cub3d.images.pixels import Pixels
from cub3d.sim.world import TICK, World

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


class Stage(abc.ABC):
    has_campaign_view = True  # the field of view, unless the player has set one

    def __init__(self, game: Playthrough, world: World) -> None:
        self.game, self.world = game, world

    @abc.abstractmethod
    def advance(self, seconds: float) -> None: ...

    @abc.abstractmethod
    def view(self) -> View: ...

    def press(self, key: Key) -> None:  # noqa: B027
        """A key that no menu took."""

    def draw(self, frame: Pixels, view: View, plane: float) -> None:  # noqa: B027
        """Over the view, and under any menu."""


class Showpiece(Stage):
    """A scene that nobody plays. It stands still from when an enemy notices the camera."""

    def __init__(self, game: Playthrough, world: World) -> None:
        super().__init__(game, world)
        self.seconds = 0.0
        self._is_peaceful = True

    def advance(self, seconds: float) -> None:
        self.seconds += min(seconds, MAX_CATCH_UP)
        while self._is_peaceful and self.world.status == "playing" and self.world.ticks * TICK < self.seconds:
            self.world.step()
            self._is_peaceful = all(event.cue != "alert" for event in self.world.events)
