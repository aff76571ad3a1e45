import pytest

from cub3d.devices.events import PAD_BUTTONS, Key
from cub3d.devices.keyboard import key_names
from cub3d.game.input.actions import DEFAULTS, Action
from cub3d.game.input.bindings import Bindings
from cub3d.game.input.names import MOUSE_BUTTONS, OTHER_SPELLINGS, parse_input


def us_layout(position):
    return position


def azerty(position):
    return {"q": "a", "a": "q", "w": "z", "z": "w", ";": "m", "m": ","}.get(position, position)


SPELLINGS = {
    "space": ["Space", "SPACE", " space ", "space bar", "Spacebar"],
    "return": ["enter", "Enter", "Return", "enter key"],
    "pageup": ["page up", "Page_Up", "page-up", "PgUp", "PageUp"],
    "k": ["K", "KeyK", "key k"],
    "7": ["Digit7"],
    "up": ["Up", "up arrow", "ArrowUp"],
    "left shift": ["shift", "Left Shift", "LShift", "Shift_L"],
    "right ctrl": ["right control", "RCtrl", "Control_R", "ControlRight"],
    "left alt": ["Alt"],
    "capslock": ["Caps Lock"],
    "numlock": ["Num Lock"],
    "-": ["-", "minus"],
    "keypad -": ["Keypad -", "numpad minus", "KP_Subtract"],
    "keypad 5": ["Numpad5", "num 5", "KP_5"],
    "f2": ["F2"],
    "mouse left": ["Click", "left mouse button", "Mouse1"],
    "mouse right": ["Right click"],
    "mouse back": ["mouse 4", "Mouse Back"],
    "mouse forward": ["mouse button 5"],
    "wheel down": ["mouse wheel down", "Scroll Down"],
    "pad a": ["Pad A", "gamepad a", "controller button A"],
    "pad dpad up": ["D-pad up"],
    "pad left trigger": ["LT"],
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_ordinary_spellings_bind_the_key(name):
    for spelling in SPELLINGS[name]:
        bindings = Bindings({Action.JUMP: [spelling]})
        assert (bindings.action_of(Key(name)), bindings.unknown_inputs) == (Action.JUMP, []), spelling


def test_every_name_that_the_game_can_store_means_itself():
    defaults = [name for names in DEFAULTS.values() for name in names]
    names = {*key_names(), *MOUSE_BUTTONS.values(), *(f"pad {name}" for name in PAD_BUTTONS), *defaults}
    assert [name for name in names if parse_input(name) != name] == []


def test_no_other_spelling_is_hidden_by_a_name():
    for name, spellings in OTHER_SPELLINGS.items():
        assert {parse_input(spelling) for spelling in (name, *spellings.split())} == {name}


def test_a_letter_that_us_keyboards_lack_binds_the_key_that_bears_it():
    assert Bindings({Action.JUMP: ["Ö"]}).action_of(Key(";", "ö")) is Action.JUMP


@pytest.mark.parametrize(
    "spelling", ["spcae", "", "ctrl+j", "letter", "letter ab", "pad z", "stick up", "f99"]
)
def test_an_unknown_name_is_reported_and_costs_the_action_nothing(spelling):
    alone, among_others = Bindings({Action.JUMP: [spelling]}), Bindings({Action.JUMP: [spelling, "j"]})
    assert alone.inputs_of(Action.JUMP) == DEFAULTS[Action.JUMP]
    assert among_others.inputs_of(Action.JUMP) == ("j",)
    for bindings in (alone, among_others):
        [warning] = bindings.warnings(us_layout)
        assert warning.startswith("Jump is bound to")
        assert spelling in warning


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ({}, []),
        ({Action.JUMP: ["E"]}, ["Use has no key"]),  # Use still has a controller's button.
        ({Action.JUMP: ["Space"]}, []),  # Fire still has a mouse button.
        ({Action.JUMP: []}, ["Jump has no key"]),
        ({Action.JUMP: ["j"], Action.USE: ["J"]}, ["Jump has no key"]),
        ({Action.JUMP: ["m"]}, ["Minimap has no key"]),
        ({Action.JUMP: ["Esc"]}, ["Jump is bound to Esc, which is reserved for menus"]),
        ({Action.PAUSE: ["Esc"]}, []),
    ],
)
def test_warnings(changes, warnings):
    assert Bindings(changes).warnings(us_layout) == warnings


def test_whether_a_rebinding_leaves_an_action_with_no_key_depends_on_the_layout():
    bindings = Bindings(Bindings({}).rebound(Action.JUMP, Key("m")))
    assert bindings.actions_without_key(us_layout) == [Action.MINIMAP]
    assert bindings.actions_without_key(azerty) == []


def test_a_side_button_replaces_only_the_other_mouse_buttons():
    bindings = Bindings(Bindings({}).rebound(Action.JUMP, Key(MOUSE_BUTTONS[8])))
    assert bindings.describe(Action.JUMP, us_layout) == ("Mouse back, F", "B")


def test_the_keypad_and_the_right_modifiers_do_what_their_counterparts_do():
    expected = {
        "keypad 8": Action.FORWARD,
        "keypad 2": Action.BACKWARD,
        "keypad 4": Action.TURN_LEFT,
        "keypad 6": Action.TURN_RIGHT,
        "keypad 9": Action.LOOK_UP,
        "keypad 3": Action.LOOK_DOWN,
        "keypad 1": Action.LOOK_AHEAD,
        "keypad +": Action.ZOOM_IN,
        "keypad -": Action.ZOOM_OUT,
        "right shift": Action.RUN,
        "right ctrl": Action.CROUCH,
    }
    assert {name: Bindings({}).action_of(Key(name)) for name in expected} == expected


def test_other_scripts_and_the_top_row_are_named_as_on_a_us_keyboard():
    bindings, layout = Bindings({}), {"m": "\u044c", "1": "&"}
    labels = [
        bindings.describe(action, lambda position: layout.get(position, position)).keyboard
        for action in (Action.MINIMAP, Action.PISTOL)
    ]
    assert labels == ["M", "1"]
