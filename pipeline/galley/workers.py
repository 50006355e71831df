"""What the processes of a crew do.

A hand is sent the house style and says that it is ready. Then it answers each take with a packed
galley or an exception. Where processes can be forked, a foreman first does once what every hand
would have to: it loads WeasyPrint and reads the stylesheets.
"""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import TYPE_CHECKING

import msgspec

from pipeline.caching.entries import pack
from pipeline.galley.weasy.loader import NoPangoError, load_weasyprint, take_setter_for
from pipeline.model.copy import HouseStyle, Take
from pipeline.support import reads
from pipeline.support.interpreter import with_headroom

if TYPE_CHECKING:
    from pipeline.galley.weasy.layout import TakeSetter

ONLY_STYLE = "crew"


@with_headroom
def oversee(lines: Sequence[Connection], employers: Sequence[Connection]) -> None:
    """The foreman. `employers` are the far ends of the lines, which came with the fork."""
    _settle_in()
    for line in employers:
        line.close()
    with suppress(NoPangoError):
        load_weasyprint().preload()
    try:
        style = lines[0].recv()
    except (EOFError, OSError):
        return
    with suppress(Exception):  # the hands meet the same fault, and have someone to tell
        take_setter_for(style, ONLY_STYLE)
    gc.freeze()
    # From here on, an order to stop waits until there is a full list of hands to pass it to.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    hands: list[BaseProcess] = []
    for line in lines:
        briefing = style if line is lines[0] else None
        hands.append(get_context("fork").Process(target=_join, args=(line, lines, briefing)))
        hands[-1].start()
        line.close()
    signal.signal(signal.SIGTERM, lambda *_: _dismiss(hands))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    _outlive_parent([hand.sentinel for hand in hands])
    _dismiss(hands)


def _dismiss(hands: list[BaseProcess]) -> None:
    for hand in hands:
        hand.kill()
    for hand in hands:
        hand.join()
    os._exit(0)


def _join(line: Connection, lines: Sequence[Connection], style: HouseStyle | None) -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    for other in lines:
        if other is not line:
            other.close()  # or the employer would not hear of its hand's death
    work(line, style)


def work(line: Connection, style: HouseStyle | None = None) -> None:
    Thread(target=_die_with_parent, daemon=True).start()
    _settle_in()
    compositor = None
    with suppress(EOFError, OSError):
        style = style or line.recv()
        line.send(None)
        while True:
            take: Take = line.recv()
            try:
                compositor = compositor or take_setter_for(style, ONLY_STYLE)
                answer: bytes | Exception = galley_entry(compositor, take)
            except NoPangoError as error:
                answer = error
            except Exception:
                answer = RuntimeError(f"{take.name} could not be set:\n{traceback.format_exc()}")
            line.send(answer)


def galley_entry(setter: "TakeSetter", take: Take) -> bytes:
    """Typeset a take, and pack its galley with the record of what it read, as the cache has it."""
    with reads.recording() as record:
        galley = setter.set(take)
    return pack(record, msgspec.msgpack.encode(galley))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the employer decides what an interrupt means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = None  # without Pango, WeasyPrint would print its advice at every take
    gc.disable()  # a compositor collects between takes
    with suppress(NoPangoError):  # the first take will say so
        load_weasyprint()
    gc.freeze()


def _die_with_parent() -> None:
    _outlive_parent()
    os._exit(1)


def _outlive_parent(others: Sequence[int] = ()) -> None:
    """Return when the parent has ended, or any of the processes with these sentinels."""
    parent = parent_process()
    assert parent
    # A process that the parent forked later holds its sentinel open, so that alone will not do.
    while os.getppid() == parent.pid and not wait([parent.sentinel, *others], 0.5):
        pass
