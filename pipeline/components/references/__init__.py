"""Phrases that stand for a figure's number, a page or a game's title, or that style their words."""

from pipeline.components.declaration import Component, Phrase, PhraseHtml


def _ref() -> PhraseHtml:
    from pipeline.components.references.render import ref

    return ref


def _page() -> PhraseHtml:
    from pipeline.components.references.render import page

    return page


def _game() -> PhraseHtml:
    from pipeline.components.references.render import game

    return game


def _styled() -> PhraseHtml:
    from pipeline.components.references.render import styled

    return styled


REFERENCES = Component(
    Phrase("ref", _ref),
    Phrase("page", _page),
    Phrase("game", _game),
    Phrase("nobreak", _styled, prints_argument=True),
    Phrase("smallcaps", _styled, prints_argument=True),
)
