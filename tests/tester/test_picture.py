"""The verdicts on a picture."""

import pytest

from tests.support.tester import failures, having, judge, verdict_of


def each_way(aspect):
    return " ".join(f"{aspect}-{way}" for way in ("north", "east", "south", "west"))


# A whole run is slow, so each has several faults, and no case but theirs may fail.
@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        (
            "spawn size colours",
            {
                "spawn-direction": "spawn-east spawn-west",
                "texture-size": "size-32 size-128",
                "colour": "floor-colour ceiling-colour",
            },
        ),
        (
            "corner world transposed",
            {
                "spawn-position": each_way("position"),
                "world-mirrored": each_way("world"),
                "texture-transposed": "wall-colours",
            },
        ),
        (
            "world mixed channels",
            {"world-mirrored": each_way("world"), "faces-swapped": "faces", "colour": "wall-colours"},
        ),
        (
            "mirrored upside-down fisheye squashed",
            {
                "texture-mirrored": "mirror-south mirror-west",
                "texture-upside-down": each_way("upright"),
                "fisheye": "fisheye",
                "near-wall": "near-wall",
            },
        ),
    ],
)
def test_each_fault_fails_only_its_own_cases(student, switches, expected):
    by_case = {name: fault for fault, names in expected.items() for name in names.split()}
    assert failures(student, switches, "picture") == by_case


@pytest.mark.parametrize(
    ("switches", "case", "fault"),
    [
        ("one-texture", "faces", "faces-swapped"),
        ("fisheye wide", "fisheye", "fisheye"),
        ("smear-floor", "smear", "smear"),
        ("no-repaint", "expose-covered", "expose"),
        ("no-repaint", "expose-minimised", "expose"),
        ("black", "blank", "blank"),
        ("near-cut", "near-wall", "near-wall"),
        ("near-missing", "near-wall", "near-wall"),
        ("strip", "size-128", "texture-size"),
    ],
)
def test_one_fault(student, switches, case, fault):
    assert verdict_of(student, switches, case) == ("fail", fault)


@pytest.mark.parametrize(
    ("switches", "case", "words"),
    [
        ("exchanged-x", "geometry", "branches of sideDist"),
        ("truncated", "geometry", "cut to a whole number"),
        ("no-step-back", "geometry", "sideDist - deltaDist"),
        ("fixed-plane", "geometry", "plane is not rotated"),
        ("no-blue", "floor-colour", "only blue is wrong"),
    ],
)
def test_the_mistake_is_named(student, switches, case, words):
    line = judge(student, switches, "--case", case)[case]
    assert line["verdict"] == "fail"
    assert words in line["message"]


def test_an_unusual_camera_overlays_and_quirks_are_no_faults(student):
    switches = "wide by-angle by-cell tall shaded overlays opposite menu own-folder textures-folder"
    cases = judge(student, switches, "--only", "picture")
    assert having(cases, "pass").keys() == cases.keys()


def test_a_start_midway_between_the_walls_is_not_taken_for_a_mirror(student):
    assert verdict_of(student, "corner", "world-south") == ("pass", None)


def test_keys_that_follow_the_maps_axes_are_not_blamed_on_the_raycasting(student):
    assert verdict_of(student, "map-axes", "geometry")[0] != "fail"


def test_plain_walls_are_judged_on_all_but_their_textures(student):
    cases = judge(student, "untextured fisheye spawn colours", "--only", "picture")
    assert set(having(cases, "fail")) == {
        "fisheye",
        "spawn-east",
        "spawn-west",
        "floor-colour",
        "ceiling-colour",
    }
    assert set(having(cases, "pass")) >= {"geometry", "smear", "near-wall", "position-north", "world-south"}
    assert set(having(cases, "unjudged")) >= {"faces", "mirror-north", "wall-colours", "size-64"}
