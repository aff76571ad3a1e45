"""The `cub3d` command. A failure puts "Error" first on stderr and exits 1, or 2 for wrong arguments."""

import sys
import warnings

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    # Warnings from Python and from libraries are for programmers, and would come before "Error" on stderr.
    # This filter comes last, so `-W` and PYTHONWARNINGS still show them.
    warnings.simplefilter("ignore", append=True)
    try:
        from cub3d.cli.launch import launch  # here, so that Ctrl-C is caught while anything loads

        return launch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
