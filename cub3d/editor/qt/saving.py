"""Everything that keeps work from being lost: saving, asking first, recovery, and watching the disk."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from cub3d.editor.model.document import EditError
from cub3d.editor.model.recovery import Recovery
from cub3d.editor.qt.dialogs import ask
from cub3d.editor.qt.workspace import Workspace
from cub3d.files import UnreadableError, reason_of
from cub3d.game.app.watch import Stamps, stamps_of
from cub3d.text import quoted

POLL = 300  # milliseconds between looks at the file


class FileActions(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__()
        self._window, self._workspace, self._session = window, workspace, workspace.session
        self._recovery = Recovery(self._session.file)
        self._polled: Stamps = {}  # the stamps of the map and its images at the last poll
        self._handled: Stamps = {}  # their stamps when a change was last acted on
        self._poll = QTimer(self)
        self._poll.timeout.connect(self._look_at_disk)

    @property
    def _name(self) -> str:
        return quoted(self._session.file.path.name)

    def start(self) -> None:
        """Bring back the work of an editor that was killed. It is one step of history, so Undo drops it."""
        work, is_outdated = self._recovery.take_over(), self._recovery.is_older_than_map()
        self._workspace.committed.connect(self._keep_copy)
        if work is not None and work != self._session.document.to_bytes():
            self._session.load(work, "Recover unsaved work")
            news = f"Unsaved changes to {self._name} from the last time have been brought back."
            news += " The file has changed since, and saving would overwrite those changes." * is_outdated
            if ask(self._window, news, "&Use the file as it is on disk", "&Keep them", default=1) == 0:
                self._session.undo()
        self._keep_copy()
        self._poll.start(POLL)

    def stop(self, keeps_work: bool) -> None:
        self._poll.stop()
        if not keeps_work:
            self._recovery.keep(None)
        self._recovery.close()

    def save(self) -> bool:
        """Return whether the work is now on disk."""
        if self._session.file.is_protected:
            return self.save_as()
        if self._session.file.differs_on_disk():
            question = f"Another program has changed {self._name} since it was opened here."
            answer = ask(self._window, question, "Save &as\u2026", "&Overwrite it", "Cancel")
            if answer != 1:
                return answer == 0 and self.save_as()
        return self._write(None)

    def save_as(self) -> bool:
        file = self._session.file
        suggestion = (
            Path(os.curdir, f"{file.path.stem}_edited.cub").absolute() if file.is_protected else file.path
        )
        dialog = QFileDialog(self._window, "Save the map as", str(suggestion), "Scenes (*.cub)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("cub")
        return bool(dialog.exec()) and self._write(Path(dialog.selectedFiles()[0]))

    def may_close(self) -> bool:
        if not self._session.is_modified:
            return True
        answer = ask(self._window, f"Save the changes to {self._name}?", "&Save", "&Discard", "Cancel")
        return answer == 1 or (answer == 0 and self.save())

    def _write(self, path: Path | None) -> bool:
        earlier = self._session.file
        try:
            self._session.save(path)
        except OSError as error:
            reason = f"{quoted(error.filename or earlier.path)}: {reason_of(error)}."
        except UnreadableError as error:
            reason = f"{quoted(path)} {error}."
        except EditError as error:
            reason = str(error)
        else:
            if self._session.file is not earlier:
                self._recovery.keep(None)
                self._recovery.close()
                self._recovery = Recovery(self._session.file)
            self._workspace.say(
                f"Saved {self._name}" + ", which still has errors" * self._workspace.has_errors
            )
            return True
        news = f"The map was not saved, and your changes are still here.\n\n{reason}"
        return ask(self._window, news, "Save &as\u2026", "Cancel") == 0 and self.save_as()

    def _keep_copy(self) -> None:
        self._recovery.keep(self._session.document.to_bytes() if self._session.is_modified else None)

    def _look_at_disk(self) -> None:
        """React to changed files once they have stayed the same for one poll, as they may be half written."""
        session, file = self._session, self._session.file
        if QApplication.activeModalWidget() or self._workspace.tool.stroke:
            return
        if failure := self._recovery.failure:
            self._recovery.failure = None
            self._workspace.said.emit(
                f"No copy can be kept against a crash: {reason_of(failure)}. Save often", True
            )
        earlier, self._polled = self._polled, stamps_of({file.path, *session.current.result.watched})
        if earlier != self._polled or self._polled == self._handled:
            return
        changed = {path for path, stamp in self._polled.items() if self._handled.get(path, stamp) != stamp}
        is_first_look, self._handled = file.path not in self._handled, self._polled
        if changed - {file.path}:
            session.reload_images()
        if file.is_protected or not (is_first_look or file.path in changed):
            return
        if file.content is not None and not os.path.lexists(file.path):
            file.content = None
            session.reload_images()
            self._workspace.said.emit(f"{self._name} has been deleted or moved. Saving writes it again", True)
        elif file.differs_on_disk():
            question = f"Another program has changed {self._name}, and there are unsaved changes here too."
            if (
                not session.is_modified
                or ask(self._window, question, "&Load it", "&Keep mine", default=1) == 0
            ):
                self._load()

    def _load(self) -> None:
        try:
            self._workspace.cancel()
            self._session.load_from_disk()
            self._workspace.say(f"{self._name} has changed on disk, and was loaded again. Undo goes back")
        except UnreadableError as error:
            self._workspace.said.emit(f"{self._name} {error}", True)
