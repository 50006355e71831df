"""Writes departments into a magazine, and reads them without setting any type."""

import textwrap

from pipeline import render, source
from pipeline.support.diagnostics import Report
from tests.support import Printed


def department(layout, data="", title="Trial", body="", front=""):
    """`data` is a file's name, or lines of YAML. `data:` is on line 4."""
    if "\n" in data:
        data = "\n" + textwrap.indent(textwrap.dedent(data).strip("\n").rstrip(), "  ")
    return f"---\ntitle: {title}\nlayout: {layout}\ndata: {data}\n{front}\n---\n\n{body}\n"


def checked(path):
    """The listing of the article at `path`, and what `hexpress check` would find."""
    report = Report()
    job = source.read(path, report)
    render.prepare(render.RenderContext.of(job, report))
    return next(iter(job.listings.values()), None), Printed(None, report, path.parent)


def read(magazine, layout, data="", csv=None, **more):
    if csv is not None:
        magazine.write("d.csv", textwrap.dedent(csv).lstrip("\n"))
    return checked(magazine.write("d.md", department(layout, data or "d.csv", **more)))


def faults(printed):
    """Each as its severity, its code and its place, such as "error off-scale d.csv:3"."""
    found = printed.report.diagnostics
    return [f"{d.severity} {d.code} {str(d.place).removeprefix('issues/1-1/')}" for d in found]


def assert_in_order(text, phrases):
    at = 0
    for phrase in phrases:
        assert phrase in text[at:], f"{phrase!r} is not after {text[max(at - 40, 0) : at]!r}"
        at = text.index(phrase, at) + len(phrase)
