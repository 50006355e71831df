"""Builds an issue cold in one process, and prints the shares of processor time that proofs take.

That is the proofs themselves, and what galley does only for their sake. The clock's own cost is
counted with them.
"""

import sys
from collections import Counter
from pathlib import Path
from time import process_time

from pipeline import makeup
from pipeline.builder import build
from pipeline.galley.weasy.loader import load_weasyprint
from pipeline.makeup import planner
from pipeline.support.diagnostics import Report

seconds = Counter()


def clock(owner, name):
    function = getattr(owner, name)

    def clocked(*arguments, **options):
        started = process_time()
        try:
            return function(*arguments, **options)
        finally:
            seconds[name] += process_time() - started

    setattr(owner, name, clocked)


def shares(issue):
    """Those of the proofs of text, frames and order, and of art and its lettering."""
    load_weasyprint()
    from pipeline.galley.weasy import hooks
    from pipeline.galley.weasy.paint_log import PaintLog

    for name in makeup.__all__:
        if name.startswith("prove_"):
            clock(makeup, name)
    clock(planner, "sequence_errors")
    for name in ("clip", "add", "absorb", "flush", "contents"):
        clock(PaintLog, name)
    clock(hooks, "_inks")
    if not build.build(issue, report := Report(), build.BuildOptions(cache=False)):
        sys.exit("\n".join(found.message for found in report.diagnostics))
    textual = seconds["prove_text"] + seconds["prove_layout"] + seconds["sequence_errors"]
    return textual / process_time(), (seconds.total() - textual) / process_time()


if __name__ == "__main__":
    print(*shares(Path(sys.argv[1])))
