"""Takes figures, tables and boxes out of a story's text, as takes that make-up can float."""

import re
from dataclasses import replace
from typing import Any, cast

from pipeline.model.copy import Exhibit, Spec, Take, TakeName, Wording
from pipeline.model.grid import Side
from pipeline.model.schedule import At, Float
from pipeline.render import exhibits, wording
from pipeline.render.context import RenderContext
from pipeline.render.display import Display, Trial, cue, warn_of_placing
from pipeline.render.labels import series_of
from pipeline.render.text import Maker, Text, plain_values
from pipeline.source import Article, Node
from pipeline.support.diagnostics import Place

SIDES: dict[str | None, Side] = {"left": "left", "right": "right", "front": "right", "back": "left"}


class Floats:
    """Collects one story's floats. Its `Text` calls `set_apart` for each display that it meets."""

    def __init__(self, context: RenderContext, article: Article, columns: int) -> None:
        self.context, self.article, self.columns = context, article, columns
        self.floats: list[Float] = []
        self.takes: list[Take] = []
        self.wordings: list[Wording] = []  # of those that make-up may leave out
        self.passages: list[wording.Passage] = []  # of the rest, which join the story's wording
        self.optional: list[Node] = []  # the nodes of the floats that may be left out
        self.apart: list[Node] = []  # every node that was taken out of the text

    def set_apart(self, node: Node, make: Maker) -> str:
        """Make a display's takes, and return the cues that mark its place in the text.

        A spread or a leaf has a take for each half.
        """
        text = Text(self.context, self.article.file, self.article)
        text.floated = node
        if not (display := make(text)):
            return ""
        values = plain_values(self.context, node, display) | display.values
        values |= {"footnotes": list(text.notes.values())}
        span = self._span(display, text.at(node))
        halves: list[str | None] = [None]
        if display.leaf:
            halves = ["front", "back"]
        elif display.span == "spread" and display.spreads:
            halves = ["left", "right"]
        if display.at == "here" and len(halves) > 1:
            where, hint = "on what takes two pages", "Write top or bottom, or take it out."
            warn_of_placing(text, node, display, "at", where, hint)
        self.apart += (nodes := [*display.introduction, node])
        held = [*text.exhibits, *text.in_notes, *exhibits.in_sentences(nodes, text.file)]
        takes = [self._add(display, text.at(node), values, span, half, held) for half in halves]
        self._pin(node, text.at(node), len(takes))
        # A sheet is cut out, not read with the text, so it may stand far from its mention.
        is_figure = series_of(node) == "figure" and node.name != "sheet"
        self.floats[-len(takes)] = replace(self.floats[-len(takes)], figure=is_figure)
        passages = [*display.passages, *text.passages]
        if display.optional:
            self.optional.append(node)
            passages += wording.of_nodes([node])
            self.wordings.append(
                Wording(self.article.file, frozenset(takes), tuple(passages), True)
            )
        else:
            self.passages += passages
        return "".join(map(cue, takes))

    def _pin(self, node: Node, place: Place, halves: int) -> None:
        """Fix the display just added to the page and column that its options name, if any."""
        wanted = {}
        for option, most in (("page", 9999), ("column", self.columns)):
            typed = node.attrs.get(option, "").upper().removeprefix("I-")
            if re.fullmatch("[0-9]{1,4}", typed) and 1 <= int(typed) <= most:
                wanted[option] = int(typed)
            elif option in node.attrs:
                message, hint = f'{option} cannot be "{typed}"', f"Write a number from 1 to {most}."
                self.context.report.error("bad-option", place, message, hint)
        if wanted:
            self.floats[-halves] = replace(
                self.floats[-halves],
                on_page=wanted.get("page"),
                column=wanted.get("column"),
                inline=False,
            )

    def _span(self, display: Display, place: Place) -> int | None:
        """The number of columns that the author asks for, or None if the display may choose."""
        if display.span == "spread" and not display.spreads:
            hint = "Use span=full-width or span=full-page."
            self.context.report.error("bad-option", place, "this cannot cross the gutter", hint)
        if not (display.span or "").isdigit():
            return self.columns if display.span else None
        if (span := int(display.span or 1)) > self.columns:
            message = f"span is {span}, but the article has only {self.columns} columns"
            self.context.report.warning(
                "span", place, message, "It takes them all; use span=full-width."
            )
        return min(span, self.columns)

    def _add(
        self,
        display: Display,
        place: Place,
        values: dict[str, Any],
        span: int | None,
        half: str | None,
        held: list[Exhibit],
    ) -> str:
        """Add a take with a spec for each of the display's trial sizes, and return its name.

        `held` is the art within its text, of which the right half of a spread has none.
        """
        full_page = display.span == "full-page" or display.fills
        template = "components/photograph.html" if display.photo else display.template
        values = values | {"half": half, "full_page": full_page}
        folds = half in ("left", "right") and not display.photo
        specs = []
        last: Trial | None = None
        for trial in (display.floated_trials or display.trials)(span, self.columns):
            if last is None or trial.values != last.values:
                markup = self.context.markup(
                    template, self.article.language, **values | trial.values
                )
                wanted = (*display.exhibits(trial, half), *held * (half != "right"))
            specs.append(replace(self._spec(markup, last := trial, folds), exhibits=wanted))
        name = str(TakeName(self.article.file, f"float-{len(self.floats) + 1}"))
        take = Take.of(name, place, specs, display.whole and not display.photo)
        spans = range(1, self.columns + 1) if display.elastic else ()
        measures = tuple(self.context.grid.measure(self.columns, n) for n in spans)
        self.takes.append(replace(take, measures=measures))
        at = cast(At | None, display.at)
        inline = not (half or display.photo) and (at == "here" or (display.stays and not at))
        side, leads = SIDES.get(half), half in ("left", "front")
        placed = Float(name, at, inline, full_page, side, leads, display.optional)
        placed = replace(placed, photo=display.photo or display.elastic)
        self.floats.append(replace(placed, place=place, span=span))
        return name

    def _spec(self, markup: str, trial: Trial, folds: bool) -> Spec:
        grid = self.context.grid
        width, depth = grid.measure(self.columns, trial.span), grid.depth
        if trial.turned:
            width, depth = grid.depth, grid.width
        elif folds:  # each half of a spread reaches the fold
            width += grid.inside
        limit = trial.limit * depth if trial.limit else None
        return Spec(markup, width, depth, limit, trial.span, trial.turned, trial.roomy)
