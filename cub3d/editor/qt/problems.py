"""The list of problems.

The loader's diagnostics show at once. The full check, which seeks a way to win, runs in another process.
"""

import html
import pickle

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QStyle, QVBoxLayout, QWidget

from cub3d.editor.model.preview import Problem
from cub3d.editor.qt.jobs import ChildProcess
from cub3d.editor.qt.workspace import Workspace
from cub3d.scene.diagnostics import Diagnostic
from cub3d.text import plural

PAUSE = 250  # The full check starts after this many milliseconds without an edit.
ICONS = {
    "error": QStyle.StandardPixmap.SP_MessageBoxCritical,
    "warning": QStyle.StandardPixmap.SP_MessageBoxWarning,
}


class ProblemList(QWidget):
    chosen = Signal(object)  # the Problem that was clicked

    def __init__(self, workspace: Workspace, guesses: list[Diagnostic]) -> None:
        """`guesses` are what --guess made of the file. They are listed until the map has been saved."""
        super().__init__()
        self._workspace, self._guesses = workspace, [Problem(guess, None) for guess in guesses]
        self._quick: list[Problem] = []
        self._searched: list[Problem] = []  # what only the last full check found
        self.verdict, self.items = QLabel(), QListWidget()
        self.verdict.setTextFormat(Qt.TextFormat.PlainText)
        self.verdict.setWordWrap(True)
        self.items.setWordWrap(True)
        self.items.itemClicked.connect(
            lambda item: self.chosen.emit(workspace.problems[self.items.row(item)])
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 2, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.verdict)
        layout.addWidget(self.items)
        self.job, self._pause = ChildProcess("check", self._take_full_check), QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(lambda: self.job.start(workspace.session))
        workspace.committed.connect(self._take_quick_check)
        self._take_quick_check()

    def stop(self) -> None:
        self._pause.stop()
        self.job.stop()

    def _take_quick_check(self) -> None:
        self.stop()
        preview = self._workspace.session.current
        self._quick = preview.problems(preview.result.source.diagnostics())
        if any(problem.diagnostic.severity == "error" for problem in self._quick):
            self._show([], "The map does not load as it is. Click a problem to go there.")
        else:
            # The last search's findings stay meanwhile, so that the list does not flicker.
            self._show(self._searched, "Checking\u2026", is_pending=True)
            self._pause.start(PAUSE)

    def _take_full_check(self, output: bytes, failure: str) -> None:
        if failure:
            self._show([], f"The full check failed: {failure}")
            return
        diagnostics, summary = pickle.loads(output)
        found = self._workspace.session.current.problems(diagnostics)
        self._show([problem for problem in found if problem not in self._quick], summary)

    def _show(self, searched: list[Problem], verdict: str, is_pending: bool = False) -> None:
        session, self._searched = self._workspace.session, searched
        self._workspace.problems = problems = (
            self._quick + searched + self._guesses * session.file.is_protected
        )
        severities = [problem.diagnostic.severity for problem in problems]
        counts = [plural(severities.count(each), each) for each in ICONS if each in severities]
        total = f"{', '.join(counts)}. " if counts else "" if is_pending else "No problems. "
        self.verdict.setText(total + verdict)
        self.items.clear()
        for found, point in problems:
            place = "Cell {}, {}".format(*session.current.in_grid(point)) if point else f"Line {found.line}"
            text = f"{place}: {found.message}" if found.excerpt else found.message
            item = QListWidgetItem(self.style().standardIcon(ICONS[found.severity]), text, self.items)
            item.setToolTip(f"<pre>{html.escape(found.format())}</pre>")
        self._workspace.redrawn.emit()
