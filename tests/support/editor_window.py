"""Run `cub3d edit` on a virtual display, and work it with real clicks and keys.

As a program, this module is the editor with one addition: it evaluates each line of its stdin and prints the
value. Tests use that only to learn where things are on the screen and what the window shows.
"""

import ast
import os
import subprocess
import sys

from tests.support.desktop import TIMEOUT, eventually


class Editor:
    def __init__(self, desktop, *arguments):
        self.desktop = desktop
        command = [sys.executable, "-m", "tests.support.editor_window", "edit", *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        environment = os.environ | {"DISPLAY": desktop.environment["DISPLAY"]}
        self.process = desktop.program = subprocess.Popen(command, env=environment, text=True, **pipes)
        self.expect("app.activeWindow() is not None")

    def ask(self, expression):
        self.process.stdin.write(expression + "\n")
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        assert answer, self.process.stderr.read()
        return ast.literal_eval(answer)

    def expect(self, expression, value=True):
        eventually(lambda: self.ask(expression) == value)
        assert self.ask(expression) == value, self.ask(f"{expression}, window.hint.text()")

    def expect_dialog(self, words):
        self.expect(f"{words!r} in question() and app.activeWindow() is app.activeModalWidget()")

    def answer(self, keys):
        self.keys(keys)
        self.expect("app.activeWindow() is window")

    def keys(self, *keys):
        self.desktop.xdotool("key", *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--", text)

    def point(self, place):
        """Move the pointer to a cell of the map, or to where an expression says."""
        expression = place if isinstance(place, str) else f"cell{place}"
        self.desktop.xdotool("mousemove", *self.ask(expression))

    def click(self, place, button=1, times=1):
        self.point(place)
        for _ in range(times):
            self._finish_click("click", button)

    def drag(self, start, end, button=1):
        self.point(start)
        self.desktop.xdotool("mousedown", button)
        self.point(end)
        self._finish_click("mouseup", button)

    def _finish_click(self, *command):
        """Wait until it has arrived. The window manager holds clicks back, so a key could overtake one."""
        before = self.ask("clicks.count")
        self.desktop.xdotool(*command)
        self.expect(f"clicks.count > {before}")

    def choose(self, brush):
        self.click("tab('Palette')")
        self.expect("window.brushes.isVisible()")
        self.click(f"brush({brush!r})")
        self.expect("session.brush.name", brush)

    def finish(self):
        """Wait for the editor to end. Return its exit status and its stderr."""
        self.process.wait(TIMEOUT)
        return self.process.returncode, self.process.stderr.read()


def serve(window):
    from PySide6.QtCore import QEvent, QObject, QPoint, QSocketNotifier
    from PySide6.QtWidgets import QApplication, QMessageBox

    class ClickCounter(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() in (QEvent.Type.MouseButtonRelease, QEvent.Type.Wheel)
            return False

    def on_screen(widget, position=None):
        return widget.mapToGlobal(widget.rect().center() if position is None else position).toTuple()

    def row(items, index):
        items.scrollToItem(items.item(index))
        return on_screen(items.viewport(), items.visualItemRect(items.item(index)).center())

    def brush(name):
        items = window.brushes.items
        return row(items, [items.item(index).text() for index in range(items.count())].index(name))

    def tab(title):
        bar = window.pages.tabBar()
        return on_screen(
            bar, bar.tabRect([bar.tabText(index) for index in range(bar.count())].index(title)).center()
        )

    def seen(*position):
        x, y = space.camera.project_line((position, position), view.size().toTuple())[0]
        return on_screen(view, QPoint(round(x), round(y)))

    def question():
        box = QApplication.activeModalWidget()
        return box.text() if isinstance(box, QMessageBox) else box.windowTitle() if box else ""

    clicks = ClickCounter(window)
    window.windowHandle().installEventFilter(clicks)
    view, space = window.scene_view, window.workspace
    names = {
        "app": QApplication.instance(),
        "window": window,
        "space": space,
        "session": space.session,
        "clicks": clicks,
        "on_screen": on_screen,
        "row": row,
        "brush": brush,
        "tab": tab,
        "question": question,
        "cell": lambda x, y: on_screen(window.map_view, window.map_view.middle((x, y)).toPoint()),
        "seen": seen,
        "grid": lambda: space.session.document.rows("grid"),
        "codes": lambda: [problem.diagnostic.code for problem in space.problems],
    }

    def answer():
        if line := sys.stdin.readline():
            print(ascii(eval(line, names)), flush=True)
        else:
            os._exit(1)

    QSocketNotifier(0, QSocketNotifier.Type.Read, window).activated.connect(answer)


if __name__ == "__main__":
    from cub3d.cli import main
    from cub3d.editor.qt.window import EditorWindow

    start = EditorWindow.start
    EditorWindow.start = lambda window: (start(window), serve(window))
    sys.exit(main())
