"""The files and the functions that the architecture page names exist."""

import re
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "cub3d"
PAGE = (PACKAGE.parent / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_every_folder_is_described_and_every_file_exists():
    named = set(re.findall(r"`([\w/]+(?:/|\.py|\.pyx|\.pxd))`", PAGE)) - {"cub3d/"}
    assert [name for name in named if not (PACKAGE / name).exists()] == []
    assert {f"{path.parent.name}/" for path in PACKAGE.glob("*/__init__.py")} <= named
    assert [
        name for name in re.findall(r"`(_\w+)`", PAGE) if not any(PACKAGE.glob(f"*/{name}.p[yx][xd]"))
    ] == []


def test_every_function_is_where_it_is_said_to_be():
    claims = re.findall(r"((?:`[\w.]+`(?:, | and )?)+) in `([\w/]+\.p\w+)`", PAGE)
    assert claims
    for names, file in claims:
        source = (PACKAGE / file).read_text(encoding="utf-8")
        defined = re.findall(r"^ *(?:c?def|class) [^(:=]*?(\w+)[(:]", source, re.MULTILINE)
        assert set(re.findall(r"\w+(?=[`.])", names)) <= set(defined), file
