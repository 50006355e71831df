"""However a build comes by its pages, they are the same; and it can be stopped."""

import gc
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from pipeline.__main__ import main
from pipeline.caching.store import Cache
from pipeline.galley.weasy.loader import load_weasyprint
from pipeline.support import cores
from pipeline.support.resources import BUNDLED
from tests.support import article, hexpress, picture, prose

FRONT = """
games: [RC]
counters: {rifles: {side: russian, symbol: infantry, factors: 5-4}}
tables: {t: {data: t.csv, caption: Figures}}
charts: {c: {type: bar, table: t, caption: Bars}}
"""
BODY = ":game[RC] :counter[rifles] :ref[b] :page[b]\n\n::table[t]\n\n::chart[c]\n\n"
BODY += "![P](a.png)\n\n![D](b.svg)"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6">'
SVG += '<image href="in.png" width="{}" height="6"/></svg>'
FONTS = ("SourceSerif4-Regular.ttf", "SourceSans3-Regular.ttf")
# For every kind of input, a file and its nth version.
EDITS = {
    "a.md": lambda n: article("Alpha", f"{BODY}\n\n{prose(150, n)}[^none]", FRONT),
    "b.md": lambda n: article(f"Beta {n}", prose(100 + 700 * (n % 2), n)),
    "t.csv": lambda n: f"Side,Units\nRed,{n + 1}\nBlue,4\n",
    "a.png": lambda n: picture((300, 200), (40 * n, 0, 0)),
    "in.png": lambda n: picture((90, 60), (0, 40 * n, 0)),
    "b.svg": lambda n: SVG.format(9 - n),
    "issue.yaml": lambda n: f"number: {n + 1}\nrunning_order: [a.md, b.md]",
    "../games.yaml": lambda n: f"RC: River Crossing {n}",
    "../magazine.yaml": lambda n: f"title: Test\ngutter: {12 + n}",
    "../../templates/palette.yaml": lambda n: f'signal: "#{n}00000"',
    "../../templates/styles/own.css": lambda n: f"figcaption {{ font-size: {7 + n}pt }}",
    "../../templates/components/reference.html": lambda n: f"see {n}",
    "../../fonts/SourceSerif4-Regular.ttf": lambda n: (BUNDLED / "fonts" / FONTS[n]).read_bytes(),
}


@pytest.fixture
def issue(magazine):
    for name, version in EDITS.items():
        magazine.write(name, version(0))
    return magazine


@pytest.fixture
def build_here(monkeypatch):
    """The real command from its entry point, where the build cache is asked, in this process."""
    for setting in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, setting, lambda *_: None)

    def build(*arguments):
        """Whether it went on to build, which must then succeed."""
        monkeypatch.setattr(sys, "argv", ["hexpress", "build", *map(str, arguments), "-j1"])
        try:
            main()
        except SystemExit as ended:
            assert ended.code == 0
            return True
        return False

    with patch.dict(os.environ):
        yield build


def test_after_any_edit_the_cache_gives_what_a_fresh_build_does(issue):
    seen = [issue.build(cache=True).pdf]
    for name in random.Random(0).sample(list(EDITS), len(EDITS)):
        issue.write(name, EDITS[name](1))
        cached, fresh = issue.build(cache=True), issue.build()
        assert cached.pdf == fresh.pdf and fresh.pdf not in seen, name
        assert cached.report.diagnostics == fresh.report.diagnostics != []
        seen.append(fresh.pdf)


def test_a_build_in_which_nothing_changed_imports_nothing_heavy(magazine):
    def build():
        run = hexpress("build", magazine.folder, "-j1", PYTHONPROFILEIMPORTTIME=1)
        said = [
            line for line in run.stderr.splitlines() if not line.startswith(("import ", "Sett"))
        ]
        return any(heavy in run.stderr for heavy in ("pydantic", "jinja2", "pikepdf")), said

    magazine.write("a.md", article("A", "Words.[^none]"))
    magazine.order("a.md")
    heavy, said = build()
    assert heavy and "warning" in said[0] and build() == (False, said)


def test_an_edit_that_keeps_its_date_or_a_lost_pdf_is_a_change(magazine, build_here):
    source = magazine.write("a.md", article("A", "Words.[^none]"))
    magazine.order("a.md")
    assert build_here(magazine.folder) and not build_here(magazine.folder)
    before = (output := magazine.root / "build" / "1-1.pdf").read_bytes()
    stat = source.stat()
    source.write_text(source.read_text().replace("Words", "Works"))
    os.utime(source, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert build_here(magazine.folder) and output.read_bytes() != before
    output.unlink()
    assert build_here(magazine.folder) and output.exists()


def test_two_builds_at_once_share_a_cache_and_agree(issue, tmp_path):
    command = [sys.executable, "-m", "pipeline", "build", issue.folder, "-j1", "-o"]
    runs = [subprocess.Popen([*command, tmp_path / f"{name}.pdf"]) for name in "ab"]
    assert [run.wait() for run in runs] == [0, 0]
    made = {(tmp_path / f"{name}.pdf").read_bytes() for name in "ab"}
    assert made == {issue.build(cache=True).pdf}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these limits")
@pytest.mark.parametrize(("quota", "wanted"), [("150000 100000", 2), ("max 100000", 4)])
def test_jobs_default_to_the_cores_that_may_be_used(tmp_path, monkeypatch, quota, wanted):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1, 2, 3})
    monkeypatch.setattr(cores, "QUOTA", tmp_path / "cpu.max")
    cores.QUOTA.write_text(quota)
    assert cores.cores() == wanted


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = Cache(tmp_path)
    for age, key in enumerate("abc"):
        cache.put(key, bytes(1000))
        os.utime(tmp_path / key, (age, age))
    cache.get("a")
    cache.trim(limit=2500)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_a_galley_that_another_build_stores_meanwhile_does_no_harm(magazine, monkeypatch):
    magazine.write("a.md", article("A Feature", prose(50), "layout: feature"))
    magazine.order("cover", "contents", "a.md")  # their art is enough work to share
    first, get, missed = magazine.build(cache=True).pdf, Cache.get, set()

    def late(self, key):
        """Each entry appears just after it is first looked for."""
        return get(self, key) if key in missed else missed.add(key)

    monkeypatch.setattr(Cache, "get", late)
    assert magazine.build(cache=True, jobs=2).pdf == first


def workers_of(process):
    return [child.pid for child in psutil.Process(process.pid).children(recursive=True)]


def is_setting_type(pid):
    try:
        return "SourceSerif4" in Path(f"/proc/{pid}/maps").read_text()
    except OSError:
        return False


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize(
    ("victim", "sign", "said"),
    [
        ("worker", signal.SIGKILL, "died"),
        ("fork server", signal.SIGKILL, "died"),
        ("parent", signal.SIGINT, "interrupted"),
        ("parent", signal.SIGKILL, ""),
    ],
)
def test_a_stopped_build_leaves_the_previous_pdf_and_no_process(magazine, victim, sign, said):
    for name in "ab":
        magazine.write(f"{name}.md", article("Long", prose(15_000)))
    output = magazine.write("../../build/1-1.pdf", b"previous")
    command = [sys.executable, "-m", "pipeline", "build", magazine.folder, "-j2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while not (busy := next(filter(is_setting_type, workers := workers_of(run)), None)):
            assert run.poll() is None
            time.sleep(0.05)
        os.kill({"worker": busy, "fork server": workers[0], "parent": run.pid}[victim], sign)
        message = run.stderr.read()  # it ends when the last process that holds the pipe does
    assert run.returncode and said in message and "Traceback" not in message
    assert output.read_bytes() == b"previous" and not list(output.parent.glob(".*.part"))
    time.sleep(0.2)
    assert not any(map(is_running, workers))


def test_a_picture_that_takes_room_but_is_not_painted_is_followed(magazine):
    magazine.write("../../templates/components/reference.html", '<img src="/templates/strut.png">')
    magazine.write("../../templates/styles/own.css", "p img { visibility: hidden }")
    magazine.write("a.md", article("Alpha", "Before :ref[a] and after."))
    magazine.order("a.md")
    magazine.write("../../templates/strut.png", picture((10, 5)))
    first = magazine.build(cache=True)
    magazine.write("../../templates/strut.png", picture((90, 5)))
    assert first.pdf != magazine.build(cache=True).pdf == magazine.build().pdf


def test_a_link_that_is_pointed_at_another_issue_builds_that_one(magazine, tmp_path, build_here):
    link, output = tmp_path / "current", tmp_path / "out.pdf"
    made = []
    for name in ("1-1", "1-2"):
        magazine.write(f"../{name}/a.md", article(f"Issue {name}", "Words."))
    for name in ("1-1", "1-2"):
        link.unlink(missing_ok=True)
        link.symlink_to(magazine.root / "issues" / name)
        assert build_here(link, "-o", output) and not build_here(link, "-o", output)
        made.append(output.read_bytes())
    assert made[0] != made[1]


def test_an_interrupt_while_a_drawing_is_painted_is_no_fault_of_the_drawing(magazine, monkeypatch):
    load_weasyprint()
    from weasyprint.svg import SVG as Painter

    def interrupt(*_):
        raise KeyboardInterrupt

    magazine.write("b.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6"/>')
    monkeypatch.setattr(Painter, "draw", interrupt)
    with pytest.raises(KeyboardInterrupt):
        magazine.print("![D](b.svg)")


SPAWNING = """
import multiprocessing.process, os, signal
from pipeline.__main__ import main
from pipeline.galley import worker_pool

def start(self, start=multiprocessing.process.BaseProcess.start):
    start(self)
    os.kill(self.pid, signal.SIGINT)

multiprocessing.process.BaseProcess.start = start
worker_pool._can_fork = lambda: False
main()
"""
WITHOUT_PANGO = """
import cffi
from pipeline.__main__ import main

def dlopen(self, name, *flags):
    raise OSError(name)

cffi.FFI.dlopen = dlopen
main()
"""


def build_by(script, magazine):
    """It returns only when all the workers have ended, since they hold its pipes too."""
    magazine.write("a.md", article("Alpha", "Words."))
    command = [sys.executable, "-c", script, "build", magazine.folder, "-j2"]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal masks")
def test_a_spawned_worker_is_deaf_to_interrupts_from_its_start(magazine):
    assert build_by(SPAWNING, magazine).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must inherit the stand-in")
def test_a_worker_pool_without_pango_says_so_once(magazine):
    run = build_by(WITHOUT_PANGO, magazine)
    assert (run.returncode, run.stdout, run.stderr.count("hexpress doctor")) == (1, "", 1)


INTERRUPTING = """
import multiprocessing.process, os, signal, sys, threading
from pipeline.__main__ import main
from pipeline.galley import worker_pool

def start(self, start={0}.start, parent=os.getpid()):
    start(self)
    if os.getpid() == parent:
        os.kill(parent, signal.SIGINT)

{0}.start = start
worker_pool._can_fork = lambda: {1}
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
@pytest.mark.parametrize("forked", [True, False])
@pytest.mark.parametrize("started", ["multiprocessing.process.BaseProcess", "threading.Thread"])
def test_an_interrupt_while_the_pool_is_starting_ends_the_build(magazine, started, forked):
    run = build_by(INTERRUPTING.format(started, forked), magazine)
    assert run.returncode == 130 and "interrupted" in run.stderr and "Traceback" not in run.stderr
