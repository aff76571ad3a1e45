"""Run make in a copy of the project, and record each call of the compiler.

A Makefile may hide its commands, so they are not read from its output. Scripts named like the compilers come
first on the path instead. Each logs its arguments, and then runs the real compiler.
"""

import contextlib
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.project.files import ProjectCopier, find_makefile, is_program, own_files
from cub3d.tester.project.tools import ToolRun, run_tool

PROGRAM_NAME = "cub3D"
COMPILER = re.compile(r"(cc|gcc|clang)(-\d+)?")
# The added option gives a crash its file and line, in a format that old versions of valgrind can read.
LOGGING_COMPILER = """\
#!/bin/sh
printf '%s\\0' "$PWD" {compiler} "$@" > {log}/$$
PATH={path} exec {compiler} $CUB3D_FIRST_OPTION "$@" -gdwarf-4 $CUB3D_LAST_OPTION
"""


@dataclass(frozen=True)
class Compilation:
    """How one of the student's C files was compiled."""

    source: Path
    folder: Path  # The compiler's working directory.
    compiler: str
    arguments: tuple[str, ...]


class ProjectBuild:
    """A copy of the project, which lies below the temporary folder `scratch`."""

    def __init__(self, original: Path, scratch: Path) -> None:
        self.original, self.scratch = original, scratch
        self.root = scratch / "copy" / original.name
        self.log, self.compilers = scratch / "log", scratch / "bin"
        for folder in self.root.parent, self.log, self.compilers:
            folder.mkdir()
        self.ignores_warnings = False  # Whether -Werror is overruled.
        self.keeps_libraries = False  # Whether a library is linked even if it comes before what needs it.
        makefile = find_makefile(original)
        self.has_makefile = makefile is not None
        if makefile:
            ProjectCopier(original, makefile.read_text(errors="replace")).copy_to(self.root)
        self.copied = set(own_files(self.root.parent))
        self.sources = sorted(path for path in self.copied if path.suffix in (".c", ".h"))
        self.write_logging_compilers()

    def write_logging_compilers(self) -> None:
        path, log = shlex.quote(os.pathsep.join(os.get_exec_path())), shlex.quote(str(self.log))
        names = {entry.name for folder in os.get_exec_path() for entry in Path(folder).glob("[cg][cl]*")}
        for name in filter(COMPILER.fullmatch, names):
            if compiler := shutil.which(name):
                script = LOGGING_COMPILER.format(compiler=shlex.quote(compiler), log=log, path=path)
                (self.compilers / name).write_text(script)
                (self.compilers / name).chmod(0o755)

    def make(self, *rule: str) -> ToolRun:
        path = os.pathsep.join([str(self.compilers), *os.get_exec_path()])
        variables = {
            "PATH": path,
            "CUB3D_FIRST_OPTION": "-Wl,--no-as-needed" if self.keeps_libraries else "",
            "CUB3D_LAST_OPTION": "-Wno-error" if self.ignores_warnings else "",
        }
        run = run_tool(["make", *rule], self.root, variables)
        return ToolRun(run.status, run.output.replace(f"{self.root}/", ""))

    def compilations(self) -> list[Compilation]:
        """Return how each of the student's own C files has been compiled so far."""
        found = {}
        for record in self.log.iterdir():
            folder, compiler, *arguments = os.fsdecode(record.read_bytes()).split("\0")[:-1]
            if not {"-E", "-M", "-MM", "-fsyntax-only"} & set(arguments):  # These produce no code.
                for name in arguments:
                    if name.endswith(".c") and (source := Path(folder, name).resolve()) in self.copied:
                        found[source] = Compilation(source, Path(folder), compiler, tuple(arguments))
        return [found[source] for source in sorted(found)]

    def find_program(self, bonus: bool = False) -> Path | None:
        """Return the program that make has built. If there are several, choose by name and then by depth."""

        def unlikeliness(path: Path) -> tuple[bool, bool, bool, int]:
            name = path.name.lower()
            return ("bonus" in name) != bonus, path.name != PROGRAM_NAME, "cub" not in name, len(path.parts)

        built = [path for path in own_files(self.root.parent) if path not in self.copied and is_program(path)]
        return min(built, key=unlikeliness, default=None)

    def shown(self, path: Path) -> str:
        """Return a path of the copy as the student would write it."""
        return os.path.relpath(path, self.root)

    def in_original(self, path: Path) -> Path:
        """Return the original's counterpart of a path in the copy. Any other path stays as it is."""
        return (
            Path(os.path.normpath(self.original / self.shown(path))) if self.scratch in path.parents else path
        )


@contextlib.contextmanager
def copy_of(folder: Path) -> Iterator[ProjectBuild]:
    with tempfile.TemporaryDirectory(prefix="cub3d-build-") as scratch:
        yield ProjectBuild(folder.resolve(), Path(scratch).resolve())
