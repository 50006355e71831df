"""Pictures with their captions."""

from collections.abc import Iterator
from copy import copy
from math import ceil
from typing import Any

from markupsafe import Markup

from pipeline.model.copy import Exhibit
from pipeline.render import exhibits, wording
from pipeline.render.context import Picture
from pipeline.render.display import PLACING, Display, Trial, check_options, placing, with_options
from pipeline.render.legibility import warn_if_undescribed
from pipeline.render.text import Text
from pipeline.source import Figure, Node
from pipeline.source.figure import SIZING, window
from pipeline.source.floats import Width
from pipeline.support.lengths import POINTS_PER_INCH, PRINT_UNITS

LANDSCAPE, PANORAMA = 1.2, 2.3  # width over height
LEAST_PPI = 150  # a picture is not widened to less than this unless the author asks
LEAST_SHOWN = 0.1  # of a picture, which a magazine's style may crop to a shape
NARROWED = 0.85  # of a column: what a box's padding and ragged lines leave of it
DEPTHS = (0.9, 0.8, 0.65, 0.4)  # of the page: less and less, until the caption fits too
OPTIONS = ("crop", "focus", *SIZING, "fixed")  # those that are read as a figure's keys


def in_text(text: Text, node: Node) -> Display | None:
    """The figure for an image on a line of its own."""
    check_options(text, node, (*PLACING, "id", "credit", "alt", "src", *OPTIONS))
    src = node.attrs.get("src")
    picture = text.context.picture(src, text.at(node), node.attrs.get("alt", "")) if src else None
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
    check_options(text, node, (*PLACING, *OPTIONS))
    alt = figure.alt or (figure.caption.plain if figure.caption else "")
    picture = text.context.picture(figure.file.file, figure.file.place, alt)
    display = _display(
        text, node, picture, text.prose(figure.caption), text.prose(figure.credit), figure
    )
    if display:
        display.passages += wording.of_prose(figure.caption, figure.credit)
    return display


def _wishes(text: Text, node: Node, figure: Figure | None) -> Figure:
    """A figure's keys with the directive's options over them, less those that cannot be obeyed."""
    blank = Figure.model_construct(place=text.at(node))  # type: ignore[call-arg]
    asked, report = with_options(text, node, figure or blank, OPTIONS), text.context.report

    def drop(key: str, where: str, hint: str) -> None:
        asked.warn_ignored(report, key, where=where, hint=hint)
        setattr(asked, key, None)

    if figure and ("height" in node.attrs) != ("lines" in node.attrs):
        setattr(asked, "lines" if "height" in node.attrs else "height", None)
    if asked.height and asked.lines:
        drop("lines", "beside a height", "Keep one of the two.")
    key, grid = "lines" if asked.lines else "height", text.context.grid
    asked.height = asked.lines * grid.leading if asked.lines else asked.height
    if asked.height and asked.height > grid.depth:
        message = f"{key} makes it {asked.height:.0f} pt deep, and a page has {grid.depth:.0f} pt"
        hint = "Make it less, or write span=full-page."
        report.error("bad-option", asked.place_of(key), message, hint)
        asked.height = None
    if node.attrs.get("span", asked.span or "").lower() == "spread":
        drop("width", "on a spread, which is as wide as two pages", "Take it out.")
    if asked.width and asked.height and len(asked.crop or ()) == 2:
        drop("crop", "beside both a width and a depth", "Take one of the three out.")
    is_opener_art = figure and text.article and figure is text.article.art
    if len(asked.crop or ()) != 2 and not (asked.height or is_opener_art):
        where, hint = "on a figure that is not cropped to a shape", "Give it one, such as crop=3:2."
        asked.warn_ignored(report, "focus", where=where, hint=hint)
    return asked


def _framed(whole: Picture, asked: Figure, shape: float | None = None) -> Picture:
    """A picture as the author crops it, and then cropped about its focus to a `shape`, if any."""
    picture, crop = copy(whole), asked.crop
    if shape:
        left, top, right, bottom = window(crop, asked.focus, whole.ratio) if crop else (0, 0, 1, 1)
        across, down = right - left, bottom - top
        focus = asked.focus and ((asked.focus[0] - left) / across, (asked.focus[1] - top) / down)
        x0, y0, x1, y1 = window((shape, 1), focus, whole.ratio * across / down)
        crop = (left + x0 * across, top + y0 * down, left + x1 * across, top + y1 * down)
    picture.frame(crop, asked.focus)
    return picture


def _display(
    text: Text,
    node: Node,
    whole: Picture | None,
    caption: Markup,
    credit: Markup,
    figure: Figure | None = None,
) -> Display | None:
    asked = _wishes(text, node, figure)
    if whole is None:
        return None
    whole.alt = whole.alt or caption.striptags()
    warn_if_undescribed(text.context, whole, figure.file.place if figure else text.at(node))
    grid, picture, wishes = text.context.grid, _framed(whole, asked), placing(text, node, figure)
    width = asked.width
    if asked.height and len(asked.crop or ()) == 2:  # its shape and depth give its width
        width = Width(points=asked.height * picture.ratio)

    def usual_span(columns: int) -> int:
        """The fewest columns that hold its width, or else those that suit its shape and pixels."""
        if width:
            holds = (n for n in range(1, columns) if grid.measure(columns, n) > width.points - 1)
            return next(holds, columns)
        span = 1 if picture.ratio < LANDSCAPE else min(2, columns)
        span = columns if picture.ratio >= PANORAMA else span
        pixels = picture.pixels or 1e9
        while span > 1 and pixels * POINTS_PER_INCH / grid.measure(columns, span) < LEAST_PPI:
            span -= 1
        return span

    def sized(measure: float) -> dict[str, Any]:
        """The template's values for the author's width and depth, on a span of this measure."""
        if asked.width and asked.width.points > measure + 1:
            where = f"beyond the {measure / PRINT_UNITS['mm']:.0f}mm of its span"
            hint = "Make it less, or give it a wider span."
            asked.warn_ignored(text.context.report, "width", where=where, hint=hint)
        across = width.within(measure) if width else measure
        if wishes["span"] == "spread":
            across = 2 * (grid.width + grid.inside)
        shown = _framed(whole, asked, across / asked.height) if asked.height else picture
        return {"picture": shown, "width": width, "across": across, "height": asked.height}

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        """The sizes to try: one span, at lessening depths."""
        span = span or usual_span(columns)
        values = sized(grid.measure(columns, span))
        return (Trial(span, values | {"depth": share * grid.depth}) for share in DEPTHS)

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
    display = Display("components/figure.html", values, trials, whole=True, spreads=True, **wishes)
    display.confined, display.exhibits = confined, wanted
    display.fixed, display.sized = asked.fixed, bool(width or asked.height)
    return display
