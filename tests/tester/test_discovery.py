"""The tester finds out how a program wants its input, or says why it cannot."""

import re
from pathlib import Path

import pytest

from tests.support.tester import (
    judge,
    run_briefly,
)


def test_quirks_are_no_faults(student):
    cases = judge(student, "opposite shaded wide menu own-folder textures-folder", "--only", "picture")
    assert {line["verdict"] for line in cases.values()} == {"pass"}


@pytest.mark.parametrize(
    ("content", "mode", "words"),
    [
        (None, 0, "does not exist"),
        ("#!/bin/sh\n", 0o644, "is not executable"),
        ("int main;", 0o755, "cannot be run"),
        ("#!/bin/sh\necho no licence; exit 3", 0o755, "accepts no scene at all.*status 3.*no licence"),
        ("#!/bin/sh\nexec yes", 0o755, "accepts no scene at all.*neither opened a window nor ended"),
    ],
)
def test_a_program_that_never_starts_is_one_error(content, mode, words):
    if content:
        Path("cub3D").write_text(content)
        Path("cub3D").chmod(mode)
    done = run_briefly("./cub3D", "", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(f"^Error\n.*{words}", done.stderr, re.DOTALL | re.MULTILINE)
    assert len(done.stderr) < 2000
