"""What a playthrough asks of whatever runs it."""

from cub3d.devices.events import MusicError
from cub3d.game.storage.documents import StorageError
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.model import Scene

Failure = SceneError | StorageError | MusicError
News = Scene | Failure  # for the terminal


class Host:
    """This one has no window or speaker. `hooks.WindowHost` has them."""

    def is_fullscreen(self) -> bool:
        return False

    def set_fullscreen(self, wanted: bool) -> None:
        pass

    def play_sound(self, name: str, distance: float = 0.0, bearing: float = 0.0) -> None:
        """`bearing` is in radians to the right of ahead."""

    def label_of(self, place: str) -> str:
        return place

    def take_screenshot(self) -> None:
        pass

    def quit(self) -> None:
        pass
