"""`cub3d maze`."""

import argparse
import os
import random
from collections.abc import Sequence

from cub3d.authoring.maze import MIN_SIDE, SEEDS, maze
from cub3d.cli.arguments import Parser, ending_in, sides_in
from cub3d.cli.output import write_output
from cub3d.cli.terminal import CommandError
from cub3d.files import has_content, real_path
from cub3d.scene.grid import MAX_CELLS
from cub3d.scene.writer import dumps
from cub3d.text import printable, quoted


def maze_size(text: str) -> tuple[int, int]:
    width, height = sides_in(text)
    if min(width, height) < MIN_SIDE or width * height > MAX_CELLS:
        wanted = f"sides of {MIN_SIDE} or more and at most {MAX_CELLS:,} cells"
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not WxH with {wanted}")
    return width, height


def seed(text: str) -> int:
    if int(text) not in SEEDS:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not from 0 to {SEEDS[-1]}")
    return int(text)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d maze", description="Write a closed maze, with rooms and loops.")
    parser.add_argument(
        "-o", dest="output", type=ending_in(".cub"), required=True, metavar="OUT.cub", help="the scene"
    )
    parser.add_argument("--size", type=maze_size, default=(31, 21), metavar="WxH", help="in cells (31x21)")
    parser.add_argument("--seed", type=seed, metavar="N", help="a seed always gives the same maze (random)")
    parser.add_argument("--force", action="store_true", help="replace OUT.cub if it exists")
    return parser.read(arguments)


def run(options: argparse.Namespace) -> int:
    chosen = random.randrange(1_000_000) if options.seed is None else options.seed
    width, height = options.size
    text = dumps(maze(width, height, chosen)).encode()
    target = real_path(options.output)
    if not options.force and os.path.isfile(target) and not has_content(target, text):  # noqa: PTH113
        raise CommandError(
            f"{quoted(options.output)} exists already. Replace it with --force, or choose another name."
        )
    write_output(options.output, text, inputs=())
    print(f"{printable(options.output)}: a maze of {width} x {height}, from seed {chosen}")
    return 0
