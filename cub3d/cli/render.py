"""`cub3d render`."""

import argparse
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cub3d import loading
from cub3d.authoring.top_view import draw_top_view
from cub3d.cli.arguments import GUESS_HELP, MAP_HELP, Parser, add_view_options, ending_in, map_path, pose
from cub3d.cli.output import write_output
from cub3d.cli.terminal import CommandError, print_diagnostics
from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.render.renderer import Renderer
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.folders import Folders, first_file
from cub3d.scene.loader import LoadResult, read_source
from cub3d.sim.world import World
from cub3d.text import plural, printable

PNG_ENDING = re.compile(rb"\.[Pp][Nn][Gg]\b")
NAME_START = re.compile(r"""(?:^|(?<=[\s="',;]))[^\s="',;]""")
MAX_MENTIONS, MAX_NAME_BYTES, MAX_NAME_WORDS = 1000, 4096, 8


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d render", description="Draw a scene to a PNG file.")
    parser.add_argument("map", type=map_path, metavar="MAP", help=MAP_HELP)
    parser.add_argument(
        "-o",
        dest="output",
        type=ending_in(".png"),
        required=True,
        metavar="OUT.png",
        help="the picture; an earlier file is replaced",
    )
    add_view_options(parser)
    parser.add_argument("--pose", type=pose, metavar="X,Y,DEG", help="in cells; 0 degrees is east, 90 south")
    parser.add_argument("--top", action="store_true", help="draw the map from above, with any leak")
    parser.add_argument("--guess", action="store_true", help=GUESS_HELP)
    return parser.read(arguments)


def first_person(result: LoadResult, options: argparse.Namespace) -> Pixels:
    world = World(result.valid_scene())
    world.pose = options.pose or world.pose
    width, height = options.size
    return Renderer(width, height, options.fov).render(world)


def mentioned_pngs(text: bytes, scene: Path) -> Iterator[Path]:
    """Find the PNG files that the scene's text names, so that the output never replaces one.

    Loading does not find those on a line that is wrong or ignored. A name may hold blanks, so it is tried
    from each of the last few words before `.png`.
    """
    folders = Folders(scene)
    for ending in itertools.islice(PNG_ENDING.finditer(text), MAX_MENTIONS):
        line = text[max(0, ending.end() - MAX_NAME_BYTES) : ending.end()].rpartition(b"\n")[2]
        words = line.decode(errors="replace").replace("\\", "/")
        if not words.lstrip().startswith(("#", "//")):
            starts = [match.start() for match in NAME_START.finditer(words)][-MAX_NAME_WORDS:]
            yield from filter(None, (first_file(folders.candidates(words[start:])) for start in starts))


def run(options: argparse.Namespace) -> int:
    source = read_source(options.map, strict=False)
    result = loading.inspect_source(source, options.map, options.guess)
    if options.pose and result.grid:
        height, width = result.grid.shape
        if not (0 <= options.pose.x < width and 0 <= options.pose.y < height):
            raise CommandError(f"The pose is outside the map, which is {width} x {height} cells")
    if not options.top:
        picture = first_person(result, options)
    elif result.grid:
        picture = draw_top_view(result, result.grid, options.size, options.pose)
    else:
        raise SceneError(result.source.diagnostics())
    write_output(
        options.output, encode_png(picture), {*result.inputs, *mentioned_pngs(source.text, options.map)}
    )
    print_diagnostics(found for found in result.source.diagnostics() if found.code == "guessed")
    if errors := sum(found.severity == "error" for found in result.source.diagnostics()):
        print(f"{printable(options.map)} is drawn, but has {plural(errors, 'error')}: see `cub3d check`.")
    return 0
