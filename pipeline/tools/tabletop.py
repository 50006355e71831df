"""`hexpress counters`: exports counters as PNG files, one a face, for virtual tabletops."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pipeline import render, source
from pipeline.caching.store import Cache
from pipeline.components.counters.render import CounterView
from pipeline.components.sheets.render import every_counter
from pipeline.galley import Typesetter
from pipeline.model.copy import HouseStyle, Spec, Take
from pipeline.model.flatplan import Box, Flatplan, Frame, Page, Paste
from pipeline.press import editions
from pipeline.press.input import Imprint, PressInput
from pipeline.support.diagnostics import Place, Report
from pipeline.support.lengths import POINTS_PER_INCH
from pipeline.wargame.names import filed

EDGE = 72  # points: every face is set at this size, and rendered at its own
FINEST = 2400  # pixels an inch: an author's own art is not made coarser before it is rendered
LONGEST_NAME = 60
DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")  # no file on Windows may be called so


class Face(NamedTuple):
    url: str
    size: float
    place: Place


class Export(NamedTuple):
    name: str  # of the issue or the article
    pictures: Iterator[tuple[str, bytes]]  # file names and contents, rendered as they are taken


def export(path: Path | None, report: Report, dpi: int) -> Export | None:
    """Export every counter that the articles or the magazine describe. None if there are errors."""
    if not (job := source.read(path, report)):
        return None
    context = render.RenderContext.of(job, report)
    faces = _named_faces(every_counter(context))
    style = render.prepare(context).style
    if not faces and not report.failed:
        place = (job.issue or next(iter(job.articles.values()))).place
        hint = 'Describe some under "counters" in the front matter.'
        report.error("no-counters", place, "there are no counters to export", hint)
    if report.failed:
        return None
    pdf = _printed(context, style, list(faces.values()))
    return None if report.failed else Export(job.name, _rendered(pdf, faces, dpi))


def _named_faces(counters: Iterator[tuple[str, CounterView, float]]) -> dict[str, Face]:
    """Name each face's file. A taken name gains its article's name, and then a number."""
    faces: dict[str, Face] = {}
    seen = set()
    for stem, counter, size in counters:
        name = counter.name.rpartition(".md/")[2]
        if (likeness := (name, counter.url, counter.back_url, size)) in seen:
            continue
        seen.add(likeness)
        numbered = (f"{_safe(name)}-{number}" for number in range(2, len(faces) + 3))
        for base in (_safe(name), _safe(f"{stem} {name}"), *numbered):
            if f"{base}.png" not in faces:
                break
        faces[f"{base}.png"] = Face(counter.url, size, counter.place)
        if counter.back_url:  # no safe name has an underscore, so this one is free
            faces[f"{base}_back.png"] = Face(counter.back_url, size, counter.place)
    return faces


def _safe(name: str) -> str:
    """A file name that any disk takes. It is in lower case, as some do not tell `A` from `a`."""
    safe = "-".join(re.findall(r"[^\W_]+", filed(name).lower()))[:LONGEST_NAME].rstrip("-")
    return f"counter-{safe}".rstrip("-") if not safe or DEVICES.fullmatch(safe) else safe


def _printed(context: render.RenderContext, style: HouseStyle, faces: list[Face]) -> bytes:
    """A PDF with a page for each face."""
    takes = []
    for number, face in enumerate(faces):
        markup = context.markup("counters/tabletop.html", url=face.url, edge=EDGE)
        takes.append(Take(f"face-{number}", face.place, (Spec(markup, EDGE, EDGE),), whole=True))
    with closing(Typesetter(style, Cache(None), 1, lambda done, total: None)) as typesetter:
        galleys = typesetter.set(takes, context.report)
    if context.report.failed:
        return b""
    box = Box(0, 0, EDGE, EDGE)
    pages = [
        Page(take.name, "right", [Frame(take.name, "ad", box, (Paste(take.name, 0, 0, 0, 1, 0),))])
        for take in takes
    ]
    flatplan = Flatplan(replace(context.grid, page_width=EDGE, page_height=EDGE), pages)
    imprint = Imprint(context.job.name, context.job.magazine.language)
    press_input = PressInput(
        flatplan, galleys, style, imprint, {take.name: take.place for take in takes}
    )
    return editions.screen(press_input, context.report, resolution=FINEST)


def _rendered(pdf: bytes, faces: dict[str, Face], dpi: int) -> Iterator[tuple[str, bytes]]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page, (name, face) in zip(document, faces.items(), strict=True):
            pixels = round(face.size / POINTS_PER_INCH * dpi)
            # PDFium rounds a page's size up, so a whole number must not be overshot.
            picture = page.render(scale=(pixels - 1e-6) / EDGE).to_pil().convert("RGB")
            picture.save(data := BytesIO(), "PNG", dpi=(dpi, dpi))
            yield name, data.getvalue()
