"""Undo and redo. A step is a whole version of the document, so no edit needs an inverse of its own."""

from typing import NamedTuple

from cub3d.editor.model.document import MapDocument


class Version(NamedTuple):
    document: MapDocument
    label: str  # what made it, as in "Undo Draw room"


class History:
    def __init__(self, document: MapDocument) -> None:
        self.done, self.undone = [Version(document, "")], list[Version]()

    @property
    def document(self) -> MapDocument:
        return self.done[-1].document

    def push(self, document: MapDocument, label: str) -> None:
        if document is not self.document:
            self.done.append(Version(document, label))
            self.undone.clear()

    def undo(self) -> None:
        if len(self.done) > 1:
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
