"""Give each trigger its flags, and work out the conditions on which doors open, lifts move and exits open."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cub3d.scene.proof._bdd import ALWAYS, Conditions
from cub3d.scene.proof._regions import find_moves
from cub3d.scene.proof._state_search import NONE
from cub3d.scene.proof.level import LevelMap
from cub3d.scene.tiles import BOSSES, ENEMIES, Kind

MAX_NODES = 2**21  # of the decision diagrams, at 36 bytes each
MAX_STEPS = 60_000_000
FEW_TRIGGERS = 6  # With no more than this, the order of the flags makes no difference to speed.


class Flag(NamedTuple):
    """The fact that the tile with this code has been used, stepped on or taken, or that its enemies are dead.

    The enemies of one glyph in one region are a group, which shares a flag. One of them stands in `cell`.
    A switch that moves a lift has a flag that `toggles` with each use. If the switch also opens something, it
    has a plain flag too, which its first use sets.
    """

    code: int
    cell: int = NONE
    toggles: bool = False


class Flags:
    """A level's flags, which are numbered by their places in `all`."""

    def __init__(self, level: LevelMap) -> None:
        self._level = level
        self.all: list[Flag] = []
        self.numbers: dict[int, range] = {}  # the numbers of each trigger's flags, by its code
        for code in order_triggers(level) if len(level.triggers) > FEW_TRIGGERS else level.triggers:
            first = len(self.all)
            self.all += flags_of(level, code)
            self.numbers[code] = range(first, len(self.all))
        self.conditions = Conditions(len(self.all), MAX_NODES, MAX_STEPS)

    def has_fired(self, code: int) -> int:
        """Return the condition on which a trigger has fired.

        For a switch that only moves lifts, it is that the switch has been used an odd number of times.
        """
        numbers = self.numbers[code][: 1 if self._level.tiles[code].kind is Kind.SWITCH else None]
        return self.conditions.all_of(*map(self.conditions.is_set, reversed(numbers)))

    def any_has_fired(self, codes: list[int]) -> int:
        return self.conditions.any_of(*map(self.has_fired, codes))

    def has_moved(self, lift: int) -> int:
        """Return the condition on which a lift is at its other height, after an odd number of firings."""
        triggers = self._level.fired_by[lift]
        later_uses = [
            number for code in triggers for number in self.numbers[code][1:] if self.all[number].toggles
        ]
        return self.conditions.odd_number_of(
            *map(self.has_fired, triggers), *map(self.conditions.is_set, later_uses)
        )

    def opens(self, target: int) -> int:
        """Return the condition on which a door, a grate or an exit is open, or can be opened by hand."""
        level = self._level
        if level.tiles[target].kind is not Kind.EXIT:
            return self.any_has_fired(level.openers[target]) if target in level.openers else ALWAYS
        fired = self.any_has_fired(level.fired_by[target]) if target in level.fired_by else ALWAYS
        return self.conditions.all_of(fired, *map(self.has_fired, level.codes(BOSSES)))


def flags_of(level: LevelMap, code: int) -> list[Flag]:
    tile = level.tiles[code]
    if tile.kind in ENEMIES:
        cells = level.cells_of([code])
        _, firsts = np.unique(level.regions.of_cell[cells], return_index=True)
        return [Flag(code, cell) for cell in cells[firsts].tolist()]
    if tile.kind is not Kind.SWITCH or not level.lifts_moved_by(code):
        return [Flag(code)]
    opens = any(level.tiles[target].kind not in ENEMIES | {Kind.LIFT} for target in tile.targets)
    return [Flag(code)] * opens + [Flag(code, toggles=True)]


def order_triggers(level: LevelMap) -> list[int]:
    """Return the triggers, with those that depend on each other side by side.

    A decision diagram stays small only if related flags are near each other in its order. Triggers are
    related if they fire the same thing, or if one lies behind what the other opens.
    """
    gates = level.openers | {lift: level.fired_by[lift] for lift in level.fired_lifts}
    gate_before = find_gates_before_zones(level)
    behind = defaultdict(list)
    for code in level.triggers:
        cells = level.cells_of_floor(code) if level.tiles[code].kind is Kind.FLOOR else level.cells_of([code])
        around = [cell + step for cell in cells[:1].tolist() for step in (0, *level.sides)]
        zones = [zone for zone in level.zones.of_cell[around].tolist() if zone in gate_before]
        behind[gate_before[zones[0]] if zones else NONE].append(code)
    ordered: dict[int, None] = {}
    stack = [*level.triggers, *behind[NONE]]
    while stack:
        if (code := stack.pop()) not in ordered and code in level.triggers:
            ordered[code] = None
            opened = [gate for gate, triggers in gates.items() if code in triggers]
            stack += [other for gate in opened for other in behind[gate]]
            stack += [other for gate in opened for other in gates[gate]]
            stack.append(level.tiles[code].drop or NONE)
    return list(ordered)


def find_gates_before_zones(level: LevelMap) -> dict[int, int]:
    """For each zone, return the code of the last gate on the way to it from the spawn, or NONE."""
    zones = level.zones
    edges = find_moves(zones, Conditions(0, MAX_NODES, MAX_STEPS), {}, {}, b"")
    neighbours = defaultdict(list)
    for source, target in zip(edges["source"].tolist(), edges["target"].tolist(), strict=True):
        neighbours[source].append(target)
    codes, floors = (
        level.cells[zones.first_cells].tolist(),
        level.floors_at(zones.first_cells)["code"].tolist(),
    )
    queue = [int(zones.of_cell[level.spawn])]
    gate_before = {queue[0]: NONE}
    for zone in queue:
        for other in neighbours[zone]:
            if other not in gate_before:
                gate = floors[other] if floors[other] in level.fired_lifts else gate_before[zone]
                gate_before[other] = codes[other] if codes[other] in level.openers else gate
                queue.append(other)
    return gate_before
