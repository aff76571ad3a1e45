"""Find where the player can stand to use a switch or to shoot an enemy, and how far it is to a lift."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cub3d.scene.proof._regions import JUMP_HEIGHT
from cub3d.scene.proof._state_search import DOUBTFUL, NONE, SURE
from cub3d.scene.proof.level import LETS_SHOTS_PASS, Cells, LevelMap, is_one_of
from cub3d.scene.tiles import DOORS, Kind

USE_BELOW, USE_ABOVE = 0.7, 1.0  # how far the feet may be from the floor in front of a switch
EYE = 0.5
SURE_RANGE, SURE_SLOPE = 8, 0.5  # the longest and the steepest shot that any player can make
MAX_APPROACH = 16  # cells that a player may run to catch a moving lift

CLEAR_FOR_USE = LETS_SHOTS_PASS - DOORS - {Kind.GRATE}
CLEAR_FOR_SHOTS = LETS_SHOTS_PASS - DOORS - {Kind.BARREL}


class Approach(NamedTuple):
    """A path along which the player runs, from the cell `start` to `end`. `last` is the cell before `end`."""

    start: int
    last: int
    end: int
    steps: int


def places_to_use(level: LevelMap, switch: int) -> list[tuple[int, Cells, Cells]]:
    """List where a switch can be used from: SURE from a cell beside it, and DOUBTFUL from one cell further.

    Each entry has the grade, the cells to stand in, and the switch's cell for each of those.
    """
    cells, sides, region_of = level.cells_of([switch]), np.array(level.sides), level.regions.of_cell
    fronts, ends = (cells[:, None] + sides).ravel(), cells.repeat(4)
    is_floor, is_clear = region_of[fronts] != NONE, is_one_of(level.codes(CLEAR_FOR_USE))[level.cells[fronts]]
    around = np.concatenate([sides, sides[:2] + level.width, sides[:2] - level.width])
    behind = (fronts[is_clear, None] + around).ravel()
    low, high = travel_at(level, behind)
    front_low, front_high = travel_at(level, fronts[is_clear].repeat(8))
    is_near = (high + JUMP_HEIGHT + USE_BELOW >= front_low) & (low - USE_ABOVE < front_high)
    is_near &= (region_of[behind] != NONE) & (region_of[behind] != region_of[fronts[is_clear]].repeat(8))
    return [
        (SURE, fronts[is_floor], ends[is_floor]),
        (DOUBTFUL, behind[is_near], ends[is_clear].repeat(8)[is_near]),
    ]


def travel_at(level: LevelMap, cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """Return the lowest and the highest that the floor of each cell can be."""
    floors = level.floors_at(cells)
    return np.minimum(floors["z"], floors["to"]), np.maximum(floors["z"], floors["to"])


def places_to_shoot(level: LevelMap, enemy: int) -> list[int]:
    """Return a cell in each other region from which this enemy and its whole group can surely be shot."""
    region_of, group = level.regions.of_cell, level.cells_of([level.cells[enemy]])
    places = {int(region_of[cell]): cell for cell in lines_of_fire(level, enemy)}
    places.pop(int(region_of[enemy]), None)
    for other in group[region_of[group] == region_of[enemy]].tolist():
        if places and other != enemy:
            in_line = {int(region_of[cell]) for cell in lines_of_fire(level, other)}
            places = {region: cell for region, cell in places.items() if region in in_line}
    return list(places.values())


def lines_of_fire(level: LevelMap, enemy: int) -> Iterator[int]:
    """Yield the cells in an enemy's row and column from which nothing is in the way of a shot at it."""
    aim, clear = level.area_at(enemy).z + level.tile_at(enemy).size / 2, level.codes(CLEAR_FOR_SHOTS)
    for side in level.sides:
        lowest, highest = -SURE_SLOPE, SURE_SLOPE  # the slopes from the enemy that nothing blocks so far
        for distance in range(SURE_RANGE + 1):
            cell = enemy + side * distance
            area = level.area_at(cell)
            if int(level.cells[cell]) not in clear or level.floor_of(area).travel:
                break
            ceiling = level.ceiling_of(area)
            can_stand = level.regions.of_cell[cell] != NONE and ceiling - area.z > 1.5 * EYE
            if distance and can_stand and lowest < (area.z + EYE - aim) / distance < highest:
                yield cell
            for edge in (distance - 0.5, distance + 0.5) if distance else (0.5,):
                lowest, highest = max(lowest, (area.z - aim) / edge), min(highest, (ceiling - aim) / edge)


def find_approaches(level: LevelMap, starts: list[int], lift: int) -> list[Approach]:
    """Return the shortest path from any of these cells to each cell nearby. No path goes on past the lift."""
    paths, seen = [Approach(cell, cell, cell, 0) for cell in starts], set(starts)
    region_of, doors = level.regions.of_cell, level.openers
    for start, _, cell, steps in paths:
        area = level.area_at(cell)
        for side in level.sides if steps < MAX_APPROACH and area.code != lift else ():
            other = cell + side
            if other not in seen and region_of[other] != NONE and level.cells[other] not in doors:
                ahead = level.area_at(other)
                if (
                    ahead.code == lift
                    or ahead.z + min(level.floor_of(ahead).travel, 0) - area.z <= JUMP_HEIGHT
                ):
                    seen.add(other)
                    paths.append(Approach(start, cell, other, steps + 1))
    return paths
