"""Run the full check and the game in processes of their own, so that neither can hold up the window."""

import os
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess

from cub3d.editor.model.session import Session

OnFinish = Callable[[bytes, str], None]  # takes the output, and the error text if the job failed


class ChildProcess(QObject):
    """Runs one function of `cli/edit_jobs.py` on the unsaved text. Starting it again ends the earlier run."""

    def __init__(self, name: str, on_finish: OnFinish) -> None:
        super().__init__()
        self._name, self._on_finish = name, on_finish
        self._process: QProcess | None = None

    def start(self, session: Session, *arguments: str) -> None:
        self.stop()
        # The child imports from where this process does, and never from the working directory.
        code = f"import sys; sys.path[:] = {sys.path!a}; from cub3d.cli.edit_jobs import main; main()"
        path = os.fsencode(session.file.path).hex()  # Qt would mangle a name that is not valid text.
        self._process = process = QProcess(self)
        process.finished.connect(self._finished)
        process.start(sys.executable, ["-c", code, self._name, path, *arguments])
        process.write(session.document.to_bytes())
        process.closeWriteChannel()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.finished.disconnect(self._finished)
            process.kill()
            process.waitForFinished()
            process.deleteLater()

    def _finished(self, status: int) -> None:
        if process := self._process:
            self._process = None
            errors = bytes(process.readAllStandardError().data()).decode(errors="replace").strip()
            reason = errors.splitlines()[-1] if errors else "It was ended from outside."
            has_failed = status or process.exitStatus() != QProcess.ExitStatus.NormalExit
            self._on_finish(bytes(process.readAllStandardOutput().data()), reason if has_failed else "")
            process.deleteLater()
