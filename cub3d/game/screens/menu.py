"""A list to choose from, by keys, mouse or controller."""

from __future__ import annotations

import abc
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cub3d.devices.events import Key
from cub3d.game.input.actions import MENU_MOVES, MenuMove
from cub3d.game.input.names import look_up
from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import GOLD, GREY, tint
from cub3d.overlays.panels import Panel, PanelLayout, Text, draw_panel

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08  # seconds for which a direction is held
STEPS = {MenuMove.UP: -1, MenuMove.DOWN: 1, MenuMove.LESS: -1, MenuMove.MORE: 1}


class Item(NamedTuple):
    words: str
    choose: Callable[[], object]
    cells: tuple[str, ...] = ()
    adjust: Callable[[int], object] | None = None  # by -1 or 1
    note: str = ""  # shown while it is chosen


class Menu(abc.ABC):
    title = ""
    colour: Colour = GOLD
    columns = 18  # the least width, in letters
    shade: tuple[Colour, int] | None = None  # over the view
    settles_in = 0.0  # seconds in which it ignores the keys of the fight that led to it
    takes_every_key = False  # even those that work on any screen

    def __init__(self, game: Playthrough) -> None:
        self.game = game
        self.chosen = 0
        self.seconds = 0.0
        self._layout: PanelLayout | None = None
        self._held: tuple[Key, MenuMove] | None = None
        self._repeats_at = 0.0

    @abc.abstractmethod
    def items(self) -> list[Item]: ...

    def head(self) -> tuple[Text, ...]:
        return ()

    def back(self) -> None:
        self.game.close_menu()

    def back_item(self) -> Item:
        return Item("Back", self.back)

    def opening(self, words: str, menu: Callable[[Playthrough], Menu]) -> Item:
        return Item(words, lambda: self.game.open_menu(menu(self.game)))

    def press(self, key: Key) -> bool:
        """Whether the menu took it."""
        move = look_up(MENU_MOVES, key)
        if key == "mouse left":
            self._click(*self.game.pointer)
        elif move in (MenuMove.CHOOSE, MenuMove.BACK):
            if self.seconds >= self.settles_in:
                self._act(self.back if move is MenuMove.BACK else self.items()[self.chosen].choose)
        elif move:
            self._held, self._repeats_at = (key, move), self.seconds + REPEAT_AFTER
            self._step(move, wraps=not key.startswith("wheel"))
        return key == "mouse left" or move is not None

    def release(self, key: Key | None) -> None:
        """None is every key."""
        if self._held and key in (None, self._held[0]):
            self._held = None

    def point_at(self, x: int, y: int) -> bool:
        """Whether an item is there."""
        number = self._layout.item_at(x, y) if self._layout and self.seconds >= self.settles_in else None
        if number is not None:
            self._select(number)
        return number is not None

    def advance(self, seconds: float) -> None:
        self.seconds += seconds
        if self._held and self.seconds >= self._repeats_at:
            self._repeats_at = self.seconds + REPEAT_EVERY
            self._step(self._held[1], wraps=False)

    def panel(self) -> Panel:
        items = self.items()
        has_notes = any(item.note for item in items)
        return Panel(
            Text(self.title, colour=self.colour) if self.title else None,
            self.head(),
            tuple(Text(item.words, item.cells) for item in items),
            (Text(items[self.chosen].note, colour=GREY),) if has_notes else (),
            self.chosen,
            columns=max(self.columns, *(len(item.note) for item in items)),
        )

    def draw(self, frame: Pixels) -> None:
        if self.shade:
            tint(frame, *self.shade)
        self._layout = draw_panel(frame, self.panel())

    def _select(self, number: int) -> None:
        if number != self.chosen:
            self.chosen = number
            self.game.host.play_sound("menu")

    def _step(self, move: MenuMove, wraps: bool) -> None:
        items, step = self.items(), STEPS[move]
        if move in (MenuMove.UP, MenuMove.DOWN):
            number = self.chosen + step
            self._select(number % len(items) if wraps else min(max(number, 0), len(items) - 1))
        elif adjust := items[self.chosen].adjust:
            adjust(step)
            self.game.host.play_sound("menu")

    def _click(self, x: int, y: int) -> None:
        if not (self._layout and self.point_at(x, y)):
            return
        item = self.items()[self.chosen]
        if item.adjust:
            self._step(MenuMove.LESS if x < self._layout.middle_of_cells else MenuMove.MORE, wraps=False)
        else:
            self._act(item.choose)

    def _act(self, action: Callable[[], object]) -> None:
        self._held = None
        action()
        self.game.host.play_sound("menu")
