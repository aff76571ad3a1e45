"""Read the saves and the settings that earlier releases wrote. They are converted in memory."""

import contextlib
import hashlib
import re
from pathlib import Path
from typing import Any

from cub3d.assets import MAPS
from cub3d.devices.events import Key
from cub3d.game.input.actions import DEFAULTS, Action
from cub3d.game.input.bindings import Bindings
from cub3d.game.model.run import CAMPAIGN, map_id_of, map_name_in
from cub3d.sim.schema import convert

LATEST_TIME = 2**34  # A date in the year 2514, in seconds since 1970. Every platform can show it.
# The version of the settings in which each later action appeared.
NEW_ACTIONS = dict.fromkeys((Action.REPEATER, Action.PREVIOUS_WEAPON, Action.LAST_WEAPON, Action.FULL_MAP), 2)
SPARE_KEYS = "567890vbgthyujikol,./;'[]"


def with_keys_for_new_actions(fields: dict[str, Any], version: int) -> dict[str, Any]:
    """Give a spare key to each new action whose default key the player already uses for something else."""
    try:
        changes = convert(fields.get("bindings", {}), dict[Action, tuple[str, ...]])
    except ValueError:
        return fields  # Validation of the whole file names the fault.
    for action, first_version in NEW_ACTIONS.items():
        if changes and version < first_version and action not in changes:
            bindings, (default_key, *others) = Bindings(changes), DEFAULTS[action]
            if bindings.action_of(Key(default_key)) is not action:
                spare = [key for key in SPARE_KEYS if not bindings.action_of(Key(key))]
                changes[action] = *spare[:1], *(name for name in others if name in bindings.inputs_of(action))
    return fields | {"bindings": changes}


def from_version_1(fields: dict[str, Any], path: Path) -> dict[str, Any]:
    """Give a save its date and its run's id. What is malformed is left for validation to name."""
    fields["saved_at"] = 0
    with contextlib.suppress(OSError):
        fields["saved_at"] = min(max(int(path.stat().st_mtime), 0), LATEST_TIME)
    with contextlib.suppress(KeyError, TypeError, AttributeError):
        run, scene = fields["run"], fields["scene"]
        run["id"] = inferred_run_id(run, scene["file"])
        if run["episode"] != CAMPAIGN and Path(scene["file"]).parent == Path():
            run["episode"] = bundled_map_id(run["episode"])
        # Release 1.1 wrote a title of blanks as an empty TITLE line, which does not load.
        scene["text"] = re.sub(r"\ATITLE +\n", "", scene["text"])
    return fields


def inferred_run_id(run: dict[str, Any], level_file: str) -> str:
    """Version 1 has no runs, so group the saves that entered the same level after the same time of play.

    This makes a run of each level that one old run has saves in. That is safer than merging two runs.
    """
    traits = run["episode"], run.get("difficulty"), run.get("earlier_ticks"), level_file
    return hashlib.sha256(ascii(traits).encode()).hexdigest()[:12]


def bundled_map_id(old_id: str) -> str:
    """In version 1, a bundled map's id depended on where cub3d was installed. Return today's id."""
    ids = map(map_id_of, MAPS.glob("*.cub"))
    return next((new_id for new_id in ids if map_name_in(new_id) == map_name_in(old_id)), old_id)
