"""The search over regions gives the same warnings as a plain search over every cell and set of keys."""

import itertools
import math
import random

import pytest

import cub3d
from tests.support.scenes import HEADER

FLOORS = {",": 0, "a": 0.5, "b": 1, "_": -1}
THINGS = {"K": "red-key", "L": "red-door", "B": "blue-key", "U": "blue-door", "X": "exit"}
HEIGHTS = FLOORS | {"K": 0, "L": 0, "B": -1, "U": -1, "X": 0, "N": 0}
KEY_OF_DOOR = {"L": "K", "U": "B"}
LINES = "".join(f"TILE {c} {THINGS.get(c, 'floor')} z={z} top=5\n" for c, z in HEIGHTS.items() if c != "N")


def highest_landing(dx, dy):
    gap = math.hypot(max(abs(dx) - 1, 0), max(abs(dy) - 1, 0))
    return 0.56 - 0.56 * max(gap - 1.36, 0) ** 2 if gap <= 4 else -math.inf


def moves(cells, start, keys):
    """Yield each cell that a step or a leap over lower cells leads to. A leap turns back only to land."""
    feet = HEIGHTS[cells[start]]

    def landing(dx, dy, highest):
        glyph = cells[cell := (start[0] + dx, start[1] + dy)]
        is_locked = glyph in KEY_OF_DOOR and KEY_OF_DOOR[glyph] not in keys
        return [cell] * (glyph != "1" and not is_locked and HEIGHTS[glyph] - feet <= highest)

    for east, south in itertools.product((-1, 1), repeat=2):
        flying = [(0, 0)]
        for x, y in flying:
            for dx, dy in (x + east, y), (x, y + south):
                for cell in landing(dx, dy, highest_landing(dx, dy)):
                    yield cell
                    if HEIGHTS[cells[cell]] < feet and (dx, dy) not in flying:
                        flying.append((dx, dy))
            yield from landing(x - east * bool(x), y, highest_landing(x, y))
            yield from landing(x, y - south * bool(y), highest_landing(x, y))
        if {cells[start[0] + east, start[1]], cells[start[0], start[1] + south]} <= set("KBX"):
            yield from landing(east, south, highest_landing(1, 1))  # between their corners


def play(cells):
    """Return the states that can be reached, those that can still win, and the first state."""
    start = ((1, 1), frozenset())
    successors, waiting = {}, [start]
    while waiting:
        cell, keys = state = waiting.pop()
        if state not in successors:
            targets = () if cells[cell] == "X" else moves(cells, cell, keys)
            successors[state] = {(to, keys | {cells[to]} & {"K", "B"}) for to in targets}
            waiting += successors[state]
    winning = {state for state in successors if cells[state[0]] == "X"}
    while more := {state for state in successors.keys() - winning if successors[state] & winning}:
        winning |= more
    return set(successors), winning, start


@pytest.mark.parametrize("few_regions", [0, 1000], ids=["some leaps left out", "every leap"])
def test_random_levels(monkeypatch, few_regions):
    monkeypatch.setattr("cub3d.scene.proof.leaps.FEW_REGIONS", few_regions)
    theme = cub3d.Theme(HEADER + LINES)
    rng, outcomes = random.Random(0), []
    for _ in range(200):
        width = rng.choice([5, 20])
        inside = [rng.choices(",1ab_KLBU", [30, 12, 4, 4, 3, 1, 3, 1, 1], k=width) for _ in range(3)]
        inside[0][:2], inside[1][0], inside[2][-1] = "N,", rng.choice(",1"), "X"
        rows = ["1" * (width + 2), *("1" + "".join(row) + "1" for row in inside), "1" * (width + 2)]
        indent = rng.choice([0, 24])  # This puts the edge between two of the search's blocks inside the map.
        cells = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
        reached, winning, start = play(cells)
        found = {"goal-unreachable": set(), "dead-end": set()}
        for warning in theme.build(["1" * indent + row for row in rows]).warnings:
            found[warning.code].add((warning.column - 1 - indent, warning.line - 1))
        goals = {cell for cell, glyph in cells.items() if glyph in "KBX"}
        assert found["goal-unreachable"] == goals - {cell for cell, _ in reached}, rows
        stuck = {cell for cell, _ in reached - winning} if start in winning else set()
        assert found["dead-end"] <= stuck, rows
        assert bool(found["dead-end"]) == bool(stuck), rows
        outcomes.append((start in winning, bool(stuck)))
    assert min(map(outcomes.count, [(True, True), (True, False), (False, False)])) > 15
