"""Renders stand-ins: labelled boxes in place of what is missing, broken or still to come."""

from collections.abc import Iterator, Sequence
from math import ceil

from pipeline.model.copy import Spec, Take, TakeName
from pipeline.model.schedule import Story
from pipeline.render.context import RenderContext, Rendered
from pipeline.render.display import Display, Run, Trial, placing
from pipeline.source import AdEntry, Asset, Gap, Node
from pipeline.support.diagnostics import Diagnostic, Place

TEMPLATE = "drafts/box.html"
LEAST_LINES = 5
DISPLAY_LINES = 12


def _errors_at(context: RenderContext, *places: Place, within: str = "") -> list[Diagnostic]:
    """The errors reported so far at any of these places, or anywhere in the file `within`."""
    return [
        found
        for found in context.report.diagnostics
        if found.severity == "error" and (found.place in places or found.place.file == within)
    ]


def _values(context: RenderContext, title: str, errors: Sequence[Diagnostic]) -> dict[str, object]:
    """What every stand-in's template is given, in characters that the fonts have."""
    printable = context.theme.printable
    told = [(printable(e.place.file.rpartition("/")[2]), e.place.line, e) for e in errors]
    listed = [(f"{f}:{line}", printable(e.message), printable(e.hint)) for f, line, e in told]
    return {"title": printable(title), "errors": listed, "anchor": "", "detail": ""}


def story(context: RenderContext, name: str, place: Place, gap: Gap) -> Rendered[Story]:
    """A stand-in for an article, with a box for each page. A short one may share its page."""
    grid, article = context.grid, context.job.articles.get(name)
    title = article.title.plain if article else name
    whole, rest = divmod(max(round(gap.bounded * grid.lines), LEAST_LINES), grid.lines)
    parts = [grid.lines] * whole + [max(rest, LEAST_LINES)] * bool(rest)
    errors = _errors_at(context, place, within=name) if gap.broken else []
    values = _values(context, title, errors) | {
        "kind": "broken" if gap.broken else "placeholder",
        "detail": f"{round(gap.pages, 1 if gap.broken else 2):g}",
        "width": grid.width,
        "parts": len(parts),
    }
    boxes = (
        context.theme.render(
            TEMPLATE,
            **values | {"anchor": name if part == 1 else ""},
            depth=min(lines, grid.lines) * grid.leading,
            part=part,
        )
        for part, lines in enumerate(parts, 1)
    )
    spec = Spec(context.document("".join(boxes)), grid.width, grid.depth)
    take = Take(str(TakeName(name, "stand-in")), place, (spec,))
    made = Story(
        name, place, take.name, 1, feature=bool(whole), start="new-page" if whole else None
    )
    return Rendered(made, [take])


def ad(context: RenderContext, entry: AdEntry, asset: Asset, width: float, depth: float) -> str:
    """A stand-in for an ad that is due, or in a draft for one whose art is missing or damaged."""
    errors = [] if entry.due else _errors_at(context, asset.place)
    values = _values(context, asset.path.name, errors) | {"detail": entry.size}
    values["kind"] = "due" if entry.due else "ad"
    return context.theme.render(TEMPLATE, **values, width=width, depth=depth)


def misfit(
    context: RenderContext, take: Take, errors: Sequence[Diagnostic], anchor: str = ""
) -> Take:
    """A stand-in for a float, an opener or a piece of furniture that would overrun its frame."""
    spec, grid = take.specs[-1], context.grid
    article = context.job.articles.get(anchor)
    title = article.title.plain if article else take.place.file.rpartition("/")[2]
    depth = min(DISPLAY_LINES * grid.leading, spec.depth)
    values = _values(context, title, errors) | {"kind": "misfit", "anchor": anchor}
    width = grid.width if spec.turned else spec.width
    markup = context.markup(TEMPLATE, **values, width=width, depth=depth)
    return Take(take.name, take.place, (Spec(markup, width, depth, span=spec.span),), whole=True)


def display(text: Run, node: Node) -> Display | None:
    """A stand-in for a figure, table or map that could not be made. Only a draft has one."""
    context, grid = text.context, text.context.grid
    if not context.report.draft:
        return None
    title = f"::{node.name}[{node.text}]" if node.name else node.kind
    values = _values(context, title, _errors_at(context, text.at(node)))
    values |= {"kind": "display", "anchor": context.labels.of(node).anchor}

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        width = grid.measure(columns, span or 1)
        lines = min(ceil(DISPLAY_LINES * (span or 1) ** 0.5), grid.lines // 2)
        yield Trial(span or 1, {"width": width, "depth": lines * grid.leading})

    wishes = placing(text, node)
    span = "full-width" if wishes["span"] == "spread" else wishes["span"]
    return Display(TEMPLATE, values, trials, span, wishes["at"], whole=True)
