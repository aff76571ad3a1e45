"""Load a scene in any of the three readings: strict, default, or guessing at another project's format."""

import dataclasses
import os
import re
from pathlib import Path

from cub3d.guess.advice import advise
from cub3d.scene.diagnostics import Diagnostic
from cub3d.scene.encoding import check_encoding
from cub3d.scene.loader import LoadResult, load_text, read_source, text_source
from cub3d.scene.lookup import Lookup
from cub3d.scene.model import Scene
from cub3d.scene.sections import Line, read_sections
from cub3d.scene.source import Source
from cub3d.scene.values import VALUES

# How diagnostic codes start: those of faults that no guess can fix, and those of faults in the grid.
HOPELESS_CODES = ("too-large", "file-")
GRID_CODES = ("map-", "grid-", "glyph-", "player-")
MAX_TRANSLATIONS = 4
BEHAVIOUR_VALUES = "|".join(name for name, rule in VALUES.items() if rule.only_on)
MECHANISM = re.compile(rf"TILE\s+\S\s+(?:(?:switch|lift|teleport)(?!\S)|.*\s(?:{BEHAVIOUR_VALUES})=)")


def load(path: str | os.PathLike[str], strict: bool = False, guess: bool = False) -> Scene:
    """Read a `.cub` file and its images, or raise `SceneError`.

    `strict` is the mandatory format. `guess` reads another project's bonus map, and warns of each guess.
    """
    return inspect_file(Path(path), strict, guess).valid_scene()


def loads(text: str, strict: bool = False, guess: bool = False) -> Scene:
    """Like `load`, from a string. Relative paths start at the working directory."""
    return inspect_source(text_source(text, strict), None, guess).valid_scene()


def inspect_file(path: Path, strict: bool = False, guess: bool = False) -> LoadResult:
    """Like `load`, but return all that was learnt about the file, even if it is not valid."""
    return inspect_source(read_source(path, strict), path, guess)


def inspect_source(source: Source, path: Path | None, guess: bool) -> LoadResult:
    """Like `inspect_file`, for text that has been read. Its files are looked for around `path`."""
    if source.strict and guess:
        raise ValueError("strict and guess cannot both be true")
    if guess and not source.failed and check_encoding(source):
        return load_guessing(source, path)
    result = load_text(source, path)
    errors = [each for each in source.diagnostics() if each.severity == "error"]
    if errors and not source.strict and not any(error.code.startswith(HOPELESS_CODES) for error in errors):
        # Whoever gets a TILE line wrong is writing our format, and needs no offer to guess.
        tile_lines = {source.line_of(line.word) for line in find_entries(source, "TILE")}
        is_ours = any(error.line in tile_lines for error in errors)
        advise(source, load_guessing(source, path, result), offer_at=None if is_ours else errors[-1])
    return result


def find_entries(source: Source, identifier: str) -> list[Line]:
    """Find the header lines with this identifier, as the parser does. No file that they name is read."""
    sections = read_sections(Source(source.name, source.text, strict=False))
    return [line for line in sections.entries if line.identifier == identifier] if sections else []


def find_next_line(source: Source) -> Line | None:
    return next(iter(find_entries(source, "NEXT")), None)


def uses_layers_or_mechanisms(source: Source) -> bool:
    """Whether the scene has what only our format has, and what a translation would lose."""
    sections = read_sections(Source(source.name, source.text, strict=False))
    return bool(sections and (sections.layers or any(MECHANISM.match(it.sample) for it in sections.entries)))


def load_guessing(source: Source, path: Path | None, default: LoadResult | None = None) -> LoadResult:
    """Translate the text to our format, and load that. `default` is the default reading, if it was tried."""
    from cub3d.guess.entries import split_scene  # imported here, as most scenes need no guess
    from cub3d.guess.translate import is_ours, translate

    if uses_layers_or_mechanisms(source):
        return default or load_text(source, path)
    foreign, lookup = split_scene(source.text), Lookup(Source(source.name, b"", strict=False), path)
    if foreign is None or is_ours(foreign, lookup):
        default = default or load_text(source, path)
        if foreign is None or default.scene:
            return default
    # Only loading shows that an image cannot be decoded, or that a line only looks like one of ours. So
    # the scene is translated again without the header lines that failed.
    unusable_lines: set[int] = set()
    for _ in range(MAX_TRANSLATIONS):
        translated = translate(source, foreign, lookup, unusable_lines)
        if translated.guesses:
            result = load_text(translated, path)
        else:
            result = default = default or load_text(source, path)
        failed_lines = {each.line for each in result.source.diagnostics() if is_header_error(each)}
        if failed_lines <= unusable_lines:
            break
        unusable_lines |= failed_lines
    result.watched |= lookup.watched
    result.inputs |= lookup.inputs
    if result.scene:
        result.scene = dataclasses.replace(result.scene, aliases=translated.aliases)
    elif not default and (default := load_text(source, path)).scene:
        return default
    return result


def is_header_error(found: Diagnostic) -> bool:
    return found.severity == "error" and not found.code.startswith(GRID_CODES)
