"""From saving a one-word change to the new page in a browser, in an article and in an issue."""

from collections.abc import Generator, Iterable
from contextlib import chdir, closing, suppress
from itertools import count, islice
from math import ceil
from pathlib import Path
from random import Random
from time import sleep, time

import psutil

from tests.benchmarks import generate, tables, whole_issue, workspace
from tests.benchmarks.timing import CHECKOUT, Bench, Case, CommandError, Timing
from tests.tools.preview.driving import SETTLED, Preview, browser_tab, until

ARTICLE_WORDS = 4000
EDITS = 200  # of the article, over which memory is watched
SAMPLES = (20, 50, 100, 150, 200)
ISSUE_EDITS = 12
PAUSE = 0.6  # seconds before each save, which then interrupts the search for the cut
Edits = Generator[tuple[float, int], None, None]
SAVE = "Save to new page"
# Older commits call the viewport the desk.
SHOWN = SETTLED.replace('getElementById("viewport")', 'querySelector("#viewport, #desk")')
# Resolves with the browser's clock, once the window shows new pages and has painted them.
NEW_PAGES = f"""() => {{
  const keys = () => [...document.querySelectorAll(".page")].map((page) => page.dataset.key).join();
  const before = keys();
  window.shown = new Promise((resolve) => {{
    const watch = new MutationObserver(() => {{
      if (keys() === before || !({SHOWN})()) return;
      watch.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
    }});
    watch.observe(document.getElementById("spreads"), {{ subtree: true, childList: true }});
  }});
}}"""


def article(bench: Bench) -> str:
    text = generate.article(Random(0), ARTICLE_WORDS)
    alone = generate.write(bench.scratch / "alone", {"article.md": text})
    path = alone / "article.md"
    times, memory = _beside(bench, "WeasyPrint", alone, path, path, EDITS)
    sizes = [f"{memory[edits - 1] / 1e6:.0f}" for edits in SAMPLES]
    growth = tables.table(["After edits", *map(str, SAMPLES)], [["All processes, MB", *sizes]])
    title = f"An article of {ARTICLE_WORDS:,} words, edited {len(memory)} times."
    return "\n\n".join((title, times, growth))


def whole(bench: Bench) -> str:
    issue = workspace.issue_for(bench, bench.scratch / "magazine")
    edited = whole_issue.article_to_edit(issue)
    parts = (
        f"{bench.issue or 'Generated issue'}, with the edit in {edited.name}.",
        _beside(bench, "Typst", issue, issue, edited, ISSUE_EDITS)[0],
    )
    return "\n\n".join(parts)


def _beside(
    bench: Bench, peer: str, issue: Path, target: Path, edited: Path, many: int
) -> tuple[str, list[int]]:
    """The peer runs between batches of edits, so that a busy spell falls on both."""
    samples: list[tuple[float, int]] = []
    batch = ceil(many / (bench.runs + 1))
    command = whole_issue.peer(peer, issue, bench.scratch / "peer.pdf")
    with closing(edits_of(target, edited, batch=batch)) as edits:
        theirs = bench.time(Case(peer, command, lambda: samples.extend(islice(edits, batch))))
    seconds, memory = zip(*samples, strict=True)
    return tables.times({SAVE: Timing(seconds, max(memory)), **theirs}, [peer]), list(memory)


def edits_of(
    target: Path,
    article: Path,
    checkout: Path = CHECKOUT,
    serials: Iterable[int] = (),
    batch: int = 0,
) -> Edits:
    """The seconds that each edit takes to show, and the bytes of memory in use after it.

    The search for the cut is dozens of plans, and is never waited for. After each `batch` of edits
    the window is left, which ends it, so that it does not slow whatever is timed next.
    """
    original = article.read_bytes()
    versions = (workspace.with_a_new_word(original, serial) for serial in serials or count())
    with chdir(checkout):
        preview = Preview(target, "--port", "0")
    with preview, browser_tab(switches=()) as tab:
        named = "outline" if "outline" in preview.state() else "dummy"  # as in older commits
        if not (outline := preview.state()[named]):
            raise CommandError(f"{target} has errors; run hexpress check on it")
        article.write_bytes(next(versions))  # shows which page the word is on
        pages = preview.state(lambda state: state[named] != outline)[named]["pages"]
        page = next(page for page in pages if page not in outline["pages"])
        for number, version in enumerate(versions, 1):
            if tab.url == "about:blank":
                tab.goto(f"{preview.address}#{page['folio']}")
                until(lambda: tab.evaluate(SHOWN))
            sleep(PAUSE)
            tab.evaluate(NEW_PAGES)
            saved = time()
            article.write_bytes(version)
            seconds = tab.evaluate("window.shown") - saved
            processes = (psutil.Process(preview.process.pid), *preview.workers)
            # A search's process may have ended since it was listed.
            sizes = []
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    sizes.append(process.memory_info().rss)
            if batch and not number % batch:
                tab.goto("about:blank")
            yield seconds, sum(sizes)
