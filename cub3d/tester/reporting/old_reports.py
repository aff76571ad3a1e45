"""Recognise the files of a report by release 1.1.0, which kept no record of them.

Its page names each case and shows its scene, so the files can be made again and compared.
"""

import dataclasses
import html
import re
from pathlib import Path

from cub3d.tester.inputs.fixtures import Entries, ProgramQuirks, SceneFixture, fixture_entries, texture_path
from cub3d.tester.inputs.parser_cases import parser_cases
from cub3d.tester.inputs.textures import FACES

OLD_MARK = '<meta name="generator" content="cub3d test">'
QUIRKS = re.compile(
    r"textures of (\d{2,3}) x \d+ such as (\S*)no\.(xpm42|xpm|png)(?:, and scenes in (maps/))?"
)
CASE = re.compile(r"<summary><b>([\w-]+)</b>(.*?)</details>", re.DOTALL)
SCENE_LISTING = re.compile(r"<p>Scene</p><pre>(.*?)</pre>", re.DOTALL)
# The cases whose textures were not of the program's usual size.
SIZES = {f"size-{side}": ((side, side),) * 4 for side in (32, 64, 100, 128)} | {
    "size-wide": ((128, 64),) * 4,
    "size-mixed": ((32, 32), (128, 128), (64, 64), (64, 64)),
}


def old_entries(page: str, folder: Path, scenes: str) -> Entries:
    """Return what was written with this page, by paths relative to the report's `folder`."""
    found = QUIRKS.search(page)
    if not found:
        return {}
    quirks = ProgramQuirks(found[3], found[2], found[4] or "", texture_size=int(found[1]))
    # The page does not show a scene's last newline, but a program that refused it has this failure.
    if "<b>final-newline</b>" in page and "<b>plain</b>" not in page:
        quirks = dataclasses.replace(quirks, final_newline=False)
    fixtures = {case.name: case.fixture for case in parser_cases()}
    entries: Entries = {}
    for case, section in CASE.findall(page):
        fixture = fixtures.get(case.removeprefix("leak-"))
        if not fixture and (listing := SCENE_LISTING.search(section)):
            text = html.unescape(listing[1]) + "\n"
            for name in map(str.lower, FACES):
                text = text.replace(texture_path(name, quirks), f"<{name}>")
            fixture = SceneFixture("room.cub", text, sizes=SIZES.get(case, ()))
        if fixture:
            entries[Path(scenes, case)] = None
            files = fixture_entries(fixture, quirks, folder / scenes / case)
            entries |= {Path(scenes, case, path): content for path, content in files.items()}
    return entries


def is_old_link(link: Path, page: Path) -> bool:
    """Release 1.1.0 linked to files by absolute path and under their own names, before it wrote the page."""
    target = link.readlink()
    is_older = link.lstat().st_mtime_ns <= page.stat().st_mtime_ns
    return target.is_absolute() and target.name == link.name and is_older
