"""The temporary files through which every output is written."""

import subprocess
import sys
from pathlib import Path

from cub3d.files import remove_stale_drafts, replace_file
from tests.support.scenes import posix_only, write

# It stops with its draft written but not yet renamed, until its stdin is closed.
WRITER = """
import os, pathlib, sys
from cub3d.files import replace_file
os.fsync = lambda _: (print(flush=True), sys.stdin.read())
replace_file(pathlib.Path(sys.argv[1]), b"new")
"""


def paused_writer(name):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writer = subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes)
    writer.stdout.readline()
    return writer


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_the_next_write_removes_the_drafts_of_killed_writers():
    write("save", "old")
    for _ in range(2):
        with paused_writer("save") as writer:
            writer.kill()
    assert len(contents()) == 3  # the second writer has removed the first one's lock file and draft
    replace_file(Path("other"), b"more")
    assert contents() == {"save": b"old", "other": b"more"}


def test_a_live_writer_keeps_its_draft():
    with paused_writer("save") as writer:
        remove_stale_drafts(Path())
    assert (writer.returncode, contents()) == (0, {"save": b"new"})


@posix_only
def test_only_our_own_drafts_are_removed():
    for name in "notes.tmp", ".cub3d-notes.tmp", ".cub3d-0123456789ab.tmp.bak":
        write(name, "mine")
    Path(".cub3d-ba9876543210.tmp").symlink_to("notes.tmp")
    before = contents()
    write(".cub3d-0123456789ab.tmp", "as release 1.1.0 named its drafts")
    remove_stale_drafts(Path())
    remove_stale_drafts(Path("nowhere"))
    assert contents() == before
