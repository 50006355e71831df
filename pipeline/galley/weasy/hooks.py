"""The functions that stand in for WeasyPrint's while a take is being set.

Each hook calls the original for whatever it does not handle, and for any document that is not a
take. docs/weasyprint.md lists these with every other patch, and a test holds it to the truth.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

import tinyhtml5.inputstream
import tinyhtml5.parser
import weasyprint.draw
import weasyprint.html
import weasyprint.layout.block
import weasyprint.layout.preferred
import weasyprint.layout.table
import weasyprint.svg.defs
from weasyprint.css import Style
from weasyprint.formatting_structure.boxes import (
    Box,
    LineBox,
    TextBox,
)
from weasyprint.layout import LayoutContext
from weasyprint.pdf.stream import Stream
from weasyprint.svg.bounding_box import is_valid_bounding_box
from weasyprint.svg.utils import alpha_value, color

from pipeline.galley.weasy import NO_SYSTEM_FONTS, gradients, parsing, text_painting
from pipeline.galley.weasy.art import SvgImage
from pipeline.galley.weasy.line_boxes import NO_EDGES, Surroundings, paragraph_of, set_lines
from pipeline.galley.weasy.paint_log import FAINTEST
from pipeline.galley.weasy.paragraph import RIGHT_TO_LEFT, UnsupportedError
from pipeline.galley.weasy.recording import RecordingStream
from pipeline.galley.weasy.svg_painter import Painter
from pipeline.galley.weasy.svg_paths import trace
from pipeline.model.galley import Area
from pipeline.pictures import refusing_truncated_files
from pipeline.support.interpreter import Patch

LENGTHS = (*NO_EDGES, "width", "min_width", "max_width", "height", "min_height", "max_height")
_lengths_of = attrgetter(*LENGTHS)


def iter_line_boxes(
    context: LayoutContext,
    box: LineBox,
    position_y: float,
    bottom_space: float,
    skip_stack: Any,
    containing_block: Box,
    absolute_boxes: list[Box],
    fixed_boxes: list[Box],
    first_letter_style: Any,
    first_line_style: Any,
) -> Iterator[tuple[Box, Any]]:
    """Break a paragraph by total fit, not greedily. In CSS columns it may resume at a line."""
    resumed = skip_stack.get("line") if skip_stack else 0
    if hasattr(context, "font_cache") and resumed is not None:
        around = Surroundings(context, containing_block, absolute_boxes, fixed_boxes)
        try:
            if first_letter_style or first_line_style:
                raise UnsupportedError
            lines = set_lines(box, position_y, context.font_cache, around)
        except UnsupportedError:
            pass
        else:
            drop = position_y - lines[min(resumed, len(lines) - 1)].position_y
            for number, line in enumerate(lines[resumed:], resumed + 1):
                line.translate(0, drop)
                yield line, {"line": number} if number < len(lines) else None
            return
    yield from ORIGINAL["iter_line_boxes"](
        context,
        box,
        position_y,
        bottom_space,
        skip_stack,
        containing_block,
        absolute_boxes,
        fixed_boxes,
        first_letter_style,
        first_line_style,
    )


def inline_line_widths(
    context: LayoutContext,
    box: Box,
    outer: bool,
    is_line_start: bool,
    minimum: bool,
    skip_stack: Any = None,
    first_line: bool = False,
) -> Iterator[float]:
    """Measure text for a table's columns by the same words and breaks that will fill them."""
    ours = hasattr(context, "font_cache") and not (first_line or skip_stack)
    if ours and isinstance(box, LineBox) and not getattr(box.style["text_indent"], "value", 1):
        try:
            paragraph = paragraph_of(box, context.font_cache, None)
        except UnsupportedError:
            pass
        else:
            return iter([0, *paragraph.widths(minimum, box.style["overflow_wrap"] == "anywhere")])
    widths: Iterator[float] = ORIGINAL["inline_line_widths"](
        context, box, outer, is_line_start, minimum, skip_stack, first_line
    )
    return widths


def resolve_percentages(box: Box, containing_block: Any) -> None:
    """Work out a box's margins and sizes once for each style and size of containing block."""
    block, known = containing_block, vars(box.style).setdefault("used_lengths", {})
    size = (block.width, block.height) if isinstance(block, Box) else block
    if lengths := known.get(size):
        vars(box).update(lengths)
        return
    ORIGINAL["resolve_percentages"](box, block)
    if box.style["border_collapse"] != "collapse":  # or its neighbours share its borders
        known[size] = dict(zip(LENGTHS, _lengths_of(box), strict=True))


def collapse_margin(margins: list[float]) -> float:
    return max([0, *margins]) + min([0, *margins])


def split_first_line(text: str, style: Style, context: Any, *rest: Any, **options: Any) -> Any:
    """Measure a piece of text once, in a table cell that our own line breaker declines."""
    known, key = vars(style).setdefault("first_lines", {}), (text, *rest, *options.values())
    if key not in known:
        _, *measures = ORIGINAL["split_first_line"](text, style, context, *rest, **options)
        known[key] = None, *measures
    return known[key]


def draw_text(stream: Stream, textbox: TextBox, *rest: Any) -> None:
    """Paint from shaped words, recording each for the proof that no text is lost."""
    if not isinstance(stream, RecordingStream):
        ORIGINAL["draw_text"](stream, textbox, *rest)
    elif RIGHT_TO_LEFT.search(textbox.text):
        stream.close_mark()
        ORIGINAL["draw_text"](stream, textbox, *rest)
        area = (textbox.position_x, textbox.position_y, textbox.width, textbox.height)
        stream.close_mark(stream.note(textbox.element, area, textbox.text).tag)
    elif not hasattr(textbox, "painted_with_word"):
        text = getattr(textbox, "set_text", None) or text_painting.as_set_text(stream, textbox)
        text_painting.paint_text(
            stream, text, textbox.position_x, textbox.position_y + textbox.baseline
        )


def draw_background_image(stream: Stream, layer: Any, style: Style) -> None:
    """Paint a gradient or tiled background into a form, so that it moves with its slug."""
    if not isinstance(stream, RecordingStream):
        ORIGINAL["draw_background_image"](stream, layer, style)
    elif layer.image is not None:
        with stream.form() as form:
            ORIGINAL["draw_background_image"](form, layer, style)
            if layer.repeat != ("no-repeat", "no-repeat") and hasattr(layer.image, "source"):
                _log_tile(form, layer)


def _log_tile(stream: RecordingStream, layer: Any) -> None:
    """Log a tiled picture by the area that it fills, since a pattern is never placed."""
    x, y, width, height = layer.painting_area
    if all((width, height, *layer.size)):
        stream.log.add(stream.ctm, Area(x, y, x + width, y + height), source=layer.image.source)


def inline_svg(tree: Any, base_url: str, url_fetcher: Any, context: LayoutContext) -> Any:
    """Treat inline SVG like any other drawing: painted once, placed many times."""
    if hasattr(context, "picture_loader"):
        return SvgImage(context.picture_loader, tree, base_url)
    return ORIGINAL["SVGImage"](tree, base_url, url_fetcher, context)


def svg_path(svg: Any, node: Any, font_size: float) -> None:
    """Trace a plain path quickly. The original also works out where markers would go."""
    marked = any(name.startswith("marker") for name in node.attrib)
    if isinstance(svg.stream, RecordingStream) and not marked and (ops := trace(node.get("d", ""))):
        svg.stream.stream.append(ops)
    else:
        ORIGINAL["path"](svg, node, font_size)


def svg_text(svg: Any, node: Any, font_size: float) -> None:
    """Paint SVG text and log the words that leave ink, for the proof that none is lost."""
    if not (isinstance(svg, Painter) and svg.paint_plain_text(node, font_size)):
        ORIGINAL["text"](svg, node, font_size)
    if isinstance(svg.stream, RecordingStream) and is_valid_bounding_box(node.text_bounding_box):
        x, y, width, height = node.text_bounding_box
        if width and font_size > 0 and (_inks(node, "fill") or _inks(node, "stroke")):
            svg.stream.log.add(svg.stream.ctm, Area(x, y, x + width, y + height), words=node.text)


def _inks(node: Any, paint: str) -> bool:
    """Whether a node's fill or stroke can be seen."""
    pattern, colour = node.get_paint(paint)
    strength = 1 if pattern else _alpha_of(colour) if colour else 0
    return bool(strength * alpha_value(node.get(f"{paint}-opacity", 1)) >= FAINTEST)


@lru_cache(256)
def _alpha_of(colour: str) -> float:
    return float(color(colour).alpha)


@lru_cache(4096)
def svg_size(*arguments: Any, **options: Any) -> Any:
    """Parse an SVG length once. Drawings repeat them, and the original runs an import for each."""
    return ORIGINAL["size"](*arguments, **options)


@lru_cache(4096)
def svg_transform(*arguments: Any) -> Any:
    """Parse an SVG transform once."""
    return ORIGINAL["transform"](*arguments)


@lru_cache(1024)
def svg_url(url: Any) -> Any:
    """Parse an address once. Each element is asked for three, and seldom has any."""
    return ORIGINAL["parse_url"](url)


def spread_linear_gradient(spread: str, *rest: Any) -> Any:
    """Repeat a gradient only as far as `gradients.budget` allows."""
    return ORIGINAL["spread_linear_gradient"](gradients.linear(spread, *rest), *rest)


def spread_radial_gradient(spread: str, *rest: Any) -> Any:
    return ORIGINAL["spread_radial_gradient"](gradients.radial(spread, *rest), *rest)


HOOKS = (
    (weasyprint.layout.block, "iter_line_boxes", iter_line_boxes),
    (weasyprint.layout.preferred, "inline_line_widths", inline_line_widths),
    (weasyprint.layout.block, "resolve_percentages", resolve_percentages),
    (weasyprint.layout.table, "resolve_percentages", resolve_percentages),
    (weasyprint.layout.block, "collapse_margin", collapse_margin),
    (weasyprint.layout.preferred, "split_first_line", split_first_line),
    (weasyprint.draw, "draw_text", draw_text),
    (weasyprint.draw, "draw_background_image", draw_background_image),
    (weasyprint.html, "SVGImage", inline_svg),
    (weasyprint.svg, "path", svg_path),
    (weasyprint.svg, "text", svg_text),
    (weasyprint.svg, "size", svg_size),
    (weasyprint.svg, "transform", svg_transform),
    (weasyprint.svg, "parse_url", svg_url),
    (weasyprint.svg.defs, "spread_linear_gradient", spread_linear_gradient),
    (weasyprint.svg.defs, "spread_radial_gradient", spread_radial_gradient),
)
ORIGINAL: dict[str, Any] = {name: getattr(module, name) for module, name, _ in HOOKS}
# All that is changed while a take is set, but for the logger, which `LogCollector` takes over.
PATCHES: tuple[Patch, ...] = (
    *((vars(module), name, hook) for module, name, hook in HOOKS),
    (weasyprint.svg.TAGS, "path", svg_path),
    *((weasyprint.svg.TAGS, tag, svg_text) for tag in ("a", "text", "textPath", "tspan")),
    (vars(tinyhtml5.inputstream), "characters_until_regex", parsing.PatternCache()),
    (vars(tinyhtml5.inputstream), "invalid_unicode_re", parsing.NOTHING),
    (vars(tinyhtml5.parser), "HTMLTokenizer", parsing.Tokenizer),
    refusing_truncated_files(),
    NO_SYSTEM_FONTS,
)
