"""`hexpress index` on 200 issues and on 2,000, beside one issue through plain WeasyPrint."""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from pipeline.catalogue import record
from pipeline.source.magazine import TYPES
from tests.benchmarks import generate, tables, workspace
from tests.benchmarks.timing import Bench, Case, hexpress
from tests.benchmarks.whole_issue import peer

ISSUES, ARTICLES_EACH = 200, 20
PLAIN = "WeasyPrint"
FORMS = ("published", "archive.csv", "front matter")
# Starting Python would flatter the growth, so that is taken from the work alone.
WORK = """
import sys, time
import pipeline.catalogue
from pipeline.cli import app
started = time.process_time()
status = app(["index", sys.argv[1], "-o", sys.argv[1] + "/index.txt"], standalone_mode=False)
print(time.process_time() - started)
sys.exit(status)
"""


def magazine(root: Path, issues: int, form: str) -> Path:
    """A game and three authors for every issue. One name in a hundred is also misspelt."""
    chance, finder = Random(0), root / "issues"

    def name(words: int) -> str:
        def word() -> str:
            return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in "123")

        return " ".join(word() for _ in range(words)).title()

    games = {f"G{number}": name(2) for number in range(issues)}
    codes, authors = list(games), [name(2) for _ in range(3 * issues)]
    authors += [author[:-1] for author in authors[::100]]

    def articles() -> Iterator[record.PrintedArticle]:
        for n in range(ARTICLES_EACH):
            yield record.PrintedArticle(
                file=f"{n}.md",
                title=name(3),
                authors=(chance.choice(authors),),
                games=tuple(chance.sample(codes, chance.choice((1, 1, 2)))),
                types=tuple(chance.sample(list(TYPES), 2)),
                pages=(f"{3 * n + 3}-{3 * n + 5}",),
            )

    finder.mkdir(parents=True)
    (finder / "magazine.yaml").write_text("title: The Long Run\n")
    (finder / "games.yaml").write_text("".join(f"{c}: {title}\n" for c, title in games.items()))
    rows = [["volume", "number", "title", "author", "games", "types", "pages"]]
    for volume, number in ((str(n // 6 + 1), str(n % 6 + 1)) for n in range(issues)):
        pieces, folder = list(articles()), finder / f"{volume}-{number}"
        if form == "archive.csv":
            for p in pieces:
                lists = (p.authors, p.games, p.types, p.pages)
                rows.append([volume, number, p.title, *map(", ".join, lists)])
            continue
        folder.mkdir()
        order = "".join(f"  - {piece.file}\n" for piece in pieces)
        (folder / "issue.yaml").write_text(f"running_order:\n{order}")
        if form == "published":
            made = record.PublishedRecord(format=1, volume=volume, number=number, articles=pieces)
            (folder / record.RECORD).write_bytes(record.dump(made))
            continue
        for p in pieces:
            front = f"title: {p.title}\nauthor: {p.authors[0]}\n"
            front += f"games: [{', '.join(p.games)}]\ntypes: [{', '.join(p.types)}]"
            (folder / p.file).write_text(f"---\n{front}\n---\n\n{'Some words. ' * 400}\n")
    if form == "archive.csv":
        with (finder / form).open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return root


def plain_build(bench: Bench) -> Case:
    if bench.issue:
        issue = workspace.copy_magazine(bench.issue, bench.scratch / "magazine")
    else:
        issue = generate.magazine(bench.scratch / "magazine", bench.pages)
    return Case(PLAIN, peer(PLAIN, issue, bench.scratch / "plain.pdf"))


def run(bench: Bench) -> str:
    roots = {form: magazine(bench.scratch / form, ISSUES, form) for form in FORMS}
    cases = (
        Case(f"{ISSUES} issues, {form}", hexpress("index", root, "-o", root / "index.txt"))
        for form, root in roots.items()
    )
    times = tables.times(bench.time(*cases, plain_build(bench)), against=[PLAIN])
    header = ["CPU s, without start-up", f"{ISSUES} issues", f"{10 * ISSUES:,} issues", "Growth"]
    growth = [_growth(bench, form, root) for form, root in roots.items()]
    return f"{times}\n\n{tables.table(header, growth)}"


def _growth(bench: Bench, form: str, root: Path) -> list[str]:
    roots = (root, magazine(bench.scratch / f"more {form}", 10 * ISSUES, form))
    rounds = [
        [float(bench.output(form, [sys.executable, "-c", WORK, root])) for root in roots]
        for _ in range(bench.runs)
    ]
    small, large = map(median, zip(*rounds, strict=True))
    return [form, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"]
