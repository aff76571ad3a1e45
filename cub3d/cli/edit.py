"""`cub3d edit`: open a map in the editor."""

import argparse
import os
import signal
from collections.abc import Sequence
from pathlib import Path

from cub3d.cli.arguments import Parser, add_reading_options, map_path
from cub3d.cli.terminal import CommandError
from cub3d.editor.model.map_file import MapFile
from cub3d.editor.model.session import Session
from cub3d.editor.qt.startup import start_qt
from cub3d.files import UnreadableError
from cub3d.loading import inspect_file
from cub3d.scene.diagnostics import Diagnostic
from cub3d.text import quoted


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d edit", description="Draw a map from above, and see it in 3D as you do.")
    parser.add_argument("map", metavar="MAP", help="a .cub file, new or not, or the name of a bundled map")
    add_reading_options(parser)
    options = parser.read(arguments)
    if map_path(options.map).suffix.lower() != ".cub":
        parser.error(f"{quoted(options.map)} does not end in .cub")
    return options


def open_session(options: argparse.Namespace) -> tuple[Session, list[Diagnostic]]:
    """Return the session, and what --guess has guessed. A guessed or bundled map is never overwritten."""
    path = map_path(options.map)
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise CommandError(f"{quoted(path)} cannot be made, as there is no folder {quoted(path.parent)}")
    try:
        file = MapFile(path, is_protected=options.guess or path != Path(options.map))
    except UnreadableError as error:
        raise CommandError(f"{quoted(path)} {error}") from None
    if not options.guess:
        return Session(file, options.strict), []
    if file.content is None:
        raise CommandError(f"{quoted(path)} does not exist, so there is nothing to guess")
    source = inspect_file(file.path, guess=True).source
    return Session(file, text=source.text), [
        found for found in source.diagnostics() if found.code == "guessed"
    ]


def run(options: argparse.Namespace) -> int:
    session, guesses = open_session(options)
    application = start_qt()
    from cub3d.editor.qt.window import EditorWindow  # It imports Qt, which `start_qt` has now found.

    window = EditorWindow(session, guesses)
    # A signal ends the editor without asking, and leaves the unsaved work to be recovered.
    signals: list[int] = []

    def end(number: int, _: object) -> None:
        signals.append(number)
        application.exit()

    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), end)
    window.start()
    application.exec()
    window.stop(keeps_work=bool(signals))
    return 128 + signals[0] if signals else 0
