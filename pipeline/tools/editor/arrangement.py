"""Tells the window what can be arranged: the pictures and floats on the pages, and the entries.

This is worked out in the builder's process, from the last good build. A picture is found as the
proof of art finds it: an exhibit says where it was typed, and galley's log where it was painted.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pipeline.builder.making_up import PlannedIssue
from pipeline.components import registry
from pipeline.makeup.art_proofs import Pasted
from pipeline.model.copy import Exhibit
from pipeline.model.flatplan import Box
from pipeline.model.galley import Area, Art
from pipeline.model.rate_card import size_names
from pipeline.model.schedule import Ad
from pipeline.render.photographs import least_ppi
from pipeline.source import AdEntry, Article, ArticleEntry, Node, PlaceholderEntry, plain_text
from pipeline.source.assets import AssetFinder
from pipeline.source.editing import RefusedError
from pipeline.source.editing.option_edits import displays_among
from pipeline.source.figure import parse_crop, parse_focus
from pipeline.source.model import BadValueError
from pipeline.source.opener import Design
from pipeline.support.lengths import POINTS_PER_INCH
from pipeline.tools import scaffold
from pipeline.tools.editor.order_actions import (
    KEYS,
    HoldOver,
    Item,
    MoveEntry,
    SetEntry,
    SetOpener,
    TakeOutAd,
    items_of,
    later_issues,
    locked_pages,
)
from pipeline.tools.editor.picture_actions import (
    ROLES,
    MovePicture,
    ReplacePicture,
    Role,
    SetPicture,
    Subject,
    SubjectSource,
    TakeOutPicture,
    heeds_focus,
    shown_by,
)
from pipeline.tools.editor.web import answer, decoded, session_of


@dataclass
class Arrangeable:
    """A picture or float as it is on the pages."""

    subject: Subject
    title: str
    columns: int  # of its story
    areas: list[tuple[int, Box]] = field(default_factory=list)  # each with its page's index
    source: str = ""  # the picture's file
    ppi: int | None = None
    leads: bool = False  # it was taken out of the text for the opener


@dataclass
class OrderEntry:
    """An entry of the running order, or an ad on a cover, as it is on the pages."""

    key: str
    kind: str
    name: str  # by which the outline knows it
    title: str
    pages: list[int]
    settings: dict[str, str]
    part: str  # "insert", the name of a cover, or nothing
    locked: bool


def arrangement(made: PlannedIssue) -> dict[str, object]:
    job = made.context.job
    return {
        "placed": _Tracer(made).placed(),
        "entries": list(_listed(made)),
        "sizes": size_names(job.magazine.ad_sizes),
        "leastPpi": round(least_ppi(made.context)),
        "locked": job.lock.pages if job.lock else [],
    }


class _Tracer:
    """Goes through the takes that are on pages, and traces their art and floats to the sources."""

    def __init__(self, made: PlannedIssue) -> None:
        self.made, self.job = made, made.context.job
        self.articles = self.job.articles | {filler.file: filler for filler in self.job.fillers}
        self.pages = {id(page): n for n, page in enumerate(made.press_input.flatplan.pages)}
        self.found: dict[Subject, Arrangeable] = {}
        self._displays = cache(self._displays_of)

    def placed(self) -> list[Arrangeable]:
        made, press_input = self.made, self.made.press_input
        floats = {each.take for story in made.schedule.stories for each in story.floats}
        pasted = defaultdict(list)
        for page, frame, paste, slug in press_input.flatplan.slugs(press_input.galleys):
            if slug.art or paste.take in floats or paste.take == "cover":
                y = paste.y + slug.top - paste.slugs(press_input.galleys)[0].top
                pasted[paste.take].append(Pasted(page, frame, y, slug))
        for name, slugs in pasted.items():
            if name in floats:
                self._float(name, slugs)
            # The second half of a spread is decorative, as is a copy that is only an ornament.
            waiting = [(art, at) for at in slugs for art in at.slug.art]
            waiting.sort(key=lambda showing: showing[0].decorative)
            for exhibit in made.takes[name].specs[press_input.galleys[name].spec].exhibits:
                shows = ((a.source, a.mark) == (exhibit.source, exhibit.mark) for a, _ in waiting)
                index = next((n for n, is_it in enumerate(shows) if is_it), None)
                if index is not None and (placed := self._picture(name, exhibit)):
                    self._note(placed, *waiting.pop(index))
            if name == "cover" and self.job.issue and not self.job.issue.covers.art:
                subject = Subject("cover", self.job.issue.place.file)
                grid = press_input.flatplan.grid
                whole = Box(0, 0, grid.page_width, grid.page_height)
                self.found[subject] = Arrangeable(subject, "The cover", 1, [(0, whole)])
        found = (placed for placed in self.found.values() if placed.areas)
        return sorted(found, key=lambda placed: (placed.areas[0][0], placed.areas[0][1].y))

    def _displays_of(self, file: str) -> list[Node]:
        article = self.articles.get(file)
        return displays_among(article.body, article.notes) if article else []

    def _at(self, file: str, line: int) -> tuple[int, Node] | None:
        return next(((n, d) for n, d in enumerate(self._displays(file)) if d.line == line), None)

    def _display(self, role: Role, article: Article, index: int, node: Node) -> Arrangeable:
        kind = registry.SHOWN.get(node.name) if node.kind == "block_directive" else None
        thing = kind and self.made.context.labels.thing(kind.key, node.text, article)
        caption = getattr(thing, "caption", None) or getattr(thing, "title", None)
        title = plain_text(node.children) if node.kind == "figure" else node.text
        title = node.attrs.get("caption") or node.attrs.get("title") or title
        title = caption.plain if caption else title
        if role == "float":
            title = f"{node.name.capitalize()}: {title}".removesuffix(": ")
        home = thing.place.file if thing else ""
        return self._entry(Subject(role, article.file, index, shown_by(node), home), title)

    def _entry(self, subject: Subject, title: str) -> Arrangeable:
        article = self.articles.get(subject.file)
        columns = (article and article.columns) or self.made.context.grid.columns
        return self.found.setdefault(subject, Arrangeable(subject, title, columns))

    def _float(self, take: str, slugs: list[Pasted]) -> None:
        """Note a float that is no picture, by the room that it takes in each of its frames."""
        place = self.made.takes[take].place
        found = self._at(place.file, place.line)
        if not found or "figure" in (found[1].kind, found[1].name):
            return
        kind = registry.SHOWN.get(found[1].name)
        if found[1].kind == "block_directive" and not (kind and kind.display):
            return  # such as a scenario, which places its own parts
        placed = self._display("float", self.articles[place.file], *found)
        frames = defaultdict(list)
        for at in slugs:
            frames[id(at.frame)].append(at)
        for first, *rest in frames.values():
            box, last = first.frame.box, (first, *rest)[-1]
            if first.frame.role != "float":  # it stays in the text
                depth = last.y + last.slug.bottom - last.slug.top - first.y
                box = Box(box.x, box.y + first.y, box.width, depth)
            placed.areas.append((self.pages[id(first.page)], box))

    def _picture(self, take: str, exhibit: Exhibit) -> Arrangeable | None:
        """What a picture's exhibit stands for, if it is of a kind that can be arranged."""
        place, issue = exhibit.place, self.job.issue
        if take == "cover" and issue and issue.covers.art and place == issue.covers.art.place:
            return self._entry(Subject("cover", place.file), "The cover")
        if not (article := self.articles.get(place.file)):
            return None
        if isinstance(article.opener, Design) and place == article.opener.file.place:
            return self._entry(Subject("design", place.file), article.title.plain)
        if article.art and place == article.art.file.place:
            return self._entry(Subject("art", place.file), article.title.plain)
        found = self._at(place.file, place.line)
        if not found or "figure" not in (found[1].kind, found[1].name):
            return None
        holders = {
            holder.name
            for holder in self._displays(place.file)
            if holder.kind == "container" and any(inner is found[1] for inner in holder.walk())
        }
        role: Role = "member" if "gallery" in holders else "picture"
        if role == "picture" and "sidebar" in holders:
            role = "boxed"
        placed = self._display(role, article, *found)
        placed.leads = ":opener" in take
        return placed

    def _note(self, placed: Arrangeable, art: Art, at: Pasted) -> None:
        grid = self.made.context.grid
        area = at.on_page(art.seen).within(Area(0, 0, grid.page_width, grid.page_height))
        placed.areas.append((self.pages[id(at.page)], Box.of(area)))
        placed.source = art.source
        placed.title = placed.title or posixpath.basename(art.source)
        if (
            art.seen.size
            and (picture := self.made.context.picture(art.source, None))
            and picture.pixels
        ):
            scale = at.frame.cropping.scale if at.frame.cropping else 1
            pixels = picture.pixels**2 / picture.ratio * art.kept * art.share
            placed.ppi = round(POINTS_PER_INCH * sqrt(pixels / art.seen.size) / scale)


def _listed(made: PlannedIssue) -> Iterator[OrderEntry]:
    job, schedule = made.context.job, made.schedule
    pages = defaultdict(list)
    for index, page in enumerate(made.press_input.flatplan.pages):
        for key in dict.fromkeys(frame.key for frame in page.frames):
            pages[key].append(index)
    entries = (*schedule.entries, *schedule.insert, *schedule.closing)
    ads = [entry for entry in entries if isinstance(entry, Ad)]
    for item in items_of(job.issue) if job.issue else []:
        entry, name, title = item.entry, item.name, item.title
        settings, keys = _settings(item), [item.name]
        if isinstance(entry, AdEntry):
            kind, title = "ad", entry.advertiser.plain if entry.advertiser else title
            own = [ad for ad in ads if ad.place == entry.place and ad.name == name][:1]
            ads = [ad for ad in ads if ad not in own]
            keys = [take for ad in own for take in (ad.take, ad.facing) if take]
        elif isinstance(entry, ArticleEntry):
            article = job.articles[name]
            kind, title = "story", article.title.plain
            if opener := article.opener:
                settings["opener"] = "design" if isinstance(opener, Design) else opener
        elif isinstance(entry, PlaceholderEntry):
            kind, keys = "placeholder", [name := entry.name]
        else:
            name = item.key.replace("#", "-") if entry.kind == "blank" else name
            kind, title, keys = "furniture", entry.kind.capitalize(), [name]
        on = [index for key in keys for index in pages[key]]
        part = item.cover or "insert" * bool(item.path[1:])
        locked = bool(locked_pages(job.lock, item))
        yield OrderEntry(item.key, kind, name, title, on, settings, part, locked)


def _settings(item: Item) -> dict[str, str]:
    """The keys that an entry gives, spelt as the window's controls spell them."""
    entry, settings = item.entry, {}
    for key in (*KEYS.get(type(entry), ()), "backs"):
        value: Any = getattr(entry, key, None)
        if value and key in entry.places:
            typed = "yes" if value is True else getattr(value, "file", value)
            settings[key] = f"{typed:.3g}" if isinstance(typed, float) else str(typed)
    return settings


def whole_picture(made: PlannedIssue, file: str) -> tuple[str, bytes] | None:
    """A picture uncropped, with its media type, as the archive site would show it."""
    from pipeline.tools.indexes.site.images import TYPES, WebImages

    context = made.context
    images = WebImages(
        Path(), made.press_input.style.locate, context.theme.typefaces, context.cache
    )
    image = images.converted("/" + quote(file))
    return (TYPES[image.kind], image.data) if image else None


async def _arrangement(request: Request) -> Response:
    return answer(await session_of(request).consult(arrangement))


async def _whole_picture(request: Request) -> Response:
    session, file = session_of(request), request.query_params.get("file", "")
    session.sources.path(file)
    if not (image := await session.consult(whole_picture, file)):
        raise HTTPException(404)
    return Response(image[1], media_type=image[0])


async def _settings_of(request: Request) -> Response:
    """A subject's keys as they are in the files now, whether or not those can be built."""
    subject = decoded(request.query_params.get("subject", "").encode(), Subject)
    settings = SubjectSource.of(subject, session_of(request).sources).settings()
    framing: dict[str, Any] = {}
    for key, parse in (("crop", parse_crop), ("focus", parse_focus)):
        with suppress(KeyError, BadValueError):
            framing[key] = parse(settings[key])
    whole = {key: value for key, value in settings.items() if key != "crop"}
    framing["focusIfWhole"] = heeds_focus(subject.role, whole)
    framing["focusIfCropped"] = heeds_focus(subject.role, whole | {"crop": "0 0 50 50"})
    return answer({"settings": settings, "keys": ROLES[subject.role][1], **framing})


async def _destinations(request: Request) -> Response:
    """The issues to which a story may be held over, and the name that a new one would have."""
    sources = session_of(request).sources
    later, new = later_issues(AssetFinder(sources.root), sources.issue_folder or ""), None
    with suppress(RefusedError):
        new = None if later else scaffold.next_issue(sources.root)
    return answer({"later": later, "new": new})


ACTIONS = (
    SetPicture,
    ReplacePicture,
    MovePicture,
    TakeOutPicture,
    MoveEntry,
    SetEntry,
    SetOpener,
    TakeOutAd,
    HoldOver,
)
ROUTES = (
    Route("/edit/arrangement", _arrangement),
    Route("/edit/picture", _whole_picture),
    Route("/edit/picture-settings", _settings_of),
    Route("/edit/destinations", _destinations),
)
