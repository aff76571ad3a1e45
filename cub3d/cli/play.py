"""`cub3d [MAP]`."""

import argparse
import contextlib
import signal
from collections.abc import Sequence

from cub3d.cli.arguments import MAP_HELP, STRICT_HELP, Parser, add_view_options, count, map_path
from cub3d.cli.commands import overview
from cub3d.cli.terminal import print_error, print_warnings
from cub3d.devices.events import DisplayError
from cub3d.devices.speaker import Speaker
from cub3d.devices.window import Window
from cub3d.game.film import Film
from cub3d.game.hooks import Game
from cub3d.game.playthrough import Playthrough
from cub3d.game.tour import take_tour
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.model import Scene
from cub3d.text import printable


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser(
        "cub3d",
        description="Play a .cub scene or, with none, the campaign.",
        epilog=overview(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("map", nargs="?", type=map_path, metavar="MAP", help=MAP_HELP)
    add_view_options(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument("--strict", action="store_true", help=STRICT_HELP)
    parser.add_argument("--watch", action="store_true", help="reload when the scene or a texture is saved")
    parser.add_argument("--mute", action="store_true", help="play no sound")
    parser.add_argument(
        "--fps", action="store_true", help="lift the frame cap, and report frame times on exit"
    )
    parser.add_argument("--frames", type=count, metavar="N", help="end after N frames")
    options = parser.read(arguments)
    if options.watch and options.map is None:
        parser.error("--watch needs a MAP to watch")
    return options


def tell(outcome: Scene | SceneError) -> None:
    if isinstance(outcome, SceneError):
        print_error(outcome)
    else:
        print_warnings(outcome)


def run(options: argparse.Namespace) -> int:
    speaker = Speaker()
    playthrough = Playthrough(options.map, speaker.play, tell, options.strict, options.watch)
    film = Film(playthrough, options.fov, shows_rate=options.fps)
    width, height = options.size
    title = f"cub3d - {printable(options.map.name)}" if options.map else "cub3d"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C and SIGTERM are ways to quit
        try:
            window = Window(width, height, title, fullscreen=options.fullscreen, capped=not options.fps)
        except DisplayError as error:
            if not options.fps:
                raise DisplayError(f"{error}. `cub3d check` and `cub3d render` need none.") from None
            print(f"{printable(error)}, so this is a tour off screen.", flush=True)
            take_tour(film, options.size, options.frames)
        else:
            tell(playthrough.level.world.scene)
            Game(window, film, None if options.mute else speaker, options.frames).run()
    if options.fps:
        print(film.profile.report())
    return 0
