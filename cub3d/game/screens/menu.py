"""The base class of every menu, and the one protocol through which a menu reaches the game."""

from __future__ import annotations

import abc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cub3d.devices.events import Key
from cub3d.game.host import Host
from cub3d.game.input.actions import MENU_MOVES, Action, MenuMove
from cub3d.game.input.bindings import Bindings
from cub3d.game.input.names import look_up
from cub3d.game.model.level import Level
from cub3d.game.model.run import Run
from cub3d.game.storage.records import Records
from cub3d.game.storage.save_store import SaveFile
from cub3d.game.storage.settings import Settings
from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import GOLD, GREY, tint
from cub3d.overlays.panels import Panel, PanelLayout, Text, draw_panel

REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08  # A held direction repeats after and then at these many seconds.
STEPS = {MenuMove.UP: -1, MenuMove.DOWN: 1, MenuMove.LESS: -1, MenuMove.MORE: 1}


class GameContext(Protocol):
    """All that a menu may read or ask for. A request that fails is shown to the player, and never raises."""

    @property
    def host(self) -> Host: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def records(self) -> Records: ...
    @property
    def bindings(self) -> Bindings: ...
    @property
    def uses_pad(self) -> bool: ...

    def open_menu(self, menu: Menu) -> None: ...
    def close_menu(self) -> None: ...

    def change_settings(self, **changes: Any) -> None: ...
    def rebind(self, action: Action, key: Key) -> None: ...
    def toggle_fullscreen(self) -> None: ...

    def enter_level(self, path: Path, run: Run) -> None: ...
    def restart_level(self, level: Level) -> None: ...
    def finish_level(self, won: Level) -> None: ...
    def return_to_start_screen(self) -> None: ...

    def saved_runs(self) -> list[list[SaveFile]]: ...
    def quick_save(self) -> None: ...
    def load(self, files: Sequence[SaveFile]) -> None: ...
    def delete_saves(self, files: Sequence[SaveFile]) -> None: ...


class MenuItem(NamedTuple):
    label: str
    choose: Callable[[], object]
    cells: tuple[str, ...] = ()  # Further columns, to the right of the label.
    adjust: Callable[[int], object] | None = None  # Left and Right call this with -1 and 1.
    note: str = ""  # This is shown under the menu while the item is selected.


class Menu(abc.ABC):
    """A list to choose from by keys, mouse or pad. A subclass gives `items`, and may give `head`."""

    title = ""
    colour: Colour = GOLD
    columns = 18  # The least width, in letters.
    shade: tuple[Colour, int] | None = None  # A colour and its opacity, to lay over the view.
    input_delay = 0.0  # Nothing can be chosen for this many seconds, as the player may still be firing.
    takes_every_key = False  # Whether it also takes the keys that work on any screen, such as F5.
    covers_view = False  # Whether it draws over the whole frame, so that the view need not be drawn.

    def __init__(self, game: GameContext) -> None:
        self.game = game
        self.selected = 0
        self.seconds_open = 0.0
        self._layout: PanelLayout | None = None
        self._held: tuple[Key, MenuMove] | None = None
        self._repeats_at = 0.0

    @abc.abstractmethod
    def items(self) -> list[MenuItem]:
        """List the items. This is called for every frame, so it must not read files."""

    def head(self) -> tuple[Text, ...]:
        """Return the lines above the items."""
        return ()

    def refresh(self) -> None:  # noqa: B027
        """Read again whatever the menu caches. The game calls this when saves or settings have changed."""

    def back(self) -> None:
        """Respond to Esc, a right click or the controller's B."""
        self.game.close_menu()

    def back_item(self) -> MenuItem:
        return MenuItem("Back", self.back)

    def submenu_item(self, label: str, make_menu: Callable[[GameContext], Menu]) -> MenuItem:
        return MenuItem(label, lambda: self.game.open_menu(make_menu(self.game)))

    def press(self, key: Key, pointer: tuple[int, int]) -> bool:
        """Respond to a key or a button, and return whether it is one that menus use."""
        move = look_up(MENU_MOVES, key)
        if key == "mouse left":
            self._click(*pointer)
        elif move in (MenuMove.CHOOSE, MenuMove.BACK):
            if self.seconds_open >= self.input_delay:
                self._act(self.back if move is MenuMove.BACK else self.items()[self.selected].choose)
        elif move:
            self._held, self._repeats_at = (key, move), self.seconds_open + REPEAT_AFTER
            self._step(move, wraps=not key.startswith("wheel"))
        return key == "mouse left" or move is not None

    def release(self, key: Key | None) -> None:
        """Stop repeating `key`. None stands for any key."""
        if self._held and key in (None, self._held[0]):
            self._held = None

    def point_at(self, x: int, y: int) -> bool:
        """Select the item under the pointer, and return whether there is one."""
        number = self._layout.item_at(x, y) if self._layout else None
        # The layout is that of the last frame, and the menu may have lost items since.
        if number is None or number >= len(self.items()) or self.seconds_open < self.input_delay:
            return False
        self._select(number)
        return True

    def advance(self, seconds: float) -> None:
        self.seconds_open += seconds
        if self._held and self.seconds_open >= self._repeats_at:
            self._repeats_at = self.seconds_open + REPEAT_EVERY
            self._step(self._held[1], wraps=False)

    def panel(self) -> Panel:
        """Describe what to draw."""
        items = self.items()
        has_notes = any(item.note for item in items)
        return Panel(
            Text(self.title, colour=self.colour) if self.title else None,
            self.head(),
            tuple(Text(item.label, item.cells) for item in items),
            (Text(items[self.selected].note, colour=GREY),) if has_notes else (),
            self.selected,
            columns=max(self.columns, *(len(item.note) for item in items)),
        )

    def draw(self, frame: Pixels) -> None:
        if self.shade:
            tint(frame, *self.shade)
        self._layout = draw_panel(frame, self.panel())

    def _select(self, number: int) -> None:
        if number != self.selected:
            self.selected = number
            self.game.host.play_sound("menu")

    def _step(self, move: MenuMove, wraps: bool) -> None:
        items, step = self.items(), STEPS[move]
        if move in (MenuMove.UP, MenuMove.DOWN):
            number = self.selected + step
            self._select(number % len(items) if wraps else min(max(number, 0), len(items) - 1))
        elif adjust := items[self.selected].adjust:
            adjust(step)
            self.game.host.play_sound("menu")
        else:
            self._turn_page(step)

    def _turn_page(self, step: int) -> None:
        """Select the nearest item of the next page or the one before, if there is such a page."""
        if self._layout:
            number = self._layout.shown.stop if step > 0 else self._layout.shown.start - 1
            if 0 <= number < len(self.items()):
                self._select(number)

    def _click(self, x: int, y: int) -> None:
        if self._layout and (step := self._layout.page_step_at(x, y)):
            self._turn_page(step)
        if not (self._layout and self.point_at(x, y)):
            return
        item = self.items()[self.selected]
        if item.adjust:
            self._step(MenuMove.LESS if x < self._layout.middle_of_cells else MenuMove.MORE, wraps=False)
        else:
            self._act(item.choose)

    def _act(self, action: Callable[[], object]) -> None:
        self._held = None
        action()
        self.game.host.play_sound("menu")
