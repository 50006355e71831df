"""The portraits of an article's authors and the notes on them, which close its story."""

from typing import NamedTuple

from markupsafe import Markup

from pipeline.model.copy import Wording
from pipeline.render.front_matter import Blocks, Illustration, ProseSetter
from pipeline.render.template_variables import mention
from pipeline.render.text import Text
from pipeline.render.wording import Passage
from pipeline.source import Article
from pipeline.source.authors import Author, Contributor, spellings_of


class AuthorNote(NamedTuple):
    name: Markup
    photo: Illustration | None
    bio: Blocks
    is_named: bool  # the note itself starts by naming the author


class AuthorNotes:
    """Renders them as part of an article's text. What an author lacks, `contributors` may lend."""

    def __init__(self, text: Text, article: Article) -> None:
        self.text, self.article = text, article
        self._lent: list[Passage] = []  # text that was typed in magazine.yaml

    def html(self) -> str:
        authors = self.article.authors if self.article.author_notes else []
        notes = [note for note in map(self._note, authors) if note.photo or note.bio]
        theme = self.text.context.theme
        return theme.render("components/author-notes.html", notes=notes) if notes else ""

    def _note(self, author: Author) -> AuthorNote:
        context, name = self.text.context, author.name.plain
        magazine = context.job.magazine
        known = (magazine.contributors.get(key) for key in spellings_of(name, magazine.authors))
        lent = next(filter(None, known), None) or Contributor()
        shared = Text(context, magazine.place.file)
        shared.passages, shared.exhibits = self._lent, self.text.exhibits
        photo = ProseSetter(self.text if author.photo else shared).illustration(
            author.photo or lent.photo, "on an author's portrait", name
        )
        bio = author.bio or lent.bio
        words = ProseSetter(self.text if author.bio else shared).blocks(bio)
        opening = bio.plain.replace(",", " ").split()[:4] if bio else []
        is_named = not {*name.split()[:1], *name.split()[-1:]}.isdisjoint(opening)
        return AuthorNote(mention(context, author.name, self.article), photo, words, is_named)

    def warn_if_given(self, where: str) -> None:
        """Warn of a portrait or a note in front matter that has no story to close."""
        report = self.text.context.report
        for author in self.article.authors:
            author.warn_ignored(report, "photo", "bio", where=where, hint="Take it out.")

    def wordings(self, takes: frozenset[str], optional: bool) -> list[Wording]:
        file = self.text.context.job.magazine.place.file
        return [Wording(file, takes, tuple(self._lent), optional)] if self._lent else []
