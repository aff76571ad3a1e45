"""The `cub3d` command. A failure puts "Error" first on stderr and exits 1, or 2 for wrong arguments."""

import sys

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    try:
        from cub3d.cli.launch import launch  # here, so that Ctrl-C is caught while anything loads

        return launch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
