"""Build the C program in tests/tester/student, and run `cub3d test` on it."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

import pytest

from cub3d.cli import main

SOURCES = sorted((Path(__file__).parents[1] / "tester" / "student").glob("*.c"))
COMMAND = [sys.executable, "-m", "cub3d", "test"]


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


def run_in_child(arguments, environment, streams, is_brief):
    from cub3d.tester import discovery, menus

    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY), descriptor)
    if is_brief:
        discovery.SEARCH_SECONDS = menus.MAX_RESTARTS = 0
    sys.exit(main(arguments))


def run(program, faults="", *options, is_brief=False, **environment):
    """Run the command in a process of its own.

    The process is a fork of one that has imported the tester, since importing takes longer than most cases.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "cub3d.cli.test", "cub3d.tester.examination"])
    arguments = ["test", *map(str, (program, *options))]
    environment = {**os.environ, "FAULTS": faults, **environment}
    with NamedTemporaryFile("w+") as stdout, NamedTemporaryFile("w+") as stderr:
        streams = stdout.name, stderr.name
        child = context.Process(target=run_in_child, args=(arguments, environment, streams, is_brief))
        child.start()
        try:
            child.join()
        finally:
            child.terminate()
        return subprocess.CompletedProcess(arguments, child.exitcode, stdout.read(), stderr.read())


def run_briefly(program, faults="", *options):
    """Like `run`, but search neither for a scene that it accepts nor for a start button."""
    return run(program, faults, *options, is_brief=True)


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
