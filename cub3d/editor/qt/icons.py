"""The toolbar's icons, each the path of an SVG that is 24 units square."""

from PySide6.QtGui import QColor, QIcon, QPixmap

PATHS = {
    "Select": "M6 3v16l4-4 3 6 3-1.5-3-6h6z",
    "Pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "Line": "M6 18L18 6M3 17h4v4H3zM17 3h4v4h-4z",
    "Room": "M10 20H4V4h16v16h-5M8 8h8v8H8z",
    "Fill": "M11 3l8 8-8 8-8-8zM3 11h16M20 15l2 4-2 2-2-2z",
    "Paint": "M4 3h14v6H4zM18 6h3v6H11v3M9.5 15h3v7h-3z",
    "Erase": "M8 20l-5-5L14 4l7 7-9 9zM8 10l7 7M8 20h13",
    "Pick": "M3 21l1-4 10-10 3 3L7 20zM12 5l7 7M15 7l4-4 2 2-4 4",
    "Stairs": "M3 20v-4h5v-4h4V8h4V4h5v16z",
    "Link": "M3 16h5v5H3zM8 16L20 4M13 4h7v7",
    "Save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-7h8v7",
    "Undo": "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-3",
    "Redo": "M16 5l5 5-5 5M21 10H9a5 5 0 000 10h3",
    "Play from here": "M7 4l13 8-13 8z",
}


def icon(name: str, colour: QColor) -> QIcon:
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48" viewBox="0 0 24 24">'
        f'<path d="{PATHS[name]}" fill="none" stroke="{colour.name()}" stroke-width="1.7" '
        'stroke-linejoin="round" stroke-linecap="round"/></svg>'
    )
    picture = QPixmap()
    picture.loadFromData(svg.encode())
    return QIcon(picture)
