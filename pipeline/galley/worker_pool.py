"""A crew of compositors in processes of their own, as the process that employs them sees it."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing, contextmanager, suppress
from itertools import count
from math import inf
from multiprocessing import Pipe, get_context, resource_tracker
from multiprocessing.connection import Connection
from queue import PriorityQueue
from threading import Thread

from pipeline.galley import workers
from pipeline.galley.weasy.loader import has_take_setter
from pipeline.model.copy import HouseStyle, Take

MOST_HANDS = 32  # with more, the longest story would still take as long
MOST_SPAWNED_EARLY = 8  # more would cost more to start, often for nothing, than they could save


def _can_fork() -> bool:
    """Pango's threads do not survive a fork."""
    return sys.platform == "linux" and not has_take_setter()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot reach it before it has begun to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class WorkerPool:
    """It starts at once to load WeasyPrint, and serves one house style."""

    def __init__(self, size: int) -> None:
        self._lines, theirs = zip(*(Pipe() for _ in range(min(size, MOST_HANDS))), strict=True)
        self._hook: PriorityQueue[tuple[float, int, Take | None, Future[bytes]]] = PriorityQueue()
        self._serials = count()
        self._runners: list[Thread] = []
        if _can_fork():
            hire = get_context("fork").Process
            self._processes = [hire(target=workers.oversee, args=(theirs, self._lines))]
        else:
            hire = get_context("spawn").Process  # type: ignore[assignment]
            self._processes = [hire(target=workers.work, args=(line,)) for line in theirs]
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # or the first start would, and end the hold
        try:
            with _interrupts_held():
                for process in self._processes:
                    process.start()
        except BaseException:  # such as the interrupt that was held
            self._processes = [process for process in self._processes if process.pid]
            self.close()
            raise
        finally:
            for line in theirs:
                line.close()

    def set_style(self, style: HouseStyle) -> None:
        """Once, before any take."""
        with _interrupts_held():  # `close` must know of every runner, and of none unstarted
            self._runners = [Thread(target=self._run, args=(line, style)) for line in self._lines]
            for runner in self._runners:
                runner.start()

    def submit(self, take: Take) -> Future[bytes]:
        """Its galley, packed. The longest takes are set first, so that the crew ends together."""
        galley: Future[bytes] = Future()
        self._hook.put((-take.size, next(self._serials), take, galley))
        return galley

    def _run(self, line: Connection, style: HouseStyle) -> None:
        """Carry takes to one hand, and galleys back."""
        with suppress(EOFError, OSError):  # the first take finds that out too
            line.send(style)
            line.recv()
        while True:
            _, _, take, galley = self._hook.get()
            if take is None:
                return
            try:
                line.send(take)
                answer = line.recv()
            except (EOFError, OSError):
                answer = BrokenExecutor("a process that was setting type died")
            if isinstance(answer, bytes):
                galley.set_result(answer)
            else:
                galley.set_exception(answer)

    def close(self) -> None:
        """Nothing that a hand has begun is wanted now, and it might take many seconds."""
        for process in self._processes:
            process.terminate()
        for _ in self._runners:
            self._hook.put((-inf, next(self._serials), None, Future()))
        for process in self._processes:
            process.join()
        for runner in self._runners:
            runner.join()
        for line in self._lines:
            line.close()


@contextmanager
def early_pool(jobs: int) -> Iterator[WorkerPool | None]:
    """A crew for a process that is about to build once, unless it has a compositor already."""
    if has_take_setter() or jobs == 1 or (jobs > MOST_SPAWNED_EARLY and not _can_fork()):
        yield None
        return
    with closing(WorkerPool(jobs)) as pool:
        yield pool
