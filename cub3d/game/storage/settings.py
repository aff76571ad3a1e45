"""The player's settings."""

from pathlib import Path
from typing import Annotated, Any, ClassVar

from msgspec import Meta, field

from cub3d.game.input.actions import Action
from cub3d.game.storage.documents import Document
from cub3d.game.storage.migration import with_keys_for_new_actions

Percent = Annotated[int, Meta(ge=0, le=100)]


class Settings(Document, frozen=True):
    NOUN: ClassVar[str] = "settings"
    # Raise this whenever you add a setting or an action. An older release then says that the file is newer.
    VERSION: ClassVar[int] = 2

    mouse_speed: Annotated[float, Meta(ge=0.05, le=20)] = 1.0
    invert_look: bool = False
    vertical_mouse_look: bool = True
    always_run: bool = False  # If it is on, the key for Run makes the player walk.
    effects_volume: Percent = 100
    music_volume: Percent = 100
    # In vertical degrees. With None, the game chooses by the scene.
    field_of_view: Annotated[int, Meta(ge=20, le=120)] | None = None
    # The darkest tones are multiplied by this percentage, and lighter ones by less.
    brightness: Annotated[int, Meta(ge=50, le=200)] = 100
    fullscreen: bool = False
    flashes: bool = True
    # Only the actions whose inputs differ from the defaults are stored.
    bindings: dict[Action, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int, path: Path) -> dict[str, Any]:
        return with_keys_for_new_actions(fields, version)
