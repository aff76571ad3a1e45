"""The verdicts of `--leaks`."""

import os
import re
from pathlib import Path

import pytest

from tests.support.tester import (
    build_student,
    having,
    judge,
    need,
    run_briefly,
)


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault", "words"),
    [
        ("library-misuse", "leak-escape", "pass", None, "nothing of its own"),
        ("leak", "leak-open-top", "fail", "leak", r"77 bytes, the most from lose \(memory.c:\d+\)"),
        ("possibly-lost", "leak-open-top", "fail", "leak", "lost 55 bytes"),
        ("step-leak", "leak-escape", "fail", "leak", "called by memory_faults_on_step"),
        ("library-leak", "leak-open-top", "note", None, "mlx_lose"),
        ("overrun", "leak-close-button", "fail", "memory-error", "invalid read of size 4 in memory_faults"),
        (
            "use-after-free",
            "leak-open-top",
            "fail",
            "memory-error",
            "mlx_destroy_display.*freed in memory_faults",
        ),
        ("destroyed-twice", "leak-open-top", "fail", "memory-error", "invalid free.*mlx_destroy_image"),
        (
            "uninitialised",
            "leak-open-top",
            "fail",
            "memory-error",
            "uninitialised.* in memory_faults_at_exit",
        ),
    ],
)
def test_leaks_are_told_from_the_libraries(student, switch, case, verdict, fault, words):
    need("valgrind")
    line = judge(student, switch, "--case", case)[case]
    assert (line["verdict"], line["fault"]) == (verdict, fault)
    assert re.search(words, line["message"])


def test_a_sanitizer_is_heeded_and_is_no_proof_against_leaks(student):
    need("valgrind")
    build_student("cub3D", "-fsanitize=address")
    assert (
        "AddressSanitizer found in memory_faults_before_window," in run_briefly("./cub3D", "overrun").stderr
    )
    assert list(having(judge("./cub3D", "leak", "--case", "leak-open-top"), "unjudged")) == ["leak-open-top"]


def script(name, text):
    """Write a stand-in for a command, and return a PATH in which it comes first."""
    path = Path("bin", name).absolute()
    path.parent.mkdir()
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return f"{path.parent}:{os.environ['PATH']}"


def test_debug_information_that_valgrind_cannot_read_is_named(student):
    # Valgrind 3.19 says this of a program from Clang 14, which writes DWARF 5.
    said = "### unhandled dwarf2 abbrev form code 0x25\n==1== Valgrind: debuginfo reader: Possibly corrupted"
    path = script("valgrind", f"echo '{said}' >&2; exit 1")
    [line] = judge(student, "", "--case", "leak-open-top", PATH=path).values()
    assert line["verdict"] == "unjudged"
    assert "-gdwarf-4" in line["message"]
    assert "sanitizer" not in line["message"]


def test_the_users_valgrind_settings_change_nothing_and_nothing_is_downloaded(student, tmp_path):
    path = script("valgrind", f'echo "[$DEBUGINFOD_URLS]" > "{tmp_path}/urls"; exec {need("valgrind")} "$@"')
    (Path.home() / ".valgrindrc").write_text("--track-origins=yes\n--undef-value-errors=no\n")
    settings = {"PATH": path, "VALGRIND_OPTS": "--no-such-option", "DEBUGINFOD_URLS": tmp_path.as_uri()}
    cases = judge(student, "uninitialised", "--case", "leak-open-top", **settings)
    assert having(cases, "fail") == {"leak-open-top": "memory-error"}
    assert Path("urls").read_text() == "[]\n"
