"""The table of commands. Each is a module of this folder with `parse(arguments)` and `run(options)`."""

from collections.abc import Sequence

DEFAULT = "play"  # the command that runs when none is named

# For each command's module: its arguments and its purpose, as the help shows them.
COMMANDS = {
    "check": ("PATH...", "say what is wrong with scenes"),
    "edit": ("MAP", "draw a map, and see it in 3D as you do"),
    "export": ("MAP -o FOLDER", "copy a scene and all its files into a folder"),
    "maze": ("-o OUT.cub", "write a maze"),
    "test": ("PROGRAM", "judge a C cub3D: its parser, picture and controls"),
    "render": ("MAP -o OUT.png", "draw a scene to a file"),
    "convert": ("IMAGE -o OUT.xpm", "make an XPM that MiniLibX draws exactly"),
}


def choose(arguments: Sequence[str]) -> tuple[str, Sequence[str]]:
    """Return the name of the command's module, and the arguments that belong to the command."""
    if arguments and arguments[0] in COMMANDS:
        return arguments[0], arguments[1:]
    return DEFAULT, arguments


def overview() -> str:
    usages = {f"cub3d {name} {usage}": purpose for name, (usage, purpose) in COMMANDS.items()}
    width = max(map(len, usages))
    return "\n".join(["other commands:", *(f"  {usage:{width}}  {text}" for usage, text in usages.items())])
