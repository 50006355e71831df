"""After any edits a cached build is a fresh one, and an edit redoes only what it touches."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest
from msgspec.msgpack import decode

from pipeline import render, source
from pipeline.caching.store import Memory
from pipeline.render.story import StoryBuilder
from pipeline.support import reads
from pipeline.support.diagnostics import Report
from pipeline.support.resources import BUNDLED
from tests.support import Magazine, article, picture

QUOTING = """:ref[b], :ref[b/t], :ref[b/the-ford], :counter[b/rifles] and :ref[0-9/old.md].[^none]

::table[b/t]

![P](a.png)

![D](d.svg)"""
QUOTED = """games: [RC]
author: {author}
counters: {{rifles: {{side: russian, symbol: infantry, factors: {factors}-4}}}}
tables: {{t: {{data: t.csv, caption: Losses}}}}"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6">'
SVG += '<image href="in.png" width="9" height="6"/></svg>'
FONT = "../../fonts/SourceSerif4-Regular.ttf"
PLAYED = "issues/1-1/played.md"
EARLIER_TABLE = "| x |\n|---|\n| y |\n\nTable: Earlier"


def files(n):
    """The magazine's files, given the version, 0 or 1, of each thing that is edited."""
    front = QUOTED.format(author=["Ann Lee", "Bo Day"][n("author")], factors=5 + n("counter"))
    body = f"Words {n('text')}.\n\n{EARLIER_TABLE * n('table')}\n\n"
    body += f"## The {['ford', 'FORD'][n('subhead')]}\n\n::table[t]"
    return {
        "a.md": article("Alpha", QUOTING),
        "b.md": article(f"Beta {n('title')}", body, front),
        "c.md": article("Gamma", "![Q](a.png)\n\n![D](d.svg)"),
        "index.md": article("Index", "", "layout: volume-index\ndata: {by: author, volumes: 0-1}"),
        "plain.md": article("Plain", "Words."),
        "issue.yaml": "running_order: [a.md, b.md, c.md, index.md, plain.md]",
        "t.csv": f"Side,Units\nRed,{n('csv') + 1}\nBlue,4\n",
        "a.png": picture((300, 200 - 50 * n("picture")), (90 * n("picture"), 0, 0)),
        "in.png": picture((90, 60), (0, 90 * n("inner picture"), 0)),
        "d.svg": SVG,
        "unused.png": picture((9, 9)) if n("unused file") else None,
        "../games.yaml": f"RC: River Crossing {n('games')}",
        "../archive.csv": f"issue,title,author\n0-1,Oldest {n('archive')},Cy Fox\n",
        "../0-9/old.md": article(f"Old {n('earlier issue')}", "Words.", "author: Di Roe"),
        "../../templates/components/reference.html": "see" if n("template") else None,
        FONT: (BUNDLED / "fonts/SourceSans3-Regular.ttf").read_bytes() if n("font") else None,
    }


EVERY = "a b c index plain"
# Each edit, and the articles that it sends through their templates.
EDITS = {
    "text": "b",
    "subhead": "a b",
    "table": "b",  # a shows that table itself, and so cites its own number
    "title": "a b index",
    "author": "a b index",
    "counter": "a b index",  # a department reads every front matter, with the data that it names
    "csv": "a b index",
    "picture": "a c",
    "inner picture": "a c",
    "unused file": "a index",  # the catalogue lists the folder
    "archive": "a index",
    "earlier issue": "a index",
    "games": EVERY,
    "template": EVERY,
    "font": EVERY,
}


def write(magazine, edited=(), age=0):
    """Save only the files that differ. With an `age` they seem to have been saved long ago."""
    for name, content in files(lambda thing: int(thing in edited)).items():
        path, data = (
            magazine.folder / name,
            content.encode() if isinstance(content, str) else content,
        )
        if data is None:
            path.unlink(missing_ok=True)
        elif not path.exists() or path.read_bytes() != data:
            os.utime(magazine.write(name, data), (time.time() - age,) * 2)


@pytest.fixture
def issue(magazine):
    write(magazine, age=60)
    return magazine


@pytest.fixture
def templated(monkeypatch):
    stems, story = [], StoryBuilder.story

    def watched(self, *arguments):
        stems.append(self.article.stem)
        return story(self, *arguments)

    monkeypatch.setattr(StoryBuilder, "story", watched)
    return stems


def prepared(magazine, store=None, parse_cache=None):
    job = source.read(magazine.folder, report := Report(), parse_cache=parse_cache)
    made = render.prepare(render.RenderContext.of(job, report), store)
    assert not report.failed, report.diagnostics
    return made.takes, made.schedule, report.diagnostics


def test_after_random_edits_a_cached_build_is_a_fresh_one(issue):
    chance, edited = random.Random(1), set()
    issue.build(cache=True)
    waiting = [*chance.sample(list(EDITS), len(EDITS)), "template", "font", "picture"]
    while waiting:
        edited ^= {waiting.pop(0) for _ in range(min(len(waiting), chance.randint(1, 3)))}
        write(issue, edited, age=chance.choice([0, 60]))
        cached, fresh = issue.build(cache=True), issue.build()
        assert cached.pdf == fresh.pdf, edited
        assert cached.report.diagnostics == fresh.report.diagnostics != []


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_sends_only_the_articles_that_read_it_through_templates(issue, templated, edit):
    kept = Memory(), source.parse_cache.ParseCache()
    prepared(issue, *kept)
    write(issue, {edit})
    templated.clear()
    cached = prepared(issue, *kept)
    assert templated == EDITS[edit].split()
    assert cached == prepared(issue)


def test_a_listing_is_kept_until_something_that_it_reads_changes(magazine):
    magazine.write("a.md", article("Alpha", "Words."))
    magazine.write("ballot.md", article("Vote", "", "layout: ballot"))
    magazine.write("played.md", article("Played", "", "layout: most-played\ndata: played.csv"))
    magazine.write("played.csv", "game,count\nRiver,9\nFord,4\n")
    magazine.order("a.md", "ballot.md", "played.md")
    kept = source.parse_cache.ParseCache()

    def listing():
        return source.read(magazine.folder, Report(), parse_cache=kept).listings[PLAYED]

    for name, content, is_kept in [
        ("a.md", article("Alpha", "Other words."), True),
        ("a.md", article("Omega", "Other words."), False),
        ("played.csv", "game,count\nRiver,9\nFord,12\n", False),
        ("issue.yaml", "running_order: [ballot.md, played.md]", False),
        ("../0-9/played.md", article("Played", "", "layout: most-played\ndata: []"), False),
        ("../magazine.yaml", "title: Test Quarterly\nlanguage: de", False),
    ]:
        before = listing()
        magazine.write(name, content)
        assert (listing() is before) == is_kept, name
        assert prepared(magazine, None, kept) == prepared(magazine), name


def test_no_memo_hides_a_read_from_an_article_that_comes_later(issue):
    """An article's record is the same whether the others were rendered before it, or were not."""
    entries, again = {}, {}

    class Store:
        def __init__(self, held, written):
            self.get, self.put = held.get, written.__setitem__

    prepared(issue, Store({}, entries))
    for key in entries:
        prepared(issue, Store({k: entry for k, entry in entries.items() if k != key}, again))
        assert sorted(decode(again[key])[0]) == sorted(decode(entries[key])[0])
    assert len(again) == len(EVERY.split())


def test_a_copy_of_a_magazine_and_its_cache_depends_on_its_own_files(issue, tmp_path):
    issue.build(cache=True)
    copy = Magazine(tmp_path / "copy")
    shutil.copytree(issue.root, copy.root, dirs_exist_ok=True)
    write(copy, {"inner picture", "archive"})
    assert copy.build(cache=True).pdf == copy.build().pdf


# It has a process of its own, since an audit hook slows all that follows and cannot be removed.
AUDITED = """
import json, pathlib, sys
from pipeline.builder import build
from pipeline.support import diagnostics, reads

def hear(event, arguments):
    if event in ("open", "os.scandir", "os.listdir"):
        opened.append(str(arguments[0]))

opened = []
sys.addaudithook(hear)
with reads.recording() as record:
    options = build.BuildOptions(cache=False)
    assert build.build(pathlib.Path(sys.argv[1]), diagnostics.Report(), options)
print(json.dumps([opened, [read.subject for read in record]]))
"""


def test_a_build_records_all_that_it_opens_and_a_cached_one_as_much(issue):
    def subjects(**options):
        with reads.recording() as record:
            assert issue.build(**options).pdf
        return {read.subject for read in record}

    command = [sys.executable, "-c", AUDITED, issue.folder]
    opened, fresh = json.loads(subprocess.check_output(command, timeout=300))
    own = {path for path in opened if path.startswith(str(issue.root))}
    assert str(issue.folder / "in.png") in own and own <= set(fresh)
    assert subjects(cache=True, jobs=2) >= own and subjects(cache=True) >= own
