"""The forms for a tile's values and for the header. Each field shows its value as the file spells it."""

import html
import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QFormLayout, QLabel, QLineEdit, QWidget

from cub3d.editor.model import catalogue, tile_values
from cub3d.editor.model.cells import MapEdit
from cub3d.editor.model.definition import IMAGE
from cub3d.editor.model.region import Region
from cub3d.editor.qt.workspace import Workspace
from cub3d.scene.folders import STOCK_MUSIC
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.values import DIRECTIONS, OPEN_SKY, VALUES

COLOUR = re.compile(r"(\d{1,3}),\s*(\d{1,3}),\s*(\d{1,3})")
# For each field: its label, and what it means.
TILE_FIELDS = {
    IMAGE: ("Image", "The tile's own image"),
    "z": ("Floor at", "The height of the floor, in cells. A lift starts here"),
    "to": ("Goes to", "The lift's other height"),
    "top": ("Ceiling at", "The height of the ceiling, counted from 0"),
    "target": ("Targets", "The glyphs that it fires. The Link tool fills this in"),
    "say": ("Says", "A message that shows as it fires"),
    "name": ("Name", "For its health bar and for messages"),
    "health": ("Health", "In place of its kind's"),
    "speed": ("Speed", "A multiple of its kind's"),
    "damage": ("Damage", "A multiple of its kind's"),
    "drop": ("Drops", "The glyph of a pickup that it leaves"),
    "face": ("Faces", "It looks only this way until it notices the player"),
    "patrol": ("Patrols", "It walks, starting in this direction"),
    "amount": ("Amount", "In place of its kind's"),
    "hurt": ("Hurts", "Health lost each second while standing on it"),
    "light": ("Light", "Red, green, blue and a distance. The level needs an ambient light"),
    "size": ("Size", "The sprite's longer side, in cells"),
    "floor": ("Floor", "The image of the floor"),
    "ceiling": ("Ceiling", "The image of the ceiling, or sky"),
    "side": ("Step side", "The image of the step up to this floor"),
    "above": ("Above", "The image of the wall above it. Its own image then shows only once"),
    "clear": ("Clear", "This colour of the image is transparent"),
    "frames": ("Frames", "The image is a strip of this many frames"),
}
HEADER_FIELDS = {
    "TITLE": ("Title", "The level's name"),
    "STORY": ("Story", "Shown as the level starts"),
    "NO": ("North", "The wall that you see when you look north"),
    "SO": ("South", "The wall that you see when you look south"),
    "WE": ("West", "The wall that you see when you look west"),
    "EA": ("East", "The wall that you see when you look east"),
    "F": ("Floor", "A colour, or outside the mandatory format an image"),
    "C": ("Ceiling", "A colour, or outside the mandatory format an image"),
    "SKY": ("Sky", "A panorama in place of the ceiling"),
    "FOG": ("Fog", "A colour, and the distance at which it hides all"),
    "AMBIENT": ("Ambient", "Turns light on, with this much of it everywhere"),
    "MUSIC": ("Music", "A loop, in Ogg Vorbis, MP3, FLAC or WAV"),
    "NEXT": ("Next level", "The scene that an exit leads to"),
    "PAR": ("Par", "The time to beat, in seconds"),
}
EXAMPLES = {"FOG": "20,20,30 12", "AMBIENT": "70,70,95", "PAR": "90"}
EXAMPLES |= {name: rule.example.strip('"') for name, rule in VALUES.items()}
# The fields that start with a colour, and what follows it if nothing does yet.
AFTER_COLOUR = {"F": "", "C": "", "FOG": " 12", "AMBIENT": "", "light": ",5", "clear": ""}


class Form(QWidget):
    """Rows of text fields. `apply` gets a field's name and its text once the author has changed it."""

    def __init__(self, apply: Callable[[str, str], None]) -> None:
        super().__init__()
        self._apply, self.rows = apply, QFormLayout(self)
        self.rows.setContentsMargins(6, 6, 6, 6)
        self.rows.setVerticalSpacing(4)
        self.fields: dict[str, QLineEdit] = {}
        self._widgets: dict[str, QWidget] = {}
        self._shown: dict[str, str] = {}

    def add_field(self, name: str, label: str, about: str, choices: Sequence[str] = ()) -> None:
        widget = field = QLineEdit()
        self._widgets[name] = widget
        if choices:
            self._widgets[name] = box = QComboBox()
            box.setLineEdit(field)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.addItems(["", *choices])
            box.view().setMinimumWidth(240)
            box.activated.connect(lambda: self._finish(name))
            box.installEventFilter(self)
        if name in AFTER_COLOUR:
            chooser = field.addAction(QIcon(), QLineEdit.ActionPosition.TrailingPosition)
            chooser.setToolTip("Choose a colour")
            chooser.triggered.connect(lambda: self._choose_colour(name))
        field.setPlaceholderText(f"e.g. {EXAMPLES[name]}" if name in EXAMPLES and not choices else "")
        field.editingFinished.connect(lambda: self._finish(name))
        self._widgets[name].setToolTip(f"{html.escape(about)}. <nobr>In the file: <b>{name}</b></nobr>")
        self.rows.addRow(label, self._widgets[name])
        self.fields[name] = field

    def show_values(self, values: dict[str, str]) -> None:
        """Show these fields, and hide the others."""
        self._shown = values
        for name, field in self.fields.items():
            self.rows.setRowVisible(self._widgets[name], name in values)
            if field.text() != values.get(name, ""):
                field.setText(values.get(name, ""))
            field.setModified(False)
            if name in AFTER_COLOUR:
                swatch = QPixmap(14, 14)
                swatch.fill(colour_in(field.text()))
                field.actions()[0].setIcon(QIcon(swatch))

    def finish_typing(self) -> None:
        for name in self.fields:
            self._finish(name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the form. Over a list of choices, it would change the value unnoticed."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
        return event.type() == QEvent.Type.Wheel

    def _finish(self, name: str) -> None:
        text = self.fields[name].text()
        if name in self._shown and text != self._shown[name]:
            self._shown[name] = text
            self._apply(name, " ".join(text.splitlines()).strip())

    def _choose_colour(self, name: str) -> None:
        field = self.fields[name]
        colour, old = QColorDialog.getColor(colour_in(field.text()), self), COLOUR.match(field.text())
        if colour.isValid():
            rest = field.text()[old.end() :] if old else AFTER_COLOUR[name]
            field.setText(f"{colour.red()},{colour.green()},{colour.blue()}{rest}")
            self._finish(name)


def colour_in(text: str) -> QColor:
    channels = COLOUR.match(text)
    return QColor(*(min(255, int(each)) for each in channels.groups())) if channels else QColor("lightgray")


class TileForm(Form):
    """The values of the selected cells."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(self._set)
        self._workspace, self.heading = workspace, QLabel()
        self.all_alike = QCheckBox("Change every cell with this glyph")
        self._region: Region | None = None  # the cells that the fields were filled from
        self.heading.setTextFormat(Qt.TextFormat.PlainText)
        self.heading.setWordWrap(True)
        self.rows.addRow(self.heading)
        own = catalogue.own_images(workspace.session.file.path)
        walls, flats = catalogue.stock_names("walls"), catalogue.stock_names("flats")
        others = [name for folder in ("doors", "sprites") for name in catalogue.stock_names(folder)]
        choices = {
            IMAGE: own + walls + others,
            "floor": own + flats,
            "ceiling": [OPEN_SKY, *own, *flats],
            "side": own + walls,
            "above": own + walls,
        }
        choices |= {"face": list(DIRECTIONS), "patrol": list(DIRECTIONS)}
        for name, (label, about) in TILE_FIELDS.items():
            self.add_field(name, label, about, choices.get(name, ()))
        self.rows.addRow(self.all_alike)
        workspace.committed.connect(self.refresh)
        workspace.selected.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self._region, edit = self._workspace.session.selection, self._workspace.session.reader()
        heading, values = "Click a cell with the Select tool to see its values.", {}
        if self._region:
            point = tile_values.typical_cell(edit, self._region)
            glyph, values = edit.top_glyph(edit.cell(point)), tile_values.values_at(edit, point)
            heading = f"{edit.describe(point).capitalize()}, with the glyph {glyph}" if values else "Void"
            heading += ". Its cells act together." * edit.is_tag(glyph)
        self.heading.setText(heading)
        self.rows.setRowVisible(self.all_alike, bool(values))
        self.show_values(values)

    def _set(self, name: str, text: str) -> None:
        def change(edit: MapEdit) -> None:
            if self._region:
                point = tile_values.typical_cell(edit, self._region)
                region = tile_values.cells_like(edit, point) if self.all_alike.isChecked() else self._region
                tile_values.set_value(edit, region, point, name, text)

        with self._workspace.refusals():
            self._workspace.session.perform(f"Set {name}", change)
        self.refresh()


class LevelForm(Form):
    """The header's lines."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(self._set)
        self._workspace, scene, strict = workspace, workspace.session.file.path, workspace.session.strict
        own = catalogue.own_images(scene)
        choices = dict.fromkeys(WALL_KEYS, own + catalogue.stock_names("walls") + catalogue.stock_names(""))
        if not strict:
            choices |= dict.fromkeys("FC", own + catalogue.stock_names("flats"))
        choices["SKY"] = [name for name in catalogue.stock_names("skies") + own if "_above." not in name]
        choices["MUSIC"] = sorted(path.name for folder in STOCK_MUSIC for path in folder.glob("*.ogg"))
        choices["NEXT"] = sorted(path.name for path in scene.parent.glob("*.cub") if path != scene)
        for key, (label, about) in HEADER_FIELDS.items():
            self.add_field(key, label, about, choices.get(key, ()))
        workspace.committed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """In strict mode, a line beyond the mandatory format shows only while it is there to be cleared."""
        session = self._workspace.session
        values = {key: session.document.entry(key) for key in self.fields}
        self.show_values(
            {k: v for k, v in values.items() if v or not session.strict or k in (*WALL_KEYS, "F", "C")}
        )

    def _set(self, key: str, text: str) -> None:
        with self._workspace.refusals():
            self._workspace.session.perform(f"Set {key}", lambda edit: edit.entries.update({key: text}))
        self.refresh()
