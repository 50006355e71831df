"""Renders what the magazine writes for itself: cover, contents, masthead and running heads."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from markupsafe import Markup

from pipeline.model.copy import FACING, Exhibit, Spec, Take, TakeName, Wording, drawing_key
from pipeline.model.flatplan import Flatplan, Page
from pipeline.model.grid import HAIR, Grid
from pipeline.model.schedule import Ad, Schedule, Story
from pipeline.render import exhibits, wording
from pipeline.render.barcode import barcode_of
from pipeline.render.context import RenderContext, Rendered
from pipeline.render.page_numbers import field, room_for
from pipeline.render.story import SCALES
from pipeline.render.template_variables import ArticleView, article_view
from pipeline.render.text import Text
from pipeline.support.diagnostics import Place

DENSITIES = ("roomy", "regular", "tight", "bare")


@dataclass(frozen=True)
class Listed:
    """An article in the contents."""

    article: ArticleView
    feature: bool
    folio: Markup


def listed(context: RenderContext, stories: list[Story]) -> list[Listed]:
    """The stories that the contents and the cover list: all but house ads."""
    views = ((story, article_view(context, context.job.articles[story.name])) for story in stories)
    return [
        Listed(view, story.feature, field(f"page:{story.name}", "0"))
        for story, view in views
        if view.layout != "house-ad"
    ]


def billing(entries: list[Listed]) -> list[Listed]:
    """The articles in the order in which a cover would sell them.

    The lead is the first illustrated feature, or else the first signed one. The rest follow by
    whether they are features, have a picture, and are long.
    """
    ranked = sorted(entries, key=lambda e: (not e.feature, not e.article.picture, -e.article.words))
    features = [entry for entry in entries if entry.feature]
    leads = [e for e in features if e.article.art] or [e for e in features if e.article.authors]
    return [*leads[:1], *(entry for entry in ranked if not leads or entry is not leads[0])]


def cover(context: RenderContext, place: Place, entries: list[Listed]) -> Rendered[Ad]:
    """The front cover, which make-up places like a full-page ad."""
    assert context.job.issue
    covers, grid = context.job.issue.covers, context.grid
    art = (
        context.picture(covers.art.file, covers.art.place, context.say("cover"))
        if covers.art
        else None
    )
    lines = [Text(context, place.file).prose(line) for line in covers.lines]
    values = {"art": art, "lines": lines, "entries": entries, "billing": billing(entries)}
    barcode = barcode_of(context)
    # It may be an article's picture too, which a cover is free to show beside that story's line.
    reused = art and any(e.article.picture and art.url in e.article.picture.url for e in entries)
    if art:
        art.frame(covers.crop, covers.focus)
    terms: dict[str, Any] = {"least_share": 0, "freedom": "free", "repeats": bool(reused)}
    wanted = exhibits.of_picture(art, covers.art.place, **terms) if covers.art else ()
    specs = [
        Spec(
            context.markup("furniture/cover.html", scale=scale, barcode=barcode, **values),
            grid.page_width,
            grid.page_height,
            exhibits=wanted,
        )
        for scale in SCALES
    ]
    specs = [_with_logo(context, spec) for spec in specs]
    where, hint = "with this cover template", "Add it to templates/furniture/cover.html."
    if barcode and barcode.url in specs[0].markup:
        bars = Exhibit("the bar code", covers.place_of("barcode"), drawing_key(barcode.url))
        specs = [replace(spec, exhibits=(*spec.exhibits, bars)) for spec in specs]
    elif barcode:
        context.report.no_effect(covers.place_of("barcode"), "barcode", where, hint)
    take = Take.of("cover", place, specs, whole=True)
    words = Wording(place.file, frozenset([take.name]), tuple(wording.of_prose(*covers.lines)))
    return Rendered(Ad("cover", place, take.name, on_page=1), [take], [words])


def _with_logo(context: RenderContext, spec: Spec) -> Spec:
    """The spec, with the logo as an exhibit if its template prints it."""
    logo = context.job.magazine.logo
    if not (logo and (picture := context.picture(logo.file.file, None))):
        return spec
    shown = exhibits.of_picture(picture, logo.file.place, repeats=True)
    return replace(spec, exhibits=(*spec.exhibits, *shown)) if picture.url in spec.markup else spec


def _masthead(
    context: RenderContext, take: str
) -> tuple[dict[str, Any], tuple[Exhibit, ...], list[Wording]]:
    """The values for the masthead's template, and the art and text that `take` must then show."""
    source, file = context.job.magazine.masthead, context.job.magazine.place.file
    text = Text(context, file)
    values = {
        "staff": [(text.prose(role), text.prose(names)) for role, names in source.staff],
        "text": Markup(text.blocks(source.text.nodes) if source.text else ""),
    }
    fields = (*(prose for pair in source.staff for prose in pair), source.text)
    words = Wording(file, frozenset([take]), (*wording.of_prose(*fields), *text.passages))
    inline = exhibits.in_sentences(source.text.nodes if source.text else (), file)
    return values, (*text.exhibits, *inline), [words]


def contents(
    context: RenderContext, place: Place, entries: list[Listed], with_masthead: bool
) -> Rendered[Story]:
    """The contents: one designed page if the entries fit it, or else a list of any length."""
    grid = context.grid
    panel, wanted, words = _masthead(context, "contents") if with_masthead else (None, (), [])
    values = {"entries": entries, "billing": billing(entries), "masthead": panel}
    specs = []
    for density, limit in (*((name, grid.depth) for name in DENSITIES), ("list", None)):
        markup = context.markup("furniture/contents.html", density=density, **values)
        specs.append(Spec(markup, grid.width, grid.depth, limit, exhibits=wanted))
    take = Take.of("contents", place, (_with_logo(context, spec) for spec in specs))
    return Rendered(Story("contents", place, take.name, 1, start="new-page"), [take], words)


def masthead(context: RenderContext, place: Place) -> Rendered[Story]:
    """The masthead by itself, for when it does not share the contents page."""
    grid = context.grid
    values, wanted, words = _masthead(context, "masthead")
    specs = [
        Spec(
            context.markup("furniture/masthead.html", masthead=values, columns=columns),
            grid.width,
            grid.depth,
            exhibits=wanted,
        )
        for columns in (grid.columns, 1)
    ]
    specs = [_with_logo(context, spec) for spec in specs]
    take = Take.of("masthead", context.job.magazine.place_of("masthead"), specs)
    return Rendered(Story("masthead", place, take.name, 1), [take], words)


def blank(context: RenderContext, place: Place, serial: int) -> Rendered[Story]:
    """A page that is left empty on purpose."""
    grid, name = context.grid, f"blank-{serial}"
    markup = context.markup("furniture/blank.html")
    take = Take(name, place, (Spec(markup, grid.width, grid.depth),), whole=True)
    return Rendered(Story(name, place, name, 1, start="new-page", alone=True, bare=True), [take])


def running_heads(
    context: RenderContext, flatplan: Flatplan, schedule: Schedule
) -> list[Take | None]:
    """The take of each page's running head and folio, or None. Like pages share a take."""
    takes: dict[tuple[object, ...], Take] = {}
    articles = context.job.articles
    covers = [entry.name for entry in schedule.closing if entry]
    covers += [
        e.name for e in (*schedule.entries, *schedule.insert) if isinstance(e, Story) and e.bare
    ]
    view_of = cache(lambda name: name and article_view(context, articles[name]))
    trim = (0, 0, context.grid.page_width, context.grid.page_height)

    def head(page: Page) -> Take | None:
        if not page.frames or any(f.story in covers or f.box == trim for f in page.frames):
            return None
        covered = _covered_margins(page, context.grid)
        first = min(page.frames, key=lambda frame: frame.box.y)
        story = next((frame.story for frame in page.frames if frame.story in articles), None)
        titled = first.role == "opener" and first.box.height > 0
        opens = titled or first.story == "contents"
        bleeds = TakeName.parse(first.pastes[0].take).part == FACING
        # A page that opens a story, or whose picture bleeds, has a folio but no title.
        key: tuple[Any, ...] = (None if opens or bleeds else story, page.side, room_for(page.folio))
        key += tuple(map("-".join, sorted(covered.items())))
        if key not in takes:
            view, folio = view_of(key[0]), field("folio", key[2])
            made = context.theme.module(
                "furniture/running-head.html",
                article=view,
                side=page.side,
                folio=folio,
                covered=covered,
            )
            if covered and not getattr(made, "makes_way", False):
                return None
            if not takes:
                _check_margin(context, getattr(made, "least_bottom", 0))
            spec = Spec(
                context.document(str(made or "")), context.grid.page_width, context.grid.page_height
            )
            place = articles[story].place_of("title") if story else context.job.magazine.place
            takes[key] = Take(
                ":".join(map(str, ("running-head", *key))), place, (spec,), whole=True
            )
        return takes[key]

    return [head(page) for page in flatplan.pages]


def _covered_margins(page: Page, grid: Grid) -> dict[str, str]:
    """What bleeds across a page's "top" and "bottom" margins: the role of its frame, as "ad"."""
    covered: dict[str, str] = {}
    for frame in sorted(page.frames, key=lambda frame: frame.role == "ad"):
        # The frame of a designer's opener starts at the margin, but its art at the trim.
        opens = frame.role == "opener" or TakeName.parse(frame.pastes[0].take).part == FACING
        if (frame.box.y < HAIR or (opens and frame.box.width == grid.page_width)) and grid.top:
            covered["top"] = frame.role
        if grid.page_height - frame.box.bottom < HAIR < grid.bottom:
            covered["bottom"] = frame.role
    return covered


def _check_margin(context: RenderContext, least: object) -> None:
    """Warn if the bottom margin is under `least`, which the template says its folio needs."""
    if isinstance(least, int | float) and (bottom := context.grid.bottom) < least:
        message = f"folios need a bottom margin of {least:g}pt, and it is {bottom:g}pt"
        hint = "Widen it, or move the folio in templates/furniture/running-head.html."
        context.report.warning(
            "page-geometry", context.job.magazine.place_of("margins"), message, hint
        )
