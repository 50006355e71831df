"""Helpers that reach into the interpreter: its frames, its collector, and others' namespaces."""

import gc
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., object])
Patch = tuple[MutableMapping[str, Any], str, object]  # a namespace, a name, and its new value
SLOTS = 1 << 16  # such a frame is given a chunk of twice its size
_ABSENT = object()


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


@contextmanager
def patched(*patches: Patch) -> Iterator[None]:
    """Give each name its new value, and put back what was there afterwards.

    `unittest.mock.patch.dict` would import asyncio, and empties a namespace to restore it.
    """
    before = [(namespace, name, namespace.get(name, _ABSENT)) for namespace, name, _ in patches]
    try:
        for namespace, name, value in patches:
            namespace[name] = value
        yield
    finally:
        for namespace, name, value in before:
            if value is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = value
