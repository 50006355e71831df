"""Front matter for tests of scenarios and replays, and a check without typesetting."""

import re
from html import unescape
from typing import NamedTuple

from tests.components.counters.support import problems, rendered

STOCK = """\
counters:
  panzer: {side: german, symbol: armor, id: 7 Pz, factors: 8-6, points: 12}
  rifles: {side: russian, symbol: infantry, id: 45 Gd, factors: 5-4, back: 2-4, points: 5}
maps:
  river:
    grid: {from: 0101, to: 0806}
    units: {0303: [panzer], 0503: [rifles, rifles]}
tables:
  crt:
    die: 1d6
    columns: [Die, 1:2, 1:1, 3:2, 2:1, 3:1, 3-1s]
    rows:
      - [1-2, AE, AR, AR, EX, DR, DE]
      - [3-4, AR, EX, DR, DR, DR, DE]
      - [5, EX, DR, DR, DR, DE, DE]
      - [6, DR, DR, DE, DE, DE, DE]
    key: {AE: Attacker eliminated, AR: Attacker retreats, EX: Exchange, DE: Defender eliminated}
"""


def thing(kind, *lines):
    """One scenario or replay, called `it`."""
    return f"{STOCK}{kind}:\n  it:\n" + "".join(f"    {line}\n" for line in lines)


def scenario(*lines):
    return thing("scenarios", "title: Dawn", *lines)


def plain(markup):
    parted = re.sub(r"</(p|div|h\d|td|th)>|(?<=</span>)(?=<span)", " ", markup)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", parted)).split())


class Result(NamedTuple):
    words: str
    problems: list
    last_line: int


class Checked:
    def __init__(self, magazine, front, body):
        self.text, self.takes = rendered(magazine, front, body)
        self.lines = (magazine.folder / "trial.md").read_text().split("\n")
        self.problems = problems(self.text)

    def only(self, code, typed):
        """The one problem, which must be at the line that holds `typed`."""
        (found,) = self.problems
        assert (found.code, typed in self.lines[found.place.line - 1]) == (code, True), found
        return found

    @property
    def markup(self):
        takes = self.takes.items()
        return " ".join(t.specs[0].markup for name, t in takes if re.search(":(text|float)", name))

    @property
    def words(self):
        assert not self.problems
        return plain(self.markup)


def batch(magazine, kind, cases):
    """Check many things in one article. Each is a list of lines, and gives a result."""
    front = "".join(
        f"  it{n}:\n" + "".join(f"    {line}\n" for line in lines) for n, lines in enumerate(cases)
    )
    body = "".join(f"§\n\n::{kind[:-1]}[it{n}]\n\n" for n in range(len(cases)))
    checked = Checked(magazine, f"layout: cards\n{STOCK}{kind}:\n{front}", body)
    words = plain(checked.markup).split("§")[1:]
    results = []
    for n, lines in enumerate(cases):
        last = checked.lines.index(f"  it{n}:") + 1 + len(lines)
        own = [found for found in checked.problems if 0 <= last - found.place.line <= len(lines)]
        results.append(Result(words[n], own, last))
    assert sum(len(result.problems) for result in results) == len(checked.problems)
    return results
