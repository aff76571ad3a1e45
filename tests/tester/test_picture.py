"""The verdicts on a picture."""

import pytest

from tests.support.tester import failures, verdict_of


def each_way(aspect):
    return " ".join(f"{aspect}-{way}" for way in ("north", "east", "south", "west"))


@pytest.mark.parametrize(
    ("switch", "fault", "names"),
    [
        ("spawn", "spawn-direction", "spawn-east spawn-west"),
        ("corner", "spawn-position", each_way("position")),
        ("world", "world-mirrored", each_way("world")),
        ("mixed", "faces-swapped", "faces"),
        ("one-texture", "faces-swapped", "faces"),
        ("mirrored", "texture-mirrored", "mirror-south mirror-west"),
        ("upside-down", "texture-upside-down", each_way("upright")),
        ("transposed", "texture-transposed", "wall-colours"),
        ("size", "texture-size", "size-32 size-128"),
        ("fisheye", "fisheye", "fisheye"),
        ("fisheye wide", "fisheye", "fisheye"),
        ("colours", "colour", "floor-colour ceiling-colour"),
        ("channels", "colour", "wall-colours"),
    ],
)
def test_each_fault_is_named_alone(student, switch, fault, names):
    assert failures(student, switch, "picture") == dict.fromkeys(names.split(), fault)


@pytest.mark.parametrize(
    ("switch", "case", "verdict", "fault"),
    [
        ("untextured", "faces", "unjudged", None),
        ("untextured colours", "floor-colour", "fail", "colour"),
    ],
)
def test_one_case(student, switch, case, verdict, fault):
    assert verdict_of(student, switch, case) == (verdict, fault)
