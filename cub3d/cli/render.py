"""`cub3d render`."""

import argparse
from collections.abc import Sequence

from cub3d.cli.arguments import GUESS_HELP, MAP_HELP, Parser, add_view_options, ending_in, map_path, pose
from cub3d.cli.output import write_output
from cub3d.cli.terminal import CommandError, print_diagnostics
from cub3d.guess import loading
from cub3d.images.pixels import Pixels
from cub3d.images.png import encode_png
from cub3d.making.top_view import draw_top_view
from cub3d.render.renderer import Renderer
from cub3d.scene.diagnostics import SceneError
from cub3d.scene.loader import Survey
from cub3d.sim.world import World
from cub3d.text import plural, printable


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d render", description="Draw a scene to a PNG file.")
    parser.add_argument("map", type=map_path, metavar="MAP", help=MAP_HELP)
    parser.add_argument(
        "-o", dest="output", type=ending_in(".png"), required=True, metavar="OUT.png", help="the picture"
    )
    add_view_options(parser)
    parser.add_argument("--pose", type=pose, metavar="X,Y,DEG", help="in cells; 0 degrees is east, 90 south")
    parser.add_argument("--top", action="store_true", help="draw the map from above, with any leak")
    parser.add_argument("--guess", action="store_true", help=GUESS_HELP)
    return parser.read(arguments)


def first_person(survey: Survey, options: argparse.Namespace) -> Pixels:
    world = World(survey.valid_scene())
    world.pose = options.pose or world.pose
    width, height = options.size
    return Renderer(width, height, options.fov).render(world)


def run(options: argparse.Namespace) -> int:
    survey = loading.survey(options.map, guess=options.guess)
    if options.pose and survey.grid:
        height, width = survey.grid.shape
        if not (0 <= options.pose.x < width and 0 <= options.pose.y < height):
            raise CommandError(f"The pose is outside the map, which is {width} x {height} cells")
    if not options.top:
        picture = first_person(survey, options)
    elif survey.grid:
        picture = draw_top_view(survey, survey.grid, options.size, options.pose)
    else:
        raise SceneError(survey.source.diagnostics())
    write_output(options.output, encode_png(picture), survey.inputs)
    print_diagnostics(found for found in survey.source.diagnostics() if found.code == "guessed")
    if errors := sum(found.severity == "error" for found in survey.source.diagnostics()):
        print(f"{printable(options.map)} is drawn, but has {plural(errors, 'error')}: see `cub3d check`.")
    return 0
