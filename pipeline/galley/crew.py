"""Compositors: the one that this process keeps, and a crew of them in processes of their own."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import closing, contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import TYPE_CHECKING

import msgspec

from pipeline.model.copy import HouseStyle, Take
from pipeline.resources import BUNDLED

if TYPE_CHECKING:
    from pipeline.galley.compositor import Compositor

MOST_STANDING_BY = 8  # more would cost more to start, often for nothing, than they could save
_on_hand: dict[str, "Compositor"] = {}


class NoPangoError(Exception):
    """The system libraries that WeasyPrint needs are not installed."""


def load_weasyprint() -> "type[Compositor]":
    os.environ["FONTCONFIG_FILE"] = str(BUNDLED / "fonts" / "fonts.conf")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No fonts configured")  # ours are added afterwards
        try:
            from pipeline.galley.compositor import Compositor
        except OSError as error:
            raise NoPangoError from error
    return Compositor


def is_engaged(salt: str) -> bool:
    return salt in _on_hand


def engage(style: HouseStyle, salt: str) -> "Compositor":
    """A process keeps its compositor, with the words it has shaped, until the style changes."""
    if salt not in _on_hand:
        _on_hand.clear()
        _on_hand[salt] = load_weasyprint()(style)
    _on_hand[salt].start_job(style)
    return _on_hand[salt]


class Crew:
    def __init__(self, size: int, early: bool = False) -> None:
        """An `early` crew loads WeasyPrint while this process gets on with reading the sources."""
        # Forking saves each worker its imports, but Pango's threads do not survive a fork.
        fork = sys.platform == "linux" and not _on_hand
        if fork and not early:
            load_weasyprint()
        self._bystanders = set(active_children())
        self._pool = ProcessPoolExecutor(size, get_context("fork" if fork else "spawn"), _hire)
        for _ in range(size if early else 0):
            self._pool.submit(int)  # a pool starts its workers only when there is work

    def set(self, takes: list[Take], style: HouseStyle, job: str) -> Iterator[tuple[Take, bytes]]:
        """`job` names the style and the build, whose pictures may differ from the last one's."""
        pending = {self._pool.submit(_set, take, style, job): take for take in takes}
        for future in as_completed(pending):
            yield pending[future], future.result()

    def close(self) -> None:
        """Nothing that a worker has in hand is wanted now, and it might take many seconds."""
        for worker in set(active_children()) - self._bystanders:
            worker.kill()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def standing_by(jobs: int) -> Iterator[Crew | None]:
    """A crew for a process that is about to build, unless it has a compositor already."""
    if _on_hand or not 1 < jobs <= MOST_STANDING_BY:
        yield None
        return
    with closing(Crew(jobs, early=True)) as crew:
        yield crew


def _hire() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    Thread(target=_die_with_parent, daemon=True).start()
    # Box trees live until their take is set, so frequent collections would find nothing.
    gc.set_threshold(100_000, 10, 10)
    with suppress(NoPangoError):  # the first take will say so
        load_weasyprint()
    gc.freeze()


def _die_with_parent() -> None:
    if parent := parent_process():
        while os.getppid() == parent.pid and parent.is_alive():
            parent.join(0.5)
        os._exit(1)


def _set(take: Take, style: HouseStyle, job: str) -> bytes:
    return msgspec.msgpack.encode((_on_hand.get(job) or engage(style, job)).set(take))
