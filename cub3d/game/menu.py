"""The start screen: the campaign and the other bundled maps, over a slowly turning view."""

import math
from pathlib import Path

from cub3d.assets import MAPS
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, GREY, WHITE, art, place, scale_of
from cub3d.overlays.panels import Row, draw_panel
from cub3d.scene.model import Pose

CAMPAIGN = MAPS / "level1_fortress.cub"
STEPS = {"up": -1, "w": -1, "down": 1, "s": 1}


class Menu:
    def __init__(self) -> None:
        others = sorted(
            (path for path in MAPS.glob("*.cub") if not path.stem.startswith("level")), key=title_of
        )
        self._entries = {"Play the campaign": CAMPAIGN} | {title_of(path): path for path in others}
        self._index = 0
        self._seconds = 0.0

    @property
    def choice(self) -> Path:
        return list(self._entries.values())[self._index]

    def steer(self, key: str) -> bool:
        """Whether the key moved the choice."""
        self._index = (self._index + STEPS.get(key, 0)) % len(self._entries)
        return key in STEPS

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def view_pose(self, spawn: Pose) -> Pose:
        return spawn._replace(angle=spawn.angle + 0.35 * math.sin(self._seconds / 4))

    def draw(self, frame: Pixels) -> None:
        place(frame, art("title_logo")[0], scale_of(frame), 0.5, 0.1)
        rows = (
            Row(f"> {title} <", GOLD) if index == self._index else Row(title, WHITE)
            for index, title in enumerate(self._entries)
        )
        draw_panel(frame, (*rows, Row(), Row("Arrows, Enter.  F1: controls", GREY)), down=0.85)


def title_of(path: Path) -> str:
    return path.stem.capitalize()
