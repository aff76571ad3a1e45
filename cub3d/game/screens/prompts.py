"""Tell the player which key uses a door or a switch, until they have used one."""

from collections.abc import Callable

from cub3d.game.input.actions import Action
from cub3d.sim.world import Usable, World

# What the prompt offers, for each action of a `Usable` that has a prompt.
OFFERS = {
    "open": "open the door",
    "locked": "open the door",
    "switch": "throw the switch",
    "lift": "call the lift",
}


def offer_for(usable: Usable | None) -> str:
    """A secret wall must not be given away, and a grate never opens by hand."""
    return OFFERS.get(usable.action, "") if usable and usable.kind not in ("secret", "grate") else ""


class Prompts:
    """Remembers what the player has learnt to use. `key_for` names the input that does an action."""

    def __init__(self, key_for: Callable[[Action], str]) -> None:
        self._key_for = key_for
        self._learnt = {""}

    def note_use(self, world: World) -> None:
        """Call this before a tick in which the player presses Use."""
        self._learnt.add(offer_for(world.usable))

    def text(self, world: World) -> str:
        """Return the prompt for what the player faces, or ""."""
        offer = offer_for(world.usable)
        key = "" if offer in self._learnt else self._key_for(Action.USE)
        return key and f"Press {key} to {offer}"
