"""Look for the subject's five bonuses. One that is found passes, and one that is not is only a note."""

import contextlib
import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cub3d.tester.checks.check import Check
from cub3d.tester.checks.controls import judge_wall
from cub3d.tester.inputs.rooms import SQUARE, room, room_fixture
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Finding, stop_unjudged
from cub3d.tester.running.session import ProgramRun, Runner, changed_share
from cub3d.tester.vision.walls import ColumnFrame

Mask = NDArray[np.bool_]  # One entry for each pixel of a frame.

COLUMNS = 120
MINIMAP_KEYS = ("m", "Tab")
DOOR_KEYS = {"e": "E", "space": "Space", "f": "F", "o": "O", "Return": "Return"}
DOOR_SECONDS = 3  # A door may take this long to slide open.
MAX_GLYPHS = 3
# From the spawn, this room looks just like SQUARE. Only a map shows the walls behind the player.
WALLED_BEHIND = [*SQUARE[:5], "111101111", "111101111", *SQUARE[7:]]
CORRIDOR = room(0, 0, 5, 1)


def with_glyph(rows: Sequence[str], glyph: str, distance: int) -> list[str]:
    """Put a glyph this many cells ahead of the player."""
    y, x = next((y - distance, row.index("P")) for y, row in enumerate(rows) if "P" in row)
    return [*rows[:y], rows[y][:x] + glyph + rows[y][x + 1 :], *rows[y + 1 :]]


def has_patch(mask: Mask) -> bool:
    """Whether a mask has a solid patch. The digits of a frame counter are too thin to make one."""
    for axis, length in enumerate((2, 7)):
        mask = np.asarray(sliding_window_view(mask, length, axis).all(axis=-1))
    return bool(mask.sum() >= 3)


def film(session: ProgramRun, seconds: float) -> NDArray[np.int32]:
    """Return screenshots from this stretch of time, with one number for each pixel's colour."""
    frames: list[ColumnFrame] = []
    for _ in range(max(round(seconds / 0.06), 3)):
        if (frame := session.grab(COLUMNS)) is not None and (not frames or frame.shape == frames[0].shape):
            frames.append(frame)
        session.wait(0.03)
    session.check_health()
    if len(frames) < 3:
        raise stop_unjudged("its window has gone or changed its size", session.evidence())
    return np.asarray(np.stack(frames) @ np.array([1 << 16, 1 << 8, 1], np.int32), np.int32)


def moving_pixels(frames: NDArray[np.int32]) -> Mask:
    """Find the pixels that change for good, or take many colours. A flicker does neither."""
    changes = frames[1:] != frames[:-1]
    moving = np.zeros(frames.shape[1:], bool)
    history = frames[:, changes.any(axis=0)]
    many = (np.diff(np.sort(history, axis=0), axis=0) != 0).sum(axis=0) >= 3
    lasting = (history[2:] == history[1:-1]) & (history[2:] == history[:-2])
    lowest, highest = (np.where(lasting, history[2:], bound) for bound in (1 << 24, -1))
    moving[changes.any(axis=0)] = many | (lowest.min(axis=0) < highest.max(axis=0))
    return moving


def with_glyphs(program: ProgramUnderTest, kind: str) -> Iterator[tuple[ProgramUnderTest, str]]:
    """Yield the "doors" or "sprites" of the project's maps, each with the header lines that it may need."""
    lines: dict[str, tuple[str, ...]] = {}
    for example in program.examples:
        for glyph in getattr(example, kind):
            lines.setdefault(glyph, example.extra_lines)
    maps_with = Counter("".join(getattr(example, kind) for example in program.examples))
    for glyph, _ in maps_with.most_common(MAX_GLYPHS):
        for extra_lines in dict.fromkeys([lines[glyph], program.quirks.extra_lines]):
            yield replace(program, quirks=replace(program.quirks, extra_lines=extra_lines)), glyph


@contextlib.contextmanager
def play_rows(runner: Runner, program: ProgramUnderTest, rows: Sequence[str]) -> Iterator[ProgramRun]:
    """Play a map that may have any glyph, even P."""
    y, x = next((y, row.rindex("P")) for y, row in reversed(list(enumerate(rows))) if "P" in row)
    fixture = room_fixture(SQUARE)
    text = fixture.text[: fixture.text.index("\n1") + 1]
    text += "".join(f"{row[:x]}N{row[x + 1 :]}\n" if at == y else f"{row}\n" for at, row in enumerate(rows))
    with runner.play(program, replace(fixture, text=text)) as session:
        session.wait(program.startup_seconds / 2)
        yield session


def find_collisions(runner: Runner, program: ProgramUnderTest) -> Finding:
    finding = judge_wall(runner, program)
    return Finding("pass", "walls stop the player") if finding.verdict == "pass" else finding


def find_minimap(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Show two rooms that look the same from the spawn. Only a map can make their pictures differ."""
    for keys in (), MINIMAP_KEYS:
        films = []
        for rows in SQUARE, WALLED_BEHIND:
            with runner.play(program, room_fixture(rows)) as session:
                session.require_walls()
                session.press_together(keys, program.response_seconds / 10 if keys else 0)
                films.append(film(session, 0.2))
        one, other = films
        if one.shape[1:] == other.shape[1:]:
            # A map that is drawn after the view flickers, so it is enough that it shows in most screenshots.
            usual = [np.sort(frames, axis=0)[len(frames) // 2] for frames in films]
            differs = (usual[0] != other).all(axis=0) & (usual[1] != one).all(axis=0)
            if has_patch(differs & ~moving_pixels(one) & ~moving_pixels(other)):
                return Finding("pass", "M or Tab shows a minimap" if keys else "it shows a minimap")
    return Finding("note", "no minimap was seen, even after M and Tab")


def find_mouse_turning(runner: Runner, program: ProgramUnderTest) -> Finding:
    with runner.play(program, room_fixture(SQUARE)) as session:
        start, (width, height) = session.require_walls(), session.size
        for dragging in False, True:
            if dragging:
                session.set_button((width // 2, height // 2), down=True)
            for across in 0.52, 0.56, 0.65, 0.8, 0.97:
                session.move_pointer((int(across * width), height // 2))
                session.wait(0.02 + program.startup_seconds / 8)
            walls = session.steady_walls()
            if session.alive and not (walls and walls.matches(start)):
                return Finding("pass", f"{'dragging ' * dragging}the mouse turns the view")
    hint = "" if runner.server else ", though a desktop's own pointer is not moved: install Xvfb"
    return Finding("note", f"the mouse was not seen to turn the view{hint}")


def middle_of_view(session: ProgramRun) -> ColumnFrame | None:
    """Return the patch just above the horizon, which a door covers and a gun does not."""
    frame = session.grab(COLUMNS)
    if frame is None:
        return None
    height = frame.shape[1]
    return frame[COLUMNS * 2 // 5 : COLUMNS * 3 // 5, height * 2 // 5 : height // 2]


def try_door(runner: Runner, program: ProgramUnderTest, glyph: str, clear_view: ColumnFrame | None) -> str:
    """Return what opens a door with this glyph in a corridor, or nothing if it stays shut or is no door."""

    def is_open() -> bool:
        return changed_share(clear_view, middle_of_view(session)) < 0.3

    def stirs() -> bool:
        return changed_share(shut, middle_of_view(session)) > 0.05

    with play_rows(runner, program, with_glyph(CORRIDOR, glyph, 1)) as session:
        if not session.wait(program.response_seconds / 4, is_open):
            shut = middle_of_view(session)
            pressed = []  # A door may be slow to start, so any of these may have opened it.
            for key, name in DOOR_KEYS.items():
                pressed.append(name)
                session.press(key, 0.03)
                if session.wait(program.response_seconds / 5, stirs) and session.wait(DOOR_SECONDS, is_open):
                    return f"with {' or '.join(pressed)}"
            session.click((session.size[0] // 2, session.size[1] // 2))
            return "with a click" if session.wait(program.response_seconds / 2, is_open) else ""
    with play_rows(runner, program, with_glyph(CORRIDOR, glyph, 4)) as session:
        frame = middle_of_view(session)
        return "when the player is near" if changed_share(clear_view, frame) > 0.3 else ""


def find_doors(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Put each door glyph of the project's maps in a corridor, and see whether the far end can be shown."""
    candidates = list(with_glyphs(program, "doors"))
    if not candidates:
        return Finding("note", "no door was tried, as its maps show none; give one that does with --like MAP")
    clear_view, happened = None, f"it does not open a map with {candidates[0][1]}, a door of its own maps"
    with runner.play(program, room_fixture(CORRIDOR)) as session:
        session.steady_walls()
        clear_view = middle_of_view(session)
    for variant, glyph in candidates:
        with contextlib.suppress(CaseEndedError):
            if means := try_door(runner, variant, glyph, clear_view):
                return Finding("pass", f"a door, {glyph}, opens {means}")
            happened = f"no door was seen to open with {', '.join(DOOR_KEYS.values())} or a click"
    return Finding("note", happened)


def find_animation(runner: Runner, program: ProgramUnderTest) -> Finding:
    """Watch for movement while the player stands still: in an empty room, on firing, and before sprites."""
    with runner.play(program, room_fixture(SQUARE)) as session:
        session.require_walls()
        if has_patch(moving_pixels(film(session, 0.6))):
            return Finding("pass", "something is animated while the player stands still")
        session.click((session.size[0] // 2, session.size[1] // 2))
        session.press("space", 0.03)
        moving = moving_pixels(film(session, 0.6))
        if has_patch(moving) and moving.any(axis=1).mean() < 0.7:  # A jump would move the whole view.
            return Finding("pass", "something is animated after a click or Space")
    for variant, glyph in with_glyphs(program, "sprites"):
        rows = with_glyph(SQUARE, glyph, 2)
        with contextlib.suppress(CaseEndedError), play_rows(runner, variant, rows) as session:
            if has_patch(moving_pixels(film(session, 1.2))):
                return Finding("pass", f"the sprite {glyph} is animated")
    return Finding("note", "nothing animated was seen")


def as_note(
    find: Callable[[Runner, ProgramUnderTest], Finding], runner: Runner, program: ProgramUnderTest
) -> Finding:
    """Run a search. The mandatory cases report crashes, so here even a crash is a note."""
    try:
        return find(runner, program)
    except CaseEndedError as ended:
        return Finding(
            "note", f"it could not be tried: {ended.finding.happened}", evidence=ended.finding.evidence
        )


def checks() -> Iterator[Check]:
    searches = {
        "collisions": find_collisions,
        "minimap": find_minimap,
        "mouse": find_mouse_turning,
        "doors": find_doors,
        "animation": find_animation,
    }
    for name, find in searches.items():
        yield Check("bonus", (f"bonus-{name}",), functools.partial(as_note, find))
