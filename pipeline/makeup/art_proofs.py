"""The proofs, on every build, that all art is on a page as it should be, and its lettering too.

What is wanted comes from the sources, as the exhibits of each take. What is found is the art that
galley logged as it painted, moved to wherever the flatplan pastes it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from posixpath import basename
from typing import NamedTuple

from pipeline.makeup.proofs import OURS, lacks, letters
from pipeline.model.copy import Exhibit, Take, Wording
from pipeline.model.flatplan import Flatplan, Frame, Galleys, Page
from pipeline.model.galley import EVERYWHERE, Area, Art, Slug
from pipeline.model.schedule import Ad, Photo, Schedule
from pipeline.support.diagnostics import Place, Report

MOST_STRETCH = 1.01
ROUNDING = 0.0005  # of a photograph's area or width
SPECK = 3  # points; art that is smaller is as good as lost
OVERHANG = 6  # points by which art may pass its frame, as a counter in a first line does
WIDEST_BLEED = 30  # points
WIDEST_GAP = 72  # points of blank paper between art and its caption
TEMPLATES = "See to the magazine's templates and stylesheets."


class Pasted(NamedTuple):
    """A slug where the flatplan has it."""

    page: Page
    frame: Frame
    y: float  # below the top of the frame
    slug: Slug

    def on_page(self, area: Area) -> Area:
        return self.frame.shows(area.shifted(0, self.y))

    def text(self) -> Iterator[tuple[int, str, Area]]:
        """Each piece with its source line, and where it is in the frame."""
        slug = self.slug
        whole = Area(0, 0, slug.right, slug.bottom - slug.top)
        areas = slug.areas or [whole] * len(slug.text)
        for (line, text), area in zip(slug.text, areas, strict=True):
            yield line, text, area.shifted(0, self.y)


class Showing(NamedTuple):
    """One painting of a piece of art, and the slug that it is in."""

    art: Art
    at: Pasted


def prove_art(
    schedule: Schedule,
    takes: Mapping[str, Take],
    wordings: Iterable[Wording],
    flatplan: Flatplan,
    galleys: Galleys,
    report: Report,
    excused: Collection[str] = (),
) -> None:
    """Report art that is lost, doubled, stretched, misplaced or parted from its caption.

    Files that already have an error in a draft are `excused`: what they lose is no second error.
    """
    pasted = _pasted(flatplan, galleys, takes)
    grid = flatplan.grid
    # A template does not know its page's side, so it bleeds art by the wider margin on both.
    reach = WIDEST_BLEED + abs(grid.inside - grid.outside)
    proof = _ArtProof(Area(0, 0, grid.page_width, grid.page_height), reach, report)
    due = set(_due(schedule, pasted))
    for name, take in takes.items():
        if (name not in due and name not in pasted) or take.place.file in excused:
            continue
        spec = take.specs[galleys[name].spec]
        for exhibit in _grouped(spec.exhibits):
            # A thing that is faulty where it is defined leaves no mark where it is used.
            unmade = excused and exhibit.mark not in spec.markup
            if not (unmade or exhibit.place.file in excused):
                homes = (name, *exhibit.elsewhere)
                proof.exhibit(exhibit, [at for home in homes for at in pasted.get(home, ())])
    for each in (each for story in schedule.stories for each in story.floats):
        if each.photo and each.photo.widest and each.take in pasted:
            proof.elastic(each.photo, pasted[each.take], takes[each.take].place)
    legends = defaultdict(list)
    for wording in wordings:
        if wording.drawing:
            legends[wording.drawing].append(wording)
    for name, slugs in pasted.items():
        for art in (art for at in slugs for art in at.slug.art):
            proof.anywhere(art, takes[name].place, legends)


def _pasted(
    flatplan: Flatplan, galleys: Galleys, takes: Mapping[str, Take]
) -> dict[str, list[Pasted]]:
    """Each take that is placed, with its slugs if it has or should have art. Most are only text."""
    found: dict[str, list[Pasted]] = defaultdict(list)
    wanted = {
        name
        for name, galley in galleys.items()
        if any(slug.art for block in galley.blocks for slug in block.settings[0].slugs)
        or (name in takes and takes[name].specs[galley.spec].exhibits)
    }
    for page in flatplan.pages:
        for frame in page.frames:
            for paste in frame.pastes:
                if paste.take not in wanted:
                    found.setdefault(paste.take, [])
                    continue
                slugs = paste.slugs(galleys)
                y = paste.y - slugs[0].top
                found[paste.take] += [Pasted(page, frame, y + slug.top, slug) for slug in slugs]
    return dict(found)


def _due(schedule: Schedule, placed: Collection[str]) -> Iterator[str]:
    """The takes that no plan may leave out. Of an opener or a house ad, it chooses one size."""
    fillers = (filler for filler in schedule.fillers if filler.body in placed)
    for entry in (*schedule.entries, *schedule.insert, *schedule.closing, *fillers):
        if isinstance(entry, Ad):
            yield entry.take
        elif entry:
            yield from (entry.body, entry.notes or entry.body)
            yield from (spec.take for spec in entry.floats if not spec.optional)
            if not any(head.take in placed for head in entry.heads):
                yield from (head.take for head in entry.heads[:1])


def _grouped(exhibits: Iterable[Exhibit]) -> Iterator[Exhibit]:
    """The exhibits, each with the total count of those that look the same on the page."""
    exhibits = list(exhibits)
    counts: Counter[tuple[str, str | None]] = Counter()
    for exhibit in exhibits:
        counts[exhibit.mark, exhibit.source] += exhibit.count
    return (replace(each, count=counts[each.mark, each.source]) for each in exhibits)


class _ArtProof:
    def __init__(self, trim: Area, reach: float, report: Report) -> None:
        """`reach` is how far past the trim art may bleed."""
        self.trim, self.reach, self.report = trim, reach, report
        self._named: dict[str, Exhibit] = {}  # by source, the first of each
        self._seen: set[str] = set()  # the sources whose lettering and omissions are dealt with
        self._distorted: set[int] = set()

    def exhibit(self, exhibit: Exhibit, slugs: list[Pasted]) -> None:
        """Check one exhibit against the slugs in which it should be."""
        if exhibit.source is None:
            self._type_only(exhibit, slugs)
            return
        if exhibit.source:
            self._named.setdefault(exhibit.source, exhibit)
        showings = [Showing(art, at) for at in slugs for art in at.slug.art if _shows(art, exhibit)]
        # Copies may be there for ornament, as when an ad is mirrored into the bleed.
        chief = [shown for shown in showings if not shown.art.decorative]
        if len(showings) < exhibit.count:
            hint = "A template leaves it out, or a style hides it."
            self._error("lost-picture", exhibit, "did not reach a page", hint)
            return
        # A template may add drawings of its own to a chart, so each must be there again.
        times = Counter(shown.art.source for shown in chief).values()
        again = bool(exhibit.source) or min(times, default=0) > 1
        if len(chief) > exhibit.count and again and not exhibit.repeats:
            self._error("doubled-picture", exhibit, "is printed too many times")
            return
        for shown in chief or [max(showings, key=self._size_on_page)]:
            self._shape(shown.art, exhibit.name, exhibit.place)
            if fault := self._misplacing(shown, exhibit):
                self._error("misplaced-picture", exhibit, f"{fault} on page {shown.at.page.folio}")
                return
        self._contents(exhibit, [shown.art for shown in showings])
        if _is_parted(exhibit, showings, slugs):
            hint = f"Shorten the caption, or crop the picture so that both fit. {TEMPLATES}"
            self._error("parted-caption", exhibit, "is parted from its caption", hint)

    def elastic(self, photo: Photo, slugs: list[Pasted], place: Place) -> None:
        """Check that make-up has not cropped a photograph too much, or enlarged it too far."""
        for at in slugs:
            if crop := at.frame.cropping:
                seen = at.slug.art[0].seen
                lost = 1 - at.on_page(seen).size / (seen.size * crop.scale**2)
                if lost > photo.trim + ROUNDING:
                    message = f"this has {lost:.0%} of it cut off on page {at.page.folio}"
                    self.report.error("misplaced-picture", place, message, OURS)
                elif seen.width * crop.scale > photo.widest * (1 + ROUNDING):
                    message = f"this is too large for its pixels on page {at.page.folio}"
                    self.report.error("misplaced-picture", place, message, OURS)

    def anywhere(self, art: Art, place: Place, legends: Mapping[str, list[Wording]]) -> None:
        """Check the shape and lettering of art wherever it is used, as on the cover."""
        if exhibit := self._named.get(art.source):
            self._shape(art, exhibit.name, place)
        for source in (art.source, *art.inner):
            if source in self._seen:
                continue
            self._seen.add(source)
            self._legends(legends.get(source, ()), art.lettering.get(source, ()))
            if omitted := art.omissions.get(source):
                first = self._named.get(source)
                listed = "; ".join(omitted[:3]) + "; and more" * bool(omitted[3:])
                message = f"{basename(source)} prints without {listed}"
                hint = "Save it as PDF or PNG; or in a drawing program, turn its text into paths."
                self.report.warning("svg-unpainted", first.place if first else place, message, hint)

    def _error(self, code: str, exhibit: Exhibit, fault: str, hint: str = TEMPLATES) -> None:
        self.report.error(code, exhibit.place, f"{exhibit.name} {fault}", hint)

    def _size_on_page(self, shown: Showing) -> float:
        return shown.at.on_page(shown.art.seen).within(self.trim).size

    def _type_only(self, exhibit: Exhibit, slugs: list[Pasted]) -> None:
        """Check that an exhibit with no art is not doubled. `prove_text` sees if it is lost."""
        found = _by_line((line, text) for at in slugs for line, text in at.slug.text)
        wanted = _by_line(exhibit.caption)
        times = exhibit.count + 1
        if wanted and not any(lacks(found.get(n, ""), times * text) for n, text in wanted.items()):
            self._error("doubled-picture", exhibit, "is printed too many times")

    def _shape(self, art: Art, name: str, place: Place) -> None:
        if art.stretch > MOST_STRETCH and id(art) not in self._distorted:
            self._distorted.add(id(art))
            message = f"{name} is stretched out of shape by {art.stretch - 1:.0%}"
            hint = 'A style gives it both a width and a height: add "object-fit: contain" to that.'
            self.report.error("stretched-picture", place, message, hint)

    def _misplacing(self, shown: Showing, exhibit: Exhibit) -> str | None:
        """What is wrong with the art's place. It may leave its frame to bleed, but hit no other."""
        (art, at), trim = shown, self.trim
        area, frame = at.on_page(art.seen), at.frame.box.area
        if at.frame.cropping:  # `prove_layout` sees that it fills its bleed
            area = area.within(trim)
        if art.share < exhibit.least_share:
            return f"has {1 - art.share:.0%} of it cut off"
        if not area.within(trim).size:
            return "is beyond the edge of the paper"
        column = _column(at, art.room.shifted(0, at.y)).grown(OVERHANG)
        if art.seen.left < column.left or art.seen.right > column.right:
            return "is outside its column"
        for near, far in ((0, 2), (1, 3)):
            passes = (area[near] < frame[near] - OVERHANG, area[far] > frame[far] + OVERHANG)
            past_trim = (trim[near] - area[near], area[far] - trim[far])
            spans = area[near] <= frame[near] + OVERHANG and area[far] >= frame[far] - OVERHANG
            if not any(passes) or (exhibit.freedom == "half" and not near):
                continue
            if exhibit.freedom == "framed":
                bleeds = all(
                    -1 < past <= self.reach
                    for past, passed in zip(past_trim, passes, strict=True)
                    if passed
                )
                if not (bleeds and (spans or near)):  # a caption may be over or under it
                    return "is outside its frame"
            elif max(past_trim) > self.reach and not spans:
                return "runs off the paper"
        if art.decorative or area.within(trim).size >= trim.size - 1:
            return None  # a ground, which other things are meant to stand on
        for other in at.page.frames:
            apart = other is not at.frame and other.role != "furniture"
            if apart and area.grown(-OVERHANG).within(other.box.area).size:
                return f"runs into {basename(other.story)}"
        return None

    def _contents(self, exhibit: Exhibit, found: list[Art]) -> None:
        """Check that a drawing has all its inner art and its lettering."""
        inner: Counter[str] = Counter()
        for art in found:
            inner.update(art.inner)
        if lost := Counter(exhibit.inner) - inner:
            what = "counter" if all(source.startswith("#") for source in lost) else "picture"
            fault = f"has lost {lost.total()} {what}{'s' * (lost.total() > 1)}"
            self._error("lost-picture", exhibit, fault, "A template leaves out or hides some.")
        painted = [words for art in found for words in art.lettering.get(art.source, ())]
        if missing := _unpainted(exhibit.lettering, painted):
            self._lost_text(exhibit.place, exhibit.name, missing)

    def _legends(self, wordings: Iterable[Wording], painted: Collection[str]) -> None:
        """Check a counter's legends. Like counters are one drawing, so each is checked alone."""
        for wording in dict.fromkeys(wordings):
            lines = {text: line for line, text in wording.passages}
            if missing := _unpainted((text for _, text in wording.passages), painted):
                self._lost_text(Place(wording.file, lines[missing[0]]), "a counter", missing)

    def _lost_text(self, place: Place, name: str, missing: list[str]) -> None:
        quoted = ", ".join(f'"{" ".join(text.split())}"' for text in missing[:4])
        message = f"this text of {name} was not painted: {quoted}{', …' * bool(missing[4:])}"
        self.report.error("lost-text", place, message, "A template leaves it out, or hides it.")


def _shows(art: Art, exhibit: Exhibit) -> bool:
    """Whether this art is the exhibit, perhaps within a template's drawing or as a background."""
    if art.mark != exhibit.mark and (art.mark or not (art.decorative and exhibit.source)):
        return False  # a background has no mark
    if max(art.seen.right - art.seen.left, art.seen.bottom - art.seen.top) < SPECK:
        return False
    return exhibit.source in ("", art.source) or exhibit.source in art.inner


def _by_line(passages: Iterable[tuple[int, str]]) -> dict[int, str]:
    lines = defaultdict(list)
    for line, text in passages:
        lines[line].append(text)
    return {line: letters(texts) for line, texts in lines.items()}


def _unpainted(wanted: Iterable[str], painted: Collection[str]) -> list[str]:
    """The wanted texts not painted. Each is sought whole, then by letter, as it may be split."""
    wanted_texts, painted_texts = Counter(wanted), Counter(painted)
    spare = Counter(letters(list((painted_texts - wanted_texts).elements())))
    missing = []
    for text in (wanted_texts - painted_texts).elements():
        if (needed := Counter(letters([text]))) <= spare:
            spare -= needed
        else:
            missing.append(text)
    return missing


def _is_parted(exhibit: Exhibit, showings: list[Showing], slugs: list[Pasted]) -> bool:
    """Whether the exhibit's caption is printed, but not beside any showing of it.

    A caption that is not in the take does not count: it is lost, or under the other half of a
    spread.
    """
    if not (wanted := _by_line(exhibit.caption)):
        return False
    pieces = [(at, *piece) for at in slugs for piece in at.text() if piece[0] in wanted]

    def covers(found: Iterable[tuple[int, str]]) -> bool:
        lines = _by_line(found)
        return not any(lacks(lines.get(line, ""), text) for line, text in wanted.items())

    if not covers((line, text) for _, line, text, _ in pieces):
        return False
    for art, at in showings:
        if at.frame.cropping:  # its caption has a frame of its own
            near = at.frame.box.area.grown(WIDEST_GAP)
            close = (
                p for p in pieces if p[0].page is at.page and near.within(p[0].frame.box.area).size
            )
            if covers((line, text) for _, line, text, _ in close):
                return False
            continue
        column = _column(at, art.room.shifted(0, at.y))
        beside = [
            (line, text, area)
            for other, line, text, area in pieces
            if other.frame is at.frame and _column(other, area) == column
        ]
        if covers((line, text) for line, text, _ in beside) and (
            exhibit.freedom == "free"
            or _gap(art.room.shifted(0, at.y), [area for *_, area in beside], at, slugs)
            <= WIDEST_GAP
        ):
            return False
    return True


def _column(at: Pasted, area: Area) -> Area:
    """The narrowest CSS column that holds the middle of an area of the frame."""
    columns = (column.shifted(0, at.y) for column in at.slug.columns)
    around = (column for column in columns if column.holds(area.centre))
    return min(around, key=lambda column: column.size, default=EVERYWHERE)


def _gap(art: Area, caption: list[Area], at: Pasted, slugs: list[Pasted]) -> float:
    """The deepest blank strip between art and its caption. A map's legend is no gap."""
    near = min(caption, key=lambda area: max(area.top - art.bottom, art.top - area.bottom))
    floor, end = min(art.bottom, near.bottom), max(art.top, near.top)
    if end - floor <= WIDEST_GAP:
        return end - floor
    within = [other for other in slugs if other.frame is at.frame]
    printed = [area for other in within for _, _, area in other.text()]
    printed += [each.seen.shifted(0, other.y) for other in within for each in other.slug.art]
    deepest = 0.0
    for area in sorted(printed, key=lambda area: area.top):
        deepest = max(deepest, min(area.top, end) - floor)
        floor = max(floor, area.bottom)
    return deepest
