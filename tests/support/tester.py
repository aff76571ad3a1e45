"""Build the C program in tests/tester/student, and run `cub3d test` on it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[1] / "tester" / "student").glob("*.c"))
COMMAND = [sys.executable, "-m", "cub3d", "test"]
# The command, but giving up sooner on a program that accepts nothing.
BRIEF_SEARCH = """
import sys, cub3d.cli, cub3d.tester.discovery
cub3d.tester.discovery.SEARCH_SECONDS = 0.2
sys.exit(cub3d.cli.main(sys.argv[1:]))
"""


def need(tool):
    return shutil.which(tool) or pytest.skip(f"{tool} is not installed")


def place_of(code, file_name):
    """The file and line, such as "parser.c:12", at which the student's program has this piece of code."""
    [source] = [path for path in SOURCES if path.name == file_name]
    [number] = [number for number, line in enumerate(source.read_text().splitlines(), 1) if code in line]
    return f"{file_name}:{number}"


def build_student(program, *flags):
    command = [need("cc"), *flags, *SOURCES, "-o", program, "-lX11", "-lm"]
    built = subprocess.run(command, capture_output=True)
    if b"X11/" in built.stderr:
        pytest.skip("libx11-dev is not installed")
    assert built.returncode == 0, built.stderr
    return program


def run(program, faults="", *options, **environment):
    environment = os.environ | {"FAULTS": faults} | environment
    return subprocess.run([*COMMAND, program, *options], env=environment, capture_output=True, text=True)


def run_briefly(program, faults="", *options):
    """Like `run`, for a program that accepts no scene."""
    command = [sys.executable, "-c", BRIEF_SEARCH, "test", program, *options]
    return subprocess.run(command, env=os.environ | {"FAULTS": faults}, capture_output=True, text=True)


def judge(program, faults="", *options, **environment):
    """Each case's line of JSON, by its name."""
    done = run(program, faults, "--json", *options, **environment)
    cases = {line["case"]: line for line in map(json.loads, done.stdout.splitlines())}
    assert cases, done.stderr
    unsettled = [name for name in having(cases, "unjudged") if cases[name]["section"] != "Bonus"]
    assert done.returncode == (1 if having(cases, "fail") else 3 if unsettled else 0), done.stderr
    return cases


def having(cases, verdict):
    return {name: line["fault"] for name, line in cases.items() if line["verdict"] == verdict}


def failures(program, faults, group):
    """The fault of each case of the group that fails."""
    return having(judge(program, faults, "--only", group), "fail")


def verdict_of(program, faults, case):
    """The verdict and the fault of one case, which is run alone."""
    [line] = judge(program, faults, "--case", case).values()
    assert line["case"] == case
    return line["verdict"], line["fault"]
