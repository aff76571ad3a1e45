"""`cub3d export`."""

import argparse
import contextlib
import signal
from collections.abc import Iterator, Sequence
from pathlib import Path

from cub3d.authoring.bundle import ExportError
from cub3d.authoring.export import bundle_levels, bundle_mandatory
from cub3d.authoring.project import files_outside, project_of
from cub3d.cli.arguments import GUESS_HELP, MAP_HELP, Parser, map_path
from cub3d.cli.terminal import CommandError, print_diagnostics
from cub3d.loading import load
from cub3d.scene.model import Scene
from cub3d.text import plural, printable

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    description = "Copy a scene, the levels that follow it and all their files into a folder."
    parser = Parser("cub3d export", description=description)
    parser.add_argument("map", type=map_path, metavar="MAP", help=MAP_HELP)
    parser.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FOLDER", help="it may exist already"
    )
    parser.add_argument("--guess", action="store_true", help=GUESS_HELP)
    parser.add_argument("--mandatory", action="store_true", help="write what a C program loads")
    parser.add_argument("--force", action="store_true", help="replace what an earlier export wrote there")
    return parser.read(arguments)


@contextlib.contextmanager
def stop_signals_interrupt() -> Iterator[None]:
    """Make a kill or a hang-up raise KeyboardInterrupt as Ctrl-C does, so that the export undoes its work."""
    # A signal that the caller ignores, as `nohup` does, stays ignored.
    previous = {each: signal.getsignal(each) for each in STOP_SIGNALS}
    handled = [each for each, handler in previous.items() if handler not in (signal.SIG_IGN, None)]

    def interrupt(*_: object) -> None:
        for each in handled:
            signal.signal(each, signal.SIG_IGN)  # a second signal must not stop the undoing
        raise KeyboardInterrupt

    try:
        for each in handled:
            signal.signal(each, interrupt)
        yield
    finally:
        for each in handled:
            signal.signal(each, previous[each])


def run(options: argparse.Namespace) -> int:
    def load_level(path: Path) -> Scene:
        scene = load(path, guess=options.guess)
        print_diagnostics(scene.warnings)
        return scene

    plain = load_level(options.map) if options.mandatory else None
    try:
        if plain:
            bundle = bundle_mandatory(plain, options.map, options.output, options.force)
        else:
            bundle = bundle_levels(options.map, options.output, options.force, load_level)
        with stop_signals_interrupt():
            bundle.write()
    except ExportError as error:
        raise CommandError(error) from None
    names = bundle.contents()
    levels = sum("/" not in name for name in names)
    counts = f"{plural(levels, 'level')} and {plural(len(names) - levels, 'other file')}"
    print(f"{printable(options.output / bundle.first_level)}: exported, {counts}")
    project = project_of(options.map)
    if outside := files_outside(project, bundle.sources):
        count = plural(len(outside), "file")
        print(f"It holds {count} from outside {printable(project)}. Check before you share it:")
        print(*(f"  {printable(file)}" for file in outside), sep="\n")
    if plain:
        print("The mandatory format has no TITLE, so that is left out. " * bool(plain.title), end="")
        print(f"Start the C program in {printable(options.output)}, where the scene's paths begin.")
    return 0
