"""`hexpress stats` on a log of games, and on one ten times as long with ten times the names."""

import sys
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks import tables
from tests.benchmarks.timing import Bench, Case, hexpress

SIZES = (10_000, 100_000)
MOST = 12  # times as long, for the ratings of ten times the games
SIDES = (("German", "Russian"), ("Japanese", "American"), ("Italian", "British"))
# Starting Python would flatter the ratio, so the work is also timed alone.
WORK = """
import contextlib, io, sys, time
import pipeline.components.winloss.model.results
from pipeline.cli import app
started = time.process_time()
with contextlib.redirect_stdout(io.StringIO()):
    status = app(["stats", *sys.argv[1:], "--format", "json"], standalone_mode=False)
print(time.process_time() - started)
sys.exit(status)
"""


def log_of_games(chance: Random, games: int) -> str:
    """A scenario for every 50 games and a player for every 10, some of them misspelt."""

    def name() -> str:
        syllables = (chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(6))
        return "{}{}{} {}{}{}".format(*syllables).title()

    titles, players = ([name() for _ in range(games // each)] for each in (50, 10))
    players += [player[:-1] for player in players[::100]]
    lines = ["scenario,event,date,first side,second side,player 1,player 2,winner"]
    for _ in range(games):
        number, year = chance.randrange(len(titles)), chance.randint(1990, 2020)
        sides = chance.sample(SIDES[number % len(SIDES)], 2)
        (winner,) = chance.choices([*sides, "draw"], (10, 10, 1))
        when = f"Open {year}", f"{year}-08-{chance.randint(10, 20)}"
        lines.append(",".join([titles[number], *when, *sides, *chance.sample(players, 2), winner]))
    return "\n".join(lines)


def _work_alone(bench: Bench, paths: dict[str, Path], *options: str) -> str:
    rounds = [
        [
            float(bench.output(name, [sys.executable, "-c", WORK, path, *options]))
            for name, path in paths.items()
        ]
        for _ in range(bench.runs)
    ]
    small, large = map(median, zip(*rounds, strict=True))
    return f"{small:.2f} and {large:.2f} CPU s, × {large / small:.1f}"


def run(bench: Bench) -> str:
    paths = {f"{games:,} games": bench.scratch / f"games-{games}.csv" for games in SIZES}
    for games, path in zip(SIZES, paths.values(), strict=True):
        path.write_text(log_of_games(Random(0), games), "utf-8")
    cases = (
        Case(name, hexpress("stats", path, "--format", "json")) for name, path in paths.items()
    )
    whole = tables.times(bench.time(*cases), against=list(paths)[:1])
    return (
        f"{whole}\n\nWithout start-up: {_work_alone(bench, paths)}.\n"
        f"Players' ratings, which may take × {MOST}: {_work_alone(bench, paths, '--players')}."
    )
