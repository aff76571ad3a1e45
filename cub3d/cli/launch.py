"""Load one command and run it, and turn whatever goes wrong into a message."""

import contextlib
import importlib
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence

from cub3d.checkout import BuildError
from cub3d.cli import INTERRUPTED
from cub3d.cli.commands import choose
from cub3d.cli.terminal import CommandError, discard, prepare_streams, print_error
from cub3d.devices.events import DisplayError
from cub3d.files import reason_of
from cub3d.scene.diagnostics import SceneError
from cub3d.text import quoted


def launch(arguments: Sequence[str]) -> int:
    """Run the command that the arguments name, and return its exit status."""
    prepare_streams()
    # No command uses numpy's threads, and starting them would take a quarter of the time of a `check`.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, own_arguments = choose(arguments)
    try:
        with interrupt_ends_at_once():
            # Only the chosen command is imported, so that `check` starts quickly.
            command = importlib.import_module(f"cub3d.cli.{name}")
        try:
            return int(command.run(command.parse(own_arguments)))
        finally:
            flush_output()
    except BrokenPipeError:
        pass  # The reader has closed the pipe, as `head` does, and wants no message.
    except (SceneError, CommandError, DisplayError, BuildError) as error:
        print_error(error)
    except OSError as error:
        subject = f"{quoted(error.filename)}: " if error.filename else ""
        print_error(CommandError(subject + reason_of(error)))
    except MemoryError:
        print_error(CommandError("There is not enough memory"))
    return 1


@contextlib.contextmanager
def interrupt_ends_at_once() -> Iterator[None]:
    """Make Ctrl-C end the process at once during the block.

    A compiled module that is being imported may swallow a KeyboardInterrupt, or turn it into an ImportError.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        yield


def flush_output() -> None:
    """Flush stdout now, so that a full disk gives our own message rather than one from Python's exit."""
    try:
        sys.stdout.flush()
    except OSError as error:
        discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise
        raise CommandError(f"The output cannot be written: {error.strerror}") from None
