"""A map on the page: alone within a given space, or as a figure that chooses its span."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from markupsafe import Markup

from pipeline.components.maps.model import NO_CENTRE, HexMap
from pipeline.components.maps.model.marks import Typed
from pipeline.components.maps.render import legend
from pipeline.components.maps.render.board import Arrow, MapBoard, PlacedUnit
from pipeline.components.maps.render.counters import BRIEF, WHOLE
from pipeline.components.maps.render.drawing import MapDrawing, Scene
from pipeline.components.maps.render.resolving import crop, resolve
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits, wording
from pipeline.render.display import PLACING, Display, Trial, check_options, placing, warn_ignored
from pipeline.render.labels import Label
from pipeline.source import Node, Prose
from pipeline.wargame.hexes import Hex

if TYPE_CHECKING:
    from pipeline.render.inline import Inline
    from pipeline.render.text import Text

COMFORTABLE = 24  # points: a hex whose number and terrain can both be read
DEEPEST = 0.88  # of the page, for a figure that shares it with text
# Of the room for the map: the second, in case its caption is deeper than it seems.
SQUEEZES = (1, 0.7)
CAPTION_TYPE, CAPTION_LEADING = 8, 9.6
CROPPING = ("from", "to", "around")


def draw(
    text: "Inline",
    board: MapBoard,
    width: float,
    depth: float,
    *,
    units: Sequence[PlacedUnit] | None = None,
    arrows: Sequence[Arrow] | None = None,
    losses: Iterable[Hex] = (),
    thumbnail: bool = False,
) -> Markup:
    """Draw the map alone, within so many points. A thumbnail leaves out what has no room."""
    scene = Scene(text, board, units, arrows, losses)
    drawing = MapDrawing(scene, scene.frame(width, depth), thumbnail)
    if not thumbnail:
        drawing.check_type()
    return drawing.html()


def display(
    text: "Text",
    node: Node,
    board: MapBoard,
    *,
    units: Sequence[PlacedUnit] | None = None,
    arrows: Sequence[Arrow] | None = None,
    losses: Iterable[Hex] = (),
    caption: Prose | Markup | str | None = None,
    label: Label | None = None,
) -> Display:
    """The map as a figure. A caption that is prose is registered for the proof here."""
    scene, wishes = Scene(text, board, units, arrows, losses), placing(text, node, board.model)
    key = legend.entries(scene, ground=units is None)
    credit, prose = board.model.credit, caption if isinstance(caption, Prose) else None
    title = text.prose(caption) if isinstance(caption, Prose) else caption or ""
    words = {"caption": title, "credit": text.prose(credit)}
    sizer = _Sizer(scene, key, wishes["span"], Markup(" ").join(words.values()).striptags())
    printed = [
        *(label.text for _, label in scene.labels),
        *(entry.name for entry in key if isinstance(entry.name, Prose)),
        *{id(unit.note): unit.note for unit in scene.pieces.units}.values(),
    ]
    for phrase in printed:  # any footnotes that they call must be known before it is drawn
        text.prose(phrase)

    def wanted(trial: Trial, half: str | None) -> Iterator[Exhibit]:
        for exhibit in getattr(trial.values["art"].get(half), "exhibits", ()):
            yield replace(exhibit, place=text.at(node), caption=exhibits.caption(prose))

    return Display(
        "maps/figure.html",
        words,
        sizer.trials,
        passages=list(wording.of_prose(prose, credit, *printed)),
        whole=True,
        spreads=True,
        exhibits=wanted,
        label=label,
        **wishes,
    )


class _Sizer:
    """Chooses a map's span, and draws it at the sizes that leave room for its key and caption."""

    def __init__(
        self, scene: Scene, key: list[legend.KeyEntry], span: str | None, caption: str
    ) -> None:
        self.scene, self.key, self.span, self.caption = scene, key, span, caption
        self.page, self.theme = scene.text.context.grid, scene.text.context.theme
        self.depth = self.page.depth * (1 if span in ("full-page", "spread") else DEEPEST)
        self._trials: dict[tuple[int | None, int], list[Trial]] = {}

    def trials(self, span: int | None, columns: int) -> list[Trial]:
        """The sizes to try, cached because each half of a spread asks for the same."""
        if (span, columns) not in self._trials:
            self._trials[span, columns] = list(self._sizes(span or self._span(columns), columns))
        return self._trials[span, columns]

    def _span(self, columns: int) -> int:
        """The narrowest span at which the map reads well, or else is as large as it can be."""
        spans, pieces = range(1, columns + 1), self.scene.pieces
        sizes = [self.scene.frame(self.page.measure(columns, n), self.depth).size for n in spans]
        details = () if self.scene.board.model.counters == "blocks" else (WHOLE, BRIEF)
        wants = [max(pieces.least_hex(detail), COMFORTABLE) for detail in details] or [COMFORTABLE]
        fit = (n for want in (*wants, sizes[-1]) for n in spans if sizes[n - 1] >= want)
        return next(fit)

    def _sizes(self, span: int, columns: int) -> Iterator[Trial]:
        scene, spread = self.scene, self.span == "spread"
        measure = self.page.measure(columns, span)
        width = measure + self.page.inside * spread
        drawing = MapDrawing(scene, scene.frame(width, self.depth, spread))
        lines = ceil(1.1 * (self.theme.text_width(self.caption) + 5) * CAPTION_TYPE / measure)
        below = legend.depth(drawing, self.key, measure) + (lines + 1) * CAPTION_LEADING
        room = max(self.depth - below, self.depth / 4)
        frames = dict.fromkeys(scene.frame(width, room * share, spread) for share in SQUEEZES)
        for number, frame in enumerate(frames):
            drawing = drawing if frame == drawing.frame else MapDrawing(scene, frame)
            if not number:
                drawing.check_type()
            halves = ("left", "right") if spread else (None,)
            values = {
                "art": {half: drawing.html(half) for half in halves},
                "widths": {half: frame.outer(half).width * frame.size for half in halves},
                "measure": measure,
                "legend": legend.html(drawing, self.key),
            }
            yield Trial(span, values)


def named(text: "Text", node: Node, model: HexMap) -> Display | None:
    check_options(text, node, (*PLACING, *CROPPING, "radius", "caption"))
    if not (board := resolve(text, node.text.strip(), model)):
        return None
    radius = node.attrs.get("radius", "2")
    if not (radius.isdecimal() and len(radius) < 3 and int(radius)):
        hint = "Write a number of hexes, from 1 to 99."
        text.context.report.error("bad-option", text.at(node), f'radius cannot be "{radius}"', hint)
        return None
    first, to, around = (
        Typed(node.attrs[key], text.at(node)) if key in node.attrs else None for key in CROPPING
    )
    if not around:
        warn_ignored(text, node, "radius", where=NO_CENTRE[0], hint=NO_CENTRE[1])
    board = crop(board, first, to, around, int(radius))
    return display(text, node, board, caption=text.option(node, "caption") or model.caption)
