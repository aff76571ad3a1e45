"""Write the file that a command's `-o` names."""

from collections.abc import Iterable
from pathlib import Path

from cub3d.cli.terminal import CommandError
from cub3d.files import protect_inputs, reason_of, replace_file
from cub3d.text import quoted


def write_output(path: Path, data: bytes, inputs: Iterable[Path]) -> None:
    """Write the file whole or not at all, and never over one of the `inputs` that it was made from."""
    protect_inputs(path, inputs)
    try:
        replace_file(path, data)
    except OSError as error:
        raise CommandError(f"{quoted(path)} cannot be written: {reason_of(error)}") from None
