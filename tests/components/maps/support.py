"""Describes maps for the tests, and reads them back without typesetting."""

import textwrap

from pipeline import source
from pipeline.components.maps import render as maps
from pipeline.render.context import RenderContext
from pipeline.render.inline import Inline
from pipeline.support.diagnostics import Place, Report
from tests.support import article

COUNTERS = """counters:
  panzer: {side: german, symbol: armor, echelon: regiment, id: 7 Pz, factors: 8-6}
  rifles: {side: russian, symbol: infantry, id: 45 Gd, factors: 5-4, back: {factors: 2-4}}
"""
GRID = "grid: {from: 0101, to: 0806}\n"


def front(**described):
    """Front matter with these maps, and two counters if they have units."""
    listed = (
        f"  {name}:\n{textwrap.indent(textwrap.dedent(keys).strip(), '    ')}\n"
        for name, keys in described.items()
    )
    keys = "".join(listed)
    return f"{COUNTERS if 'units' in keys else ''}maps:\n{keys}"


def text_with(magazine, **described):
    path = magazine.write("trial.md", article("Trial", "Text.", front(**described)))
    report = Report()
    job = source.read(path, report)
    (own,) = job.articles.values()
    return Inline(RenderContext.of(job, report), own.file, own)


def surveyed(magazine, name="field", **described):
    """The board of that name, and each complaint with the line that it points at."""
    text = text_with(magazine, **described)
    board, report = maps.find(text, name, Place(text.file)), text.context.report
    lines = (magazine.root / text.file).read_text().split("\n")
    return board, [(found, lines[found.place.line - 1].strip()) for found in report.diagnostics]


def names(board, cells):
    return sorted(map(board.name_of, cells))
