"""Find the click that takes a program past its start menu, or the time that it takes to load."""

import dataclasses

import numpy as np

from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.program import Point, ProgramUnderTest
from cub3d.tester.running.session import FEW_COLUMNS, ProgramRun, Runner, changed_share, shows_scene

# The places to click, as fractions of the window. Most start buttons are centred, a little above the middle.
HEIGHTS = sorted(np.arange(1, 24) / 24, key=lambda height: abs(height - 0.45))
PLACES = [(across, down) for across in (0.5, 0.25, 0.75, 0.38, 0.62, 0.12, 0.88) for down in HEIGHTS]
MAX_RESTARTS = 8
MAX_LOADING_SECONDS = 20
LATE_CLICKS = 3  # A slow program may answer a click only after this many more.


def reaches_scene(session: ProgramRun) -> bool:
    return session.wait(session.program.response_seconds, lambda: shows_scene(session.grab(FEW_COLUMNS)))


def click_until_change(session: ProgramRun, places: list[tuple[float, float]]) -> list[Point]:
    """Click on places, taking them off the list, until the menu goes. Return the points that were clicked."""
    session.wait_for_menu()
    menu, clicked = session.grab(FEW_COLUMNS), []
    while places and session.window and session.alive:
        (across, down), (width, height) = places.pop(0), session.size
        clicked.append((int(across * width), int(down * height)))
        session.click(clicked[-1])
        if changed_share(menu, session.grab(FEW_COLUMNS)) > 0.3:
            break
    return clicked


def find_click(runner: Runner, program: ProgramUnderTest) -> Point | None:
    """Click all over the menu until the game shows. After a button that does something else, start again."""
    places = list(PLACES)
    for _ in range(MAX_RESTARTS):
        with runner.run(program, room_fixture(SQUARE)) as session:
            clicked = click_until_change(session, places) if session.start() else []
            suspects = clicked[: -LATE_CLICKS - 2 : -1] if reaches_scene(session) or not session.alive else []
        for point in suspects:
            with runner.run(dataclasses.replace(program, menu_click=point), room_fixture(SQUARE)) as session:
                if session.start() and reaches_scene(session):
                    return point
        if not places:
            break
    return None


def time_loading(runner: Runner, program: ProgramUnderTest) -> float | None:
    """Return how long it takes to get past a loading screen, and any menus that Return leads through."""
    with runner.run(program, room_fixture(SQUARE)) as session:
        return (
            session.process.seconds if session.start() and session.pass_loading(MAX_LOADING_SECONDS) else None
        )
