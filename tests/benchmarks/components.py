"""Large components, each in an article of its own, beside a long article of plain text."""

from collections.abc import Callable
from random import Random

from tests.benchmarks import generate, tables
from tests.benchmarks.timing import Bench, Case, hexpress

WORDS = 10_000
YARDSTICK = f"{WORDS:,} words"


def counter_sheet(chance: Random, designs: int = 50, copies: int = 10) -> str:
    """Every design has a back, so that twice as many faces are printed."""
    kinds = [
        "symbol: infantry, echelon: division",
        "symbol: armor, echelon: regiment",
        "symbol: airborne infantry, echelon: brigade",
        "symbol: squad, top_right: 1",
        "symbol: tank, style: tactical",
    ]
    counters = "".join(
        f"  unit{n}: {{side: {chance.choice(('german', 'russian', 'american'))}, "
        f"{kinds[n % len(kinds)]}, id: {n + 1} Gd, factors: {chance.randint(4, 9)}-6, "
        f"back: {{factors: {chance.randint(1, 3)}-6}}, count: {copies}}}\n"
        for n in range(designs)
    )
    front = f"title: A Sheet\ncounters:\n{counters}sheets:\n  all: {{caption: Every Unit}}"
    return f"---\n{front}\n---\n\nCut them out.\n\n::sheet[all]\n"


# What is built, by its name in the table. A new one is a line here.
ARTICLES: dict[str, Callable[[Random], str]] = {
    YARDSTICK: lambda chance: generate.article(chance, WORDS),
    "500 counters in 50 designs": counter_sheet,
}


def run(bench: Bench) -> str:
    cases = []
    for number, (name, write) in enumerate(ARTICLES.items()):
        path = bench.scratch / "components" / str(number) / "article.md"
        path.parent.mkdir(parents=True)
        path.write_text(write(Random(0)), "utf-8")
        cases.append(Case(name, hexpress("build", path, "--no-cache")))
    return tables.times(bench.time(*cases), against=[YARDSTICK])
