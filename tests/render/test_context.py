"""Rendering returns its result, and hands each take on as soon as it is made."""

from pipeline import render, source
from pipeline.render.story import StoryBuilder
from pipeline.support.diagnostics import Report
from tests.support import article

COUNTER = "counters: {panzer: {side: german, symbol: armor, factors: 8-6}}"


def context_of(magazine, first="Words."):
    magazine.write("a.md", article("Alpha", first))
    magazine.write("b.md", article("Beta", "It has :counter[panzer] in it.", COUNTER))
    magazine.order("a.md", "b.md")
    return render.RenderContext.of(source.read(magazine.folder, report := Report()), report)


def test_preparing_an_issue_again_gives_the_same(magazine):
    context = context_of(magazine)
    first = render.prepare(context)
    assert first.uses == {("issues/1-1/b.md", "counters", "panzer")}
    assert any(wording.drawing for wording in first.wordings)
    assert render.prepare(context) == first


def test_an_articles_takes_are_handed_on_before_the_next_is_rendered(magazine, monkeypatch):
    handed, before, story = [], {}, StoryBuilder.story

    def watched(self, *arguments):
        before[self.article.stem] = [take.name for take in handed]
        return story(self, *arguments)

    monkeypatch.setattr(StoryBuilder, "story", watched)
    prepared = render.prepare(context_of(magazine), on_take=handed.append)
    assert "issues/1-1/a.md:text" in before["b"]
    assert handed == list(prepared.takes.values())


def test_no_take_is_handed_on_after_an_error(magazine):
    handed = []
    assert render.prepare(context_of(magazine, ":ref[nothing]"), on_take=handed.append).takes
    assert handed == []
