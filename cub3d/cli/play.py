"""The command `cub3d [MAP]`, which plays the game."""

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
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions, LogEntry
from cub3d.game.app.tour import take_tour
from cub3d.game.app.window_host import WindowHost
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.user_data import UserData
from cub3d.scene.model import Scene
from cub3d.scene.tiles import DOORS, WALKABLE
from cub3d.sim.world import DIFFICULTIES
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
    parser.add_argument("--difficulty", choices=DIFFICULTIES, help="how hard MAP is (default: normal)")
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
    for name in "watch", "pose", "difficulty":
        if getattr(options, name) and options.map is None:
            parser.error(f"--{name} needs a MAP")
        if getattr(options, name) and options.resume:
            parser.error(f"--{name} starts MAP afresh, so it cannot go with --continue")
    return options


def log(entry: LogEntry) -> None:
    """Print a loaded scene's warnings, or an error, while the game goes on."""
    if isinstance(entry, Scene):
        with optional_output():
            print_diagnostics(entry.warnings)
    else:
        print_error(entry)


def start(options: argparse.Namespace) -> Game:
    """Load what the options ask for. No window opens yet, so a bad scene fails even with no display."""
    path = options.map
    # A folder named NAME.cub must stay an error, because evaluators test the C program for that.
    if path and os.path.isdir(path) and path.suffix.lower() != ".cub":  # noqa: PTH112
        path = first_level(path)
    launch = LaunchOptions(path, options.strict, options.guess, options.watch, options.resume, options.fov)
    if options.difficulty:
        launch = launch._replace(difficulty=options.difficulty)
    game = Game(launch, UserData.in_default_folders(), log)
    if options.pose and game.level and not game.level.move_to(options.pose):
        x, y, _ = options.pose
        kind = game.level.world.scene.kind_at(x, y)
        fault = "too low even to crouch in" if kind in WALKABLE | DOORS else kind.word
        raise CommandError(
            f"--pose {x:g},{y:g} is not on open floor: that cell is {fault}. "
            "`cub3d render MAP --top -o map.png` shows the coordinates."
        )
    return game


def play(renderer: FrameRenderer, options: argparse.Namespace) -> None:
    width, height = options.size
    fullscreen = options.fullscreen or renderer.game.settings.fullscreen
    try:
        window = Window(width, height, renderer.game.title, fullscreen=fullscreen, capped=not options.fps)
    except DisplayError as error:
        if not options.fps:
            raise DisplayError(f"{error}. `cub3d check` and `cub3d render` need none.") from None
        print(f"{printable(error)}, so this is a tour off screen.", flush=True)
        take_tour(renderer, options.size, options.frames)
        return
    WindowHost(window, renderer, options.mute, options.frames).run()


def run(options: argparse.Namespace) -> int:
    try:
        renderer = FrameRenderer(start(options), shows_rate=options.fps)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
            signal.signal(signal.SIGHUP, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C and these signals are normal ways to quit.
            play(renderer, options)
    except StorageError as error:
        raise CommandError(error) from None
    if options.fps:
        print(renderer.timer.report())
    return 0
