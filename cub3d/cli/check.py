"""`cub3d check`."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from cub3d.cli.terminal import CommandError, print_error, print_warnings
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.loader import load
from cub3d.scene.model import Scene
from cub3d.text import plural, printable, quoted

JSON_FIELDS = ("severity", "code", "line", "column", "message")


def is_scene_name(name: str) -> bool:
    return name.lower().endswith(".cub")


def scenes_under(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=fail):
        folders.sort()
        yield from (Path(parent, name) for name in sorted(filter(is_scene_name, files + folders)))


def expand(path: Path) -> list[Path]:
    """A folder called x.cub was meant as a scene, and fails as one."""
    if is_scene_name(path.name) or not os.path.isdir(path):  # noqa: PTH112
        return [path]
    if found := list(scenes_under(path)):
        return found
    raise CommandError(f"There is no .cub file in the folder {quoted(path)}")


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
            scene = load(path, options.strict)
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
