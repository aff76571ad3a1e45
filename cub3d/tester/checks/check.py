"""How a module declares its checks: its function `checks()` yields one `Check` for each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from cub3d.tester.results import Finding


@dataclass(frozen=True)
class Check:
    """One job for a worker, which calls `judge(runner, program, *arguments)`.

    `judge` returns a finding or, if the check has several cases, yields (case, finding) pairs. It is sent
    to another process, so it must be a function at the top level of its module. If the check needs
    something that is missing, `judge` is not called, and the cases are unjudged.
    """

    group: str
    cases: tuple[str, ...]
    judge: Callable[..., Finding | Iterable[tuple[str, Finding]]]
    arguments: tuple[Any, ...] = ()
    needs_window: bool = True
    needs_picture: bool = True  # The tester must be able to find the walls in the program's picture.
    needs_tool: str | None = None  # A command that must be installed.
    option: str | None = None  # The check runs only with this option, such as "leaks", or when it is named.
