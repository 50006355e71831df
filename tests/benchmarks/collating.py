"""`diff` on an issue and on one a quarter as long, after an edit to every article."""

import subprocess

from tests.benchmarks import generate, tables, workspace
from tests.benchmarks.timing import Bench, Case, hexpress

SHORT = "A quarter of the pages"


def run(bench: Bench) -> str:
    cases = []
    for name, pages in ((SHORT, max(1, bench.pages // 4)), ("The whole issue", bench.pages)):
        root = bench.scratch / f"{len(cases)}"
        issue = generate.magazine(root, pages)
        old, new = root / "old.pdf", root / "new.pdf"
        subprocess.run(hexpress("build", issue, "-o", old), check=True, capture_output=True)
        for path in issue.glob("*.md"):
            text = path.read_bytes()
            path.write_bytes(workspace.with_one_word_changed(text) or text)
        subprocess.run(hexpress("build", issue, "-o", new), check=True, capture_output=True)
        cases.append(Case(name, hexpress("diff", old, new)))
    cases.append(Case("And a marked PDF", hexpress("diff", old, new, "-o", root / "marked.pdf")))
    return tables.times(bench.time(*cases), against=[SHORT])
