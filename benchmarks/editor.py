"""The time from an edit in `cub3d edit` until both views have been painted again."""

import importlib.util
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.scenes import PLAIN, walled, write_scene
from benchmarks.timing import heading, row
from cub3d.assets import MAPS
from cub3d.authoring._maze import carve
from cub3d.editor.model import tools
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.catalogue import image_brush
from cub3d.editor.model.definition import Definition
from cub3d.editor.model.map_file import MapFile
from cub3d.editor.model.painting import WALL_BRUSH, Brush
from cub3d.editor.model.session import Session
from cub3d.scene.tiles import Kind

SIDE, ROUNDS = 1000, 7


def large_maps(folder: Path) -> list[Path]:
    """Return a maze, an empty room, and a lit hall with heights and things in layers."""
    maze = np.empty((SIDE, SIDE), np.uint8)
    carve(maze, 0)
    maze[1, 1] = ord("S")
    hall = write_scene(
        folder / "hall_1000.cub", walled(SIDE), f"{PLAIN}AMBIENT 90,90,110\nTILE I decor light=200,90,20,5\n"
    )
    steps, things = np.full((2, SIDE, SIDE + 1), ord("."), np.uint8)
    steps[:, :-1] = ord("0") + np.add.outer(np.arange(SIDE) // 20, np.arange(SIDE) // 20) % 4
    things[30:-1:90, 30:-1:90] = ord("I")
    steps[:, -1] = things[:, -1] = ord("\n")
    with hall.open("ab") as file:
        file.write(b"\nLAYER z\n" + steps.tobytes() + b"\nLAYER things\n" + things.tobytes())
    return [
        write_scene(folder / "maze_1000.cub", maze),
        write_scene(folder / "empty_1000.cub", walled(SIDE)),
        hall,
    ]


def time_map(path: Path) -> list[float]:
    """Return the median milliseconds of each sort of edit, with the whole map in sight."""
    from cub3d.editor.qt.window import EditorWindow

    window = EditorWindow(Session(MapFile(path)), [])
    window.resize(1280, 720)
    window.grab()
    space, session = window.workspace, window.workspace.session
    x, y = space.camera.point
    scene = session.current.scene
    assert scene
    ahead = next(
        (x + dx, y + dy)
        for dx, dy in [(0, 1), (1, 0), (-1, 0), (0, -1)]
        if scene.kind_at(x + dx, y + dy) is Kind.FLOOR
    )

    session.floor_brush = lava = image_brush(Kind.FLOOR, "floor_lava_strip4.xpm")  # No player starts on it.

    def stroke(tool: type[tools.Tool], brush: Brush, start: tuple[int, int]) -> Callable[[], None]:
        def edit() -> None:
            space.tool, session.brush = tool(session), brush
            space.tool.stroke.append(Hit(start))
            space.press(Hit(ahead))
            space.release()

        return edit

    edits = [
        stroke(tools.PencilTool, WALL_BRUSH, ahead),
        stroke(tools.PencilTool, Brush("", Definition("rusher")), ahead),
        lambda: space.turn_wheel(Hit(ahead), 1),
        stroke(tools.RoomTool, WALL_BRUSH, (ahead[0] + 12, ahead[1] - 12)),
        stroke(tools.FillTool, lava, ahead),
    ]
    medians = []
    for edit in edits:
        times = []
        for _ in range(ROUNDS):
            start = time.process_time()
            edit()
            window.map_view.grab()
            window.scene_view.grab()
            times.append(time.process_time() - start)
            assert len(session.history.done) == 2
            session.undo()
        medians.append(statistics.median(times) * 1e3)
    window.problems.stop()
    return medians


def run(folder: Path) -> None:
    if not importlib.util.find_spec("PySide6"):
        print("\nThe editor's section needs the extra `editor`.")
        return
    from PySide6.QtWidgets import QApplication

    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # The views are painted all the same.
    application = QApplication.instance() or QApplication([])
    heading(
        "From an edit to both views at 1280x720, CPU ms",
        "map",
        "a wall",
        "an enemy",
        "the wheel",
        "a room",
        "a fill",
    )
    for path in [*sorted(MAPS.glob("level*.cub")), *large_maps(folder)]:
        row(path.stem, *time_map(path))
    del application
