"""Finds what WeasyPrint passes over in a supplied SVG, of which it says nothing itself.

Elements are looked at as WeasyPrint comes to them, with their styles worked out. So whatever is
hidden, or defined and never used, raises no warning.
"""

from collections.abc import Iterator
from typing import Any

from weasyprint.svg import TAGS
from weasyprint.svg.utils import parse_url

from pipeline.pictures.svg import name_of

LETTERS = ("text", "tspan", "textPath")
EMBEDDED = ("video", "iframe", "canvas")
FILTERS = ("feOffset", "feBlend", "title", "desc")  # which are obeyed, or paint nothing
SHAPES = (*TAGS.keys() - {"a", "svg"},)
# Each property that is ignored, with the values for which that makes no difference.
TEXT_STYLES = {
    "text-decoration": ("none",),
    "text-decoration-line": ("none",),
    "text-transform": ("none",),
    "baseline-shift": ("baseline", "0", "0%", "0px"),
    "writing-mode": ("lr", "lr-tb", "rl", "rl-tb", "horizontal-tb"),
}


def watch(painter: Any) -> dict[str, None]:
    """Watch `painter` draw. The result fills up with phrases that name what it leaves out."""
    found: dict[str, None] = {}
    replaced: set[Any] = set()
    draw_node = painter.draw_node

    def draw(node: Any, *arguments: Any, **options: Any) -> None:
        if node.visible and node._etree_node not in replaced:
            if node.tag == "switch":
                replaced.update(_with_fallback(node._etree_node))
            found.update(dict.fromkeys(_omitted(painter, node)))
        draw_node(node, *arguments, **options)

    painter.draw_node = draw
    return found


def _omitted(painter: Any, node: Any) -> Iterator[str]:
    element, tag = node._etree_node, node.tag
    if tag == "foreignObject" and (words := _words(element)):
        yield f'the text "{words[:30]}" (in a foreignObject)'
    elif tag == "foreignObject" and _holds(element, ("img", *EMBEDDED)):
        yield "a picture in a foreignObject"
    elif tag == "flowRoot" and (words := _words(element)):
        yield f'the flowed text "{words[:30]}"'
    elif tag == "textPath" and (words := _words(element)):
        yield f'the curve that "{words[:30]}" should follow'
    elif tag in EMBEDDED:
        yield f"its {tag}"
    elif tag == "switch" and sum(map(_paints, element)) > 1:
        yield "the choice in a switch, whose alternatives all print"
    if _holds_shapes(node):
        yield from _effects(painter, node)
    if tag in LETTERS and (node.text or "").strip():
        yield from _text_styles(node)


def _holds_shapes(node: Any) -> bool:
    return node.tag in SHAPES or (node.tag in ("g", "a", "svg") and _paints(node._etree_node))


def _effects(painter: Any, node: Any) -> Iterator[str]:
    for key in ("filter", "clip-path"):
        if "(" in (value := node.get(key, "")) and "url(" not in value:
            yield f"the {key} {value[:30]}"
    if effect := painter.filters.get(parse_url(node.get("filter")).fragment):
        yield from (f"a filter ({step.tag})" for step in effect if step.tag not in FILTERS)
    if node.get("mix-blend-mode", "normal") != "normal":
        yield "a blend mode"
    for key in ("fill", "stroke") if node.tag in SHAPES else ():
        name, colour = node.get_paint(key)
        known = not name or painter.patterns.get(name)
        if not known and (paint := painter.gradients.get(name) or painter.tree.get_child(name)):
            if paint.tag not in ("linearGradient", "radialGradient"):
                yield f"a {key} of the kind {paint.tag}"
        elif "var(" in (colour or ""):
            yield f"the colour {colour[:30]}"


def _text_styles(node: Any) -> Iterator[str]:
    for key, harmless in TEXT_STYLES.items():
        if (value := node.get(key, harmless[0])).split(" ")[0] not in (*harmless, "", "initial"):
            yield f"{key}: {value[:30]}"
    if node.get("paint-order", "").startswith("stroke") and any(node.get_paint("stroke")):
        yield "paint-order, so that an outline covers its letters"


def _with_fallback(switch: Any) -> Iterator[Any]:
    """The children of a switch whose omission loses nothing.

    These are its foreign objects, if other text prints in their place. But draw.io cuts that text
    short with "...", and then only the children that say no more than it are excused.
    """
    others = [child for child in switch if _paints(child)]
    if others and not _words(others[0]).endswith("..."):
        yield from (child for child in switch if name_of(child.tag) == "foreignObject")
    else:
        said = "".join(_words(others[0]).split()) if others else None
        yield from (child for child in switch if "".join(_words(child).split()) == said)


def _paints(element: Any) -> bool:
    return name_of(element.tag) != "foreignObject" and _holds(element, SHAPES)


def _holds(element: Any, tags: tuple[str, ...]) -> bool:
    return any(name_of(inner.tag) in tags for inner in element.iter())


def _words(element: Any) -> str:
    return " ".join(" ".join(element.itertext()).split())
