"""The command line's grammar."""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from cub3d._core import MAX_SIDE
from cub3d.render.arguments import MAX_FOV, MIN_FOV
from cub3d.scene.model import Pose
from cub3d.text import printable, quoted

STRICT_HELP = "accept only the mandatory format of the 42 subject"
OTHER_COMMANDS = """other commands:
  cub3d check PATH...          say what is wrong with scenes
  cub3d render MAP -o OUT.png  draw a scene to a file"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Error\n{printable(message)}\n{self.format_usage()}")


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text)
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not WxH with sides from 1 to {MAX_SIDE}")
    return int(match[1]), int(match[2])


def degrees(text: str) -> float:
    if not MIN_FOV <= float(text) <= MAX_FOV:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not from {MIN_FOV} to {MAX_FOV} degrees")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not 1 or more")
    return int(text)


def pose(text: str) -> Pose:
    numbers = [float(part) for part in text.split(",")]
    if len(numbers) != 3 or not all(map(math.isfinite, numbers)):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not three finite numbers, X,Y,DEG")
    return Pose(numbers[0], numbers[1], math.radians(numbers[2]))


def png_path(text: str) -> Path:
    if not text.lower().endswith(".png"):
        raise argparse.ArgumentTypeError(f"{quoted(text)} does not end in .png")
    return Path(text)


def add_view_options(parser: Parser) -> None:
    parser.add_argument("--size", type=size, default=(1280, 720), metavar="WxH", help="in pixels (1280x720)")
    parser.add_argument("--fov", type=degrees, metavar="DEG", help="horizontal field of view (66.8)")


def play_parser() -> Parser:
    parser = Parser(
        "cub3d",
        description="Play a .cub scene or, with none, the campaign.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("map", nargs="?", type=Path, metavar="MAP", help="a .cub file")
    add_view_options(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the display")
    parser.add_argument("--strict", action="store_true", help=STRICT_HELP)
    parser.add_argument("--watch", action="store_true", help="reload when the scene or a texture is saved")
    parser.add_argument("--mute", action="store_true", help="play no sound")
    parser.add_argument(
        "--fps", action="store_true", help="lift the frame cap, and report frame times on exit"
    )
    parser.add_argument("--frames", type=count, metavar="N", help="end after N frames")
    return parser


def check_parser() -> Parser:
    parser = Parser("cub3d check", description="Say what is wrong with scenes.")
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=".cub files, or folders of them")
    parser.add_argument("--strict", action="store_true", help=STRICT_HELP)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    return parser


def render_parser() -> Parser:
    parser = Parser("cub3d render", description="Draw a scene to a PNG file.")
    parser.add_argument("map", type=Path, metavar="MAP", help="a .cub file")
    parser.add_argument(
        "-o", dest="output", type=png_path, required=True, metavar="OUT.png", help="the picture"
    )
    add_view_options(parser)
    parser.add_argument("--pose", type=pose, metavar="X,Y,DEG", help="in cells; 0 degrees is east, 90 south")
    parser.add_argument("--top", action="store_true", help="draw the map from above, with any leak")
    return parser


def parse_arguments(arguments: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The name of the command's module, and its options."""
    commands = {"check": check_parser, "render": render_parser}
    command = arguments[0] if arguments and arguments[0] in commands else "play"
    parser = commands.get(command, play_parser)()
    options, extra = parser.parse_known_intermixed_args(arguments[command != "play" :])
    if extra and command == "play" and options.map and not options.map.suffix:
        parser.error(f"Unexpected {quoted(options.map)}: the commands are check and render, and come first")
    if extra:
        fault = (
            "Unknown option" if extra[0].startswith("-") else "Too many arguments: give one scene, not also"
        )
        parser.error(f"{fault} {quoted(extra[0])}")
    if command == "play" and options.watch and options.map is None:
        parser.error("--watch needs a MAP to watch")
    return command, options
