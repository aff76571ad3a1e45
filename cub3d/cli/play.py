"""`cub3d [MAP]`."""

import argparse
import contextlib
import os
import signal
from collections.abc import Sequence

from cub3d.authoring.first_level import first_level
from cub3d.cli.arguments import MAP_HELP, Parser, add_reading_options, add_view_options, count, map_path, pose
from cub3d.cli.commands import overview
from cub3d.cli.terminal import CommandError, optional_output, print_diagnostics, print_error
from cub3d.devices.events import DisplayError
from cub3d.devices.window import Window
from cub3d.game.film import Film
from cub3d.game.hooks import WindowHost
from cub3d.game.host import News
from cub3d.game.playthrough import Launch, Playthrough
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.home import Home
from cub3d.game.tour import take_tour
from cub3d.scene.model import Scene
from cub3d.scene.tiles import DOORS, WALKABLE
from cub3d.text import printable


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser(
        "cub3d",
        description="Play a .cub scene, a folder of levels or, with neither, the campaign.",
        epilog=overview(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("map", nargs="?", type=map_path, metavar="MAP", help=MAP_HELP)
    parser.add_argument("--continue", dest="resume", action="store_true", help="resume the latest save")
    add_view_options(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    add_reading_options(parser)
    parser.add_argument(
        "--pose", type=pose, metavar="X,Y,DEG", help="start here; 0 degrees is east, 90 south"
    )
    parser.add_argument("--watch", action="store_true", help="reload when the scene or a texture is saved")
    parser.add_argument("--mute", action="store_true", help="play no sound")
    parser.add_argument(
        "--fps", action="store_true", help="lift the frame cap, and report frame times on exit"
    )
    parser.add_argument("--frames", type=count, metavar="N", help="end after N frames")
    options = parser.read(arguments)
    for name in "watch", "pose":
        if getattr(options, name) and options.map is None:
            parser.error(f"--{name} needs a MAP")
        if getattr(options, name) and options.resume:
            parser.error(f"--{name} starts MAP afresh, so it cannot go with --continue")
    return options


def tell(news: News) -> None:
    if isinstance(news, Scene):
        with optional_output():
            print_diagnostics(news.warnings)
    else:
        print_error(news)


def start(options: argparse.Namespace) -> Playthrough:
    path = options.map
    # A folder that is named like a scene is an error, which the subject's tests look for.
    if path and os.path.isdir(path) and path.suffix.lower() != ".cub":  # noqa: PTH112
        path = first_level(path)
    launch = Launch(path, options.strict, options.guess, options.watch, options.resume, options.fov)
    playthrough = Playthrough(launch, Home.of_user(), tell)
    if options.pose and playthrough.level and not playthrough.level.move_to(options.pose):
        x, y, _ = options.pose
        kind = playthrough.level.world.scene.kind_at(x, y)
        fault = "too low even to crouch in" if kind in WALKABLE | DOORS else kind.word
        raise CommandError(
            f"--pose {x:g},{y:g} is not on open floor: that cell is {fault}. "
            "`cub3d render MAP --top -o map.png` shows the coordinates."
        )
    return playthrough


def play(film: Film, options: argparse.Namespace) -> None:
    width, height = options.size
    fullscreen = options.fullscreen or film.playthrough.settings.fullscreen
    try:
        window = Window(width, height, film.playthrough.title, fullscreen=fullscreen, capped=not options.fps)
    except DisplayError as error:
        if not options.fps:
            raise DisplayError(f"{error}. `cub3d check` and `cub3d render` need none.") from None
        print(f"{printable(error)}, so this is a tour off screen.", flush=True)
        take_tour(film, options.size, options.frames)
        return
    try:
        WindowHost(window, film, options.mute, options.frames).run()
    finally:
        film.playthrough.saving.save_on_leaving()


def run(options: argparse.Namespace) -> int:
    try:
        film = Film(start(options), shows_rate=options.fps)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
            signal.signal(signal.SIGHUP, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C and these signals are ways to quit
            play(film, options)
    except StorageError as error:
        raise CommandError(error) from None
    if options.fps:
        print(film.profile.report())
    return 0
