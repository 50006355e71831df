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


def hex_map(chance: Random, columns: int = 60, rows: int = 40, units: int = 200) -> str:
    """About a third of it has terrain, in clumps, and no two units share a hex."""
    names = [f"{x + 1:02}{y + 1:02}" for x in range(columns) for y in range(rows)]
    terrain = "".join(
        f"      {kind}: [{', '.join(reach + name for name in chance.sample(names, count))}]\n"
        for kind, reach, count in (
            ("woods", "within 1 of ", 50),
            ("hills", "within 2 of ", 12),
            ("marsh", "within 1 of ", 12),
            ("rough", "", 80),
            ("lake", "within 2 of ", 4),
            ("town", "", 50),
        )
    )
    roads = "".join(f"      - [{', '.join(chance.sample(names, 3))}]\n" for _ in range(8))
    rivers = "".join(f"      - [{x}01/{x + 1}01, {x + 8}40/{x + 9}40]\n" for x in (12, 28, 44))
    counters = "".join(
        f"  unit{n}: {{side: {('german', 'russian')[n % 2]}, echelon: corps, id: {n + 1}, "
        f"symbol: {chance.choice(('infantry', 'armor', 'cavalry'))}, factors: {n % 9 + 1}-4}}\n"
        for n in range(20)
    )
    placed = enumerate(chance.sample(names, units))
    stacks = "".join(f"      {name}: unit{n % 20}\n" for n, name in placed)
    return (
        f"---\ntitle: A Map\ncounters:\n{counters}maps:\n  front:\n    caption: The Whole Front\n"
        f"    grid: {{from: 0101, to: {names[-1]}}}\n    terrain:\n{terrain}    roads:\n{roads}"
        f"    rivers:\n{rivers}    units:\n{stacks}---\n\nStudy it.\n\n::map[front]\n"
    )


# What is built, by its name in the table. A new one is a line here.
ARTICLES: dict[str, Callable[[Random], str]] = {
    YARDSTICK: lambda chance: generate.article(chance, WORDS),
    "500 counters in 50 designs": counter_sheet,
    "60 by 40 map with 200 units": hex_map,
}


def run(bench: Bench) -> str:
    cases = []
    for number, (name, write) in enumerate(ARTICLES.items()):
        path = bench.scratch / "components" / str(number) / "article.md"
        path.parent.mkdir(parents=True)
        path.write_text(write(Random(0)), "utf-8")
        cases.append(Case(name, hexpress("build", path, "--no-cache")))
    return tables.times(bench.time(*cases), against=[YARDSTICK])
