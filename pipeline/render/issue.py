"""Works through the running order, and gives make-up its schedule."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Protocol

from pipeline.caching.store import Store
from pipeline.model.copy import HouseStyle, Take, Wording
from pipeline.model.schedule import Ad, Entry, HouseAd, Schedule, Story
from pipeline.render import ads, furniture, standins
from pipeline.render.article_cache import ArticleCache
from pipeline.render.context import Made, RenderContext, Rendered
from pipeline.render.font_checks import check_fonts, check_languages
from pipeline.render.labels import Use
from pipeline.render.story import StoryBuilder
from pipeline.render.template_variables import layout_of, offer_views
from pipeline.source import (
    AdEntry,
    Article,
    ArticleEntry,
    Asset,
    Furniture,
    InsertEntry,
    Issue,
    PlaceholderEntry,
)
from pipeline.source import Entry as Listing
from pipeline.support.diagnostics import Place
from pipeline.support.reads import recording


@dataclass(frozen=True)
class Prepared:
    """All that galley, make-up and the proofs need of an issue, or of an article built alone."""

    schedule: Schedule
    style: HouseStyle
    takes: dict[str, Take]  # by name
    wordings: Sequence[Wording]
    uses: frozenset[Use]


def prepare(
    context: RenderContext,
    store: Store | None = None,
    on_take: Callable[[Take], None] = lambda take: None,
) -> Prepared:
    """Render everything that the job prints, and report whatever is wrong with its sources.

    `store` holds the article cache.
    `on_take` is given each take as soon as its article is rendered, unless errors have halted the
    build, so that typesetting can begin while later articles go through their templates.
    """
    with recording() as shared:
        offer_views(context)
    job = context.job
    takes: list[Take] = []
    wordings: list[Wording] = []
    uses: list[Use] = []

    def collect(rendered: Rendered[Made]) -> Made:
        takes.extend(rendered.takes)
        wordings.extend(rendered.wordings)
        uses.extend(rendered.uses)
        if not context.report.halted:
            for take in rendered.takes:
                on_take(take)
        return rendered.made

    if job.issue:
        cache = ArticleCache(context, store, shared)
        schedule = _Order(context, job.issue, cache, collect).schedule()
    elif job.gaps:
        ((file, gap),) = job.gaps.items()
        story = collect(standins.story(context, file, Place(file), gap))
        schedule = Schedule(context.grid, story.place, (story,))
    else:
        (article,) = job.articles.values()
        builder = StoryBuilder(context, article)
        story = collect(builder.story(article.place, [builder.columns], jumps=False))
        schedule = Schedule(context.grid, article.place, (story,))
    whole = context.with_noted(Rendered(schedule, takes, wordings, uses))
    context.labels.warn_of_unused(used := frozenset(whole.uses), context.report)
    style = context.theme.house_style()
    check_fonts(context, style, whole.wordings)
    check_languages(context)
    return Prepared(schedule, style, {take.name: take for take in takes}, whole.wordings, used)


class _Collector(Protocol):
    def __call__(self, rendered: Rendered[Made]) -> Made:
        """Keep a result's takes, wordings and uses, and return its entry for the schedule."""


class _Order:
    def __init__(
        self, context: RenderContext, issue: Issue, articles: ArticleCache, collect: _Collector
    ) -> None:
        self.context, self.issue, self.articles, self.collect = context, issue, articles, collect
        self.ads: Counter[str] = Counter()  # how often each file has been printed as an ad
        self.layouts: Counter[str] = Counter()
        listings = [
            inner
            for entry in issue.running_order
            for inner in (entry.insert if isinstance(entry, InsertEntry) else [entry])
        ]
        # A tall ad leaves a heading on its page only some of the columns.
        self.tall_ads = any(
            isinstance(entry, AdEntry) and entry.size in ("half-tall", "third")
            for entry in listings
        )

    def schedule(self) -> Schedule:
        context, issue, covers = self.context, self.issue, self.issue.covers
        order = issue.running_order
        inserted = [
            inner for entry in order if isinstance(entry, InsertEntry) for inner in entry.insert
        ]
        main, insert = (
            self._pieces(order, context.job.magazine.jumps),
            self._pieces(inserted, False),
        )
        stories = [piece for _, piece in (*main, *insert) if isinstance(piece, Story)]
        entries = self._with_furniture(main, furniture.listed(context, stories))
        if inside := self._cover(covers.inside_front):
            first = int(bool(entries) and entries[0].name == "cover")
            entries.insert(first, replace(inside, on_page=2))
        closing = (self._cover(covers.inside_back), self._cover(covers.back))
        pool = context.job.fillers
        drawn = (ads.drawn_house_ad(context, asset) for asset in context.job.house_ads)
        house_ads = [self.collect(rendered) for rendered in drawn if rendered]
        written = (article for article in pool if layout_of(article) == "house-ad")
        house_ads += [self._house_ad(article, n) for n, article in enumerate(written)]
        return Schedule(
            context.grid,
            issue.place_of("running_order"),
            tuple(entries),
            closing if closing[0] else closing[1:] if closing[1] else (),
            tuple(piece for _, piece in insert if piece),
            tuple(self._story(a, a.place, False) for a in pool if layout_of(a) != "house-ad"),
            tuple(house_ads),
            issue.extent,
            issue.place_of("extent"),
            context.job.lock,
            Place(context.job.lock_file),
        )

    def _pieces(self, order: Sequence[Listing], jumps: bool) -> list[tuple[Listing, Entry | None]]:
        pieces: list[tuple[Listing, Entry | None]] = []
        for entry in order:
            if isinstance(entry, AdEntry):
                pieces.append((entry, self._ad(entry)))
            elif isinstance(entry, Furniture):
                pieces.append((entry, None))
            elif isinstance(entry, PlaceholderEntry):
                kept = self._story(self.context.job.articles[entry.name], entry.place, False)
                kept = replace(kept, start=entry.start or kept.start, on_page=entry.on_page)
                pieces.append((entry, kept))
            elif isinstance(entry, ArticleEntry) and entry.file.file in self.context.job.articles:
                pieces.append((entry, self._entry(entry, jumps)))
        return self._paired(pieces)

    def _ad(self, entry: AdEntry) -> Ad | None:
        self.ads[entry.ad.file] += 1
        rendered = ads.ad(self.context, entry, self.ads[entry.ad.file])
        return self.collect(rendered) if rendered else None

    def _story(self, article: Article, place: Place, jumps: bool) -> Story:
        if gap := self.context.job.gaps.get(article.file):
            return self.collect(standins.story(self.context, article.file, place, gap))
        layout = layout_of(article)
        ordinal = self.layouts[layout]
        self.layouts[layout] += 1

        def make(context: RenderContext) -> Rendered[Story]:
            builder = StoryBuilder(context, article, ordinal)
            narrowest = 1 if self.tall_ads else builder.columns
            return builder.story(place, list(range(builder.columns, narrowest - 1, -1)), jumps)

        return self.collect(self.articles.get(Story, article, (place, ordinal, jumps), make))

    def _house_ad(self, article: Article, ordinal: int) -> HouseAd:
        make = partial(ads.written_house_ad, article=article, ordinal=ordinal)
        return self.collect(self.articles.get(HouseAd, article, ordinal, make))

    def _entry(self, entry: ArticleEntry, jumps: bool) -> Story:
        asked = "jump_after" if entry.jump_after else "jump_to" if entry.jump_to else None
        if asked and not jumps:
            message = f"{asked} asks for a jump, but jumps are off here"
            hint = "Take it out. Nothing jumps in an insert, or when magazine.yaml says jumps: no."
            self.context.report.error("impossible-plan", entry.place_of(asked), message, hint)
        story = self._story(
            self.context.job.articles[entry.file.file], entry.place, jumps and not entry.jump
        )
        if story.start == "left" and entry.start in ("right", "run-on"):
            message = f"{story.name} has start: {entry.start}, but its art is a spread"
            self.context.report.error(
                "impossible-plan", entry.place_of("start"), message, "Take out one."
            )
        if entry.jump_after and (marked := [c for c in story.controls if c.kind == "jump"]):
            message = f"jump_after and the ::jump at {marked[0].place} both say where to jump"
            self.context.report.error("impossible-plan", entry.place, message, "Keep one.")
        start = story.start if story.start == "left" else entry.start or story.start
        story = replace(story, start=start, on_page=entry.on_page)
        return replace(story, jump_after=entry.jump_after, jump_to=entry.jump_to)

    def _paired(
        self, pieces: list[tuple[Listing, Entry | None]]
    ) -> list[tuple[Listing, Entry | None]]:
        """Bring the two sides of each leaf together, where the first of them stands."""
        leaves: dict[str, set[str]] = {}
        for entry, _ in list(pieces):
            if not (isinstance(entry, ArticleEntry) and entry.backs):
                continue
            pair = {entry.file.file, entry.backs.file}
            found = [
                (n, piece)
                for n, (_, piece) in enumerate(pieces)
                if isinstance(piece, Story) and piece.name in pair
            ]
            if len(found) < 2 or any(leaves.get(name, pair) != pair for name in pair):
                if entry.backs.file in self.context.job.articles:
                    message = (
                        f"{entry.file.path.name} cannot share a leaf with {entry.backs.path.name}"
                    )
                    hint = "A leaf has two sides, and both are in the insert or both outside it."
                    self.context.report.error(
                        "impossible-plan", entry.place_of("backs"), message, hint
                    )
                continue
            leaves |= dict.fromkeys(pair, pair)
            (first, recto), (second, verso) = found
            if _wants(recto) == "left" or _wants(verso) == "right":
                recto, verso = verso, recto
            listing = pieces.pop(second)[0]
            pieces[first : first + 1] = [
                (pieces[first][0], replace(recto, alone=True, backs=False, jump_line=None)),
                (listing, replace(verso, alone=True, backs=True, jump_line=None)),
            ]
        return pieces

    def _with_furniture(
        self, pieces: list[tuple[Listing, Entry | None]], listed: list[furniture.Listed]
    ) -> list[Entry]:
        kinds = [entry.kind if isinstance(entry, Furniture) else "" for entry, _ in pieces]
        neighbours = [set(pair) for pair in pairwise(kinds)]
        shared = {"contents", "masthead"} in neighbours
        entries: list[Entry] = []
        for kind, (entry, piece) in zip(kinds, pieces, strict=True):
            if kind == "cover":
                entries.append(self.collect(furniture.cover(self.context, entry.place, listed)))
            elif kind == "contents":
                entries.append(
                    self.collect(furniture.contents(self.context, entry.place, listed, shared))
                )
            elif kind == "masthead" and not shared:
                entries.append(self.collect(furniture.masthead(self.context, entry.place)))
            elif piece:
                entries.append(piece)
        return entries

    def _cover(self, asset: Asset | None) -> Story | Ad | None:
        if asset and not asset.is_article:
            return self._ad(AdEntry(place=asset.place, ad=asset))
        if asset and (article := self.context.job.articles.get(asset.file)):
            return replace(self._story(article, asset.place, False), alone=True)
        return None


def _wants(story: Story) -> str | None:
    """The side of the leaf that a story's own demands put it on."""
    return ("right" if story.on_page % 2 else "left") if story.on_page else story.start
