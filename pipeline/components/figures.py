"""Pictures with their captions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from pipeline.components import wording
from pipeline.components.desk import Picture
from pipeline.components.display import PLACING, Display, Trial, check_options, placing
from pipeline.components.legibility import warn_if_undescribed
from pipeline.source import Figure, Node

if TYPE_CHECKING:
    from pipeline.components.text import Text

LANDSCAPE, PANORAMA = 1.2, 2.3  # width over height
LEAST_PPI = 150  # a picture is not widened to less than this unless the author asks
DEPTHS = (0.9, 0.8, 0.65, 0.4)  # of the page: less and less, until the caption fits too


def in_text(text: "Text", node: Node) -> Display | None:
    """An image on a line of its own."""
    check_options(text, node, (*PLACING, "id", "credit", "alt", "src"))
    src = node.attrs.get("src")
    picture = text.desk.picture(src, text.at(node), node.attrs.get("alt", "")) if src else None
    credit = text.option(node, "credit")
    caption = Markup('<span data-line="{}">{}</span>').format(
        node.line, Markup(text.html(node.children))
    )
    display = _display(
        text, node, picture, caption if node.children else Markup(), text.prose(credit)
    )
    if display:
        display.passages += wording.of_prose(credit)
    return display


def named(text: "Text", node: Node, figure: Figure) -> Display | None:
    check_options(text, node, PLACING)
    alt = figure.alt or (figure.caption.plain if figure.caption else "")
    picture = text.desk.picture(figure.file.file, figure.file.place, alt)
    display = _display(
        text, node, picture, text.prose(figure.caption), text.prose(figure.credit), figure
    )
    if display:
        display.passages += wording.of_prose(figure.caption, figure.credit)
    return display


def _display(
    text: "Text",
    node: Node,
    picture: Picture | None,
    caption: Markup,
    credit: Markup,
    figure: Figure | None = None,
) -> Display | None:
    if picture is None:
        return None
    picture.alt = picture.alt or caption.striptags()
    warn_if_undescribed(text.desk, picture, figure.file.place if figure else text.at(node))
    grid = text.desk.grid

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        if span is None:
            span = 1 if picture.ratio < LANDSCAPE else min(2, columns)
            span = columns if picture.ratio >= PANORAMA else span
            while (
                span > 1 and (picture.pixels or 1e9) * 72 / grid.measure(columns, span) < LEAST_PPI
            ):
                span -= 1
        return (Trial(span, {"depth": share * grid.depth}) for share in DEPTHS)

    values = {"picture": picture, "caption": caption, "credit": credit}
    wishes = placing(text, node, figure)
    return Display("components/figure.html", values, trials, whole=True, spreads=True, **wishes)
