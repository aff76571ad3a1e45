"""Find the outside functions that the student's own code calls.

The program's symbols would not do: they include what MiniLibX calls, and the compiler turns `printf` into
`puts` and a loop into `memset`. Each source file is therefore compiled again with no such rewriting.
"""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from cub3d.render.workers import usable_cores
from cub3d.tester.project.build import Compilation, ProjectBuild
from cub3d.tester.project.tools import run_tool

# With these, a call in the source is a call in the object. __NO_CTYPE turns glibc's `isdigit` macro off.
LITERAL_OPTIONS = ("-c", "-w", "-O0", "-fno-builtin", "-U_FORTIFY_SOURCE", "-D__NO_CTYPE")
PREPROCESSOR_OPTIONS = ("-I", "-D", "-U", "-include", "-isystem", "-iquote")
COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
# glibc's headers rename some functions, as `sscanf` to `__isoc99_sscanf` and `assert` to `__assert_fail`.
RENAMED = re.compile(r"(?:__isoc\d+_|__xpg_|__)?(\w+?)(?:64|_fail)?")
VARIABLES = {"stdin", "stdout", "stderr", "environ"}


class UnreadableCodeError(Exception):
    """A source file could not be compiled again. The argument is its name."""


@dataclass(frozen=True)
class Symbols:
    defined: frozenset[str]
    undefined: frozenset[str]


def read_symbols(path: Path, *options: str) -> Symbols:
    """Return the global symbols of an object, a program or a library, without their versions."""
    listing = run_tool(["nm", "--portability", "--extern-only", *options, path], path.parent).output
    symbols = re.findall(r"^([\w.]+)\S* (\w) ", listing, re.MULTILINE)
    undefined = frozenset(name for name, kind in symbols if kind in "Uwv")
    return Symbols(frozenset(name for name, _ in symbols) - undefined, undefined)


def maths_functions(compiler: str, folder: Path) -> frozenset[str]:
    library = run_tool([compiler, "-print-file-name=libm.so.6"], folder).output.strip()
    # glibc keeps these few functions of math.h in the C library itself.
    in_libc = {
        name + size for name in ("isnan", "isinf", "finite", "modf", "frexp", "ldexp") for size in "fl"
    }
    return read_symbols(folder / library, "--dynamic").defined | in_libc | {name[:-1] for name in in_libc}


def preprocessor_options(arguments: Sequence[str]) -> Iterator[str]:
    for previous, argument in zip(("", *arguments), arguments, strict=False):
        if previous in PREPROCESSOR_OPTIONS or argument.startswith((*PREPROCESSOR_OPTIONS, "-std=")):
            yield argument


def compile_literally(compilation: Compilation, output: Path) -> Symbols:
    options = *preprocessor_options(compilation.arguments), *LITERAL_OPTIONS
    if (
        run_tool(
            [compilation.compiler, *options, compilation.source, "-o", output], compilation.folder
        ).status
        != 0
    ):
        raise UnreadableCodeError(compilation.source.name)
    return read_symbols(output)


def linked_sources(objects: dict[Path, Symbols], in_program: frozenset[str]) -> set[Path]:
    """Return the files that are part of the program, which leaves out the unused parts of a libft.

    A stripped program has no symbols to go by, so calls are also followed from `main`.
    """
    linked: set[Path] = set()
    wanted = in_program | {"main"}
    while more := {path for path, symbols in objects.items() if symbols.defined & wanted} - linked:
        linked |= more
        wanted = wanted.union(*(objects[path].undefined for path in more))
    return linked


def first_lines(path: Path) -> dict[str, int]:
    """Map each identifier in a C file to the line where it is first called or, failing that, first named."""
    code = COMMENT_OR_LITERAL.sub(lambda match: " " + "\n" * match[0].count("\n"), path.read_text("latin-1"))
    lines = list(enumerate(code.split("\n"), 1))[::-1]
    patterns = r"\w+", r"(\w+)\s*\("
    return {
        word: number for pattern in patterns for number, line in lines for word in re.findall(pattern, line)
    }


def outside_calls(build: ProjectBuild, program: Path) -> dict[str, str]:
    """Map each outside function that the student's code calls to a file and line where it does.

    The functions of the maths library and of the graphics library are left out.
    """
    compilations = build.compilations()
    outputs = [build.scratch / f"{number}.o" for number in range(len(compilations))]
    with ThreadPoolExecutor(usable_cores()) as pool:
        compiled = pool.map(compile_literally, compilations, outputs)
        objects = {each.source: symbols for each, symbols in zip(compilations, compiled, strict=True)}
    in_program = read_symbols(program).defined
    known = in_program.union(VARIABLES, *(symbols.defined for symbols in objects.values()))
    known |= maths_functions(compilations[0].compiler, build.scratch)
    headers = {path: first_lines(path) for path in build.sources if path.suffix == ".h" and path.exists()}
    calls: dict[str, str] = {}
    for source in sorted(linked_sources(objects, in_program)):
        places = {source: first_lines(source)}
        for symbol in sorted(objects[source].undefined - known):
            renamed = RENAMED.fullmatch(symbol)
            # What the student never named is the compiler's own doing, such as `memcpy` to copy a struct.
            for path, lines in (places | headers).items():
                for name in {symbol, renamed[1] if renamed else symbol} & lines.keys() - known:
                    if not name.startswith("mlx_"):
                        calls.setdefault(name, f"{build.shown(path)}:{lines[name]}")
    return calls
