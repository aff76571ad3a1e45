"""Find out how a program wants its input, and whether its picture can be read."""

import dataclasses
import itertools
from collections.abc import Iterator
from pathlib import Path

from cub3d.tester.inputs.fixtures import ProgramQuirks
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.program import NothingAcceptedError, ProgramUnderTest
from cub3d.tester.results import CaseEndedError
from cub3d.tester.running.session import MENU_KEYS, NO_ANSWER, ProgramRun, Runner
from cub3d.tester.vision.walls import (
    MAX_CURVATURE,
    PIXEL_MAPPINGS,
    PixelMapping,
    WallColumns,
    height_of,
    is_whole,
    read_walls,
)

# Each list of choices starts with the likeliest.
SUFFIXES = ("xpm", "png", "xpm42")
TEXTURE_FOLDERS = ("./t/", "./textures/", "textures/", "./")
SCENE_FOLDERS = (("", ""), ("maps/", "maps/"), ("maps/", ""), ("maps/", "./maps/"))
TEXTURE_SIZES = (64, 128, 32, 256, 512)
SEARCH_SECONDS = 10
MAX_QUIRKS = 3


def candidates(asset_folders: tuple[Path, ...]) -> Iterator[ProgramQuirks]:
    """Yield the sets of quirks to try, starting with those that differ least from the usual."""
    choices = (TEXTURE_SIZES, (True, False), SCENE_FOLDERS, TEXTURE_FOLDERS, SUFFIXES)
    orders = itertools.product(*(range(len(choice)) for choice in choices))
    for order in sorted(orders, key=lambda order: len(order) - order.count(0)):
        if len(order) - order.count(0) <= MAX_QUIRKS:
            side, newline, place, folder, suffix = order
            places = TEXTURE_FOLDERS[folder], *SCENE_FOLDERS[place]
            yield ProgramQuirks(SUFFIXES[suffix], *places, not newline, TEXTURE_SIZES[side], asset_folders)


def describe_ending(session: ProgramRun) -> str:
    if finding := session.crash_or_hang(""):
        return finding.happened
    if session.alive:
        return NO_ANSWER
    return f"it ended with status {session.process.status}"


def first_accepted(runner: Runner, path: Path) -> ProgramUnderTest:
    """Try a plain room with one set of quirks after another, until the program opens it."""
    asset_folders = tuple(dict.fromkeys([path.parent, Path.cwd()]))
    spent, refusals = 0.0, []
    for quirks in candidates(asset_folders):
        program = ProgramUnderTest(path, quirks)
        with runner.run(program, room_fixture(SQUARE)) as session:
            opened = session.start()
            program = dataclasses.replace(program, startup_seconds=session.startup_seconds)
            if opened and runner.has_windows and session.window:
                session.wait(0.5)
                if session.grab(1) is not None:
                    width, height = session.connection.size(session.window)
                    return dataclasses.replace(program, pointer=(width // 2, height // 2))
            elif opened:
                return program
            refusals.append((describe_ending(session), session.evidence(with_picture=False).output))
            spent += session.process.seconds
        if spent > SEARCH_SECONDS:
            break
    raise NothingAcceptedError(*refusals[0])


def find_pixel_mapping(session: ProgramRun) -> PixelMapping | None:
    """Find the mapping under which the window shows our textures, if there is one."""
    for _ in session.ticks(session.program.response_seconds):
        if session.current_walls():
            return PixelMapping()
        if session.frame is not None:
            for pixel_mapping in PIXEL_MAPPINGS[1:]:
                if read_walls(session.frame[::4], pixel_mapping):
                    return pixel_mapping
        session.wait(0.1)
    return None


def try_reading(runner: Runner, program: ProgramUnderTest) -> tuple[ProgramUnderTest, WallColumns] | None:
    """Look for walls in the window. If there are none, assume a start menu, and press keys to leave it."""
    try:
        with runner.play(program, room_fixture(SQUARE)) as session:
            pixel_mapping, keys = find_pixel_mapping(session), []
            for key in MENU_KEYS:
                if not pixel_mapping and session.leave_menu(key):
                    pixel_mapping = find_pixel_mapping(session)
                    keys.append(key)
            if pixel_mapping:
                session.program = dataclasses.replace(
                    program, pixel_mapping=pixel_mapping, menu_keys=tuple(keys)
                )
                session.frame = None
                return session.program, session.require_walls()
    except CaseEndedError:
        pass
    return None


def with_best_textures(runner: Runner, program: ProgramUnderTest) -> ProgramUnderTest:
    """Choose the texture format and size that the program draws best, and measure its walls.

    Some programs draw only one size correctly, and some carry on without a texture that they could not load.
    """
    usual = program.quirks
    others = [dataclasses.replace(usual, suffix=suffix) for suffix in SUFFIXES[:2] if suffix != usual.suffix]
    others += [
        dataclasses.replace(usual, texture_size=side)
        for side in TEXTURE_SIZES[:4]
        if side != usual.texture_size
    ]
    best = None
    for quirks in usual, *others:
        if best and quirks.suffix != best[0].quirks.suffix:
            continue
        found = try_reading(runner, dataclasses.replace(program, quirks=quirks))
        if found and is_whole(found[1], height_of(best[1]) if best else 0):
            best = found
            break
        best = best or found
    if best is None:
        reason = "its picture does not show the scene's textures, even after Return and Space"
        return dataclasses.replace(program, unreadable_reason=reason)
    program, walls = best
    if walls.overflows:
        return dataclasses.replace(
            program, pixel_mapping=None, unreadable_reason="a wall 3.5 cells away overflows its window"
        )
    wall = walls.ahead()
    fisheye = (
        (wall.edge_ratio() ** -2 - 1) / wall.largest_x**2
        if abs(wall.edge_ratio() - 1) > MAX_CURVATURE / 2
        else 0
    )
    return dataclasses.replace(program, wall_height=height_of(walls), fisheye=fisheye)


def discover(
    runner: Runner, path: Path, like: Path | None = None, click: tuple[int, int] | None = None
) -> ProgramUnderTest:
    """Learn what the checks need to know about the executable at `path`."""
    try:
        program = first_accepted(runner, path)
    except OSError as error:
        if error.filename == str(path):
            raise OSError(error.errno, f"It cannot be run: {error.strerror}", error.filename) from None
        raise
    return with_best_textures(runner, program) if runner.has_windows else program
