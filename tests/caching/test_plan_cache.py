"""Pages are planned again only if they might differ, and a kept plan is never stale."""

import pytest
from msgspec.structs import replace

from pipeline import makeup
from pipeline.support.diagnostics import Report
from tests.support import article, picture, prose


def write(magazine, subhead="The ford", words=900, before=""):
    body = f"{before}{prose(120)}\n\n## {subhead}\n\n![A view](p.png)\n\n{prose(words, 1)}"
    magazine.write("a.md", article("Alpha", body))


@pytest.fixture
def replanned(magazine, monkeypatch):
    """Builds with the cache, checks that against a fresh build, and says whether it planned."""
    calls, plan = [], makeup.plan
    monkeypatch.setattr(makeup, "plan", lambda *given: calls.append(1) or plan(*given))

    def replanned():
        calls.clear()
        cached, planned = magazine.build(cache=True), bool(calls)
        fresh = magazine.build()
        assert cached.report.diagnostics == fresh.report.diagnostics
        assert (cached.edition and cached.pdf) == (fresh.edition and fresh.pdf)
        return planned

    magazine.write("p.png", picture())
    write(magazine)
    return replanned


def test_a_plan_is_kept_until_a_measure_or_the_schedule_changes(magazine, replanned):
    magazine.order("a.md")
    assert replanned()
    write(magazine, subhead="The bridge")
    assert not replanned()
    write(magazine, words=950)
    assert replanned()
    magazine.order("{file: a.md, start: left}")
    assert replanned()


def test_a_plan_with_messages_is_kept_only_while_the_words_are(magazine, replanned):
    magazine.order("a.md", more="extent: 8")
    assert replanned() and magazine.build().codes and not replanned()
    write(magazine, subhead="The old ford")
    assert replanned()


def test_make_up_reads_no_more_of_a_galley_than_the_key_holds(magazine):
    write(magazine, words=1500)
    magazine.write("p.png", picture(kind="JPEG"))
    magazine.write(
        "b.md", article("Beta", f"Words.[^n]\n\n[^n]: Note.\n\n{prose(300)}", "art: p.png")
    )
    magazine.order("a.md", "b.md")
    edition = magazine.build().edition

    def measured(slug):
        unseen = dict.fromkeys(("right", "line", "text", "anchors", "links", "marks", "areas"))
        art = [replace(art, source=None, room=None, share=None) for art in slug.art]
        return replace(slug, art=art, columns=None, **unseen)

    def stripped(galley):
        blocks = [
            replace(block, settings=[
                replace(setting, slugs=tuple(map(measured, setting.slugs)), backdrops=None)
                for setting in block.settings
            ])
            for block in galley.blocks
        ]  # fmt: skip
        return replace(galley, blocks=blocks, tags=None, resources=None, glyphs=None, spec=None)

    whole = edition.galleys
    bare = {name: it if ":jump-" in name else stripped(it) for name, it in whole.items()}
    plans = [makeup.plan(edition.schedule, galleys, Report()) for galleys in (bare, whole)]
    assert plans[0] and plans[0] == plans[1]
