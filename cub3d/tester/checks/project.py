"""Judge the project's folder: its Makefile, the norm, and the functions that it calls."""

import dataclasses
import importlib.util
import re
import shutil
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from cub3d.tester.project.build import PROGRAM_NAME, ProjectBuild
from cub3d.tester.project.calls import UnreadableCodeError, outside_calls
from cub3d.tester.project.files import own_files
from cub3d.tester.project.tools import TIME_LIMIT, ToolRun, run_tool
from cub3d.tester.results import Finding
from cub3d.text import plural, printable, quoted

RULES = ("all", "clean", "fclean", "re")
RULE_CASES = tuple(f"make-{rule}" for rule in RULES)
CASES = ("make", "program-name", "flags", "forbidden-functions", "relink", *RULE_CASES, "norm")
FLAGS = ("-Wall", "-Wextra", "-Werror")
# Older versions of the subject lack gettimeofday. All allow the maths library and the graphics library.
ALLOWED = (
    "open",
    "close",
    "read",
    "write",
    "printf",
    "malloc",
    "free",
    "perror",
    "strerror",
    "exit",
    "gettimeofday",
)
# These are not in the maths library, but evaluators differ on whether they count as maths.
DEBATABLE = ("abs", "labs", "llabs")
# A build that stops on one of these lines lacks something that a campus machine has.
MACHINE_LACKS = re.compile(
    r"(X11/\S+|GLFW/\S+|bsd/\S+|\bmlx|MLX42)\.h'?:? (No such file|file not found)"
    r"|cannot find -l(X\w+|bsd|glfw3?|z|GL|asan|mlx\w*)\b|libclang_rt\S+: No such file"
    r"|^make\S*: [\w+-]+: (No such file|Command not found)|sh: (\d+|line \d+): [\w+-]+: (command )?not found"
    r"|Could not resolve host|unable to (access|resolve)|Can't find a suitable X11|Could NOT find"
)
COMPILER_ERROR = re.compile(r":\d+:\d+: error:")
ERROR_LINE = re.compile(r"error:|undefined reference|multiple definition|No such file|not found|\*\*\*")
NORM_HEADING = re.compile(r"^.*: (?:OK|Error)!$", re.MULTILINE)
NORM_ERROR = re.compile(r"^\s*Error: (\S+) *(?:\(line: *(\d+).*?\):)?\s*(.*)", re.MULTILINE)
WARNING_CAUSE = "-Werror makes a warning an error. Compilers differ in their warnings, so mend it in any case"
HIDDEN_WARNING_CAUSE = "it builds on a second try without -Werror, so `2> /dev/null` may be hiding a warning"
LINK_ORDER_CAUSE = (
    "a library such as -lm comes before the files that need it. Clang allows that, but this machine's "
    "compiler does not, so put each -l option after the objects and the archives"
)
NOT_BUILT = Finding("unjudged", "make built no program")
NO_COMPILATIONS = Finding("unjudged", "the Makefile does not call the compiler as cc, gcc or clang")


def build_failure(expected: str, happened: str, cause: str, details: Collection[str] = ()) -> Finding:
    return Finding("fail", happened, "build", expected, cause, details=tuple(map(printable, details)))


def judge_run(command: str, run: ToolRun) -> Finding | None:
    """Return a finding if a run of make did not succeed."""
    if run.status == 0:
        return None
    if run.status is None:
        return Finding("unjudged", f"`{command}` had not ended after {TIME_LIMIT // 60} minutes")
    lines = [line.strip()[:200] for line in run.output.splitlines() if line.strip()]
    lacking = next(filter(MACHINE_LACKS.search, lines), None)
    if lacking and not COMPILER_ERROR.search(run.output):
        return Finding(
            "unjudged", f"`{command}` needs something that this machine lacks: {printable(lacking)}"
        )
    errors = list(filter(ERROR_LINE.search, lines)) or lines[-5:]
    cause = "a rule or a file is missing, or the compiler objects. Start with the first error"
    return build_failure(f"`{command}` to succeed", f"it ended with status {run.status}", cause, errors[:20])


def build_leniently(build: ProjectBuild, rule: Sequence[str], failed: ToolRun) -> str | None:
    """Overlook what only some compilers refuse, so that the rest is judged. Return the cause, if found."""
    build.ignores_warnings = True
    run = build.make(*rule)
    if run.status == 0:
        return WARNING_CAUSE if "[-Werror" in failed.output else HIDDEN_WARNING_CAUSE
    if "undefined reference" in run.output:
        build.keeps_libraries = True
        if build.make(*rule).status == 0 and "undefined reference" in failed.output:
            return LINK_ORDER_CAUSE
    return None


def build_program(build: ProjectBuild, bonus: bool) -> tuple[Finding, Path | None]:
    """Run make for the first time. Return the verdict on that, and the program if there is one."""
    if not build.has_makefile:
        below = [f"there is one in {path.parent.name}/" for path in sorted(build.original.glob("*/Makefile"))]
        cause = "the Makefile belongs at the top of the repository"
        return build_failure("a Makefile", "the folder has none", cause, below), None
    if not shutil.which("make"):
        return Finding("unjudged", "make is not installed"), None
    rule = ("bonus",) if bonus and "No rule to make" not in build.make("-n", "bonus").output else ()
    run = build.make(*rule)
    finding = judge_run(" ".join(["make", *rule]), run)
    if finding and finding.verdict == "fail":
        finding = dataclasses.replace(finding, cause=build_leniently(build, rule, run) or finding.cause)
    program = build.find_program(bonus)
    if not finding and not program:
        cause = "make runs only the first rule, so put `all: $(NAME)` first"
        finding = build_failure("`make` to build the program", "it built none", cause)
    return finding or Finding("pass", "`make` builds it"), program


def judge_name(build: ProjectBuild, program: Path) -> Finding:
    if (build.root / PROGRAM_NAME).is_file():
        return Finding("pass", f"the program is called {PROGRAM_NAME}")
    expected, happened = (
        f"a program {PROGRAM_NAME} beside the Makefile",
        f"it is {quoted(build.shown(program))}",
    )
    return build_failure(expected, happened, f"set NAME = {PROGRAM_NAME}, with a capital D")


def judge_flags(build: ProjectBuild) -> Finding:
    compilations = build.compilations()
    lacking = [
        f"{build.shown(each.source)} lacks {' '.join(missing)}"
        for each in compilations
        if (missing := [flag for flag in FLAGS if flag not in each.arguments])
    ]
    if lacking:
        happened = f"they are missing for {len(lacking)} of {plural(len(compilations), 'file')}"
        cause = "the flags must be in CFLAGS, and in the rule that makes each object, the libft's too"
        return build_failure(" ".join(FLAGS), happened, cause, lacking)
    if undone := sorted(
        {option for each in compilations for option in each.arguments} & {"-w", "-Wno-error"}
    ):
        return Finding("note", f"the flags are there, but {undone[0]} undoes them")
    return (
        Finding("pass", f"each file is compiled with {' '.join(FLAGS)}") if compilations else NO_COMPILATIONS
    )


def judge_functions(build: ProjectBuild, program: Path) -> Finding:
    if not shutil.which("nm"):
        return Finding("unjudged", "nm is not installed")
    if not build.compilations():
        return NO_COMPILATIONS
    try:
        calls = outside_calls(build, program)
    except UnreadableCodeError as error:
        return Finding("unjudged", f"{quoted(error)} could not be compiled on its own, to list what it calls")
    if forbidden := sorted(calls.keys() - {*ALLOWED, *DEBATABLE}):
        return Finding(
            "fail",
            f"it calls {', '.join(forbidden)}",
            "forbidden-function",
            "only the functions that the subject allows",
            "use your libft's version. What a bonus needs belongs in the files of `make bonus`",
            details=tuple(printable(f"{calls[name]}: {name}") for name in forbidden),
        )
    if debatable := sorted(calls.keys() & DEBATABLE):
        name = debatable[0]
        return Finding(
            "note", f"it calls {name} in {printable(calls[name])}, which is from stdlib.h and not math.h"
        )
    return Finding("pass", "it calls only the functions that the subject allows")


def judge_relinking(build: ProjectBuild, program: Path) -> Finding:
    built_at = program.stat().st_mtime_ns
    if finding := judge_run("make", build.make()):
        return finding
    if program.exists() and program.stat().st_mtime_ns == built_at:
        return Finding("pass", "a second `make` leaves the program as it is")
    cause = (
        "the program depends on a .PHONY target, a folder or a file that is never made, or its rule is not "
        "named after it. `make --trace` says which"
    )
    return build_failure("a second `make` to do nothing", "it linked the program again", cause)


def judge_rule(build: ProjectBuild, program: Path, rule: str) -> Finding:
    """Run one rule. The rules must be run in the order of `RULES`."""
    command = f"make {rule}"
    if rule == "all":  # A name that is only listed under .PHONY succeeds too, but builds nothing.
        program.unlink(missing_ok=True)
    if finding := judge_run(command, build.make(rule)):
        # The subject asks only that the rule exists, so it gets a second try on a complete build.
        if rule in ("fclean", "re") and build.make().status == 0 and build.make(rule).status == 0:
            return Finding("note", f"`{command}` fails straight after `make {RULES[RULES.index(rule) - 1]}`")
        return finding
    if rule == "clean":
        stems = {each.source.stem for each in build.compilations() if "libft" not in each.source.parts}
        objects = [path for path in own_files(build.root) if path.suffix == ".o" and path.stem in stems]
        if objects and len({path.stem for path in objects}) == len(stems):
            return build_failure(
                f"`{command}` to remove the objects", "they are still there", "remove $(OBJS)"
            )
    elif rule == "fclean":
        if program.exists():
            return build_failure(f"`{command}` to remove the program", "it is still there", "remove $(NAME)")
    elif not program.exists():
        cause = "write `all: $(NAME)` and `re: fclean all`"
        return build_failure(f"`{command}` to build the program", "it did not", cause)
    return Finding("pass", f"`{command}` does its job")


def norminette_command() -> list[str] | None:
    """Prefer the norminette on the path, since that is the version that the campus uses."""
    if path := shutil.which("norminette"):
        return [path]
    return [sys.executable, "-m", "norminette"] if importlib.util.find_spec("norminette") else None


def judge_norm(build: ProjectBuild) -> Finding:
    command = norminette_command()
    if not command:
        return Finding("unjudged", "norminette is not installed: install it, or cub3d's extra `norm`")
    sources = [path for path in build.sources if build.root in path.parents]
    if not sources:
        return Finding("unjudged", "there are no C files to give to norminette")
    # The originals are read, as a rule such as `fclean` may have removed files from the copy.
    run = run_tool([*command, *map(build.in_original, sources)], build.scratch)
    # norminette reports on the files in order. Its headings lack the folder, so they cannot be used.
    reports = NORM_HEADING.split(run.output)[1:]
    errors = [
        (build.shown(path), *error)
        for path, report in zip(sources, reports, strict=False)
        for error in NORM_ERROR.findall(report)
    ]
    if errors:
        files, commonest = (
            {error[0] for error in errors},
            Counter(error[1] for error in errors).most_common(1),
        )
        happened = f"norminette finds {plural(len(errors), 'error')} in {plural(len(files), 'file')}"
        # Versions differ in what they find, so a student may need to know which one this was.
        version = run_tool([*command, "--version"], build.scratch).output.partition(",")[0].strip()
        cause = printable(f"the commonest is {commonest[0][0]}. Run {version} for them all")
        details = tuple(
            printable(f"{name}:{line or 1}: {code}: {text}") for name, code, line, text in errors[:20]
        )
        return Finding("fail", happened, "norm", "no norm error", cause, details=details)
    if run.status != 0 or len(reports) < len(sources):
        last_line = run.output.strip().rpartition("\n")[2]
        return Finding("unjudged", f"norminette stopped early, saying {quoted(last_line)}")
    return Finding("pass", f"norminette accepts its {plural(len(sources), 'file')}")


def judge_project(
    build: ProjectBuild, made: Finding, program: Path | None, cases: Collection[str]
) -> Iterator[tuple[str, Finding]]:
    """Yield the findings of these cases, given those of `build_program`. The program is left in place."""
    content = program.read_bytes() if program else b""
    # Each rule starts from what the one before it left, so they all run if any is wanted.
    needed = {*cases, *(RULE_CASES if set(cases) & set(RULE_CASES) else ())}
    for case in (case for case in CASES if case in needed):
        if case == "make":
            finding = made
        elif case == "norm":
            finding = judge_norm(build)
        elif program is None:
            finding = NOT_BUILT
        elif case == "program-name":
            finding = judge_name(build, program)
        elif case == "flags":
            finding = judge_flags(build)
        elif case == "forbidden-functions":
            finding = judge_functions(build, program)
        elif case == "relink":
            finding = judge_relinking(build, program)
        else:
            finding = judge_rule(build, program, case.removeprefix("make-"))
        if program and not program.exists() and case != "make-fclean":
            program.parent.mkdir(parents=True, exist_ok=True)
            program.write_bytes(content)
            program.chmod(0o755)
        if case in cases:
            yield case, finding
