"""The player's settings."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from cub3d.game.input.actions import Action
from cub3d.game.storage.documents import Document

Percent = Annotated[int, Meta(ge=0, le=100)]


class Settings(Document, frozen=True):
    NOUN: ClassVar[str] = "settings"
    VERSION: ClassVar[int] = 1

    mouse_speed: Annotated[float, Meta(ge=0.05, le=20)] = 1.0
    invert_look: bool = False
    effects_volume: Percent = 100
    music_volume: Percent = 100
    field_of_view: Annotated[int, Meta(ge=20, le=120)] | None = None  # vertical degrees; None suits the scene
    fullscreen: bool = False
    flashes: bool = True
    bindings: dict[Action, tuple[str, ...]] = field(default_factory=dict)  # only those that were changed
