"""Assembles the pages into a PDF. The same flatplan and galleys give the same bytes."""

from dataclasses import dataclass
from io import BytesIO

from pikepdf import Dictionary, Name, ObjectStreamMode, Page, Pdf, String

from pipeline import __version__
from pipeline.diagnostics import Report
from pipeline.model.copy import HouseStyle
from pipeline.model.flatplan import Flatplan, Galleys
from pipeline.press.navigation import add_navigation
from pipeline.press.pasteup import PasteUp
from pipeline.press.stores import Stores


@dataclass(frozen=True)
class Imprint:
    """What the file says about itself."""

    title: str
    language: str


def print_issue(
    flatplan: Flatplan, galleys: Galleys, style: HouseStyle, imprint: Imprint, report: Report
) -> bytes:
    grid = flatplan.grid
    frames = (frame for page in flatplan.pages for frame in page.frames)
    used = dict.fromkeys(paste.take for frame in frames for paste in frame.pastes)
    numbers = flatplan.numbers(galleys)
    trim = [0, 0, round(grid.page_width, 3), round(grid.page_height, 3)]
    pdf = Pdf.new()
    stores = Stores(pdf, (galleys[take] for take in used), style, report)
    pasteups = [PasteUp(page, grid.page_height, galleys, numbers) for page in flatplan.pages]
    for pasteup in pasteups:
        content = pasteup.paste_all()
        page = Dictionary(
            Type=Name.Page,
            MediaBox=trim,
            TrimBox=trim,
            Resources=stores.for_content(content),
            Contents=pdf.make_stream(content),
        )
        pdf.pages.append(Page(page))
    add_navigation(pdf, pasteups)
    pdf.docinfo[Name.Title] = String(imprint.title)
    pdf.docinfo[Name.Producer] = String(f"Hexpress {__version__}")
    pdf.Root.Lang = String(imprint.language)
    pdf.Root.PageLayout = Name.TwoPageRight
    pdf.save(
        written := BytesIO(),
        min_version="1.7",
        deterministic_id=True,
        object_stream_mode=ObjectStreamMode.generate,
    )
    return written.getvalue()
