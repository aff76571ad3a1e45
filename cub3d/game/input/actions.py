"""The player's actions with their default inputs, and the keys of menus. `names.py` explains the names."""

import enum


class Action(enum.Enum):
    """Something that the player can do. Its value is its name in the settings file."""

    FORWARD = "forward"
    BACKWARD = "backward"
    STEP_LEFT = "step_left"
    STEP_RIGHT = "step_right"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    LOOK_UP = "look_up"
    LOOK_DOWN = "look_down"
    LOOK_AHEAD = "look_ahead"
    RUN = "run"
    JUMP = "jump"
    CROUCH = "crouch"
    USE = "use"
    FIRE = "fire"
    PISTOL = "pistol"  # Each of `sim.world.WEAPONS` has an action of the same name.
    SCATTERGUN = "scattergun"
    LAUNCHER = "launcher"
    REPEATER = "repeater"
    NEXT_WEAPON = "next_weapon"
    PREVIOUS_WEAPON = "previous_weapon"
    LAST_WEAPON = "last_weapon"  # This goes back to the weapon that was in hand before the present one.
    FULL_MAP = "full_map"
    MINIMAP = "minimap"
    ZOOM_IN = "zoom_in"
    ZOOM_OUT = "zoom_out"
    FREE_MOUSE = "free_mouse"
    PAUSE = "pause"
    CONTROLS = "controls"
    SAVE = "save"
    LOAD = "load"
    FULLSCREEN = "fullscreen"
    SCREENSHOT = "screenshot"

    @property
    def caption(self) -> str:
        """The action's name as menus show it."""
        return self.value.replace("_", " ").capitalize()


DEFAULTS = {
    Action.FORWARD: ("w", "up", "pad dpad up"),
    Action.BACKWARD: ("s", "down", "pad dpad down"),
    Action.STEP_LEFT: ("a",),
    Action.STEP_RIGHT: ("d",),
    Action.TURN_LEFT: ("left", "pad dpad left"),
    Action.TURN_RIGHT: ("right", "pad dpad right"),
    Action.LOOK_UP: ("pageup",),
    Action.LOOK_DOWN: ("pagedown",),
    Action.LOOK_AHEAD: ("end", "pad right stick"),
    Action.RUN: ("left shift", "pad left trigger"),
    Action.JUMP: ("f", "mouse right", "pad b"),
    Action.CROUCH: ("c", "left ctrl", "pad left shoulder"),
    Action.USE: ("e", "pad a"),
    Action.FIRE: ("space", "mouse left", "pad right trigger", "pad x"),
    Action.PISTOL: ("1",),
    Action.SCATTERGUN: ("2",),
    Action.LAUNCHER: ("3",),
    Action.REPEATER: ("4",),
    Action.NEXT_WEAPON: ("q", "wheel down", "pad right shoulder"),
    Action.PREVIOUS_WEAPON: ("z", "wheel up"),
    Action.LAST_WEAPON: ("x",),
    Action.FULL_MAP: ("n", "pad left stick"),
    Action.MINIMAP: ("letter m", "pad y"),
    Action.ZOOM_IN: ("=",),
    Action.ZOOM_OUT: ("-",),
    Action.FREE_MOUSE: ("tab",),
    Action.PAUSE: ("letter p", "pad start"),
    Action.CONTROLS: ("f1", "pad back"),
    Action.SAVE: ("f5",),
    Action.LOAD: ("f9",),
    Action.FULLSCREEN: ("f11",),
    Action.SCREENSHOT: ("f12",),
}

ZOOM_STEPS = {Action.ZOOM_IN: 1, Action.ZOOM_OUT: -1}


class MenuMove(enum.Enum):
    """What a key does in a menu. These keys cannot be rebound, so no setting can lock the player out."""

    UP = enum.auto()
    DOWN = enum.auto()
    LESS = enum.auto()
    MORE = enum.auto()
    CHOOSE = enum.auto()
    BACK = enum.auto()


MENU_MOVES = {
    **dict.fromkeys(("up", "w", "wheel up", "pad dpad up", "stick up"), MenuMove.UP),
    **dict.fromkeys(("down", "s", "wheel down", "pad dpad down", "stick down"), MenuMove.DOWN),
    **dict.fromkeys(("left", "a", "pad dpad left", "stick left"), MenuMove.LESS),
    **dict.fromkeys(("right", "d", "pad dpad right", "stick right"), MenuMove.MORE),
    **dict.fromkeys(("return", "space", "e", "pad a"), MenuMove.CHOOSE),
    **dict.fromkeys(("escape", "backspace", "mouse right", "pad b"), MenuMove.BACK),
}
