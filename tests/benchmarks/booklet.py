"""The index booklet of 200 issues and of 2,000, beside one issue through plain WeasyPrint."""

from functools import partial

from tests.benchmarks import generate, indexing, tables, workspace
from tests.benchmarks.timing import Bench, Case, forget, hexpress
from tests.benchmarks.whole_issue import peer


def run(bench: Bench) -> str:
    if bench.issue:
        issue = workspace.copy_magazine(bench.issue, bench.scratch / "magazine")
    else:
        issue = generate.magazine(bench.scratch / "magazine", bench.pages)
    cases = []
    for issues in (indexing.ISSUES, 10 * indexing.ISSUES):
        root = indexing.magazine(bench.scratch / f"run-{issues}", issues, "published")
        command = hexpress("index", root, "--format", "pdf")
        cases.append(Case(f"{issues:,} issues", command, partial(forget, root)))
    plain = Case("WeasyPrint", peer("WeasyPrint", issue, bench.scratch / "plain.pdf"))
    return tables.times(bench.time(*cases, plain), against=["WeasyPrint", cases[0].name])
