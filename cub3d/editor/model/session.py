"""One open map: its versions, what is shown of it, and the author's brush and selection."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cub3d.editor.model.cells import MapEdit
from cub3d.editor.model.clipboard import Clip
from cub3d.editor.model.document import EditError, MapDocument
from cub3d.editor.model.file_cache import FileCache
from cub3d.editor.model.history import History
from cub3d.editor.model.map_file import NEW_ROOM, MapFile, relocated, with_own_xpms
from cub3d.editor.model.painting import FLOOR_BRUSH, WALL_BRUSH, Brush
from cub3d.editor.model.preview import Preview
from cub3d.editor.model.region import Region
from cub3d.files import is_same_file
from cub3d.scene.tiles import Kind
from cub3d.text import quoted

Outcome = TypeVar("Outcome")


class Session:
    """An open map. `current` is its last committed version.

    `shown` is what the views draw. It differs from `current` only during a drag or a paste.
    """

    def __init__(self, file: MapFile, strict: bool = False, text: bytes | None = None) -> None:
        """`text` is what to start from, if that is not the file's own."""
        self.file, self.strict = file, strict
        self.history = History(MapDocument.from_bytes(text or file.content or NEW_ROOM))
        self._files = FileCache()
        self.current = self.shown = Preview(self.document, file.path, strict, self._files)
        # The text of a new or guessed map. Closing loses no work while the document still equals it.
        self._untouched = self.history.document.to_bytes() if text or not file.content else None
        self.selection: Region | None = None
        self.clip: Clip | None = None
        self.brush = self.wall_brush = WALL_BRUSH
        self.floor_brush = FLOOR_BRUSH
        self.on_change: Callable[[], None] = lambda: None  # called when `shown` or `current` has changed

    @property
    def document(self) -> MapDocument:
        return self.history.document

    @property
    def is_modified(self) -> bool:
        """Whether closing now would lose work."""
        return self.document.to_bytes() not in (self.file.content, self._untouched)

    def choose(self, brush: Brush) -> None:
        """Take a brush. Rooms are drawn with the last wall and the last floor that were chosen."""
        self.brush = brush
        if self.strict:
            return  # An image is then only for painting: a wall is `1`, and floor is `0`.
        if brush.definition.kind is Kind.WALL:
            self.wall_brush = brush
        elif brush.definition.kind is Kind.FLOOR:
            self.floor_brush = brush

    # Edits

    def reader(self) -> MapEdit:
        """Return an edit that is only for looking at the current cells."""
        return MapEdit(self.current)

    def try_out(self, change: Callable[[MapEdit], Outcome]) -> Outcome:
        """Show the current version with this change, in place of any change that was shown before."""
        edit = MapEdit(self.current)
        try:
            outcome = change(edit)
            self._show(edit.finish())
        except EditError:
            self.cancel()
            raise
        return outcome

    def commit(self, label: str) -> None:
        """Add the version that is shown to the undo history."""
        self.replace(self.shown.document, label)

    def cancel(self) -> None:
        self._show(self.document)

    def perform(self, label: str, change: Callable[[MapEdit], Outcome]) -> Outcome:
        outcome = self.try_out(change)
        self.commit(label)
        return outcome

    def replace(self, document: MapDocument, label: str) -> None:
        self.history.push(document, label)
        self._follow_history()

    def undo(self) -> None:
        self.history.undo()
        self._follow_history()

    def redo(self) -> None:
        self.history.redo()
        self._follow_history()

    def reload_images(self) -> None:
        """Load the current version again, as its images or its place may have changed."""
        self._files = FileCache()
        self.current = self.shown = Preview(self.document, self.file.path, self.strict, self._files)
        self.on_change()

    def _show(self, document: MapDocument) -> None:
        if (document.lines, document.origin) != (self.shown.document.lines, self.shown.document.origin):
            self.shown = self._preview_of(document)
            self.on_change()

    def _follow_history(self) -> None:
        self.current = self.shown = self._preview_of(self.document)
        self.on_change()

    def _preview_of(self, document: MapDocument) -> Preview:
        known = (preview for preview in (self.current, self.shown) if preview.document is document)
        return next(known, None) or Preview(document, self.file.path, self.strict, self._files)

    # The file

    def load(self, data: bytes, label: str) -> None:
        """Replace the text, as a step that can be undone."""
        loaded = MapDocument.from_bytes(data)
        self.replace(MapDocument(loaded.lines, loaded.has_bom, self.document.origin), label)

    def load_from_disk(self) -> None:
        """Take what is in the file now. Raises UnreadableError."""
        if (data := self.file.read()) is not None:
            self.file.content, self._untouched = data, None
            self.load(data, "Load from disk")

    def save(self, path: Path | None = None) -> None:
        """Save to the session's file, or to another from now on. Raises OSError or EditError."""
        is_same = path is None or is_same_file(path, self.file.path)
        if is_same and self.file.is_protected:
            raise EditError(f"{quoted(self.file.path.name)} is to stay as it is. Save under another name.")
        file = self.file if is_same or path is None else MapFile(path)
        document = self.document if is_same else relocated(self.document, self.file.path, file.path)
        if self.strict:
            document = with_own_xpms(Preview(document, file.path, False, FileCache()), file.path)
        file.write(document.to_bytes())
        self.file, self._untouched = file, None
        self.history.push(document, "Change the paths of images")
        self.reload_images()
