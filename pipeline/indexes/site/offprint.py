"""An issue's PDF for the web: made up as it was printed, then pasted without what is withheld.

Withheld type is never painted, so it is not in the file, and nothing else moves.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from msgspec.structs import replace as altered

from pipeline import build, makeup
from pipeline.components import Desk
from pipeline.components.story import FACING
from pipeline.components.views import article_view
from pipeline.diagnostics import Report
from pipeline.indexes.site import privacy
from pipeline.model.copy import Spec, Take
from pipeline.model.flatplan import Flatplan, Frame, Page
from pipeline.model.galley import UNTAGGED, Galley, Setting, Slug
from pipeline.press import editions
from pipeline.source import Article, Job, Node

# An address is set as a link to this, which gives its type a tag of its own and takes no room.
SEAL = "mailto:withheld-"
HEADINGS = ("opener", "jump-line", "jump-head", "furniture")
NOTICE_LINES = 6  # a shallower gap has no room to say why it is there


@dataclass(frozen=True)
class Offprint:
    pdf: bytes
    folios: dict[str, set[str]]  # that each story is on
    numbers: dict[str, str]  # the value of each page-number field


def offprint(
    job: Job, withheld: Collection[str], report: Report, options: build.Options
) -> Offprint | None:
    """`withheld` names articles by their files."""
    seals: dict[str, list[str]] = {file: [] for file in job.listings}
    listings = {
        file: privacy.veiled(listing, _sealer(seals[file]))
        for file, listing in job.listings.items()
    }
    with build.locked_up(replace(job, listings=listings), report, options) as made:
        if not made:
            return None
        plan, galleys = made.forme.flatplan, dict(made.forme.galleys)
        # A template that strips an address of its markup would get it past us.
        unsealed = {file for file in seals if not set(seals[file]) <= _links(file, plan, galleys)}
        articles = [*job.articles.values(), *job.fillers]
        gaps = list(_gaps(plan, [a for a in articles if a.file in {*withheld, *unsealed}]))
        galleys |= {
            take: _without_addresses(galley)
            for take, galley in galleys.items()
            if seals.get(take.rpartition(":")[0])
        }
        emptied = {paste.take for _, frame, _ in gaps for paste in frame.pastes}
        galleys |= {take: _blank(galleys[take]) for take in emptied}
        notices = list(_notices(made.desk, gaps))
        galleys |= made.room.set(notices, report)
        folios = _folios(plan)
        for (page, frame, _), notice in zip(gaps, notices, strict=True):
            page.frames.append(
                makeup.pasted_whole(frame.story, "text", notice.name, frame.box, galleys)
            )
        pdf = editions.screen(replace(made.forme, galleys=galleys), report)
    return None if report.failed else Offprint(pdf, folios, plan.numbers(galleys))


def _sealer(seals: list[str]) -> privacy.Veil:
    def unlinked(nodes: list[Node]) -> Iterator[Node]:
        for node in nodes:
            inner = list(unlinked(node.children))
            yield from inner if node.kind == "link" else [replace(node, children=inner)]

    def seal(nodes: list[Node]) -> list[Node]:
        seals.append(f"{SEAL}{len(seals)}")
        line = nodes[0].line if nodes else 1
        return [Node("link", line, attrs={"href": seals[-1]}, children=list(unlinked(nodes)))]

    return seal


def _links(story: str, plan: Flatplan, galleys: dict[str, Galley]) -> set[str]:
    slugs = (slug for _, frame, _, slug in plan.slugs(galleys) if frame.story == story)
    return {link.target for slug in slugs for link in slug.links if link.tag != UNTAGGED}


def _folios(plan: Flatplan) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for page in plan.pages:
        for frame in page.frames:
            found.setdefault(frame.story, set()).add(page.folio)
    return found


def _gaps(plan: Flatplan, articles: list[Article]) -> Iterator[tuple[Page, Frame, Article]]:
    """The frames that are left empty. A story keeps its headline, and its jump lines."""
    by_file = {article.file: article for article in articles}
    for page in plan.pages:
        for frame in page.frames:
            file, _, part = frame.pastes[0].take.rpartition(":") if frame.pastes else ("", "", "")
            if file in by_file and frame.role not in HEADINGS and part != FACING:
                yield page, frame, by_file[file]


def _notices(desk: Desk, gaps: list[tuple[Page, Frame, Article]]) -> Iterator[Take]:
    """A panel for each gap. A story's first on each page says why it is there."""
    told: set[tuple[str, str]] = set()
    for number, (page, frame, article) in enumerate(gaps):
        _, _, width, depth = frame.box
        roomy = depth >= NOTICE_LINES * desk.grid.leading and not frame.turned
        tells = roomy and (page.folio, article.file) not in told
        told |= {(page.folio, article.file)} if tells else set()
        values = {"article": article_view(desk, article), "depth": depth}
        specs = (
            Spec(desk.markup("indexes/withheld.html", tells=says, **values), width, depth)
            for says in dict.fromkeys((tells, False))
        )
        yield Take(f"withheld-{number}", article.place, tuple(specs), whole=True)


def _blank(galley: Galley) -> Galley:
    """The same lines, with nothing on them. Anchors stay, for the page numbers that cite them."""

    def emptied(slug: Slug) -> Slug:
        anchors = tuple(altered(anchor, label="") for anchor in slug.anchors)
        return Slug(slug.top, slug.bottom, anchors=anchors)

    blocks = (
        altered(
            block, settings=tuple(Setting(tuple(map(emptied, s.slugs))) for s in block.settings)
        )
        for block in galley.blocks
    )
    return Galley(galley.width, tuple(blocks), headers=tuple(map(emptied, galley.headers)))


def _without_addresses(galley: Galley) -> Galley:
    def cleared(slug: Slug) -> Slug:
        sealed = {link.tag for link in slug.links if link.target.startswith(SEAL)}
        marks = tuple(mark for mark in slug.marks if mark.tag not in sealed)
        links = tuple(link for link in slug.links if link.tag not in sealed)
        return altered(slug, marks=marks, links=links)

    def settings(among: tuple[Setting, ...]) -> tuple[Setting, ...]:
        return tuple(altered(one, slugs=tuple(map(cleared, one.slugs))) for one in among)

    blocks = (altered(block, settings=settings(block.settings)) for block in galley.blocks)
    return altered(galley, blocks=tuple(blocks))
