"""Each tool does what it says, as judged by loading the text afresh."""

import pytest

import cub3d
from cub3d.editor.model import clipboard, tile_values, tools
from cub3d.editor.model.camera import Hit
from cub3d.editor.model.document import EditError
from cub3d.editor.model.painting import Surface
from cub3d.editor.model.region import rectangle, single
from cub3d.scene.tiles import Kind
from tests.support.editing import HALL, HEADER, grid_of, heights, open_map, scene_of, text_of, use


def tile_at(session, x, y):
    scene = scene_of(session)
    return scene.tiles[scene.grid[y, x]]


def images_at(session, x, y):
    scene = scene_of(session)
    area = scene.tiles[scene.area_at(x, y).code].area
    return [art and art.name for art in area[2:]]


def wheel(session, point, steps, surface=None):
    tools.turn_wheel(session, Hit(point, surface), steps)


def test_a_fast_drag_of_the_pencil_leaves_no_gap():
    session = open_map()
    use(session, tools.PencilTool, (3, 1), (7, 1), (7, 3))
    assert grid_of(session)[1:4] == ["1E01111101", "1000000101", "1000000101"]
    assert len(session.history.done) == 2


def test_a_line_shows_only_its_last_position_and_can_be_walked():
    session = open_map()
    use(session, tools.LineTool, (2, 2), (8, 1), (4, 4))
    assert grid_of(session)[1:5] == ["1E00000001", "1011000001", "1001100001", "1000100001"]


def test_a_corridor_into_the_void_gets_walls_and_the_grid_grows_both_ways():
    session = open_map()
    use(session, tools.PencilTool, (0, 2), (-2, 2), (-2, -1), brush="floor")
    assert grid_of(session)[:5] == ["111", "101", "1011111111111", "1011E00000001", "1000000000001"]
    assert session.document.origin == (-3, -2)
    assert scene_of(session).warnings == ()


def test_rooms_that_overlap_become_one():
    session = open_map()
    use(session, tools.RoomTool, (7, 3), (11, 7))
    assert grid_of(session)[3:] == [
        "100000000111",
        "100000000001",
        "111111110001",
        "       10001",
        "       11111",
    ]


def test_a_room_apart_from_the_rest_leaves_no_empty_line():
    session = open_map()
    use(session, tools.RoomTool, (2, 8), (4, 10))
    assert [row.strip() for row in grid_of(session)[6:9]] == ["1", "1", "111"]
    assert scene_of(session).height == 11


def test_fill_stops_at_walls_and_steps_and_goes_under_things():
    session = open_map(HEADER + "\n11111111\n1E0*0101\n10000101\n11111111\n\nLAYER z\n.\n....1\n....1\n")
    use(session, tools.FillTool, (2, 1), brush="floor_sand")
    assert [images_at(session, x, 1)[0] for x in (1, 2, 3)] == ["floor_sand.xpm"] * 3
    assert [grid_of(session)[1][x] for x in (4, 6)] == ["0", "0"]
    assert tile_at(session, 3, 1).kind is Kind.HEALTH
    with pytest.raises(EditError, match="not enclosed"):
        use(session, tools.FillTool, (-4, 0))


def test_erasing_takes_things_first_and_shrinks_the_grid():
    session = open_map()
    use(session, tools.PencilTool, (4, 2), brush="health")
    assert grid_of(session)[2] == "1000*00001"
    use(session, tools.EraseTool, (4, 2), (9, 2))
    assert text_of(session) == HALL
    use(session, tools.EraseTool, (0, 0), (9, 0))
    assert (grid_of(session)[0], session.document.origin) == ("1E00000001", (0, 1))


def test_the_player_moves_and_is_never_drawn_over():
    session = open_map()
    use(session, tools.PencilTool, (5, 3), brush="player west")
    use(session, tools.PencilTool, (4, 3), (6, 3), brush="wall")
    assert grid_of(session)[1:4] == ["1000000001", "1000000001", "10001W1001"]


def test_pick_copies_a_cell_with_its_heights():
    session = open_map()
    use(session, tools.PencilTool, (3, 3), brush="floor_sand")
    wheel(session, (3, 3), 2)
    use(session, tools.PickTool, (3, 3))
    use(session, tools.PencilTool, (7, 2))
    assert (heights(session, 7, 2), images_at(session, 7, 2)[0]) == ((0.5, 1.5), "floor_sand.xpm")


@pytest.mark.parametrize("steps", [1, 3, -1, -6, 40])
def test_raising_a_floor_and_putting_it_back_leaves_no_trace(steps):
    session = open_map()
    wheel(session, (4, 2), steps)
    assert heights(session, 4, 2) == (steps / 4, max(1, 1 + steps / 4))
    assert heights(session, 5, 2) == (0, 1)
    wheel(session, (4, 2), -steps)
    wheel(session, (4, 2), -max(0, steps), Surface.CEILING)
    assert text_of(session) == HALL


def test_a_selection_rises_as_one_with_its_player_door_and_things():
    session = open_map(HEADER + "\n1111111\n1E0D0*1\n1111111\n")
    session.selection = session.document.whole()
    for steps, z in (-2, -0.5), (3, 0.25), (-1, 0):
        wheel(session, (2, 1), steps)
        assert [heights(session, x, 1)[0] for x in range(1, 6)] == [z] * 5
    assert [tile_at(session, x, 1).kind for x in (3, 5)] == [Kind.DOOR, Kind.HEALTH]


def test_a_ceiling_stops_above_its_floor():
    session = open_map()
    wheel(session, (4, 2), -9, Surface.CEILING)
    assert heights(session, 4, 2) == (0, 0.25)


def test_stairs_join_two_heights_and_the_player_can_walk_up():
    session = open_map()
    session.selection = rectangle((7, 1), (8, 4))
    wheel(session, (7, 1), 4)
    use(session, tools.StairsTool, (3, 1), (7, 2))
    assert [heights(session, x, 2)[0] for x in range(2, 9)] == [0, 0, 0.25, 0.5, 0.75, 1, 1]
    assert heights(session, 5, 3)[0] == 0
    world = cub3d.World(scene_of(session))
    for _ in range(300):
        world.step(cub3d.Command(forward=1))
    assert world.z == 1


def test_painting_one_surface_leaves_the_others_and_the_heights():
    session = open_map()
    wheel(session, (4, 2), 1)
    use(session, tools.PencilTool, (4, 2), brush="rusher")
    for surface, brush in zip(list(Surface)[1:], ["floor_sand", "ceiling_rock", "step_stone"], strict=True):
        use(session, tools.PaintTool, (4, 2), brush=brush, surface=surface)
    assert images_at(session, 4, 2) == ["floor_sand.xpm", "ceiling_rock.xpm", "step_stone.xpm"]
    assert (heights(session, 4, 2), tile_at(session, 4, 2).kind) == ((0.25, 1.25), Kind.RUSHER)
    assert text_of(session).count("TILE") == 2
    use(session, tools.PaintTool, (3, 0), (3, 1), brush="brick_red")
    assert (tile_at(session, 3, 0).image.name, grid_of(session)[1]) == ("brick_red.xpm", "1E00000001")


def test_a_link_gives_only_that_door_a_glyph_and_goes_with_the_door():
    session = open_map(HEADER + "\n1111111\n1E00001\n1DD1D11\n1000001\n1111111\n")
    use(session, tools.PencilTool, (3, 0), brush="switch")
    use(session, tools.PencilTool, (5, 0))
    use(session, tools.LinkTool, (3, 0), (1, 2))
    scene = scene_of(session)
    assert tile_at(session, 3, 0).targets == (scene.grid[2, 1],) == (scene.grid[2, 2],)
    assert (chr(scene.grid[2, 4]), tile_at(session, 5, 0).targets) == ("D", ())
    assert session.shown.links == [((3, 0), (1, 2))]
    use(session, tools.PencilTool, (3, 3), brush="door")
    assert grid_of(session)[3] == "100D001"
    use(session, tools.EraseTool, (1, 2), (2, 2))
    assert "target" not in text_of(session)


def test_linking_twice_unlinks_and_a_wall_is_refused():
    session = open_map()
    use(session, tools.PencilTool, (4, 2), brush="lift")
    for targets in 1, 0:
        use(session, tools.LinkTool, (2, 2), (4, 2))
        assert len(tile_at(session, 2, 2).targets) == targets
    with pytest.raises(EditError, match="cannot be a target"):
        use(session, tools.LinkTool, (2, 2), (0, 0))


def test_a_teleport_leads_to_the_cell_that_was_pointed_at():
    session = open_map()
    use(session, tools.PencilTool, (3, 1), brush="teleport")
    assert session.shown.world  # It has no target yet, which is an error, and yet it shows.
    use(session, tools.LinkTool, (3, 1), (7, 4))
    assert tile_at(session, 3, 1).destination == (7, 4)


def test_a_new_lift_goes_to_the_ledge_beside_it_and_moves_alone():
    session = open_map()
    wheel(session, (7, 1), 6)
    use(session, tools.PencilTool, (6, 1), brush="lift")
    use(session, tools.PencilTool, (6, 2))
    use(session, tools.PencilTool, (2, 4))
    lifts = [tile_at(session, *point) for point in [(6, 1), (6, 2), (2, 4)]]
    assert [lift.travel for lift in lifts] == [1.5, 1.5, 1]
    assert lifts[0].glyph == lifts[1].glyph != lifts[2].glyph


def test_dragging_moves_a_thing_or_a_selection():
    session = open_map()
    use(session, tools.PencilTool, (3, 2), brush="ammo")
    use(session, tools.PencilTool, (3, 3), brush="wall")
    use(session, tools.SelectTool, (3, 2), (4, 2))
    assert grid_of(session)[2:4] == ["1000@00001", "1001000001"]
    use(session, tools.SelectTool, (3, 3), (4, 2))
    use(session, tools.SelectTool, (3, 3), (6, 4))
    assert grid_of(session)[2:5] == ["1000000001", "1000000@01", "1000001001"]


def test_a_copy_keeps_its_tiles_after_they_are_gone_and_has_no_second_player():
    session = open_map()
    use(session, tools.PencilTool, (2, 1), brush="floor_sand")
    wheel(session, (2, 1), 1)
    session.clip = clipboard.copy(session.reader(), rectangle((1, 1), (2, 1)))
    session.undo()
    session.undo()
    use(session, tools.PencilTool, (2, 4), brush="floor_grass")  # This takes the glyph that the sand had.
    use(session, tools.PasteTool, (6, 3))
    assert (images_at(session, 6, 3)[0], heights(session, 6, 3)) == ("floor_sand.xpm", (0.25, 1.25))
    assert (images_at(session, 2, 4)[0], scene_of(session).spawn) == ("floor_grass.xpm", (1.5, 1.5, 0))


def test_a_flip_mirrors_heights_and_the_way_that_all_face():
    session = open_map(HEADER + "TILE r rusher face=west\n\n111111\n1E00r1\n11111\n\nLAYER z\n.\n..1\n")
    session.perform("Flip", lambda edit: clipboard.flip(edit, session.document.whole(), 1))
    assert (grid_of(session)[1][2:], grid_of(session)[2]) == ("00W1", " 11111")
    assert (tile_at(session, 1, 1).face, heights(session, 3, 1)[0], heights(session, 2, 1)[0]) == (0, 0.25, 0)


def test_a_form_changes_the_selected_cell_or_else_all_alike():
    session = open_map(HEADER + "TILE  r   rusher   face=west\n\n111111\n1Err01\n111111\n")

    def fill_in(name, text, region):
        session.perform("", lambda edit: tile_values.set_value(edit, region, region.first(), name, text))

    fill_in("health", "70", tile_values.cells_like(session.reader(), (2, 1)))
    assert "TILE  r   rusher   face=west health=70\n" in text_of(session)
    fill_in("name", "The Boss", single((3, 1)))
    assert [tile_at(session, x, 1).name for x in (2, 3)] == [None, "The Boss"]
    assert tile_values.values_at(session.reader(), (3, 1))["health"] == "70"
    with pytest.raises(EditError, match="is not a number"):
        fill_in("speed", "fast", single((3, 1)))
