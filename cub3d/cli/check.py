"""`cub3d check`."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path

from cub3d.cli.arguments import STRICT_HELP, Parser, map_path
from cub3d.cli.terminal import CommandError, print_error, print_warnings
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.loader import load
from cub3d.scene.model import Scene
from cub3d.text import plural, printable

JSON_FIELDS = ("severity", "code", "line", "column", "message")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d check", description="Say what is wrong with scenes.")
    parser.add_argument(
        "paths", nargs="+", type=map_path, metavar="PATH", help=".cub files, or folders of them"
    )
    parser.add_argument("--strict", action="store_true", help=STRICT_HELP)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    return parser.read(arguments)


def is_scene_name(name: str) -> bool:
    return name.lower().endswith(".cub")


def expand(path: Path) -> list[Path]:
    """A folder that is called x.cub, cannot be read or holds no scene stays in the list, and fails there."""
    if is_scene_name(path.name):
        return [path]
    found: list[Path] = []
    for parent, folders, files in os.walk(path, onerror=lambda error: found.append(Path(error.filename))):
        folders.sort()
        found.extend(Path(parent, name) for name in sorted(filter(is_scene_name, files + folders)))
    return found or [path]


def check(path: Path, strict: bool) -> Scene:
    if not is_scene_name(path.name) and os.path.isdir(path):  # noqa: PTH112
        cause, fix = "No .cub file can be read in this folder", "Give a scene, or a folder that holds some."
        raise SceneError([Diagnostic("error", "file-unreadable", str(path), cause, fix)])
    return load(path, strict)


def describe(path: Path, scene: Scene) -> str:
    uses = f"uses {', '.join(scene.features)}" if scene.features else "plain mandatory"
    warnings = f"; {plural(len(scene.warnings), 'warning')}" if scene.warnings else ""
    return f"{printable(path)}: valid, {scene.width} x {scene.height}, {uses}{warnings}"


def print_json(path: Path, valid: bool, diagnostics: Sequence[Diagnostic]) -> None:
    listed = [{name: getattr(found, name) for name in JSON_FIELDS} for found in diagnostics]
    print(json.dumps({"file": str(path), "valid": valid, "diagnostics": listed}), flush=True)


def run(options: argparse.Namespace) -> int:
    paths = [path for given in options.paths for path in expand(given)]
    failures = 0
    for path in paths:
        try:
            scene = check(path, options.strict)
        except SceneError as error:
            failures += 1
            if options.json:
                print_json(path, False, error.diagnostics)
            else:
                print_error(error, heading=failures == 1)
            continue
        if options.json:
            print_json(path, True, scene.warnings)
        else:
            print_warnings(scene)
            print(describe(path, scene), flush=True)
    summary = f"{plural(len(paths), 'scene')}: {len(paths) - failures:,} valid, {failures:,} invalid"
    if options.json and failures:
        raise CommandError(summary)
    if not options.json and len(paths) > 1:
        print(summary)
    return int(failures > 0)
