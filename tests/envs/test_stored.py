"""What release 1.1.0 stored still opens. `release_1_1_0.json` holds what that release really gave."""

import base64
import hashlib
import json
from pathlib import Path

import pytest

import cub3d
from tests.support.environments import VARIED, events, make, make_vec

STORED = json.loads(Path(__file__).with_name("release_1_1_0.json").read_text())


@pytest.mark.parametrize("stored", STORED["snapshots"], ids=lambda stored: stored["task"])
def test_a_snapshot_opens_whole(stored):
    options = stored["options"] | (
        {"scene": cub3d.loads(stored["options"]["scene"])} if stored["task"] == "Scene" else {}
    )
    envs = make_vec(stored["task"], 2, **options)
    info = envs.restore(base64.b64decode(stored["data"]))[1]
    assert {key: info[key].tolist() for key in stored["info"]} == stored["info"]
    assert [sorted(events({"event_counts": counts})) for counts in info["event_counts"]] == stored["events"]
    assert (info["shortest_path"] > 0).all()
    assert envs.reset()[1]["level"].tolist() == stored["next_levels"]


@pytest.mark.parametrize("task", STORED["levels"])
def test_a_number_gives_the_level_that_it_gave(task):
    env, digest = make(task, **VARIED), hashlib.sha256()
    for number in range(100):
        x, y, angle = env.reset(options={"level": number})[1]["pose"].tolist()
        scene = env.copy_world().scene
        digest.update(scene.grid.tobytes())
        digest.update(repr((int(x), int(y), round(angle, 6), scene.ambient, scene.floor.name)).encode())
    assert digest.hexdigest() == STORED["levels"][task]
