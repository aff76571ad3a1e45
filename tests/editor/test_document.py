"""The file stays the author's, whatever is done to it."""

import contextlib
import random
import shutil

import numpy as np
import pytest

import cub3d
from cub3d.assets import MAPS, TEXTURES
from cub3d.authoring.top_view import cell_picture
from cub3d.editor.model import catalogue, clipboard, raw_text, tools
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.document import EditError, MapDocument
from cub3d.editor.model.map_swatches import MapSwatches
from cub3d.editor.model.painting import Surface
from cub3d.editor.model.region import rectangle
from cub3d.loading import inspect_file
from tests.support.editing import HALL, HEADER, open_map, text_of, use

ODD = (
    "\ufeff# Le ch\u00e2teau\r\nC\t4,5,6  \r\n  NO   eagle.xpm\r\nSO eagle.xpm\r\n// walls\r\n"
    "WE eagle.xpm\r\nEA eagle.xpm\r\nF 1, 2, 3\r\n\r\nTILE \u2588  wall\tbrick_red.xpm \r\n"
    "TILE \u00b7 floor z=.50 top=+3\r\nTILE U decor\r\n\r\n\r\n"
    "\t1111111  \r\n\t\u2588E00001\r\n\t\u25880\u00b7\u00b7001\r\n\t1000001\t1\r\n\t1111111"
)
COPIED_LAYERS = (
    HALL + "\nLAYER things\n1111111111\n1E00*00001\n\n# The dais\nLAYER z\n1111111111\n1E0022\n\n..3\n\n"
)
STARTS = {
    "plain": HALL,
    "odd": ODD,
    "layers": COPIED_LAYERS,
    "level": (MAPS / "level1_fortress.cub").read_text(),
}
BROKEN = {
    "leak": HALL.replace("1E", " E"),
    "no player": HALL.replace("1E", "10"),
    "two": HALL.replace("1E0", "1EE"),
    "glyph": HALL.replace("E0", "EQ"),
    "image": HALL.replace("NO eagle", "NO gone"),
    "no F": HALL.replace("F 1,2,3", ""),
    "gap": HALL.replace("1\n1000", "1\n\n1000", 1),
    "text": HALL + "\nthe end\n",
    "layer": HALL + "\nLAYER z\n.\n..!\n",
    "values": "TILE L lift z=3 top=1\nTILE T teleport\nTILE R rusher gone.png\n"
    + HALL.replace("E000", "ELTR"),
}


def changed_lines(before, after):
    return [new for old, new in zip(before.split("\n"), after.split("\n"), strict=True) if old != new]


@pytest.mark.parametrize("data", [ODD.encode(), b"\xff\xfe1\0", b"caf\xe9\n\r", b"\n", HEADER.encode()])
def test_saving_an_untouched_file_changes_no_byte(data):
    session = open_map(data)
    session.save(session.file.path.with_name("copy.cub"))
    assert (session.file.path.name, session.file.path.read_bytes()) == ("copy.cub", data)


def test_one_edit_changes_only_its_line_and_keeps_the_tabs():
    session = open_map(ODD)
    use(session, tools.PencilTool, (8, 3))
    assert changed_lines(ODD, text_of(session)) == ["\t1000101\t1\r"]
    session.perform("", lambda edit: edit.entries.update(C="9,9,9"))
    use(session, tools.PencilTool, (11, 4))
    assert changed_lines(ODD, text_of(session)) == ["C\t9,9,9  \r", "\t1000101\t1\r", "\t11111111"]


def test_new_lines_end_as_the_others_do_and_stand_with_their_like():
    session = open_map(ODD)
    use(session, tools.PencilTool, (8, 3), brush="exit")
    session.perform("", lambda edit: edit.entries.update(TITLE="Hall"))
    head = ODD.replace("3\r\n\r\nTILE", "3\r\nTITLE Hall\r\n\r\nTILE").replace(
        "decor\r\n", "decor\r\nTILE X exit\r\n"
    )
    rows = ["." * 11] * 3 + ["........X....", "." * 11]
    assert text_of(session) == "\r\n".join([head, "", "LAYER things", *rows])


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_map_shows_and_can_be_edited(fault):
    session = open_map(BROKEN[fault])
    assert session.shown.result.scene is None
    assert cub3d.Renderer(32, 24).render(session.shown.world).any()
    use(session, tools.PencilTool, (7, 4))
    assert changed_lines(BROKEN[fault], text_of(session)) == ["1000000101"]


def test_what_is_kept_between_edits_changes_no_picture_and_no_warning():
    shutil.copy(TEXTURES / "pizza.xpm", "Eagle.xpm")
    session, swatches = open_map(), None
    for edit in [
        lambda: tools.turn_wheel(session, Hit((4, 2)), 2),
        lambda: tools.turn_wheel(session, Hit((5, 2)), 1),
        lambda: use(session, tools.PaintTool, (4, 2), brush="floor_sand"),
        lambda: use(session, tools.PaintTool, (4, 2), brush="floor_lava"),
        lambda: session.perform("", lambda each: each.entries.update(NO="brick_red.xpm")),
    ]:
        edit()
        session.file.path.write_bytes(session.document.to_bytes())
        kept, fresh = session.shown.result, inspect_file(session.file.path)
        swatches, cells = MapSwatches(kept, swatches), (np.arange(10), np.arange(6), 16)
        assert np.array_equal(
            cell_picture(kept, swatches, *cells), cell_picture(fresh, MapSwatches(fresh, None), *cells)
        )
        assert kept.source.diagnostics() == fresh.source.diagnostics() != []


def test_a_file_with_no_grid_gets_one():
    session = open_map(HEADER)
    use(session, tools.RoomTool, (0, 0), (2, 2))
    use(session, tools.PencilTool, (1, 1), brush="player north")
    assert text_of(session) == HEADER + "\n111\n1N1\n111\n"


def test_an_edit_that_would_turn_a_row_into_a_comment_is_refused():
    text = HEADER + "TILE # wall\nTILE a wall\nTILE b wall\n\n1111\n1E01\n1111\n#1ab\n"
    session = open_map(text)
    with pytest.raises(EditError, match="read as text"):
        use(session, tools.EraseTool, (1, 3))
    assert (text_of(session), session.shown.document) == (text, session.document)


def test_retyping_one_line_keeps_the_bytes_of_the_others():
    document = MapDocument.from_bytes(b"\xef\xbb\xbf# caf\xe9\r\nmixed\nNO a\r\nend")
    typed = [line.replace("NO a", "NO b") for line in raw_text.shown_lines(document)]
    assert raw_text.retyped(document, typed).to_bytes() == b"\xef\xbb\xbf# caf\xe9\r\nmixed\nNO b\r\nend"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_converting_gives_text_that_a_c_program_reads(encoding):
    data = (HEADER + "\n\t111\n\t1N1\n\t111\n").replace("\n", "\r\n").encode(encoding)
    assert (
        raw_text.plain_text(MapDocument.from_bytes(data)).to_bytes().decode()
        == HEADER + "\n    111\n    1N1\n    111\n"
    )


def random_edit(session, rng, brushes):
    whole = session.document.whole()
    x, y = whole.left + rng.randint(-2, whole.width + 1), whole.top + rng.randint(-2, whole.height + 1)
    start, end = (x, y), (x + rng.randint(-4, 4), y + rng.randint(-4, 4))
    session.selection = rectangle(start, end) if rng.random() < 0.4 else None
    session.choose(rng.choice(brushes))
    choice, surface = rng.random(), rng.choice([None, *Surface])
    if choice < 0.6:
        use(session, rng.choice([*tools.TOOLS, tools.PasteTool]), start, end, surface=surface)
    elif choice < 0.85:
        tools.turn_wheel(session, Hit(start, surface), rng.choice([-3, -1, 1, 2]))
    elif choice < 0.9:
        session.clip = clipboard.copy(session.reader(), rectangle(start, end))
    elif choice < 0.95:
        session.perform("", lambda edit: clipboard.flip(edit, rectangle(start, end), rng.randrange(2)))
    else:
        session.perform("", lambda edit: clipboard.delete(edit, rectangle(start, end)))


def cells_of(scene):
    """Return what each cell is and its heights, apart from how codes and areas are numbered."""
    areas = np.array([area[:2] for area in scene.areas])[0 if scene.area_grid is None else scene.area_grid]
    return [[scene.tiles[code].glyph for code in row] for row in scene.grid.tolist()], areas.tolist()


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(2))
def test_random_edits(start, seed):
    lines = STARTS[start].split("\n")
    rng, text = random.Random(seed), "\n".join(line for line in lines if not line.startswith("NEXT"))
    session, versions = open_map(text), [text.encode()]
    brushes = [each for each in catalogue.kind_brushes(False) if each.name != "teleport"]
    brushes += [brushes[1]] * 8 + rng.sample(catalogue.brushes(session, "Floors and ceilings"), 8)
    brushes += rng.sample(catalogue.brushes(session, "Walls"), 6)
    comments = [line for line in lines if line.lstrip("\ufeff").startswith(("# ", "// "))]
    for _ in range(50):
        with contextlib.suppress(EditError):
            random_edit(session, rng, brushes)
        if len(session.history.done) == len(versions):
            assert session.shown.document.to_bytes() == versions[-1]
            continue
        session.save()
        versions.append(session.file.path.read_bytes())
        lines, loaded = versions[-1].decode().split("\n"), inspect_file(session.file.path)
        assert [line for line in lines if line in comments] == comments
        assert {line.endswith("\r") for line in lines[:-1]} == {"\r" in text}
        # An author can open the map or delete the player, but the editor never writes a bad line.
        errors = {found.code for found in loaded.source.diagnostics() if found.severity == "error"}
        assert errors <= {"map-open", "player-count"}, versions[-1].decode()
        assert loaded.grid.shape[::-1] == session.document.size
        if loaded.scene:
            assert cells_of(loaded.scene) == cells_of(session.shown.scene)
    assert len(versions) > 12
    for version in reversed(versions):
        assert session.document.to_bytes() == version
        session.undo()
    for version in versions:
        assert session.shown.document.to_bytes() == version
        session.redo()
