"""Work that is done once for all threads, and kept no longer than what it was done for."""

import functools
import os
import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Builder = TypeVar("Builder", bound=Callable[..., Any])

BUILDING = threading.RLock()
if hasattr(os, "register_at_fork"):  # or a child could inherit the lock from a thread that it lacks
    os.register_at_fork(
        before=BUILDING.acquire, after_in_parent=BUILDING.release, after_in_child=BUILDING.release
    )


def kept_with_first_argument(build: Builder) -> Builder:
    """Like `functools.cache`, for as long as the first argument lives. A result must not refer to it."""
    results: dict[int, dict[tuple[Hashable, ...], object]] = {}  # by id, which is quicker than a weak key

    @functools.wraps(build)
    def shared(owner: object, *details: Hashable) -> object:
        try:
            return results[id(owner)][details]
        except KeyError:
            pass
        with BUILDING:
            if id(owner) not in results:
                weakref.finalize(owner, results.pop, id(owner)).atexit = False
            known = results.setdefault(id(owner), {})
            if details not in known:
                known[details] = build(owner, *details)
            return known[details]

    return cast(Builder, shared)
