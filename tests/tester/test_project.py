"""The verdicts on a project's folder."""

import os
import subprocess
from pathlib import Path

import pytest

from cub3d.tester.checks import project
from cub3d.tester.project.build import copy_of
from tests.support.tester import SOURCES, having, judge, need, run

MAKEFILE = """\
NAME = cub3D
CFLAGS = -Wall -Wextra -Werror -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all -I mlx
OBJS = main.o
all: $(NAME)
$(NAME): $(OBJS) libft.a mlx/mlx_new_window.o
\t@$(CC) $(OBJS) libft.a mlx/mlx_new_window.o -lm -o $(NAME)
libft.a: ft_used.o ft_unused.o
\t@ar rc $@ $^
%.o: %.c
\t@$(CC) $(CFLAGS) -c $< -o $@
mlx/mlx_new_window.o: mlx/mlx_new_window.c
\t@$(CC) -c $< -o $@
clean:
\t@rm -f *.o
fclean: clean
\t@rm -f $(NAME) libft.a
re: fclean all
.PHONY: all clean fclean re
"""
# The compiler makes this call puts, memcpy, memset, sincos, __printf_chk, __errno_location and more.
MAIN = """\
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "mlx.h"
typedef struct { char cells[40000]; } Map;
Map map, saved;
int ft_used(void);
int main(int count, char **words) {
    Map blank = {{0}}; /* not memset(), and no memcpy() */
    blank.cells[count] = words[0][0];
    saved = count ? blank : map;
    printf("puts(\\n");
    printf("%f %s", sin(count) * cos(count), strerror(errno));
    MORE;
    return mlx_new_window() + ft_used();
}
"""
FILES = {
    "Makefile": MAKEFILE,
    "main.c": MAIN.replace("MORE", "(void)0"),
    "ft_used.c": "int ft_used(void) { return 0; }\n",
    "ft_unused.c": "#include <unistd.h>\nint ft_unused(void) { return getpid(); }\n",
    "mlx/mlx.h": "int mlx_new_window(void);\n",
    "mlx/mlx_new_window.c": '#include <stdlib.h>\nint mlx_new_window(void) { return !getenv("DISPLAY"); }\n',
}
BUILD_CASES = [case for case in project.CASES if case != "norm"]


def write_project(files=FILES, folder="project"):
    for tool in "make", "cc", "nm":
        need(tool)
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)
    return Path(folder).absolute()


def findings(folder, *cases):
    with copy_of(folder) as build:
        return dict(project.judge_project(build, *project.build_program(build, bonus=False), cases))


def with_makefile(old, new):
    assert old in MAKEFILE
    return write_project(FILES | {"Makefile": MAKEFILE.replace(old, new)})


def snapshot(folder):
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in [folder, *folder.rglob("*")]}


def test_a_sound_project_passes_with_no_window_and_stays_untouched():
    folder = with_makefile("@ar rc", "@touch $(PWD)/stamp linked/stamp; ar rc")
    (folder / "linked").symlink_to(folder / "mlx")
    (folder / "loop").symlink_to(folder.parent)
    subprocess.run(["make"], cwd=folder, env=os.environ | {"PWD": str(folder)}, check=True)
    before = snapshot(folder)
    cases = judge(folder, "", "--only", "project")
    assert {cases[name]["verdict"] for name in BUILD_CASES} == {"pass"}
    assert {(line["group"], line["section"]) for line in cases.values()} == {("project", "Build")}
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    ("old", "new", "case", "words"),
    [
        ("NAME = cub3D", "NAME = cub3d", "program-name", "'cub3d'"),
        (" -Wextra", "", "flags", "main.c lacks -Wextra"),
        (".PHONY:", ".PHONY: libft.a", "relink", "linked the program again"),
        ("re: fclean all", "", "make-re", "it did not"),
        ("all: $(NAME)", "every: $(NAME)", "make-all", "it did not"),
        ("@rm -f *.o", "@true", "make-clean", "still there"),
        ("rm -f $(NAME)", "rm -f", "make-fclean", "still there"),
        ("all: $(NAME)", "help:\nall: $(NAME)", "make", "built none"),
        ("-lm", "", "make", "undefined reference"),
    ],
)
def test_each_fault_of_the_makefile(old, new, case, words):
    folder = with_makefile(old, new)
    finding = findings(folder, case)[case]
    assert (finding.verdict, finding.fault) == ("fail", "build")
    assert words in f"{finding.happened} {finding.details}"


def test_a_rule_that_works_only_on_a_complete_build_is_a_note():
    found = findings(with_makefile("@rm -f *.o", "@rm *.o"), "make-fclean", "make-re")
    assert [finding.verdict for finding in found.values()] == ["note", "note"]


def test_an_option_that_undoes_the_flags_is_a_note():
    finding = findings(with_makefile("-Werror", "-Werror -w"), "flags")["flags"]
    assert (finding.verdict, finding.happened) == ("note", "the flags are there, but -w undoes them")


def test_a_warning_fails_the_build_but_the_rest_is_judged():
    folder = write_project(FILES | {"main.c": MAIN.replace("MORE", "int unused")})
    found = findings(folder, "make", "relink")
    assert (found["make"].fault, found["relink"].verdict) == ("build", "pass")
    assert "main.c:18" in found["make"].details[0]


def test_the_rest_is_judged_even_if_the_makefile_hides_the_warning():
    folder = with_makefile("-c $< -o $@", "-c $< -o $@ 2> /dev/null")
    (folder / "main.c").write_text(MAIN.replace("MORE", "int unused"))
    found = findings(folder, "make", "relink")
    assert ("hiding a warning" in found["make"].cause, found["relink"].verdict) == (True, "pass")


def test_libraries_in_the_wrong_order_are_named_and_the_rest_is_judged():
    # Some compilers pass --as-needed to the linker and some do not, so this one is made to.
    compiler = Path("bin/cc").absolute()
    compiler.parent.mkdir()
    compiler.write_text(f'#!/bin/sh\nexec {need("cc")} -Wl,--as-needed "$@"\n')
    compiler.chmod(0o755)
    folder = with_makefile("$(OBJS) libft.a mlx/mlx_new_window.o -lm", "-lm $^")
    cases = judge(folder, "", "--case", "relink", PATH=f"{compiler.parent}:{os.environ['PATH']}")
    assert (having(cases, "fail"), cases["relink"]["verdict"]) == ({"make": "build"}, "pass")
    assert "put each -l option after the objects" in cases["make"]["message"]


@pytest.mark.parametrize(("old", "new"), [("-lm", "-lm -lXmissing"), ("@ar rc", "@no-such-tool; false #")])
def test_what_the_machine_lacks_is_no_failure(old, new):
    assert findings(with_makefile(old, new), "make")["make"].verdict == "unjudged"


def test_a_makefile_may_reach_beside_the_folder():
    Path("common.mk").write_text(MAKEFILE)
    assert (
        findings(write_project(FILES | {"Makefile": "include ../common.mk"}), "make")["make"].verdict
        == "pass"
    )


@pytest.mark.parametrize(
    "rule", ["all: $(NAME)", "all:\n\t@$(CC) $(CFLAGS) -s main.c ft_used.c mlx/*.c -lm -o cub3D"]
)
def test_forbidden_functions_are_found_as_written_even_with_no_objects(rule):
    folder = with_makefile("all: $(NAME)", rule)
    calls = (
        'fprintf(stderr, "x"); assert(isdigit(count)); sscanf(*words, "%d", &count); count += strlen("ab")'
    )
    (folder / "main.c").write_text(MAIN.replace("MORE", calls))
    finding = findings(folder, "forbidden-functions")["forbidden-functions"]
    assert finding.fault == "forbidden-function"
    assert finding.details == tuple(
        f"main.c:18: {n}" for n in ("assert", "fprintf", "isdigit", "sscanf", "strlen")
    )


def test_the_norm_covers_only_the_students_files():
    if not project.norminette_command():
        pytest.skip("norminette is not installed")
    header = "".join(f"/* {text:74} */\n" for text in HEADER)
    files = {name: text for name, text in FILES.items() if name.startswith("mlx/")} | {"Makefile": "all:\n"}
    files["a/main.c"] = header + "\nint\tmain(void)\n{\n\treturn (0);\n}\n"
    assert findings(write_project(files), "norm")["norm"].verdict == "pass"
    files["b/main.c"] = files["a/main.c"].replace("(0)", "0")
    finding = findings(write_project(files), "norm")["norm"]
    assert finding.fault == "norm"
    assert [line.split(": ")[:2] for line in finding.details] == [["b/main.c:15", "RETURN_PARENTHESIS"]]


HEADER = (
    "*" * 74,
    "",
    "",
    "  main.c                                             :+:      :+:    :+:",
    "",
    "  By: login <login@student.42.fr>                +#+  +:+       +#+",
    "",
    "  Created: 2024/01/01 00:00:00 by login             #+#    #+#",
    "  Updated: 2024/01/01 00:00:00 by login            ###   ########.fr",
    "",
    "*" * 74,
)


def test_without_norminette_the_norm_is_unjudged(monkeypatch):
    monkeypatch.setattr(project, "norminette_command", lambda: None)
    finding = findings(write_project(), "norm")["norm"]
    assert (finding.verdict, "norminette" in finding.happened) == ("unjudged", True)


@pytest.mark.parametrize(
    ("options", "rule"), [((), "all"), (("--only", "parser"), "all"), (("--only", "bonus"), "bonus")]
)
def test_only_the_bonus_group_builds_with_make_bonus(options, rule):
    folder = write_project({"Makefile": "all bonus:\n\t@echo error: this is $@; false\n"})
    assert f"error: this is {rule}" in judge(folder, "", *options)["make"]["message"]


def test_a_folder_that_does_not_build_leaves_the_rest_unjudged():
    folder = write_project(FILES | {"main.c": "int main(void) { return }"})
    cases = judge(folder, "", "--only", "parser")
    assert having(cases, "fail") == {"make": "build"}
    assert cases["plain"]["verdict"] == "unjudged"


def test_the_built_program_is_tested_and_the_report_points_at_the_original():
    need("Xvfb")
    files = {path.name: path.read_text() for path in SOURCES[0].parent.iterdir()}
    folder = write_project(files | {"Makefile": "cub3D:\n\tcc *.c -o cub3D -lX11 -lm\n"})
    done = run(folder, "accepts-256", "--case", "f-256", "--report", "report")
    assert "accepts-invalid" in done.stdout
    assert f"{folder}/cub3D" in Path("report/scenes/f-256/run.sh").read_text()
