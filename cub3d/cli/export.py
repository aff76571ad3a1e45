"""`cub3d export`."""

import argparse
import signal
from collections.abc import Sequence
from pathlib import Path

from cub3d.authoring.export import pack_episode, pack_mandatory
from cub3d.authoring.parcel import ExportError
from cub3d.cli.arguments import GUESS_HELP, MAP_HELP, Parser, map_path
from cub3d.cli.terminal import CommandError, print_diagnostics
from cub3d.loading import load
from cub3d.scene.model import Scene
from cub3d.text import plural, printable


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    description = "Copy a scene, the levels that follow it and all their files into a folder."
    parser = Parser("cub3d export", description=description)
    parser.add_argument("map", type=map_path, metavar="MAP", help=MAP_HELP)
    parser.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FOLDER", help="no file in it is overwritten"
    )
    parser.add_argument("--guess", action="store_true", help=GUESS_HELP)
    parser.add_argument("--mandatory", action="store_true", help="write what a C program loads")
    return parser.read(arguments)


def run(options: argparse.Namespace) -> int:
    def load_level(path: Path) -> Scene:
        scene = load(path, guess=options.guess)
        print_diagnostics(scene.warnings)
        return scene

    scene = load_level(options.map) if options.mandatory else None
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too undoes the writing
    try:
        if scene:
            parcel = pack_mandatory(scene, options.map.name, options.output)
        else:
            parcel = pack_episode(options.map, options.output, load_level)
        parcel.write()
    except ExportError as error:
        raise CommandError(error) from None
    finally:
        signal.signal(signal.SIGTERM, previous)
    names = parcel.names()
    levels = sum("/" not in name for name in names)
    counts = f"{plural(levels, 'level')} and {plural(len(names) - levels, 'other file')}"
    print(f"{printable(options.output / names[-1])}: exported, {counts}")
    if scene:
        print("The mandatory format has no TITLE, so that is left out. " * bool(scene.title), end="")
        print(f"Start the C program in {printable(options.output)}, where the scene's paths begin.")
    return 0
