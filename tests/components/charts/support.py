"""Awkward numbers for every kind of chart, and a way to check a source without setting it."""

import random

from pipeline import render, source
from pipeline.support.diagnostics import Report
from tests.support import VOCABULARY, article

KINDS = (
    *("bar", "stacked-bar", "grouped-bar", "column", "stacked-column", "grouped-column"),
    *("line", "scatter", "win-loss", "funnel", "by-year", "by-event", "crt-odds"),
)
MAGNITUDES = (1, 1, 1, 40, 1e4, 1e9, 1e17, 1e-3, 1e-9)


def front(charts):
    return "charts:\n" + "".join(f"  {name}: {keys}\n" for name, keys in charts.items())


def shown(charts, options=""):
    return "\n\n".join(f"::chart[{name}]{options}" for name in charts)


def checked(magazine, front, body="::chart[c]"):
    """The problems that `hexpress check` finds. The front matter starts on line 3."""
    report = Report()
    if job := source.read(magazine.write("trial.md", article("Trial", body, front)), report):
        render.prepare(render.RenderContext.of(job, report))
    return report.diagnostics


def alts(printed):
    """The text alternatives of the figures that were set."""
    galleys = printed.edition.galleys.values()
    return [tag.alt for galley in galleys for tag in galley.tags if tag.alt]


def spans(printed):
    galleys = printed.edition.galleys
    return [galley.span for take, galley in galleys.items() if ":float-" in take]


def name(chance, number, longest):
    return " ".join(chance.choices(VOCABULARY, k=chance.randint(1, longest))).title() + f" {number}"


def awkward(magazine, kind, rows, seed):
    """Writes a spreadsheet with long names, ties, zeros, negatives and gaps; gives the keys."""
    chance = random.Random(f"{kind} {rows} {seed}")
    longest, size = chance.choice((1, 2, 4, 9)), chance.choice(MAGNITUDES)
    names = [name(chance, number, longest) for number in range(rows)]
    keys = f"type: {kind}"

    def value(gaps=True):
        odd = chance.choice([0, 5, 5, -3, 100, ""] if gaps else [0, 5, 5, -3])
        number = odd if chance.random() < 0.5 else chance.randint(-20, 100)
        return number if number == "" else f"{number * size:.6g}"

    if kind == "scatter":
        lines = ["Name,Across,Up", *(f"{n},{value(False)},{value(False)}" for n in names)]
    elif kind == "crt-odds":
        results = [
            name(chance, n, 1)[: chance.choice((2, 2, 9))] for n in range(chance.randint(2, 12))
        ]
        cells = (",".join(chance.choices(results, k=rows)) for _ in range(11))
        lines = [f"Roll,{','.join(names)}", *(f"{n},{row}" for n, row in enumerate(cells, 2))]
        keys += ", die: 2d6"
    elif kind in ("win-loss", "funnel", "by-year", "by-event"):
        lines, scenarios = (
            ["scenario,year,event,wins,losses,draws"],
            names[: 2 if "by" in kind else rows],
        )
        for n in range(rows):
            counts = [chance.choice((0, 1, 10, 10, chance.randint(0, 60), 4000)) for _ in "wl"]
            when = f"{1960 + n},{names[n]}"
            lines.append(
                f"{scenarios[n % len(scenarios)]},{when},{counts[0] + (n == 0)},{counts[1]},{n % 2}"
            )
        keys = f"type: win-loss, view: trend, by: {kind[3:]}" if "by" in kind else keys
    else:
        count = 1 if kind in ("bar", "column") else chance.randint(2, 3 if rows > 20 else 8)
        steps = chance.choice(
            (names, names, range(1900, 1900 + rows), [f"Turn {n}" for n in range(rows)])
        )
        lines = [",".join(["Name", *(name(chance, n, longest) for n in range(count))])]
        lines += (
            ",".join([str(s), *(value(n > 0) for _ in range(count))]) for n, s in enumerate(steps)
        )
    file = f"{kind}-{rows}-{seed}.csv"
    magazine.write(file, "\n".join(lines))
    return f"{{{keys}, data: {file}, caption: {kind} {rows}}}"


def collisions(printed):
    """Pairs of small words whose letters touch. It is stricter than `overprinted`."""
    found = []
    for page, words in enumerate(printed.words, 1):
        small = sorted((word for word in words if word.size <= 8), key=lambda word: word.baseline)
        for index, one in enumerate(small):
            for other in small[index + 1 :]:
                if other.baseline - one.baseline >= 0.8 * min(one.size, other.size):
                    break
                if min(one.right, other.right) - max(one.left, other.left) > 0.7:
                    found.append((page, one.text, other.text))
    return found
