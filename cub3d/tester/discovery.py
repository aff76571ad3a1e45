"""Find out how a program wants its input, and whether its picture can be read."""

import dataclasses
import itertools
from collections.abc import Iterator
from pathlib import Path

from cub3d.tester.examinee import Examinee, NothingAcceptedError
from cub3d.tester.picture import MOST_SAG
from cub3d.tester.reading import LENSES, Lens, Walls, read_walls
from cub3d.tester.results import CutShortError
from cub3d.tester.rooms import SQUARE, stage_of
from cub3d.tester.session import MENU_KEYS, NO_ANSWER, Bench, Session
from cub3d.tester.staging import Habits
from cub3d.tester.surfaces import height_of, is_whole

# The likeliest first.
SUFFIXES = ("xpm", "png", "xpm42")
TEXTURE_FOLDERS = ("./t/", "./textures/", "textures/", "./")
SCENE_PLACES = (("", ""), ("maps/", "maps/"), ("maps/", ""), ("maps/", "./maps/"))
SIDES = (64, 128, 32, 256, 512)
SEARCH_SECONDS = 10
MOST_CHANGES = 3


def candidates(homes: tuple[Path, ...]) -> Iterator[Habits]:
    """Those that depart least from the usual come first."""
    choices = (SIDES, (True, False), SCENE_PLACES, TEXTURE_FOLDERS, SUFFIXES)
    orders = itertools.product(*(range(len(choice)) for choice in choices))
    for order in sorted(orders, key=lambda order: len(order) - order.count(0)):
        if len(order) - order.count(0) <= MOST_CHANGES:
            side, newline, place, folder, suffix = order
            places = TEXTURE_FOLDERS[folder], *SCENE_PLACES[place]
            yield Habits(SUFFIXES[suffix], *places, not newline, SIDES[side], homes)


def describe_ending(session: Session) -> str:
    if finding := session.ailment(""):
        return finding.happened
    if session.alive:
        return NO_ANSWER
    return f"it ended with status {session.process.status}"


def first_accepted(bench: Bench, program: Path) -> Examinee:
    homes = tuple(dict.fromkeys([program.parent, Path.cwd()]))
    spent, refusals = 0.0, []
    for habits in candidates(homes):
        examinee = Examinee(program, habits)
        with bench.run(examinee, stage_of(SQUARE)) as session:
            opened = session.start()
            examinee = dataclasses.replace(examinee, startup=session.startup)
            if opened and bench.has_windows and session.window:
                session.wait(0.5)
                if session.grab(1) is not None:
                    width, height = session.screen.size(session.window)
                    return dataclasses.replace(examinee, pointer=(width // 2, height // 2))
            elif opened:
                return examinee
            refusals.append((describe_ending(session), session.evidence(with_picture=False).output))
            spent += session.process.seconds
        if spent > SEARCH_SECONDS:
            break
    raise NothingAcceptedError(*refusals[0])


def find_lens(session: Session) -> Lens | None:
    for _ in session.ticks(session.examinee.patience):
        if session.glance():
            return Lens()
        if session.frame is not None:
            for lens in LENSES[1:]:
                if read_walls(session.frame[::4], lens):
                    return lens
        session.wait(0.1)
    return None


def try_reading(bench: Bench, examinee: Examinee) -> tuple[Examinee, Walls] | None:
    """Look, and if that shows no walls, take it for a start menu."""
    try:
        with bench.play(examinee, stage_of(SQUARE)) as session:
            lens, keys = find_lens(session), []
            for key in MENU_KEYS:
                if not lens and session.leave_menu(key):
                    lens = find_lens(session)
                    keys.append(key)
            if lens:
                session.examinee = dataclasses.replace(examinee, lens=lens, menu_keys=tuple(keys))
                session.frame = None
                return session.examinee, session.see()
    except CutShortError:
        pass
    return None


def with_best_textures(bench: Bench, examinee: Examinee) -> Examinee:
    """Some programs draw only one size right, and some go on without a texture that they could not load."""
    usual = examinee.habits
    others = [dataclasses.replace(usual, suffix=suffix) for suffix in SUFFIXES[:2] if suffix != usual.suffix]
    others += [dataclasses.replace(usual, side=side) for side in SIDES[:4] if side != usual.side]
    best = None
    for habits in usual, *others:
        if best and habits.suffix != best[0].habits.suffix:
            continue
        found = try_reading(bench, dataclasses.replace(examinee, habits=habits))
        if found and is_whole(found[1], height_of(best[1]) if best else 0):
            best = found
            break
        best = best or found
    if best is None:
        doubt = "its picture does not show the scene's textures, even after Return and Space"
        return dataclasses.replace(examinee, doubt=doubt)
    examinee, walls = best
    if walls.overflows:
        return dataclasses.replace(examinee, lens=None, doubt="a wall 3.5 cells away overflows its window")
    wall = walls.ahead()
    fisheye = (wall.sag() ** -2 - 1) / wall.reach**2 if abs(wall.sag() - 1) > MOST_SAG / 2 else 0
    return dataclasses.replace(examinee, wall_height=height_of(walls), fisheye=fisheye)


def discover(bench: Bench, program: Path) -> Examinee:
    try:
        examinee = first_accepted(bench, program)
    except OSError as error:
        if error.filename == str(program):
            raise OSError(error.errno, f"It cannot be run: {error.strerror}", error.filename) from None
        raise
    return with_best_textures(bench, examinee) if bench.has_windows else examinee


def needs_homes(bench: Bench, examinee: Examinee) -> bool:
    """Whether it fails to start away from its own files."""
    away = dataclasses.replace(examinee, habits=dataclasses.replace(examinee.habits, homes=()))
    with bench.run(away, stage_of(SQUARE)) as session:
        if session.start():
            session.wait(0.5)
        return not session.alive
