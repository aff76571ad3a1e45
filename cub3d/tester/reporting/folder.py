"""Write a report's files without losing any of the user's.

The page records a digest of every file that was written with it, and ends with a digest of itself. The next
report in that folder removes only the files that still match.
"""

import contextlib
import hashlib
import html
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from cub3d.files import replace_file
from cub3d.tester.inputs.fixtures import Entries
from cub3d.tester.reporting.old_reports import OLD_MARK, is_old_link, old_entries
from cub3d.text import quoted

PAGE, SCENES = "index.html", "scenes"
RECORD = re.compile(rb'(.*\n<meta name="cub3d-files" content="([^"]*)">)\n<!-- (\w+) -->\n', re.DOTALL)
FOLDER = "folder"  # This stands in the record where a file has its digest.


def digest(content: bytes | None) -> str:
    return FOLDER if content is None else hashlib.sha256(content).hexdigest()


def record_of(entries: Entries) -> dict[str, str]:
    """Map the path of each entry, and of each folder above it, to its digest."""
    record = {parent.as_posix(): FOLDER for path in entries for parent in path.parents}
    return record | {path.as_posix(): digest(content) for path, content in entries.items()}


def free_name(folder: Path, stem: str, suffix: str = "") -> Path:
    """Return the first of `stem.2`, `stem.3` and so on that does not exist in `folder`."""
    number = 2
    while os.path.lexists(path := folder / f"{stem}.{number}{suffix}"):
        number += 1
    return path


def earlier_record(folder: Path) -> dict[str, str]:
    """Return what the last report wrote in `folder`. Raise an OSError if a new one would harm other files."""
    page, scenes = folder / PAGE, folder / SCENES
    obstacle = scenes
    if not os.path.lexists(page):
        if not os.path.lexists(scenes):
            return {}
    elif not scenes.is_symlink() and not scenes.is_file():
        obstacle = page
        content = page.read_bytes() if page.is_file() and not page.is_symlink() else b""
        if (match := RECORD.fullmatch(content)) and digest(match[1]) == match[3].decode():
            return dict(json.loads(html.unescape(match[2].decode())))
        if OLD_MARK.encode() in content:
            return record_of(old_entries(content.decode(errors="replace"), folder, SCENES))
    raise FileExistsError(
        f"The report would replace {quoted(obstacle)}, which `cub3d test` did not write, or which has been "
        "changed since. Move it, or give a new folder."
    )


def read_even_if_locked(path: Path) -> bytes:
    """Release 1.1.0 left the scenes that may not be read without any permissions."""
    if path.stat().st_mode & 0o777:
        return path.read_bytes()
    path.chmod(0o400)
    try:
        return path.read_bytes()
    finally:
        path.chmod(0)


def remove_unchanged(path: Path, folder: Path, record: Mapping[str, str], old_page: Path | None) -> None:
    """Remove what matches the record at or below `path`. Links are never followed."""
    recorded = record.get(path.relative_to(folder).as_posix())
    with contextlib.suppress(OSError):  # What cannot be read stays, and so does a folder that is not empty.
        if path.is_symlink():
            if old_page and is_old_link(path, old_page):
                path.unlink()
        elif path.is_dir() and recorded == FOLDER:
            for child in list(path.iterdir()):
                remove_unchanged(child, folder, record, old_page)
            path.rmdir()
        elif recorded and path.is_file() and digest(read_even_if_locked(path)) == recorded:
            path.unlink()


def clear_report(folder: Path) -> list[Path]:
    """Remove the last report's unchanged files, and return the paths that had to be kept."""
    record, page = earlier_record(folder), folder / PAGE
    old_page = page if page.exists() and OLD_MARK.encode() in page.read_bytes() else None
    remove_unchanged(folder / SCENES, folder, record, old_page)
    kept = sorted((folder / SCENES).glob("*"))
    if old_page:  # It has no digest, so nothing shows whether it has been edited.
        kept.append(old_page.rename(free_name(folder, page.stem, page.suffix)))
    return kept


def case_folder(folder: Path, case: str, entries: Entries) -> Path:
    """Choose where a case's files go: under its name, unless something of the user's is in the way."""
    usual = folder / SCENES / case
    if usual.is_symlink() or usual.is_file() or any(os.path.lexists(usual / p.parts[0]) for p in entries):
        return free_name(usual.parent, case)
    return usual


def save_report(folder: Path, page: str, entries: Entries) -> None:
    """Write the page first, so that even the files of an interrupted report are on record."""
    # The folder of scenes is always on record, so that the next report looks inside it.
    record = record_of(entries) | {SCENES: FOLDER}
    body = f'{page}\n<meta name="cub3d-files" content="{html.escape(json.dumps(record))}">'.encode()
    replace_file(folder / PAGE, body + f"\n<!-- {digest(body)} -->\n".encode())
    for path, content in entries.items():
        (folder / (path if content is None else path.parent)).mkdir(parents=True, exist_ok=True)
        if content is not None:
            with (folder / path).open("xb") as file:
                file.write(content)
