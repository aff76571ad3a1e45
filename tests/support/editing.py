"""Work the editor's tools without a window."""

from pathlib import Path

import cub3d
from cub3d.editor.model import catalogue
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.map_file import MapFile
from cub3d.editor.model.session import Session

HEADER = "NO eagle.xpm\nSO eagle.xpm\nWE eagle.xpm\nEA eagle.xpm\nF 1,2,3\nC 4,5,6\n"
HALL = HEADER + "\n1111111111\n1E00000001\n1000000001\n1000000001\n1000000001\n1111111111\n"


def open_map(text=HALL, name="map.cub", strict=False):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Session(MapFile(Path(name)), strict)


def brush_named(session, name):
    return next(
        each for page in catalogue.PAGES for each in catalogue.brushes(session, page) if each.name == name
    )


def use(session, tool, *points, brush=None, surface=None):
    """Press at the first point, drag over the others, and release."""
    if brush:
        session.choose(brush_named(session, brush))
    held = tool(session)
    for point in points:
        held.drag(Hit(point, surface))
    return held.release()


def text_of(session):
    return session.document.to_bytes().decode()


def grid_of(session):
    return session.document.rows("grid")


def scene_of(session):
    """Load the text afresh, with the public loader."""
    return cub3d.loads(text_of(session))


def heights(session, x, y):
    return tuple(scene_of(session).area_at(x, y)[:2])
