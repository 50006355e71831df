"""Two ways round CPython's own costs, for work that makes many calls or many objects."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])
SLOTS = 1 << 16  # such a frame is given a chunk of twice its size


def with_headroom(function: F) -> F:
    """CPython keeps frames in chunks of 16 kB, and unmaps one as soon as its first frame returns.

    A loop whose calls happen to cross the end of a chunk so pays for a page fault in each. What
    is called from a function with a huge frame runs in the rest of that frame's chunk instead.
    """
    function.__code__ = function.__code__.replace(co_stacksize=SLOTS)
    return function


@contextmanager
def uncollected() -> Iterator[None]:
    """While all that is made is still needed, a collection would search it and find nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
