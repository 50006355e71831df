"""The editor's manual controls: breaks, jumps, space, and text kept together or made to fit."""

import re
from typing import TYPE_CHECKING, Any

from pipeline.components.boxes import render as boxes
from pipeline.model.schedule import Control
from pipeline.render.display import check_options, cue
from pipeline.source import Node
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.text import Text

BREAKS = ("column", "page")
LINES = re.compile(r"[-+]?[1-9]\d?")


def _mark(text: "Text", node: Node, kind: Any, within: str | None = None, lines: int = 0) -> str:
    """The cues that tell make-up where the control is."""
    if not text.set_apart:
        if kind != "keep":
            where = "within a box, a note, a listing or a house ad"
            text.context.report.no_effect(text.at(node), node.name, where, "Take it out.")
        return within or ""
    name = f"control-{len(text.controls)}"
    until = "" if within is None else f"{name}-end"
    text.controls.append(Control(kind, text.at(node), name, until, lines))
    return cue(name) + ("" if within is None else within + cue(until))


def column_or_page(text: "Text", node: Node) -> str:
    check_options(text, node)
    if (kind := node.text.strip().lower() or "column") not in BREAKS:
        hint = did_you_mean(kind, BREAKS, "Write ::break[column] or ::break[page].")
        text.context.report.error("bad-option", text.at(node), f'there is no "{kind}" break', hint)
        return ""
    return _mark(text, node, kind)


def jump(text: "Text", node: Node) -> str:
    check_options(text, node)
    report, place = text.context.report, text.at(node)
    if node.text.strip():
        hint = "Write ::jump alone. Its page is jump_to, in the running order."
        report.error("bad-option", place, "::jump takes no argument", hint)
    if earlier := next((other for other in text.controls if other.kind == "jump"), None):
        message = f"a story jumps once at most, and this one does on line {earlier.place.line}"
        report.error("impossible-plan", place, message, "Keep one of them.")
    return _mark(text, node, "jump")


def space(text: "Text", node: Node) -> str:
    check_options(text, node)
    typed, most = node.text.strip() or "1", int(text.most_depth / text.context.job.magazine.leading)
    if not (re.fullmatch("[0-9]{1,4}", typed) and 1 <= int(typed) <= most):
        message = f"::space needs a whole number of lines, from 1 to {most}"
        hint = "Write ::space[3]. To leave the rest of a column, write ::break[column]."
        text.context.report.error("bad-option", text.at(node), message, hint)
        return ""
    return text.context.theme.render("components/space.html", lines=int(typed))


def keep(text: "Text", node: Node) -> str:
    return _mark(text, node, "keep", boxes.running(text, node))


def fit(text: "Text", node: Node) -> str:
    check_options(text, node, ("lines",))
    html, typed = text.blocks(node.children), node.attrs.get("lines", "").replace("−", "-")
    if node.text.strip() or not LINES.fullmatch(typed):
        hint = "Write ::: fit {lines=-1} to save a line, or {lines=2} to add two."
        text.context.report.error(
            "bad-option", text.at(node), "a fit needs a number of lines", hint
        )
        return html
    pliant = re.sub(r"<p (?=data-line|class=\"opening)", '<p style="--fit: on" ', html)
    return _mark(text, node, "fit", pliant, int(typed))
