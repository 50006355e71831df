"""Sides, as an author describes them or as the theme knows the usual nations."""

from dataclasses import dataclass
from typing import Any

from pipeline.components.counters.model.counter import Side
from pipeline.render.context import RenderContext, ScopedMemo
from pipeline.render.inks import BOLD_LEGIBLE, contrast, legible_on
from pipeline.render.inline import Inline
from pipeline.render.theme import art_url
from pipeline.source import Asset
from pipeline.source.model import fold
from pipeline.support.diagnostics import Place, did_you_mean


@dataclass(frozen=True)
class SideView:
    """A side as templates see it. Its colours are as the theme prints them."""

    key: str  # the same however the side was spelt
    name: str
    colour: str
    ink: str
    mark_url: str


_tables: ScopedMemo[str, dict[str, Any]] = ScopedMemo()
_views: ScopedMemo[tuple[str, int], SideView] = ScopedMemo()


def drawings(context: RenderContext, name: str) -> dict[str, Any]:
    """The table that templates/counters/NAME.html sets under that name."""
    tables = _tables.of(context)
    if name not in tables:
        tables[name] = getattr(context.theme.module(f"counters/{name}.html"), name, {})
    return tables[name]


def spellings(table: dict[str, Any]) -> dict[str, str]:
    """The key that each name means in a theme's table, whose entries list others under "also"."""
    return {name: key for key, entry in table.items() for name in (key, *entry.get("also", ()))}


def find(text: Inline, name: str, place: Place) -> SideView | None:
    """The side of that name, or None and an error."""
    side = lookup(text, name)
    if not side and not text.context.labels.is_unread(name, text.article):
        described = text.context.labels.things("sides", text.article)
        known = [*described, *drawings(text.context, "nations")]
        hint = did_you_mean(name, known, f'Describe it under "sides", as in: {name}: olive.')
        text.context.report.error("unknown-side", place, f'no side is called "{name}"', hint)
    return side


def lookup(text: Inline, name: str) -> SideView | None:
    """The side of that name, as the sources describe it or else the theme's nation; or None."""
    context = text.context
    described = context.labels.things("sides", text.article)
    own = {fold(key): key for key in described}
    usual = _nation(context, name)
    key = own.get(fold(name)) or next(
        (key for key in reversed(described) if usual and _nation(context, key) == usual), usual
    )
    if key is None:
        return None
    side, views = described.get(key), _views.of(context)
    if (key, id(side)) not in views:
        views[key, id(side)] = _view(context, key, side or Side())
    return views[key, id(side)]


def _nation(context: RenderContext, name: str) -> str | None:
    """The key of the theme's nation that a name means: its key, its plural or an alias."""
    wanted = fold(name).replace(".", "").removeprefix("the_")
    for key, nation in drawings(context, "nations").items():
        if wanted in map(
            fold, (key, f"{key}s", context.say.term("side", key), *nation.get("also", ()))
        ):
            return key
    return None


def _view(context: RenderContext, key: str, side: Side) -> SideView:
    nations, marks = drawings(context, "nations"), drawings(context, "marks")
    usual = _nation(context, key) or key
    nation = nations.get(usual, {})
    spelt = usual.replace("_", " ").replace("-", " ").title() if usual.islower() else usual
    name = side.name or context.say.term("side", usual, otherwise=nation.get("name", spelt))
    colour = context.named_colour(side.colour, side.place_of("colour"))
    colour = colour or nation.get("colour", context.theme.palette["khaki"])
    wanted = context.named_colour(side.ink, side.place_of("ink"))
    ink = ink_for(context, colour, wanted, side.place_of("ink"))
    mark, picture = side.mark or nation.get("mark", ""), None
    if isinstance(mark, Asset):
        picture = context.picture(mark.file, mark.place)
        mark = ""
    elif side.mark and (mark := fold(mark).replace("_", "-")) not in marks:
        mark = nations.get(_nation(context, mark) or "", {}).get("mark", mark)
        if mark not in marks:
            hint = did_you_mean(mark, marks, f"Name a picture, or one of: {', '.join(marks)}.")
            message = f'no mark is called "{side.mark}"'
            context.report.error("unknown-mark", side.place_of("mark"), message, hint)
    colour = context.theme.printed(colour)
    values = {"shapes": marks.get(mark), "picture": picture, "name": name}
    svg = context.theme.render("counters/mark.html", colour=colour, ink=ink, **values)
    return SideView(key, name, colour, ink, art_url(svg))


def ink_for(context: RenderContext, ground: str, wanted: str | None, place: Place) -> str:
    """The ink for type on `ground`: the author's if it is legible, or else one that is."""
    printed, palette = context.theme.printed, context.theme.palette
    if wanted and contrast(printed(wanted), printed(ground)) >= BOLD_LEGIBLE:
        return printed(wanted)
    if wanted and contrast(wanted, ground) < BOLD_LEGIBLE:
        message = f"{wanted} cannot be read on {ground}, so black or white is printed instead"
        context.report.warning("low-contrast", place, message, "Choose a lighter or a darker ink.")
    return legible_on(printed(ground), palette["ink"], palette["paper"])
