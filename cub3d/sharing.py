"""A cache that all threads share, and whose entries live only as long as the object that they describe."""

import functools
import os
import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Builder = TypeVar("Builder", bound=Callable[..., Any])

BUILDING = threading.RLock()
# Without this, a forked child could inherit the lock while another thread holds it, and then wait for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=BUILDING.acquire, after_in_parent=BUILDING.release, after_in_child=BUILDING.release
    )


def kept_with_first_argument(build: Builder) -> Builder:
    """Like `functools.cache`, but a result is dropped when the first argument is garbage collected.

    A result must not refer to that argument, or neither would ever be freed.
    """
    # The outer key is the first argument's id, which is quicker to look up than a weak reference.
    results: dict[int, dict[tuple[Hashable, ...], object]] = {}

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
