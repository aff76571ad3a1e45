"""A death. The camera falls to the floor and turns to the killer, and then a menu says what happened."""

import math

from cub3d.game.model.level import CameraView, Level
from cub3d.game.screens.feedback import bearing_of
from cub3d.game.screens.formatting import clock_time, describe_save
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.screens.messages import name_of
from cub3d.game.screens.saves import LoadMenu
from cub3d.game.storage.save_store import SaveFile, SaveSlot
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GREY, RED
from cub3d.overlays.panels import Panel, Text
from cub3d.sim.world import World, WorldEvent

# The head hits the floor after the first of these times, and has settled by the second.
DROP_SECONDS, FALL_SECONDS = 0.55, 1.2
BLEED_SECONDS = 7.0
FALLEN_EYE, BOUNCE = 0.1, 0.04  # These are heights above the floor, in cells.
FALLEN_PITCH = 0.12
SWAY, SWAY_SECONDS = 0.04, 7  # The fallen camera turns this many radians to each side, with this period.


def fallen_view(view: CameraView, seconds: float, killer: WorldEvent | None) -> CameraView:
    """Return the view so many seconds after the player died with `view`."""
    x, y, angle = view.pose
    share = min(seconds / FALL_SECONDS, 1)
    eased = share * share * (3 - 2 * share)
    if killer and math.hypot(killer.x - x, killer.y - y) > 0.01:
        angle += eased * math.remainder(bearing_of(killer.x, killer.y, view.pose), math.tau)
    angle += eased * SWAY * math.sin(math.tau * seconds / SWAY_SECONDS)
    rest = view.world.floor_height(x, y) + FALLEN_EYE
    if seconds < DROP_SECONDS:
        eye = view.eye + (rest - view.eye) * (seconds / DROP_SECONDS) ** 2
    else:
        eye = rest + BOUNCE * math.sin(math.tau * min(seconds / DROP_SECONDS - 1, 0.5))
    pitch = view.pitch + eased * (FALLEN_PITCH - view.pitch)
    return view._replace(pose=view.pose._replace(angle=angle), eye=eye, pitch=pitch)


def bleeding(seconds: float) -> float:
    """Return how far the blood has run down the screen, from 0 to 1. It starts quickly and slows down."""
    return math.sqrt(min(seconds / BLEED_SECONDS, 1))


def cause_of_death(world: World, killer: WorldEvent | None) -> str:
    if killer is None:
        floor = world.scene.tiles.get(world.scene.area_at(world.pose.x, world.pose.y).code)
        return "Killed by the floor" if floor and floor.hurt else ""
    if killer.kind == "barrel":
        return "Killed by a barrel"
    return f"Killed by {name_of(killer)}" if killer.kind else "Killed by your own shell"


class DeathMenu(Menu):
    """Offers first the save of this run that was last loaded or made, which `last_save` must be."""

    title, colour = "YOU DIED", RED
    columns = 24
    input_delay = FALL_SECONDS

    def __init__(
        self, game: GameContext, level: Level, last_save: SaveFile | None, killer: WorldEvent | None
    ) -> None:
        super().__init__(game)
        self._level, self._cause = level, cause_of_death(level.world, killer)
        # A restart is the save from the level's start, with enough health and ammo to win. So it serves.
        self._last_save = last_save if last_save and last_save.slot is not SaveSlot.LEVEL_START else None
        self._has_saves = False
        self.refresh()

    def refresh(self) -> None:
        runs = self.game.saved_runs()
        self._has_saves = bool(runs)
        if not any(self._last_save in files for files in runs):
            self._last_save = None
        self.selected = min(self.selected, len(self.items()) - 1)

    def head(self) -> tuple[Text, ...]:
        world = self._level.world
        tally = f"After {clock_time(world.ticks)}"
        if enemies := world.totals[0]:
            tally += f", {world.stats.kills} of {enemies} kills"
        return *([Text(self._cause)] if self._cause else []), Text(tally, colour=GREY)

    def panel(self) -> Panel:
        return super().panel()._replace(down=0.97)  # Keep the menu low, so that it does not hide the killer.

    def draw(self, frame: Pixels) -> None:
        if self.seconds_open >= FALL_SECONDS:
            super().draw(frame)

    def items(self) -> list[MenuItem]:
        game, items = self.game, []
        if save := self._last_save:
            items.append(MenuItem("Load the last save", lambda: game.load([save]), note=describe_save(save)))
        items.append(MenuItem("Restart the level", lambda: game.restart_level(self._level)))
        if self._has_saves:
            items.append(self.submenu_item("Choose a save", LoadMenu))
        return [*items, MenuItem("Start screen", game.return_to_start_screen)]

    def back(self) -> None:
        self.items()[0].choose()
