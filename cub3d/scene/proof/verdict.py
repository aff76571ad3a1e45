"""Run the search on a level, and say what it has shown."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cub3d.scene._fill import FloodFill
from cub3d.scene.body import LEDGE
from cub3d.scene.model import Scene
from cub3d.scene.proof._bdd import TooComplexError
from cub3d.scene.proof._regions import MIN_HEADROOM
from cub3d.scene.proof._state_search import DOUBTFUL, HARD, NONE, SURE
from cub3d.scene.proof.faults import LIMIT, LevelWarning, find_faults, find_plain_faults, unreachable_pickups
from cub3d.scene.proof.level import KEYS, PASSABLE, LevelMap
from cub3d.scene.proof.search import Search
from cub3d.scene.proof.solution import Solution, Step, solve
from cub3d.scene.tiles import BOSSES, DOOR_OF_KEY, ENEMIES, PICKUPS, Kind

GOALS = PICKUPS | KEYS | {Kind.EXIT}
MECHANISMS = {Kind.SWITCH, Kind.LIFT, Kind.TELEPORT}

Verdict = Literal["proved", "undecided", "unwinnable", "unfinished", "no-exit"]


class Proof(NamedTuple):
    """What the search has shown. `summary` says it in a sentence, and `findings` are the level's warnings.

    `route` is every step of one solution, if the verdict is "proved". If it is "undecided", it is the
    solution that the player might manage.
    """

    verdict: Verdict
    summary: str
    findings: tuple[LevelWarning, ...] = ()
    route: tuple[Step, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps that are worth telling a person."""
        return tuple(step for step in self.route if step.text)


def prove(scene: Scene) -> Proof:
    """Search a scene for a way to win it. This reads nothing but the scene, so any thread may call it."""
    level = LevelMap.of_scene(scene)
    if not level.codes({Kind.EXIT}):
        return Proof(
            "no-exit", "The level has no exit, so there is nothing to win.", tuple(check_level(level))
        )
    findings = list(find_plain_faults(level))
    if not level.has_headroom(level.spawn):
        return Proof("unwinnable", "The level cannot be won.", tuple(findings))
    try:
        search = Search(level)
        findings += find_faults(search)
        proof = judge(search, any(finding.code == "dead-end" for finding in findings))
    except TooComplexError as error:
        proof = Proof("unfinished", f"The level is too complex to search: {error}.", (unfinished(error),))
    return proof._replace(findings=(*findings, *proof.findings))


def judge(search: Search, has_dead_ends: bool) -> Proof:
    if not search.might_be_won:
        return Proof("unwinnable", "The level cannot be won.")
    level = search.level
    path = next(path for grade in (SURE, HARD, DOUBTFUL) if (path := search.find_path(grade)) is not None)
    solution = solve(search, path)
    route, findings = tuple(solution.route), tuple[LevelWarning, ...]()
    if (risks := path[path["grade"] != SURE]).size:
        cell, flag = risks["end"][0], risks["flag"][0]
        if flag == NONE and risks["grade"][0] == DOUBTFUL:
            need = "a way past an enemy without killing it or taking its drop"
        elif flag == NONE:
            need = "a leap or a climb that may be too hard"
        elif risks["source"][0] != risks["target"][0]:
            need = "a ride on a lift that is already moving"
        elif level.tiles[search.flags.all[flag].code].kind in ENEMIES:
            need = "a shot at an enemy that the player cannot get to"
        else:
            need = "a switch that the player cannot stand beside"
    elif solution.fatal_cell is not None:
        cell, need = solution.fatal_cell, "more health than the player has"
        findings = tuple(health_warning(level, solution))
    else:
        ending = ", but it has a dead end" if has_dead_ends else ", and no dead end was found"
        return Proof("proved", f"The level can be won{ending}.", (), route)
    x, y = level.xy_of(cell)
    summary = f"The level is not proved: the solution found needs {need}, in row {y + 1}, column {x + 1}."
    return Proof("undecided", summary, findings, route)


def health_warning(level: LevelMap, solution: Solution) -> Iterator[LevelWarning]:
    if solution.fatal_cell is not None:
        cause = (
            "The player's health runs out here, on the path to the exit that has the fewest cells that hurt"
        )
        fix = "Lower hurt=, make the crossings shorter, or put health between them."
        yield LevelWarning("hurt-fatal", cause, fix, level.xy_of(solution.fatal_cell))


def unfinished(error: TooComplexError) -> LevelWarning:
    cause = f"The search of the map did not finish, so nothing is proved: {error}"
    return LevelWarning(
        "search-unfinished", cause, "Make the map smaller or simpler, or test it by playing.", None
    )


def check_level(level: LevelMap) -> list[LevelWarning]:
    """Return the warnings of `prove`, but skip the work that only the verdict and the solution need."""
    findings = list(find_plain_faults(level))
    has_mechanisms = any(
        tile.kind in MECHANISMS or tile.targets or tile.drop for tile in level.tiles.values()
    )
    if not level.has_headroom(level.spawn) or not (has_mechanisms or level.codes(GOALS)):
        return findings
    if not has_mechanisms and is_level_ground(level) and (missed := walk_level_ground(level)) is not None:
        return [*findings, *unreachable_pickups(level, missed)]
    try:
        search = Search(level)
        findings += find_faults(search)
        if search.hurts.any() and search.exits.size and (path := search.find_path()) is not None:
            findings += health_warning(level, solve(search, path))
    except TooComplexError as error:
        findings.append(unfinished(error))
    return findings


def is_level_ground(level: LevelMap) -> bool:
    """Return whether no floor hurts, and no floor or ceiling can ever be in the player's way."""
    if len(level.areas) == 1:
        return True
    floors = [area.z for area in level.areas]
    headroom = min(map(level.ceiling_of, level.areas)) - max(floors)
    hurts = any(tile.hurt for tile in level.tiles.values())
    return max(floors) - min(floors) <= LEDGE and headroom >= MIN_HEADROOM and not hurts


def walk_level_ground(level: LevelMap) -> list[int] | None:
    """Return the pickups that cannot be reached, or None if a key, a boss or an exit may be out of reach.

    With no ledge and no mechanism every step can be taken back, so the level has no dead end, and a flood
    fill for each key finds what the search would, in less time and memory.
    """
    keys, exits, bosses = (level.codes(kinds) for kinds in (KEYS, {Kind.EXIT}, BOSSES))
    closed = {level.tiles[code].kind for code in level.openers}
    # An open exit ends the level, so a key beyond it is lost. One that a boss seals is like any floor.
    stops = {Kind.EXIT} if keys and exits and not bosses else set()
    while keys:
        fill = FloodFill(level.grid, level.codes(PASSABLE - closed - stops), [level.spawn])
        if not fill.find(keys, False, 1):
            closed -= {DOOR_OF_KEY[level.tiles[key].kind] for key in keys}
            break
        opened = {DOOR_OF_KEY[level.tiles[key].kind] for key in keys if fill.find(bytes([key]), True, 1)}
        if not opened & closed:
            return None
        closed -= opened
    fill = FloodFill(level.grid, level.codes(PASSABLE - closed), [level.spawn])
    missed = fill.find(level.codes(PICKUPS), False, LIMIT)
    return None if (missed and closed) or (exits and fill.find(exits + bosses, False, 1)) else missed
