"""The shell script that repeats one case of a report by hand."""

import shlex
from pathlib import Path

from cub3d.tester.inputs.fixtures import Entries, fixture_arguments, is_locked
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import Evidence

SCRIPT = "run.sh"
# The links to the program's own files are made in a temporary folder, so that the report never holds any.
OPENING = """\
#!/bin/sh
# Run this case as `cub3d test` did. Arguments go before the program, as in `sh run.sh gdb --args`.
work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
cp -R "$(dirname "$0")/." "$work" && cd "$work" && rm run.sh || exit
link_assets() { find "$1/" -mindepth 1 -maxdepth 1 -exec ln -s -t "$2" {} + 2>/dev/null; }"""


def repeat_script(program: ProgramUnderTest, evidence: Evidence, entries: Entries) -> bytes:
    """Return a script that runs the program on a copy of `entries`, with links to its own files."""
    folders = {parent for path in entries for parent in path.parents} | {Path()}
    folders |= {path for path, content in entries.items() if content is None}
    commands = [["mkdir", "-p", *map(str, sorted(folders))]]  # Some ways of sharing drop empty folders.
    commands += [["chmod", "0", str(path)] for path in entries if is_locked(path)]
    for assets in program.quirks.asset_folders:
        commands += [
            ["link_assets", str(assets / f), str(f)] for f in sorted(folders) if (assets / f).is_dir()
        ]
    lines = [OPENING, *map(shlex.join, commands)]
    if program.menu_passage:
        lines.append(shlex.join(["echo", f"To repeat the case, pass its menu with {program.menu_passage}."]))
    if evidence.wrapper:
        lines.append(f"[ $# -gt 0 ] || set -- {shlex.join(evidence.wrapper)}")
    command = shlex.join([str(program.path), *fixture_arguments(evidence.fixture, program.quirks)])
    return "\n".join([*lines, f'"$@" {command}\n']).encode(errors="surrogateescape")
