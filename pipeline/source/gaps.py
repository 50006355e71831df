"""Stand-ins for copy that cannot be set: a placeholder or, in a draft, an unreadable article."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from pipeline.source.article import Article
from pipeline.source.assets import Asset
from pipeline.source.decoding import lines_of
from pipeline.source.magazine import Magazine
from pipeline.source.prose import Prose
from pipeline.source.running_order import LONGEST, PlaceholderEntry
from pipeline.source.tree import Node
from pipeline.support.diagnostics import Place

if TYPE_CHECKING:
    from pipeline.source.job import Job

CHARACTER_EMS = 0.5  # with its share of short lines and subheads
OPENER = DISPLAY = 0.2  # pages
UNKNOWN = 1.0  # pages
_TITLE = re.compile(r"""^title:[ \t]*["']?(\w.{0,120}?)["' \t]*$""", re.MULTILINE | re.IGNORECASE)
_DISPLAY = re.compile(r"^(?:!\[|::(?!break|jump)[a-z])", re.MULTILINE)


@dataclass(frozen=True)
class Gap:
    """The space to keep for missing copy.

    `broken` tells an unreadable article from a placeholder.
    """

    pages: float
    broken: bool = False

    @property
    def bounded(self) -> float:
        return min(self.pages, LONGEST)


def add_placeholder(entry: PlaceholderEntry, job: "Job") -> None:
    """Add a placeholder to the job, named after its title so that `:page[]` and a lock find it."""
    slug = re.sub(r"\W+", "-", entry.placeholder.plain.lower()).strip("-") or "placeholder"
    entry.name = posixpath.join(posixpath.dirname(entry.place.file), slug)
    while entry.name in job.articles:
        entry.name += "+"
    job.articles[entry.name] = _headline_only(entry.name, entry.placeholder)
    job.gaps[entry.name] = Gap(entry.length)


def stand_in_for(asset: Asset, job: "Job") -> None:
    """Add a gap to the job, about as long as the article that could not be read."""
    text = "\n".join(lines_of(job.root, asset.file))
    title = found[1] if (found := _TITLE.search(text)) else asset.path.name
    place = Place(asset.file) if text else asset.place
    prose = Prose(title, place, [Node("text", place.line, text=title)])
    job.articles[asset.file] = _headline_only(asset.file, prose)
    job.gaps[asset.file] = Gap(
        _estimated_pages(text, job.magazine) if text else UNKNOWN, broken=True
    )


def _headline_only(file: str, title: Prose) -> Article:
    return Article(place=title.place, file=file, stem=PurePosixPath(file).stem, title=title)


def _estimated_pages(text: str, magazine: Magazine) -> float:
    """About how many pages the text would fill."""
    depth = magazine.paper[1] - magazine.margins.top - magazine.margins.bottom
    page = magazine.measure(magazine.columns) * magazine.columns * depth / magazine.leading
    running = len(" ".join(text.split())) * CHARACTER_EMS * magazine.text_size
    return OPENER + running / page + DISPLAY * len(_DISPLAY.findall(text))
