"""Find out how a program wants its input, how to pass its menu, and whether its picture can be read."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

from cub3d.files import UnreadableError
from cub3d.images.reading import read_image
from cub3d.tester.inputs.examples import ExampleMap, one_of_each_style, project_examples, read_example
from cub3d.tester.inputs.fixtures import ProgramQuirks
from cub3d.tester.inputs.rooms import HALL, SQUARE, room_fixture, rotated
from cub3d.tester.menus import find_click, time_loading
from cub3d.tester.program import NothingAcceptedError, Point, ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Evidence
from cub3d.tester.running.session import FEW_COLUMNS, MENU_KEYS, NO_ANSWER, ProgramRun, Runner, shows_scene
from cub3d.tester.vision.tracking import tracker_for
from cub3d.tester.vision.walls import (
    MAX_CURVATURE,
    PIXEL_MAPPINGS,
    PLAIN,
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
TEXTURE_SIZES = (64, 128, 32, 256, 512, 1024, 16)
LINE_ENDS = ("\n", "\r\n")
SINGLE_QUIRKS = 17  # This many of `common_quirks` differ from the usual in one way at most.
SEARCH_SECONDS = 15
MAX_QUIRKS, MAX_STYLES, MAX_EXAMPLES = 3, 4, 40
STUCK_IN_MENU = (
    "its window does not show the scene, even after Return, Space and clicks all over it. If that is a menu, "
    "give its start button with --click X,Y"
)
WRONG_CLICK = "its window does not show the scene after a click at {},{}. Give its start button with --click"
NO_WALLS = (
    "no walls can be made out in its picture, with textures of any size from 16 to 1024. If it needs more in "
    "a scene, give one that it draws well with --like MAP; if a menu covers the view, use --click X,Y"
)


def common_quirks(usual: ProgramQuirks) -> Iterator[ProgramQuirks]:
    """Yield the sets of quirks that programs are known to have, starting with those that have fewest."""
    choices = (TEXTURE_SIZES, LINE_ENDS, (True, False), SCENE_FOLDERS, TEXTURE_FOLDERS, SUFFIXES)
    orders = itertools.product(*(range(len(choice)) for choice in choices))
    for order in sorted(orders, key=lambda order: len(order) - order.count(0)):
        if len(order) - order.count(0) <= MAX_QUIRKS:
            size, line_end, newline, place, folder, suffix = order
            yield replace(
                usual,
                suffix=SUFFIXES[suffix],
                texture_folder=TEXTURE_FOLDERS[folder],
                scene_folder=SCENE_FOLDERS[place][0],
                scene_prefix=SCENE_FOLDERS[place][1],
                final_newline=not newline,
                line_end=LINE_ENDS[line_end],
                texture_size=TEXTURE_SIZES[size],
            )


def quirks_like(example: ExampleMap, usual: ProgramQuirks) -> ProgramQuirks:
    """Return the quirks that make our scenes look like this map."""
    folder, slash, name = example.texture.rpartition("/")
    suffix = name.rpartition(".")[2]
    # Our files are written into these folders, so they must lie inside the program's working directory.
    is_inside = not example.texture.startswith("/") and ".." not in folder and len(folder) < 200
    root, parent = usual.asset_folders[0], example.path.parent
    scenes = f"{parent.relative_to(root)}/" if root in parent.parents else ""
    return replace(
        usual,
        suffix=suffix if suffix in SUFFIXES else usual.suffix,
        texture_folder=folder + slash if is_inside and folder.isprintable() else usual.texture_folder,
        scene_folder=scenes,
        scene_prefix=scenes,
        final_newline=example.final_newline,
        line_end=example.line_end,
        extra_lines=example.extra_lines,
    )


def learnt_quirks(examples: list[ExampleMap], usual: ProgramQuirks) -> Iterator[ProgramQuirks]:
    for example in one_of_each_style(examples)[:MAX_STYLES]:
        quirks = quirks_like(example, usual)
        yield replace(usual, suffix=quirks.suffix)
        yield quirks
        yield replace(quirks, extra_lines_last=bool(quirks.extra_lines))
        yield replace(quirks, scene_prefix="")  # Some put their maps' folder before the argument themselves.


def texture_sizes(examples: list[ExampleMap], usual: ProgramQuirks) -> Iterator[int]:
    """Yield the size of the project's own texture, if it is square and not huge, and then the usual ones."""
    own = None
    for example, folder in itertools.product(examples[:1], usual.asset_folders):
        with contextlib.suppress(OSError, ValueError, UnreadableError):
            height, width, _ = read_image(folder / example.texture)[0].shape
            own = width if min(TEXTURE_SIZES) <= width == height <= max(TEXTURE_SIZES) else None
            break
    yield from dict.fromkeys([own, *TEXTURE_SIZES] if own else TEXTURE_SIZES)


def describe_ending(session: ProgramRun) -> str:
    if finding := session.crash_or_hang(""):
        return finding.happened
    if session.alive:
        return NO_ANSWER
    return f"it ended with status {session.process.status}"


class QuirkSearch:
    """Tries a plain room on a program with one set of quirks after another."""

    def __init__(self, runner: Runner, path: Path) -> None:
        self.runner, self.path = runner, path
        self.refusals: dict[ProgramQuirks, tuple[str, str]] = {}  # How it ended, and its output.
        self.seconds = 0.0

    def attempt(self, quirks: ProgramQuirks) -> ProgramUnderTest | None:
        """Return the program with these quirks, if it opens the room."""
        if quirks in self.refusals:
            return None
        program = ProgramUnderTest(self.path, quirks)
        with self.runner.run(program, room_fixture(SQUARE)) as session:
            opened = session.start()
            program = replace(program, startup_seconds=session.startup_seconds)
            if opened and self.runner.has_windows and session.window:
                session.wait(0.5)
                if session.grab(1) is not None:
                    middle = session.size[0] // 2, session.size[1] // 2
                    fills_window = session.wait(program.response_seconds, session.fills_window)
                    return replace(program, pointer=middle, keeps_margins=not fills_window)
            elif opened:
                return program
            self.refusals[quirks] = describe_ending(session), session.evidence(with_picture=False).output
            self.seconds += session.process.seconds
        return None

    def without_needless_quirks(self, program: ProgramUnderTest, usual: ProgramQuirks) -> ProgramUnderTest:
        """Drop each quirk that the program does not insist on, so that it is not blamed for one."""
        names = [field.name for field in fields(usual) if field.name not in ("suffix", "scene_prefix")]
        for name in names:
            together = (name, "scene_prefix") if name == "scene_folder" else (name,)
            simpler = replace(program.quirks, **{each: getattr(usual, each) for each in together})
            if simpler != program.quirks:
                program = self.attempt(simpler) or program
        return program


def first_accepted(
    runner: Runner, path: Path, examples: list[ExampleMap], like: ExampleMap | None
) -> ProgramUnderTest:
    """Find the simplest quirks with which the program opens a plain room."""
    asset_folders = [path.parent, Path.cwd()]
    if like:  # Its extra lines name files from the same folder as its textures do.
        folders = (folder for folder in like.path.parents if os.path.isfile(folder / like.texture))  # noqa: PTH113
        asset_folders += itertools.islice(folders, 1)
    usual = ProgramQuirks(asset_folders=tuple(dict.fromkeys(asset_folders)))
    search = QuirkSearch(runner, path)
    if like:
        given = quirks_like(like, usual)
        for quirks in given, replace(given, extra_lines_last=True):
            if program := search.attempt(quirks):
                wanted = replace(quirks, line_end=usual.line_end, final_newline=True)
                return search.without_needless_quirks(program, wanted)
    for quirks in usual, *learnt_quirks(examples, usual):
        if program := search.attempt(quirks):
            return search.without_needless_quirks(program, usual)
    # A program may need the size of its own textures, or another size as well as what its maps show.
    learnt = [usual, *(quirks_like(example, usual) for example in examples[:1])]
    combined = (
        replace(each, texture_size=size) for each in learnt for size in texture_sizes(examples, usual)
    )
    common = common_quirks(usual)
    for quirks in itertools.chain(itertools.islice(common, SINGLE_QUIRKS), combined, common):
        if search.seconds > SEARCH_SECONDS:
            break
        if program := search.attempt(quirks):
            return search.without_needless_quirks(program, usual)
    raise NothingAcceptedError(*search.refusals[usual])


class Sighting(NamedTuple):
    """What one run showed. `program` has the menu keys that did something, and the mapping if one fits."""

    program: ProgramUnderTest
    walls: WallColumns | None = None
    evidence: Evidence | None = None
    in_menu: bool = False  # The window shows something, but not the scene.
    survived: bool = True
    blank: bool = False  # The window has one colour all over.


def find_pixel_mapping(session: ProgramRun) -> PixelMapping | None:
    """Find the mapping under which the window shows our textures, if there is one."""
    looks_at_scene = 0
    for _ in session.ticks(session.program.response_seconds):
        if session.current_walls():
            return PixelMapping()
        if session.frame is not None:
            for pixel_mapping in PIXEL_MAPPINGS[1:]:
                if read_walls(session.frame[::4], pixel_mapping):
                    return pixel_mapping
            looks_at_scene += bool(read_walls(session.frame[::4], PLAIN))
            if looks_at_scene > 3 + 10 * session.program.startup_seconds:  # The walls are there, but plain.
                break
        session.wait(0.1)
    return None


def look_for_textures(runner: Runner, program: ProgramUnderTest, try_keys: bool) -> Sighting:
    """Look for textured walls. If there are none, there may be a start menu, so press keys to leave it."""
    try:
        with runner.play(program, room_fixture(SQUARE)) as session:
            pixel_mapping = find_pixel_mapping(session)
            for key in MENU_KEYS if try_keys else ():
                if not pixel_mapping and session.leave_menu(key):
                    pixel_mapping = find_pixel_mapping(session)
                    program = replace(program, menu_keys=(*program.menu_keys, key))
            if pixel_mapping:
                session.program, session.frame = replace(program, pixel_mapping=pixel_mapping), None
                return Sighting(session.program, session.require_walls())
            session.check_health()
            blank = not session.has_drawn()
            in_menu = not blank and not shows_scene(session.grab(FEW_COLUMNS))
            return Sighting(program, None, session.evidence(), in_menu, blank=blank)
    except CaseEndedError as ended:
        return Sighting(program, None, ended.finding.evidence, survived=False)


def look_for_plain_walls(runner: Runner, program: ProgramUnderTest) -> Sighting | None:
    """Read the walls by their outline. A menu's banner can look like one wall, but not like a whole hall."""
    plain = replace(program, pixel_mapping=PLAIN)
    for facing in "NE":  # The player may spawn facing the wrong way.
        with contextlib.suppress(CaseEndedError):
            with runner.play(plain, room_fixture(rotated(HALL, facing))) as session:
                if not tracker_for(session.require_walls(), plain):
                    continue
            with runner.play(plain, room_fixture(SQUARE)) as session:
                return Sighting(plain, session.require_walls())
    return None


def with_best_textures(runner: Runner, first: Sighting, examples: list[ExampleMap]) -> Sighting:
    """Choose the texture format and size that the program draws best.

    Some programs draw only one size correctly, and some carry on without a texture that they could not load.
    """
    if first.walls and is_whole(first.walls, 0):
        return first
    usual, best = first.program.quirks, first
    others = [replace(usual, suffix=suffix) for suffix in SUFFIXES[:2] if not first.walls]
    others += [
        replace(usual, texture_size=size) for size in texture_sizes(examples, usual) if not first.blank
    ]
    for quirks in others:
        if quirks != usual and not (best.walls and quirks.suffix != best.program.quirks.suffix):
            program = replace(best.program, quirks=quirks, pixel_mapping=None)
            found = look_for_textures(runner, program, try_keys=not best.survived and not program.menu_keys)
            if found.walls and is_whole(found.walls, height_of(best.walls) if best.walls else 0):
                return found
            if (found.walls and not best.walls) or (found.survived and not best.survived):
                best = found
    return best


def why_unreadable(seen: Sighting, given_click: Point | None) -> str:
    if seen.in_menu:
        return WRONG_CLICK.format(*given_click) if given_click else STUCK_IN_MENU
    if seen.blank:
        return "its window stays blank"
    return (
        NO_WALLS if seen.survived else "it ends before its picture can be read, whatever the textures' size"
    )


def with_picture(runner: Runner, program: ProgramUnderTest, examples: list[ExampleMap]) -> ProgramUnderTest:
    """Get past any menu, find a way to read the walls, and measure them. Otherwise, say why not."""
    given_click = program.menu_click
    seen = look_for_textures(runner, program, try_keys=True)
    if seen.walls and seen.program.menu_keys:  # The keys may have worked only after the wait for textures.
        seen = look_for_textures(runner, seen.program, try_keys=False)
    if seen.in_menu and not given_click and (click := find_click(runner, program)):
        seen = look_for_textures(runner, replace(program, menu_click=click), try_keys=False)
    if seen.in_menu and not given_click and (seconds := time_loading(runner, program)):
        seen = look_for_textures(runner, replace(program, loading_seconds=seconds), try_keys=False)
    seen = with_best_textures(runner, seen, examples)
    if not seen.walls and not seen.blank:
        seen = look_for_plain_walls(runner, seen.program) or seen
    program, walls = seen.program, seen.walls
    if not walls:
        reason = why_unreadable(seen, given_click)
        return replace(
            program, hides_scene=seen.in_menu, unreadable_reason=reason, unreadable_evidence=seen.evidence
        )
    if walls.overflows:
        with runner.run(program, room_fixture(SQUARE)) as session:
            session.start()
            reason, evidence = "a wall 3.5 cells away overflows its window", session.evidence()
        return replace(program, pixel_mapping=None, unreadable_reason=reason, unreadable_evidence=evidence)
    wall = walls.ahead()
    is_curved = abs(wall.edge_ratio() - 1) > MAX_CURVATURE / 2
    fisheye = (wall.edge_ratio() ** -2 - 1) / wall.largest_x**2 if is_curved else 0
    return replace(program, wall_height=height_of(walls), fisheye=fisheye)


def moves_with(runner: Runner, program: ProgramUnderTest, key: str) -> bool:
    """Whether a key changes the view of a hall."""
    with contextlib.suppress(CaseEndedError), runner.play(program, room_fixture(HALL)) as session:
        start = session.require_walls()

        def has_moved() -> bool:
            walls = session.current_walls()
            return walls is not None and not walls.matches(start)

        with session.holding(key):
            moved = session.wait(program.response_seconds / 2, has_moved)
        return moved or session.wait(program.response_seconds / 4, has_moved)
    return False


def uses_zqsd(runner: Runner, program: ProgramUnderTest) -> bool:
    """Whether the program is made for a French keyboard, which the evaluation sheet allows."""
    return not moves_with(runner, program, "w") and all(moves_with(runner, program, key) for key in "zq")


def discover(
    runner: Runner, path: Path, like: Path | None = None, click: Point | None = None
) -> ProgramUnderTest:
    """Learn what the checks need to know about the executable at `path`.

    `like` is a map that the program accepts, and `click` is the place of its menu's start button.
    """
    given = read_example(like.absolute()) if like else None
    examples = ([given] if given else []) + project_examples(path.parent)
    try:
        program = first_accepted(runner, path, examples, given)
    except OSError as error:
        if error.filename == str(path):
            raise OSError(error.errno, f"It cannot be run: {error.strerror}", error.filename) from None
        raise
    with_glyphs = [example for example in examples if example.doors or example.sprites]
    program = replace(program, menu_click=click, examples=tuple(with_glyphs[:MAX_EXAMPLES]))
    if runner.has_windows:
        program = with_picture(runner, program, examples)
    return replace(program, zqsd=uses_zqsd(runner, program)) if program.pixel_mapping else program
