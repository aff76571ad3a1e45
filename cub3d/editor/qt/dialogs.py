"""Questions, and the dialog that edits the file as text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QVBoxLayout, QWidget

from cub3d.editor.model.document import MapDocument
from cub3d.editor.model.raw_text import retyped, shown_lines


def ask(parent: QWidget, question: str, *answers: str, default: int = 0) -> int:
    """Return the index of the chosen answer. Enter chooses `default`, and Esc the last."""
    box = QMessageBox(
        QMessageBox.Icon.Warning, "cub3d", question, QMessageBox.StandardButton.NoButton, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    box.exec()
    return next(
        (index for index, button in enumerate(buttons) if button is box.clickedButton()), len(answers) - 1
    )


class TextDialog(QDialog):
    """Shows the whole file, with the caret at a line and a column that count from 1."""

    def __init__(self, parent: QWidget, document: MapDocument, line: int = 1, column: int = 1) -> None:
        super().__init__(parent)
        self._document, self.text = document, QPlainTextEdit("\n".join(shown_lines(document)))
        self.setWindowTitle("The map as text")
        self.resize(900, 600)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setTabStopDistance(4 * self.text.fontMetrics().horizontalAdvance("0"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.setPosition(
            min(cursor.block().position() + column - 1, cursor.position()), QTextCursor.MoveMode.KeepAnchor
        )
        if (line, column) != (1, 1):
            self.text.setTextCursor(cursor)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.button(QDialogButtonBox.StandardButton.Ok).setShortcut("Ctrl+Return")
        buttons.button(QDialogButtonBox.StandardButton.Ok).setToolTip("Ctrl+Enter")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.text)
        layout.addWidget(buttons)

    def edited(self) -> MapDocument:
        # The plain text would turn a no-break space into a space. In the raw text, U+2029 ends each line.
        return retyped(
            self._document, self.text.document().toRawText().replace("\u2028", "\u2029").split("\u2029")
        )

    def reject(self) -> None:
        if (
            self.edited() is self._document
            or ask(self, "Drop what you have typed?", "&Drop", "&Keep typing") == 0
        ):
            super().reject()
