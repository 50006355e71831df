"""Pictures with their captions."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TypeVar

from markupsafe import Markup

from pipeline.model.copy import Exhibit
from pipeline.render import exhibits, wording
from pipeline.render.context import Picture
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.render.legibility import warn_if_undescribed
from pipeline.render.text import Text
from pipeline.source import Figure, Node
from pipeline.source.figure import Crop, parse_crop, parse_focus
from pipeline.source.model import BadValueError
from pipeline.support.lengths import POINTS_PER_INCH

T = TypeVar("T")
LANDSCAPE, PANORAMA = 1.2, 2.3  # width over height
LEAST_PPI = 150  # a picture is not widened to less than this unless the author asks
LEAST_SHOWN = 0.1  # of a picture, which a magazine's style may crop to a shape
NARROWED = 0.85  # of a column: what a box's padding and ragged lines leave of it
DEPTHS = (0.9, 0.8, 0.65, 0.4)  # of the page: less and less, until the caption fits too


def in_text(text: Text, node: Node) -> Display | None:
    """The figure for an image on a line of its own."""
    check_options(text, node, (*PLACING, "id", "credit", "alt", "src", "crop", "focus"))
    src = node.attrs.get("src")
    picture = text.context.picture(src, text.at(node), node.attrs.get("alt", "")) if src else None
    crop, focus = _parsed(text, node, "crop", parse_crop), _parsed(text, node, "focus", parse_focus)
    _check_focus(text, node, crop, focus)
    if picture:
        picture.frame(crop, focus)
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


def named(text: Text, node: Node, figure: Figure) -> Display | None:
    check_options(text, node, PLACING)
    picture = text.context.figure(figure)
    _check_focus(text, node, figure.crop, figure.focus, figure)
    display = _display(
        text, node, picture, text.prose(figure.caption), text.prose(figure.credit), figure
    )
    if display:
        display.passages += wording.of_prose(figure.caption, figure.credit)
    return display


def _parsed(text: Text, node: Node, option: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(node.attrs[option]) if option in node.attrs else None
    except BadValueError as error:
        text.context.report.error(
            "bad-option", text.at(node), f"{option} {error.message}", error.hint
        )
        return None


def _check_focus(
    text: Text, node: Node, crop: Crop | None, focus: object, figure: Figure | None = None
) -> None:
    """Warn of a `focus` that has no effect, because the picture is not cropped to a shape."""
    is_opener_art = figure and text.article and figure is text.article.art
    if focus and len(crop or ()) != 2 and not is_opener_art:
        place = figure.place_of("focus") if figure else text.at(node)
        where, hint = "on a figure that is not cropped to a shape", "Give it one, such as crop=3:2."
        text.context.report.no_effect(place, "focus", where, hint)


def _display(
    text: Text,
    node: Node,
    picture: Picture | None,
    caption: Markup,
    credit: Markup,
    figure: Figure | None = None,
) -> Display | None:
    if picture is None:
        return None
    picture.alt = picture.alt or caption.striptags()
    warn_if_undescribed(text.context, picture, figure.file.place if figure else text.at(node))
    grid = text.context.grid

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        """The sizes to try: a span that suits the shape and resolution, at lessening depths."""
        if span is None:
            span = 1 if picture.ratio < LANDSCAPE else min(2, columns)
            span = columns if picture.ratio >= PANORAMA else span
            pixels = picture.pixels or 1e9
            while span > 1 and pixels * POINTS_PER_INCH / grid.measure(columns, span) < LEAST_PPI:
                span -= 1
        return (Trial(span, {"depth": share * grid.depth}) for share in DEPTHS)

    def confined(room: float) -> dict[str, float]:
        """The picture's depth within `room` points, leaving space for its caption."""
        size = text.context.job.magazine.text_size
        length = text.context.theme.text_width(
            f"Figure 00 {caption.striptags()} {credit.striptags()}"
        )
        lines = ceil(length * size / (NARROWED * grid.measure(text.columns)))
        return {"depth": max(min(DEPTHS[0] * grid.depth, room - (lines + 1) * size), room / 4)}

    def wanted(trial: Trial, half: str | None) -> tuple[Exhibit, ...]:
        words = exhibits.caption(figure.caption) if figure else tuple(wording.of_nodes([node]))
        terms = {"freedom": "half" if half else "framed", "least_share": LEAST_SHOWN}
        return exhibits.of_picture(picture, text.at(node), caption=words, **terms)

    values = {"picture": picture, "caption": caption, "credit": credit}
    wishes = placing(text, node, figure)
    display = Display("components/figure.html", values, trials, whole=True, spreads=True, **wishes)
    display.confined, display.exhibits = confined, wanted
    return display
