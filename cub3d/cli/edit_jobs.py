"""What `cub3d edit` runs in processes of their own: the full check, and the game.

Each takes the map's unsaved text on stdin, and reads it as if it were in the file at `path`.
"""

import argparse
import contextlib
import os
import pickle
import sys
from pathlib import Path

from cub3d.cli.check import check
from cub3d.cli.later_levels import LaterLevels
from cub3d.loading import load
from cub3d.scene.loader import LoadResult, load_text
from cub3d.scene.model import Pose
from cub3d.scene.proof import prove
from cub3d.scene.source import Source
from cub3d.scene.tiles import Kind


def load_stdin(path: Path) -> LoadResult:
    return load_text(Source(str(path), sys.stdin.buffer.read(), strict=False), path)


def run_check(path: Path) -> None:
    """Write the warnings that `cub3d check` would give, and a sentence on whether the level can be won."""
    scene, warnings = check(load_stdin(path), LaterLevels(load))
    pickle.dump((warnings, prove(scene).summary if Kind.EXIT in scene.kinds else ""), sys.stdout.buffer)


def run_game(path: Path, pose: Pose | None) -> None:
    """Play with the player's own keys and settings, but with no file of theirs to write to."""
    from cub3d.cli.play import play  # It loads SDL, which the check does not need.
    from cub3d.game.app.frames import FrameRenderer
    from cub3d.game.app.game import Game, LaunchOptions
    from cub3d.game.storage.documents import StorageError, StoredDocument
    from cub3d.game.storage.user_data import UserData

    user_data, settings = UserData(), UserData.in_default_folders().settings
    with contextlib.suppress(StorageError):
        settings.read()
    user_data.settings = StoredDocument(settings.value, None)
    game = Game(LaunchOptions(path, scene=load_stdin(path).valid_scene()), user_data)
    if pose and game.level and not game.level.move_to(pose):
        game.notices.say("The camera is not on open floor, so this is the start", seconds=4)
    play(
        FrameRenderer(game),
        argparse.Namespace(size=(1280, 720), fullscreen=False, fps=False, mute=False, frames=None),
    )


def main() -> None:
    """The arguments are the job's name, the path in hexadecimal, and for the game perhaps a pose."""
    name, path, *numbers = sys.argv[1:]
    scene = Path(os.fsdecode(bytes.fromhex(path)))
    if name == "check":
        run_check(scene)
    else:
        run_game(scene, Pose(*map(float, numbers)) if numbers else None)
