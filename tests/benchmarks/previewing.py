"""From saving a one-word change to the new page in a browser, in an article and in an issue."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from time import time

import psutil

from tests.benchmarks import generate, tables, whole_issue, workspace
from tests.benchmarks.timing import Bench, Case, CommandError, Timing
from tests.preview.driving import SETTLED, Preview, browser_tab

ARTICLE_WORDS = 4000
EDITS = 200  # of the article, over which memory is watched
SAMPLES = (20, 50, 100, 150, 200)
EDITS_A_RUN = 5  # of the issue
SAVE = "Save to new page"
# Resolves with the browser's clock, once the window shows new pages and has painted them.
NEW_PAGES = f"""() => {{
  const keys = () => [...document.querySelectorAll(".page")].map((page) => page.dataset.key).join();
  const before = keys();
  window.shown = new Promise((resolve) => {{
    const watch = new MutationObserver(() => {{
      if (keys() === before || !({SETTLED})()) return;
      watch.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
    }});
    watch.observe(document.getElementById("spreads"), {{ subtree: true, childList: true }});
  }});
}}"""


def run(bench: Bench) -> str:
    text = generate.article(Random(0), ARTICLE_WORDS)
    alone = generate.write(bench.scratch / "alone", {"article.md": text})
    seconds, memory = _edit(alone / "article.md", alone / "article.md", EDITS)
    sizes = [f"{memory[edits - 1] / 1e6:.0f}" for edits in SAMPLES]
    if bench.issue:
        issue = workspace.copy_magazine(bench.issue, bench.scratch / "magazine")
    else:
        issue = generate.magazine(bench.scratch / "magazine", bench.pages)
    edited = whole_issue.article_to_edit(issue)
    parts = (
        f"An article of {ARTICLE_WORDS:,} words, edited {EDITS} times.",
        _beside(bench, seconds, memory, "WeasyPrint", alone),
        tables.table(["After edits", *map(str, SAMPLES)], [["All processes, MB", *sizes]]),
        f"{bench.issue or 'Generated issue'}, with the edit in {edited.name}.",
        _beside(bench, *_edit(issue, edited, EDITS_A_RUN * bench.runs), "Typst", issue),
    )
    return "\n\n".join(parts)


def _beside(bench: Bench, seconds: list[float], memory: list[int], peer: str, issue: Path) -> str:
    theirs = bench.time(Case(peer, whole_issue.peer(peer, issue, bench.scratch / "peer.pdf")))
    return tables.times({SAVE: Timing(tuple(seconds), max(memory)), **theirs}, against=[peer])


def _edit(target: Path, article: Path, edits: int) -> tuple[list[float], list[int]]:
    """The seconds that each edit takes to show, and the bytes of memory in use after it."""
    original, seconds, memory = article.read_bytes(), [], []
    with Preview(target, "--port", "0") as preview, browser_tab() as tab:
        state = preview.state()
        if not state["dummy"]:
            raise CommandError(f"{target} has errors; run hexpress check on it")
        versions = _versions(original)
        article.write_bytes(next(versions))  # shows which page the word is on
        keys = [page["key"] for page in state["dummy"]["pages"]]
        state = preview.state(lambda new: new["dummy"] != state["dummy"])
        page = next(page for page in state["dummy"]["pages"] if page["key"] not in keys)
        tab.goto(f"{preview.address}#{page['folio']}")
        for edit in range(edits):
            print(f"Edit {edit + 1} of {article.name}", end="\r", file=sys.stderr)
            tab.wait_for_selector("#saving:not(.stale)", state="attached")
            tab.evaluate(NEW_PAGES)
            saved = time()
            article.write_bytes(next(versions))
            seconds.append(tab.evaluate("window.shown") - saved)
            processes = (psutil.Process(preview.process.pid), *preview.workers)
            memory.append(sum(process.memory_info().rss for process in processes))
    article.write_bytes(original)
    return seconds, memory


def _versions(article: bytes) -> Iterator[bytes]:
    """Each has a word of its own, so that none is in any cache."""
    for number in count():
        yield workspace.with_one_word_changed(article, b"counter%d" % number)
