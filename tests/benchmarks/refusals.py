"""How long `hexpress build` takes, and how much memory, to refuse an input that is past a limit."""

import sys

from tests.benchmarks import tables
from tests.benchmarks.timing import Bench, Case
from tests.oversized import OVERSIZED, text, write

SECONDS, MEGABYTES = 2, 300
BASE = "a misspelt key"
# The stopwatch wants success, which here is a refusal.
REFUSED = """
import sys
from pipeline.cli import main
try:
    main()
except SystemExit as end:
    sys.exit(end.code != 1)
"""


def run(bench: Bench) -> str:
    inputs = {BASE: lambda: text(front="dek: D")} | {n: make for n, (make, _) in OVERSIZED.items()}
    cases = (
        Case(name, [sys.executable, "-c", REFUSED, "build", write(make(), bench.scratch / str(n))])
        for n, (name, make) in enumerate(inputs.items())
    )
    timings = bench.time(*cases)
    over = [
        name
        for name, timing in timings.items()
        if timing.seconds >= SECONDS or timing.peak_bytes >= MEGABYTES * 1e6
    ]
    verdict = f"Over {SECONDS} s or {MEGABYTES} MB: {'; '.join(over) or 'none'}."
    return f"{tables.times(timings, against=[BASE])}\n\n{verdict}"
