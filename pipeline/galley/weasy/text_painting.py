"""Paints text as PDF operators, from words that are already shaped.

Each run on a line is one text object, whose TJ array is its words' operators joined by spaces.
Justification is in three parts: the glyphs are scaled (Tz), the letters tracked (Tc), and each
space is adjusted by what remains. Each run is a mark with its own structure tag, and its text is
recorded for the proof that none is lost. A page number is painted only as far as its position:
press adds the digits.
"""

from weasyprint.css import Style
from weasyprint.draw.color import get_color
from weasyprint.formatting_structure.boxes import TextBox
from weasyprint.logger import LOGGER

from pipeline.galley.weasy.fonts import actual_text
from pipeline.galley.weasy.line_boxes import ALIGNMENTS, RunOnLine, SetText
from pipeline.galley.weasy.paragraph import TextRun
from pipeline.galley.weasy.recording import RecordingStream
from pipeline.model.galley import Field

SCALED_SHARE = 0.65  # of a line's flex; tracking does the rest
FIELD_CHARACTERS = "0123456789I-,"
RULES = {"underline": 0.12, "line-through": -0.28, "overline": -0.8}  # ems below the baseline


def as_set_text(stream: RecordingStream, box: TextBox) -> SetText:
    """The `SetText` for a text box that WeasyPrint's own line breaker made."""
    font = stream.pool.font_cache.font(box.style)
    run = TextRun(0, box.text, box, font, 0)
    words = [] if box.element.get("data-field") else box.text.expandtabs(4).split(" ")
    slack = 1 + box.justification_spacing / font.space if font.space else 1
    return SetText([RunOnLine(run, words, 0, box.width)], slack=slack, word_ends=False)


def paint_text(stream: RecordingStream, text: SetText, x: float, baseline: float) -> None:
    """Paint and record each run of the text, which starts at `x`."""
    stream.close_mark()
    for piece in text.pieces:
        run = piece.run
        style = run.box.style
        if style["visibility"] != "visible":
            continue
        left, y, size = x + piece.x, baseline - run.rise, run.font.size
        area = (left, y - 0.7 * size, piece.width, 0.85 * size)
        if not piece.words:
            _reserve(stream, piece, left, y, stream.note(run.box.element, area, "").tag)
            continue
        info = stream.note(run.box.element, area, " ".join(piece.words))
        words = list(map(run.font.word, piece.words))
        stream.pool.words.update(words, [run.font.word(" ")])
        stream.recording.missing += [(info.line, word.missing) for word in words if word.missing]
        shown = [word.ops for word in words]
        opening = ""
        if text.initial and piece is text.pieces[0]:
            letter, dx, dy = text.initial
            opening = _initial(stream, letter, x + dx, baseline + dy, piece.words[0])
            shown[0] += "]TJ EMC["
        ends = text.word_ends and piece is text.pieces[-1]
        ops = _show(text, piece, shown, sum([len(word.glyphs) for word in words]), ends)
        stream.stream.append(f"q BT {opening}{_start(run, left, y)} {ops} ET Q".encode())
        if style["color"].alpha != 1:
            _make_translucent(stream, style["color"].alpha)
        stream.close_mark(info.tag)
        if style["text_decoration_line"] != "none":
            _rule(stream, run, left, y, piece.width)


def _show(text: SetText, piece: RunOnLine, shown: list[str], glyphs: int, word_ends: bool) -> str:
    """The operators that show a run's words, justified to its width."""
    font = piece.run.font
    letters = piece.width - font.space * text.slack * (len(shown) - 1)
    scale = 1 + round(text.flex * SCALED_SHARE, 4)
    extra = (letters / scale - letters / (1 + text.flex)) / glyphs if glyphs else 0
    space = font.word(" ")
    widen = (font.space * text.slack / scale - space.width - extra) * 1000 / font.size
    gap = f"{space.ops} {-widen:.1f} " if abs(widen) > 0.05 else space.ops
    # A closing space keeps the last word apart from the next line's first in extracted text.
    ops = f"[{gap.join(shown)}{space.ops if word_ends else ''}]TJ"
    if scale != 1:
        ops = f"{scale * 100:.2f} Tz {ops}"
    if tracking := round(font.tracking + extra, 4):
        ops = f"{tracking:.4f} Tc {ops}"
    return ops.replace("><", "").replace("[]TJ", " ")


def _start(run: TextRun, x: float, y: float) -> str:
    """The operators that choose a run's colour, font and position."""
    return f"{_ink(run.box.style)} {run.font.select} 1 0 0 -1 {x:.2f} {y:.2f} Tm"


def _ink(style: Style) -> str:
    """The operator for a style's text colour."""
    ink: str | None = getattr(style, "ink", None)
    if ink is None:
        colour = style["color"]
        if colour.space not in ("srgb", "hsl", "hwb"):
            LOGGER.error("a colour is given in %s, and only sRGB can be printed", colour.space)
            return "0 g"
        channels = colour.to("srgb").coordinates
        ink = style.ink = " ".join(f"{channel:.4f}" for channel in channels) + " rg"
    return ink


def _make_translucent(stream: RecordingStream, alpha: float) -> None:
    """Give the text that was just painted an opacity."""
    ops = stream.stream.pop()
    with stream.stacked():
        stream.set_alpha(alpha)
        stream.stream.append(ops)


def _initial(stream: RecordingStream, letter: TextBox, x: float, y: float, rest: str) -> str:
    """The operators for a drop cap. They open a span that reads as the whole word."""
    (piece,) = letter.set_text.pieces
    run, capital = piece.run, "".join(piece.words)
    word = run.font.word(capital)
    stream.pool.words.add(word)
    stream.note(run.box.element, (x, y - run.font.size * 0.6, piece.width, 0), capital)
    if run.box.element.get("data-initial") == "whole":
        capital += " "
    return f"{actual_text(capital + rest)} {_start(run, x, y)} [{word.ops}]TJ "


def _reserve(stream: RecordingStream, piece: RunOnLine, x: float, y: float, tag: int) -> None:
    """Record a field for a page number, with the shaped characters that press may fill it with."""
    run = piece.run
    tokens = {character: run.font.word(character) for character in FIELD_CHARACTERS}
    stream.pool.words.update(tokens.values())
    field = Field(
        run.box.element.get("data-field", ""),
        piece.width,
        run.font.size,
        ALIGNMENTS.get(run.box.style["text_align_all"], 0),
        {character: (word.ops.encode(), word.width) for character, word in tokens.items()},
    )
    stream.stream.append(f"q BT {_start(run, x, y)} {run.font.tracking:.4f} Tc".encode())
    stream.close_mark(tag, field)


def _rule(stream: RecordingStream, run: TextRun, x: float, y: float, width: float) -> None:
    """Paint a run's underline, overline or strike-through."""
    style, size = run.box.style, run.font.size
    with stream.stacked():
        stream.set_color(get_color(style, "text_decoration_color"))
        for kind in sorted(RULES.keys() & style["text_decoration_line"]):
            stream.rectangle(x, y + RULES[kind] * size, width, size * 0.05)
        stream.fill()
    stream.close_mark()
