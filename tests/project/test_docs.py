"""The manual's examples run, and its tables match the code."""

import re
import shutil
from pathlib import Path

import pytest

import cub3d
from cub3d.scene.proof import prove
from cub3d.scene.tiles import DECLARABLE
from cub3d.scene.values import VALUES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return path.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(ROOT / page), re.DOTALL)


@pytest.mark.parametrize(("page", "shape"), [("README.md", (360, 640, 4)), ("docs/api.md", (120, 160, 4))])
def test_the_python_examples_draw_a_frame(page, shape):
    for folder in "maps", "textures":
        shutil.copytree(ROOT / folder, folder)
    [example], names = blocks(page, "python"), {}
    exec(example, names)
    assert names["frame"].shape == shape


def test_the_tutorial_s_maps_load():
    first, hall, _ = blocks("docs/format.md", "cub")
    assert cub3d.loads(first).spawn == (2.5, 2.5, 0)
    assert cub3d.loads(hall).warnings == ()
    assert cub3d.loads(hall.replace("234441", ".344/1")).warnings == ()
    assert [found.code for found in cub3d.loads(hall.replace("234441", "..44/1")).warnings] == [
        "pickup-unreachable"
    ]


def test_the_level_that_moves_does_what_the_tutorial_says():
    vault = blocks("docs/format.md", "cub")[2]
    scene = cub3d.loads(vault)
    assert scene.warnings == ()
    assert {"switch", "lift", "rusher", "exit"} <= set(scene.legend.values())
    assert (scene.area_at(1, 1).z, scene.kind_at(1, 1).word, scene.targeted) == (1, "exit", set(b"XGR"))
    assert cub3d.loads(vault.replace("target=XGR", "target=GR").replace("drop=@", "target=X")).warnings == ()
    assert "goal-unreachable" in [
        found.code for found in cub3d.loads(vault.replace("to=1", "to=0.25")).warnings
    ]


def test_the_solution_in_the_manual_is_the_one_that_is_found():
    steps = prove(cub3d.loads(blocks("docs/format.md", "cub")[2])).steps
    listed = re.findall(r"^ +\d+\. (.*)", blocks("docs/diagnostics.md", "console")[1], re.MULTILINE)
    assert listed == [f"{step.text} (row {step.y + 1}, column {step.x + 1})" for step in steps]


def test_every_value_is_described():
    assert [name for name in VALUES if f"`{name}=" not in text_of(ROOT / "docs" / "format.md")] == []


def test_every_code_is_in_the_table():
    source = "".join(map(text_of, [ROOT / "cub3d" / "_parse.pyx", *(ROOT / "cub3d" / "scene").rglob("*.py")]))
    listed = re.findall(r"^\| `([a-z]+-[a-z]+)` \|", text_of(ROOT / "docs" / "diagnostics.md"), re.MULTILINE)
    # "no-exit" is a verdict of the search, and no code.
    assert {*re.findall(r'"([a-z]+-[a-z]+)"', source), "next-invalid"} - {"no-exit"} == set(listed)


def test_every_kind_and_public_name_is_described():
    assert [kind for kind in DECLARABLE if f"`{kind}`" not in text_of(ROOT / "docs" / "format.md")] == []
    names = [*cub3d.__all__, *cub3d.Label.__members__, *cub3d.Event.__members__]
    assert [name for name in names if f"`{name}" not in text_of(ROOT / "docs" / "api.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [
        link
        for link in re.findall(r"\]\((?!https:)([^)#]+)", text_of(page))
        if not (page.parent / link).exists()
    ] == []
