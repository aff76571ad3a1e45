"""`cub3d check`: load scenes, and print their diagnostics as text or as JSON."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path

from cub3d import loading
from cub3d.cli.arguments import Parser, add_reading_options, map_path
from cub3d.cli.folders import is_scene_name, scenes_in
from cub3d.cli.later_levels import LaterLevels
from cub3d.cli.terminal import CommandError, print_diagnostics, print_error
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Scene
from cub3d.scene.proof import Proof, prove
from cub3d.scene.tiles import Kind
from cub3d.text import plural, printable

JSON_FIELDS = ("severity", "code", "line", "column", "message")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser("cub3d check", description="Say what is wrong with scenes.")
    parser.add_argument(
        "paths", nargs="+", type=map_path, metavar="PATH", help=".cub files, or folders of them"
    )
    add_reading_options(parser)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--solution", action="store_true", help="list the steps that win each level")
    return parser.read(arguments)


def load_file(path: Path, options: argparse.Namespace) -> LoadResult:
    """Load a scene. A folder gets here only if it holds no scene, which is an error of its own."""
    if not is_scene_name(path.name) and os.path.isdir(path):  # noqa: PTH112
        cause, fix = "No .cub file can be read in this folder", "Give a scene, or a folder that holds some."
        raise SceneError([Diagnostic("error", "file-unreadable", str(path), cause, fix)])
    return loading.inspect_file(path, options.strict, options.guess)


def check(loaded: LoadResult, later_levels: LaterLevels) -> tuple[Scene, list[Diagnostic]]:
    """Return the scene and its warnings, which include a broken later level. Raises SceneError."""
    scene, source = loaded.valid_scene(), loaded.source
    if error := later_levels.first_error(scene):
        line = loading.find_next_line(source)
        cause = f"A later level is broken: {printable(error.file)}:{error.line}:{error.column}: {error.cause}"
        fix = "Run `cub3d check` on that file."
        source.warn("next-invalid", line and line.word, cause, fix)
    return scene, source.diagnostics()


def describe(path: Path, scene: Scene, warnings: int, proof: Proof | None) -> str:
    uses = f"uses {', '.join(scene.features)}" if scene.features else "plain mandatory"
    warned = f"; {plural(warnings, 'warning')}" if warnings else ""
    proved = f". {proof.summary}" if proof else ""
    return f"{printable(path)}: valid, {scene.width} x {scene.height}, {uses}{warned}{proved}"


def list_steps(proof: Proof) -> str:
    return "\n".join(
        f"{number:>4}. {step.text} (row {step.y + 1}, column {step.x + 1})"
        for number, step in enumerate(proof.steps, 1)
    )


def print_json(
    path: Path, valid: bool, diagnostics: Sequence[Diagnostic], proof: Proof | None = None
) -> None:
    listed = [{name: getattr(found, name) for name in JSON_FIELDS} for found in diagnostics]
    fields: dict[str, object] = {"file": str(path), "valid": valid, "diagnostics": listed}
    if proof:
        steps = [{"text": step.text, "x": step.x, "y": step.y} for step in proof.steps]
        fields["proof"] = {"verdict": proof.verdict, "summary": proof.summary, "steps": steps}
    print(json.dumps(fields), flush=True)


def run(options: argparse.Namespace) -> int:
    paths = [path for given in options.paths for path in scenes_in(given)]
    later_levels = LaterLevels(lambda path: load_file(path, options).valid_scene())
    failures = 0
    for path in paths:
        try:
            scene, warnings = check(load_file(path, options), later_levels)
        except SceneError as error:
            failures += 1
            if options.json:
                print_json(path, False, error.diagnostics)
            else:
                print_error(error, heading=failures == 1)
            continue
        proof = prove(scene) if Kind.EXIT in scene.kinds else None
        if options.json:
            print_json(path, True, warnings, proof)
        else:
            print_diagnostics(warnings)
            print(describe(path, scene, len(warnings), proof), flush=True)
            if options.solution and proof and proof.steps:
                print(list_steps(proof), flush=True)
    summary = f"{plural(len(paths), 'scene')}: {len(paths) - failures:,} valid, {failures:,} invalid"
    if options.json and failures:
        raise CommandError(summary)
    if not options.json and len(paths) > 1:
        print(summary)
    return int(failures > 0)
