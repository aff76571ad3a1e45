"""Load a scene in any of the three readings: strict, default, or by guessing."""

import dataclasses
import os
from pathlib import Path

from cub3d.guess.advice import advise
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.encoding import check_encoding
from cub3d.scene.loader import LoadResult, load_text, read_source, text_source
from cub3d.scene.lookup import Lookup
from cub3d.scene.model import Scene
from cub3d.scene.source import Source

PAST_GUESSING = ("too-large", "file-")  # how the codes start
OF_THE_GRID = ("map-", "grid-", "glyph-", "player-")
MAX_TRIES = 4


def load(path: str | os.PathLike[str], strict: bool = False, guess: bool = False) -> Scene:
    """Read a `.cub` file and its images, or raise `SceneError`.

    `strict` is the mandatory format. `guess` reads another project's bonus map, and warns of each guess.
    """
    return inspect_file(Path(path), strict, guess).valid_scene()


def loads(text: str, strict: bool = False, guess: bool = False) -> Scene:
    """Like `load`, from a string. Relative paths start at the working directory."""
    return inspect_source(text_source(text, strict), None, guess).valid_scene()


def inspect_file(path: Path, strict: bool = False, guess: bool = False) -> LoadResult:
    """All that can be learnt from a file, valid or not."""
    return inspect_source(read_source(path, strict), path, guess)


def inspect_source(source: Source, path: Path | None, guess: bool) -> LoadResult:
    if source.strict and guess:
        raise ValueError("strict and guess cannot both be true")
    if guess and not source.failed and check_encoding(source):
        return load_guessing(source, path)
    found = load_text(source, path)
    errors = [each for each in source.diagnostics() if each.severity == "error"]
    if errors and not source.strict and not any(error.code.startswith(PAST_GUESSING) for error in errors):
        advise(source, errors[-1], load_guessing(source, path, found))
    return found


def load_guessing(source: Source, path: Path | None, default: LoadResult | None = None) -> LoadResult:
    """`default` is the default reading, if it has been tried."""
    from cub3d.guess.entries import part  # not at the top, as most loading never needs them
    from cub3d.guess.translation import is_ours, translate

    parts, lookup = part(source.text), Lookup(Source(source.name, b"", strict=False), path)
    if parts is None or is_ours(parts, lookup):
        default = default or load_text(source, path)
        if parts is None or default.scene:
            return default
    distrusted: set[int] = set()
    for _ in range(MAX_TRIES):
        translated = translate(source, parts, lookup, distrusted)
        if translated.guesses:
            found = load_text(translated, path)
        else:
            found = default = default or load_text(source, path)
        # Only loading shows that an image cannot be decoded, or that a line like ours is not one.
        unusable = {each.line for each in found.source.diagnostics() if is_of_the_header(each)}
        if unusable <= distrusted:
            break
        distrusted |= unusable
    found.watched |= lookup.watched
    found.inputs |= lookup.inputs
    if found.scene:
        found.scene = dataclasses.replace(found.scene, aliases=translated.aliases)
    elif not default and (default := load_text(source, path)).scene:
        return default
    return found


def is_of_the_header(found: Diagnostic) -> bool:
    return found.severity == "error" and not found.code.startswith(OF_THE_GRID)
