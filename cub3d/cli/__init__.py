"""The `cub3d` command. A failure puts "Error" first on stderr and exits 1, or 2 for wrong arguments."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from cub3d.cli.commands import choose
from cub3d.cli.terminal import CommandError, print_error
from cub3d.devices.events import DisplayError
from cub3d.scene.diagnostics import SceneError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        name, own_arguments = choose(sys.argv[1:] if arguments is None else arguments)
        # Each command imports only what it needs, which keeps `check` quick to start.
        command = importlib.import_module(f"cub3d.cli.{name}")
        status: int = command.run(command.parse(own_arguments))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    except (SceneError, CommandError, DisplayError, OSError) as error:
        print_error(error)
    except MemoryError:
        print_error(CommandError("There is not enough memory"))
    return 1
