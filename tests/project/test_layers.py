"""import-linter reads only Python files, so the compiled modules' imports are checked here."""

import configparser
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_compiled_modules_import_only_from_below():
    contracts = configparser.ConfigParser()
    contracts.read(ROOT / ".importlinter")
    lines = contracts["importlinter:contract:layers"]["layers"].strip().splitlines()
    depth = {name: i for i, line in enumerate(lines) for name in re.findall(r"\w+", line)}
    imports = {
        (source.relative_to(ROOT / "cub3d").parts[0].partition(".")[0], imported)
        for source in (ROOT / "cub3d").rglob("*.p[yx][xd]")
        if source.suffix != ".pyd"
        for imported in re.findall(
            r"^\s*(?:from|c?import) cub3d\.(\w+)", source.read_text("utf-8"), re.MULTILINE
        )
    }
    assert ("draw", "sim") in imports
    assert [(own, other) for own, other in imports if own != other and depth[other] <= depth[own]] == []
