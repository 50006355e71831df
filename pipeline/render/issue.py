"""Renders a whole issue in its running order, and gives make-up its schedule."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, pairwise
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
from pipeline.source import Entry as OrderEntry
from pipeline.support.diagnostics import Place
from pipeline.support.reads import recording

# An entry of the running order, with what was made of it: None for furniture that is to come.
_Item = tuple[OrderEntry, Entry | None]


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

    `store` holds the article cache. `on_take` is given each take as soon as its article is
    rendered, unless errors have halted the build, so that typesetting can begin while later
    articles go through their templates.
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
        schedule = _ScheduleBuilder(context, job.issue, cache, collect).schedule()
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


class _ScheduleBuilder:
    """Renders each entry of the running order, then the covers, the fillers and the house ads."""

    def __init__(
        self, context: RenderContext, issue: Issue, articles: ArticleCache, collect: _Collector
    ) -> None:
        self.context, self.issue, self.articles, self.collect = context, issue, articles, collect
        self.ads: Counter[str] = Counter()  # how often each file has been printed as an ad
        self.layouts: Counter[str] = Counter()  # how many articles have had each layout
        inserts = (entry for entry in issue.running_order if isinstance(entry, InsertEntry))
        self.inserted = [inner for entry in inserts for inner in entry.insert]
        # A tall ad leaves a heading on its page only some of the columns.
        self.tall_ads = any(ads.is_tall(context, entry) for entry in issue.ads)
        self.blanks = count(1)

    def schedule(self) -> Schedule:
        context, issue, covers = self.context, self.issue, self.issue.covers
        order = issue.running_order
        main = self._render_all(order, context.job.magazine.jumps)
        insert = self._render_all(self.inserted, jumps=False)
        stories = [
            made for _, made in (*main, *insert) if isinstance(made, Story) and not made.bare
        ]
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
            tuple(made for _, made in insert if made),
            tuple(self._story(a, a.place, False) for a in pool if layout_of(a) != "house-ad"),
            tuple(house_ads),
            issue.extent,
            issue.place_of("extent"),
            context.job.lock,
            Place(context.job.lock_file),
            context.job.defaults,
        )

    def _render_all(self, order: Sequence[OrderEntry], jumps: bool) -> list[_Item]:
        items: list[_Item] = []
        for entry in order:
            if isinstance(entry, AdEntry):
                items += [(entry, ad) for ad in self._ad(entry)]
            elif isinstance(entry, Furniture) and entry.kind == "blank":
                blank = furniture.blank(self.context, entry.place, next(self.blanks))
                items.append((entry, self.collect(blank)))
            elif isinstance(entry, Furniture):
                items.append((entry, None))
            elif isinstance(entry, PlaceholderEntry):
                story = self._story(self.context.job.articles[entry.name], entry.place, False)
                story = replace(story, start=entry.start or story.start, on_page=entry.on_page)
                items.append((entry, story))
            elif isinstance(entry, ArticleEntry) and entry.file.file in self.context.job.articles:
                items.append((entry, self._article(entry, jumps)))
        return self._pair_leaves(items)

    def _ad(self, entry: AdEntry) -> list[Ad]:
        return self.collect(ads.ad(self.context, entry, self.ads))

    def _story(self, article: Article, place: Place, jumps: bool, fit: bool = False) -> Story:
        if gap := self.context.job.gaps.get(article.file):
            return self.collect(standins.story(self.context, article.file, place, gap))
        layout = layout_of(article)
        ordinal = self.layouts[layout]
        self.layouts[layout] += 1

        def make(context: RenderContext) -> Rendered[Story]:
            builder = StoryBuilder(context, article, ordinal)
            narrowest = 1 if self.tall_ads else builder.columns
            spans = list(range(builder.columns, narrowest - 1, -1))
            return builder.story(place, spans, jumps, fit)

        story = self.collect(self.articles.get(Story, article, (place, ordinal, jumps, fit), make))
        return replace(story, coupon=self._has_coupon(article), defaults=self.context.job.defaults)

    def _has_coupon(self, article: Article) -> bool:
        """Whether the article says that it has a coupon, or else its listing prints a form."""
        if article.coupon is not None:
            return article.coupon
        job = self.context.job
        return job.defaults >= 2 and bool(getattr(job.listings.get(article.file), "form", None))

    def _house_ad(self, article: Article, ordinal: int) -> HouseAd:
        make = partial(ads.written_house_ad, article=article, ordinal=ordinal)
        return self.collect(self.articles.get(HouseAd, article, ordinal, make))

    def _article(self, entry: ArticleEntry, jumps: bool) -> Story:
        """An article's story, with the start, page and jump that the running order asks for."""
        asked = "jump_after" if entry.jump_after else "jump_to" if entry.jump_to else None
        if asked and not jumps:
            message = f"{asked} asks for a jump, but jumps are off here"
            hint = "Take it out. Nothing jumps in an insert, or when magazine.yaml says jumps: no."
            self.context.report.error("impossible-plan", entry.place_of(asked), message, hint)
        article, fit = self.context.job.articles[entry.file.file], bool(entry.pages)
        story = self._story(article, entry.place, jumps and not (entry.jump or fit), fit)
        if story.start == "left" and entry.start in ("right", "run-on"):
            message = f"{story.name} has start: {entry.start}, but its art is a spread"
            self.context.report.error(
                "impossible-plan", entry.place_of("start"), message, "Take out one."
            )
        elif story.start == "new-page" and entry.start == "run-on":
            message = (
                f"{story.name} has start: run-on, but its opener is made for the top of a page"
            )
            self.context.report.error(
                "impossible-plan", entry.place_of("start"), message, "Take out one."
            )
        if entry.jump_after and (marked := [c for c in story.controls if c.kind == "jump"]):
            message = f"jump_after and the ::jump at {marked[0].place} both say where to jump"
            self.context.report.error("impossible-plan", entry.place, message, "Keep one.")
        start = story.start if story.start == "left" else entry.start or story.start
        story = replace(story, start=start, on_page=entry.on_page, pages=entry.pages)
        return replace(story, jump_after=entry.jump_after, jump_to=entry.jump_to)

    def _pair_leaves(self, items: list[_Item]) -> list[_Item]:
        """Put stories joined by `backs` on the two sides of a leaf, where the first is listed."""
        leaves: dict[str, set[str]] = {}
        for entry, _ in list(items):
            if not (isinstance(entry, ArticleEntry) and entry.backs):
                continue
            pair = {entry.file.file, entry.backs.file}
            found = [
                (n, made)
                for n, (_, made) in enumerate(items)
                if isinstance(made, Story) and made.name in pair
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
            if _wanted_side(recto) == "left" or _wanted_side(verso) == "right":
                recto, verso = verso, recto
            other = items.pop(second)[0]
            # The leaf is cut out as one thing, so its two sides may both be forms.
            on_leaf = partial(replace, alone=True, jump_line=None, coupon=False)
            items[first : first + 1] = [
                (items[first][0], on_leaf(recto, backs=False)),
                (other, on_leaf(verso, backs=True)),
            ]
        return items

    def _with_furniture(self, items: list[_Item], listed: list[furniture.Listed]) -> list[Entry]:
        """Add the cover, contents and masthead. The last two share a page if they are adjacent."""
        kinds = [entry.kind if isinstance(entry, Furniture) else "" for entry, _ in items]
        neighbours = [set(pair) for pair in pairwise(kinds)]
        shared = {"contents", "masthead"} in neighbours
        entries: list[Entry] = []
        for kind, (entry, made) in zip(kinds, items, strict=True):
            if kind == "cover":
                entries.append(self.collect(furniture.cover(self.context, entry.place, listed)))
            elif kind == "contents":
                entries.append(
                    self.collect(furniture.contents(self.context, entry.place, listed, shared))
                )
            elif kind == "masthead" and not shared:
                entries.append(self.collect(furniture.masthead(self.context, entry.place)))
            elif made:
                entries.append(made)
        return entries

    def _cover(self, asset: Asset | AdEntry | None) -> Story | Ad | None:
        """The ad or article on an inside cover or the back cover."""
        if isinstance(asset, AdEntry):
            return next(iter(self._ad(asset)), None)
        if asset and (article := self.context.job.articles.get(asset.file)):
            return replace(self._story(article, asset.place, False), alone=True)
        return None


def _wanted_side(story: Story) -> str | None:
    """The side of the leaf that a story's own demands put it on."""
    return ("right" if story.on_page % 2 else "left") if story.on_page else story.start
