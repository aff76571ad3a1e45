"""`cub3d [MAP]`."""

import argparse
import contextlib
import signal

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
