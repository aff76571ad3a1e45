"""Put into words what the search finds wrong with a level: the place, the step that fails, and a fix."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from cub3d._parse import MAX_PER_CODE
from cub3d.scene._fill import FloodFill
from cub3d.scene.body import CROUCHING_ROOM, LEDGE
from cub3d.scene.proof._bdd import NEVER
from cub3d.scene.proof._state_search import FATAL, NONE
from cub3d.scene.proof.flags import Flag
from cub3d.scene.proof.level import KEYS, LETS_SHOTS_PASS, Cells, Edges, LevelMap
from cub3d.scene.proof.places import places_to_use
from cub3d.scene.proof.search import Search
from cub3d.scene.tiles import BOSSES, ENEMIES, PICKUPS, Kind

LIMIT = MAX_PER_CODE + 1  # One more than is shown, so that the last warning can say that there are more.
OPEN_A_PATH = "Open a path to it, or move it."
HEIGHT_RULES = (
    f"A jump climbs {LEDGE}, a deeper drop is one way, and a crouch needs {CROUCHING_ROOM} of room."
)


class LevelWarning(NamedTuple):
    """A warning about a level. `cell` is an x and a y, or None if it is about the whole map."""

    code: str
    cause: str
    fix: str
    cell: tuple[int, int] | None


def cannot_be(level: LevelMap, cells: Iterable[int], code: str, how: str, fix: str) -> Iterator[LevelWarning]:
    for cell in cells:
        yield LevelWarning(
            code, f"This {level.tile_at(cell).kind.word} tile cannot be {how}", fix, level.xy_of(cell)
        )


def unreachable_pickups(
    level: LevelMap, cells: Iterable[int], fix: str = OPEN_A_PATH
) -> Iterator[LevelWarning]:
    return cannot_be(level, cells, "pickup-unreachable", "reached, even with every door open", fix)


def find_plain_faults(level: LevelMap) -> Iterator[LevelWarning]:
    """Yield the faults that need no search of states."""
    # An enemy on a tower or behind a grate is out of reach by design, and can still be shot.
    if enemies := level.codes(ENEMIES):
        arrivals = [level.cell_at(*tile.destination) for tile in level.tiles.values() if tile.destination]
        fill = FloodFill(level.grid, level.codes(LETS_SHOTS_PASS), [level.spawn, *arrivals])
        how = "reached or shot, even with every door open"
        yield from cannot_be(level, fill.find(enemies, False, LIMIT), "enemy-unreachable", how, OPEN_A_PATH)
    for code in level.codes({Kind.SWITCH}):
        if not level.tiles[code].fires:
            fix = "Give it a target= that is on the map, or a say=."
            yield LevelWarning(
                "switch-useless", "This switch does nothing", fix, level.xy_of(level.cells_of([code])[0])
            )
    if not level.has_headroom(level.spawn):
        area = level.area_at(level.spawn)
        cause = f"The player starts with only {area.top - area.z:g} of headroom, and cannot move"
        fix = (
            f"A crouch needs {CROUCHING_ROOM}. Raise top= on the floor around the player, or move the player."
        )
        yield LevelWarning("spawn-cramped", cause, fix, level.xy_of(level.spawn))


def find_faults(search: Search) -> Iterator[LevelWarning]:
    """Yield the faults that the search of states finds."""
    level = search.level
    if (missed := search.find_unreached(PICKUPS)).size:
        missed = missed[~search.is_connected(missed)][:LIMIT]
        yield from unreachable_pickups(level, missed.tolist(), open_a_path(level))
    yield from find_unreachable_goals(search)
    yield from find_idle_triggers(search)
    if search.exits.size:
        yield from find_dead_ends(search) if search.might_be_won else find_sealed_exits(search)


def open_a_path(level: LevelMap) -> str:
    return f"{OPEN_A_PATH} {HEIGHT_RULES}" if len(level.areas) > 1 else OPEN_A_PATH


def find_unreachable_goals(search: Search) -> Iterator[LevelWarning]:
    level = search.level
    for cell in search.find_unreached(KEYS | {Kind.EXIT})[: 2 * LIMIT].tolist():
        barriers = search.find_barriers(np.array([cell]))
        is_exit = level.tile_at(cell).kind is Kind.EXIT
        if not (is_exit and search.might_be_won and np.isin(barriers["start"], search.exits).any()):
            why, fix = explain_barrier(search, barriers)
            lost = ", so the level cannot be won" * (is_exit and not search.is_reached(search.exits).any())
            yield from cannot_be(level, [cell], "goal-unreachable", f"reached{lost}{why}", fix)


def explain_barrier(search: Search, barriers: Edges) -> tuple[str, str]:
    """Return the end of a sentence that says which step fails on the way to a place, and a fix."""
    level = search.level
    if not barriers.size:
        return ": no path leads to it", open_a_path(level)
    edge = barriers[np.argmin(barriers["grade"])]
    start, end = int(edge["start"]), int(edge["end"])
    x, y = level.xy_of(end)
    where = f"in row {y + 1}, column {x + 1} of the grid"
    if level.tile_at(start).kind is Kind.EXIT:
        return ": the path to it leads through an exit, which ends the level", "Move it, or move the exit."
    if edge["grade"] == FATAL:
        fix = "Lower hurt=, make the crossing shorter, or put safe ground and health on the way."
        return f": nobody survives the floor that hurts {where}", fix
    if (door := int(level.cells[end])) in level.openers:
        why, fix = explain_triggers(search, level.openers[door], "opens")
        return f": {level.name_of(door)} {where} stays shut. {why}", fix
    for cell in end, start:
        if (lift := level.area_at(cell).code) in level.fired_lifts:
            why, fix = explain_triggers(search, level.fired_by[lift], "moves")
            if search.conditions.all_of(search.flags_ever, search.flags.has_moved(lift)):
                why = "It can be moved, but not so that the player is here when it is at the right height"
                fix = "Put a switch for it beside the lift, or make it no target, so that it moves by itself."
            return (
                f": {level.name_of(lift)} is at the wrong height for the step to the cell {where}. {why}",
                fix,
            )
    return f": the player cannot get past the cell {where}", open_a_path(level)


def explain_triggers(search: Search, triggers: list[int], verb: str) -> tuple[str, str]:
    """Return a sentence that says why none of these triggers helps, and a fix."""
    level = search.level
    if not triggers:
        return "The map has no key for it", "Add the key, or make it a plain door."
    names = " or ".join(map(level.name_of, triggers))
    can_fire = search.conditions.all_of(search.flags_ever, search.flags.any_has_fired(triggers))
    if can_fire != NEVER:
        return (
            f"Only {names} {verb} it, and no path leads from there to here",
            f"Add a path back from {names}.",
        )
    return (
        f"Only {names} {verb} it, and the player cannot get to that",
        f"Put {names} within reach.",
    )


def find_idle_triggers(search: Search) -> Iterator[LevelWarning]:
    """Yield the triggers that can never fire, and the switches that change nothing when they do."""
    level, conditions = search.level, search.conditions
    for code, tile in level.tiles.items():
        if (
            not tile.fires
            or tile.kind in KEYS | BOSSES
            or (code not in level.triggers and tile.kind is not Kind.SWITCH)
        ):
            continue
        cells = level.cells_of_floor(code) if tile.kind is Kind.FLOOR else level.cells_of([code])
        if not cells.size:
            continue
        places = cells
        if tile.kind is Kind.SWITCH:
            places = np.concatenate([starts for _, starts, _ in places_to_use(level, code)])
        if code in level.triggers:
            can_fire = conditions.all_of(search.flags_ever, search.flags.has_fired(code)) != NEVER
        else:
            can_fire = bool(search.is_reached(places).any())
        if not can_fire:
            yield unreachable_trigger(search, code, cells, places)
        elif tile.kind is Kind.SWITCH and not tile.say and opens_nothing_new(search, code, places):
            cause = "This switch changes nothing: all that it opens is open before the player can get to it"
            yield LevelWarning(
                "switch-useless", cause, "Give it another target, or take it out.", level.xy_of(cells[0])
            )


def unreachable_trigger(search: Search, code: int, cells: Cells, places: Cells) -> LevelWarning:
    level = search.level
    kind = level.tiles[code].kind
    if kind in ENEMIES:
        cells = places = np.array(find_survivors(search, [code], search.flags_ever) or cells)
    why, fix = explain_barrier(search, search.find_barriers(places))
    cause = (
        f"This {kind.word} tile never fires, since it cannot be reached{' or shot' * (kind in ENEMIES)}{why}"
    )
    return LevelWarning("trigger-unreachable", cause, fix, level.xy_of(cells[0]))


def opens_nothing_new(search: Search, switch: int, places: Cells) -> bool:
    level, conditions, flags = search.level, search.conditions, search.flags
    targets = level.tiles[switch].targets
    if any(level.tiles[target].kind in ENEMIES | {Kind.LIFT} for target in targets):
        return False
    all_open = conditions.all_of(*(flags.any_has_fired(level.fired_by[target]) for target in targets))
    return conditions.all_of(search.flags_at(places), conditions.opposite(all_open)) == NEVER


def find_survivors(search: Search, codes: Iterable[int], condition: int) -> list[int]:
    """Return a cell for each group of these enemies that is alive whenever the condition is met."""
    flags, conditions = search.flags, search.conditions
    return sorted(
        flags.all[number].cell
        for code in codes
        for number in flags.numbers[code]
        if conditions.all_of(condition, conditions.is_set(number)) == NEVER
    )


def find_sealed_exits(search: Search) -> Iterator[LevelWarning]:
    """Say why no exit is open when the player gets to it. `find_unreachable_goals` reports the others."""
    level, exits = search.level, search.exits[search.is_reached(search.exits)]
    if not exits.size:
        return
    at_exits = search.flags_at(exits)
    if bosses := find_survivors(search, level.codes(BOSSES), at_exits)[:LIMIT]:
        for boss in bosses:
            why, fix = explain_barrier(search, search.find_barriers(np.array([boss])))
            if search.is_reached(np.array([boss]))[0]:
                why, fix = ": no path leads from it to an exit", "Add a path back from it."
            word = level.tile_at(boss).kind.word
            cause = f"The exits stay sealed while this {word} lives, so the level cannot be won"
            yield LevelWarning("exit-sealed", cause + why, fix, level.xy_of(boss))
        return
    code = int(level.cells[exits[0]])
    triggers = level.fired_by.get(code)
    if (
        triggers
        and search.conditions.all_of(search.flags_at(exits[:1]), search.flags.any_has_fired(triggers))
        == NEVER
    ):
        why, fix = explain_triggers(search, triggers, "opens")
    else:
        why, fix = "No one path passes all that opens it", "Add a path back from each boss and each trigger."
    cause = f"This exit stays sealed, so the level cannot be won. {why}"
    yield LevelWarning("exit-sealed", cause, fix, level.xy_of(exits[0]))


def find_dead_ends(search: Search) -> Iterator[LevelWarning]:
    level = search.level
    for edge, lost in search.find_dead_ends(LIMIT):
        cell = int(edge["end"])
        when = explain_loss(search, edge, lost)
        if edge["flag"] != NONE:
            flag = search.flags.all[edge["flag"]]
            kind = level.tiles[flag.code].kind
            verb = "uses" if kind is Kind.SWITCH else "kills" if kind in ENEMIES else "takes"
            verb = "steps on" if kind is Kind.FLOOR else verb
            act = f"{verb} {level.name_of(flag.code)}"
            fix = "It leaves a lift at the wrong height. Add a switch that brings the lift back."
        elif level.floor_at(cell).fires and level.lifts_moved_by(level.area_at(cell).code):
            act, fix = (
                "steps on this floor",
                "Add steps that lead out, or a switch that brings its lift back.",
            )
        elif level.floor_at(cell).destination:
            act, fix = "takes this teleport", "Add a teleport or a path that leads back."
        else:
            act, fix = "gets here", f"Add steps that lead out. {HEIGHT_RULES}"
        yield LevelWarning(
            "dead-end", f"A player who {act}{when} can no longer finish the level", fix, level.xy_of(cell)
        )


def explain_loss(search: Search, edge: np.void, lost: int) -> str:
    """Return words such as " without the red-key", if the edge loses only because of some flags."""
    conditions, flags, winning = search.conditions, search.flags.all, int(search.winning[edge["target"]])
    had = conditions.example(lost)
    better = conditions.all_of(winning, *map(conditions.is_set, sorted(had, reverse=True)))
    if better == NEVER:
        too_many = (
            number for number in sorted(had - {edge["flag"]}) if conditions.holds(winning, had - {number})
        )
        return next((f" {describe_flag(search.level, flags[number], True)}" for number in too_many), "")
    wanted = conditions.example(better)
    for number in sorted(wanted - had):
        if conditions.holds(winning, wanted - {number}):
            wanted.remove(number)
    lacking = sorted(wanted - had - {edge["flag"]})
    words = list(dict.fromkeys(describe_flag(search.level, flags[number], False) for number in lacking))
    return (" " + " and ".join(words[:3]) + ", among other things," * (len(words) > 3)) if words else ""


def describe_flag(level: LevelMap, flag: Flag, is_set: bool) -> str:
    kind, name = level.tiles[flag.code].kind, level.name_of(flag.code)
    if flag.toggles:
        return f"while the lift of {name} is at the wrong height"
    if kind in KEYS and not is_set:
        return f"without the {kind.word}"
    verb = "using" if kind is Kind.SWITCH else "killing" if kind in ENEMIES else "taking"
    return f"{'after' if is_set else 'before'} {'stepping on' if kind is Kind.FLOOR else verb} {name}"
