"""A counter in a sentence, and as a figure."""

from collections.abc import Iterator

from pipeline.components.counters.model.counter import Counter
from pipeline.components.counters.render.views import CounterView, at_home, find, view_of
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits, wording
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.render.inline import Inline
from pipeline.render.text import Text
from pipeline.source import Node

FACE_GAP = 10  # points


def phrase(text: Inline, node: Node) -> str:
    check_options(text, node, ("face",))
    if not (counter := find(text, node.text.strip(), text.at(node))):
        return ""
    face = _faces(text, node, counter, ("front", "back"))[0]
    values = {"counter": counter, "face": face}
    html = text.context.theme.render("components/counter-inline.html", **values).strip()
    return exhibits.marked(exhibits.sentence_mark(node), html)


def named(text: Text, node: Node, thing: Counter) -> Display | None:
    check_options(text, node, (*PLACING, "face", "caption"))
    name = node.text.strip()
    counter = view_of(at_home(text, "counters", name), name, thing)
    counter.check_type(text.context, counter.size)
    caption = text.option(node, "caption") or thing.caption
    shown = _faces(text, node, counter, ("both", "front", "back"))
    values = {
        "counter": counter,
        "shown": shown,
        "caption": text.prose(caption),
        "credit": text.prose(thing.credit),
    }

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        """Its faces stand side by side unless the author's span is too narrow for that."""
        needed = (counter.size + FACE_GAP) * (1 if span else len(shown))
        wide = (
            n for n in range(span or 1, columns) if text.context.grid.measure(columns, n) >= needed
        )
        yield Trial(next(wide, columns), {})

    passages = list(wording.of_prose(caption, thing.credit))
    wishes = placing(text, node, thing)
    faces = (counter.face(face == "back").key for face in shown)
    called, words = f'the counter "{name}"', exhibits.caption(caption)
    wanted = [Exhibit(called, text.at(node), face, caption=words) for face in faces]
    return Display(
        "components/counter.html",
        values,
        trials,
        passages=passages,
        whole=True,
        stays=True,
        exhibits=lambda trial, half: wanted,
        **wishes,
    )


def _faces(text: Inline, node: Node, counter: CounterView, known: tuple[str, ...]) -> list[str]:
    """The faces that the directive asks for. The first of `known` is the default."""
    asked, report = node.attrs.get("face", known[0]).lower(), text.context.report
    if asked not in known:
        hint = f"Write one of: {', '.join(known)}."
        report.error("bad-option", text.at(node), f'face cannot be "{asked}"', hint)
    elif asked == "back" and not counter.back:
        counter.check_back(text.context, text.at(node))
    elif counter.back:
        return ["front", "back"] if asked == "both" else [asked]
    return ["front"]
