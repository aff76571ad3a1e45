"""On seeded random levels, the real simulation bears out the proof, both when it says yes and when it says
no.
"""

import functools
import random
from collections import Counter

import cub3d
from cub3d.scene.loader import load_text, text_source
from cub3d.scene.proof import prove
from tests.support.random_levels import is_won_by_exploring, random_level
from tests.support.walkthrough import follow


@functools.cache
def all_levels():
    texts = [random_level(random.Random(seed)) for seed in range(400)]
    scenes = [load_text(text_source(text, False), None, search=False).valid_scene() for text in texts]
    return list(zip(texts, scenes, map(prove, scenes), strict=True))


def levels(verdict):
    return [level for level in all_levels() if level[2].verdict == verdict]


def test_the_steps_of_each_proof_win():
    verbs = Counter()
    for text, scene, proof in levels("proved"):
        assert follow(cub3d.World(scene), proof) == "won", text
        verbs.update(step.text.split()[0] for step in proof.steps)
    assert min(verbs[verb] for verb in ("Use", "Take", "Kill", "Step", "Get", "Leap", "Run", "Drop")) >= 2, (
        verbs
    )


def test_exploring_wins_no_level_that_is_called_unwinnable():
    # Most are simply walled off. Those that a door, a lift, a seal or lava stops are the harder test.
    close = [level for level in levels("unwinnable") if "no path leads to it" not in str(level[2].findings)]
    assert len(close) >= 25
    for text, scene, _ in close[:25]:
        assert not is_won_by_exploring(scene, random.Random(0), 600), text


def test_exploring_wins_most_levels_that_are_proved():
    """Otherwise its failure to win the others would show nothing."""
    wins = [is_won_by_exploring(scene, random.Random(0), 600) for _, scene, _ in levels("proved")[:25]]
    assert sum(wins) >= 20
