"""What a counter's `symbol` names: unit symbols, a silhouette or the author's picture."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pipeline.components.counters.model.counter import Face
from pipeline.components.counters.render.sides import SideView, drawings
from pipeline.source import Asset
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.context import Picture, RenderContext

LONGEST_NAME = 3  # words


@dataclass(frozen=True)
class Emblem:
    name: str = ""
    style: str = ""  # in which it is drawn, unless the counter says
    symbols: list[dict[str, Any]] = field(default_factory=list)
    silhouette: dict[str, Any] | None = None
    picture: "Picture | None" = None
    mark: str = ""  # the address of its side's mark

    def __bool__(self) -> bool:
        return bool(self.symbols or self.silhouette or self.picture or self.mark)


def emblem_of(context: "RenderContext", face: Face, side: SideView | None) -> Emblem:
    """A word such as "tank" is a symbol or a silhouette, as suits the counter's style."""
    if isinstance(face.symbol, Asset):
        return Emblem(picture=context.picture(face.symbol.file, face.symbol.place))
    if not face.symbol:
        return Emblem()
    words = re.findall(r"[^\s_+,/-]+", face.symbol.casefold())
    if words == ["mark"]:
        if not face.side:
            message, hint = "only a counter with a side has a mark", 'Add "side: ...".'
            context.report.error("missing-key", face.place_of("symbol"), message, hint)
        return Emblem(style="marker", mark=side.mark_url if side else "")
    name = " ".join(face.symbol.replace("_", " ").split())
    symbols, silhouettes = (dict(_names(drawings(context, t))) for t in ("symbols", "silhouettes"))
    boxed, outline = _compound(words, symbols), silhouettes.get("".join(words))
    is_own_name = "-".join(words) in drawings(context, "silhouettes")
    pictorial = face.style != "operational" if face.style else is_own_name and not face.echelon
    if outline and (pictorial or not boxed):
        return Emblem(name, outline["style"], silhouette=outline)
    if boxed:
        return Emblem(name, "operational", boxed)
    known = [
        spelling
        for table in ("symbols", "silhouettes")
        for key, drawing in drawings(context, table).items()
        for spelling in (key, *drawing.get("also", ()))
    ]
    hint = did_you_mean(name, known, "docs/counters.md lists them; or name an SVG or PNG file.")
    message = f'no symbol is called "{face.symbol}"'
    context.report.error("unknown-symbol", face.place_of("symbol"), message, hint)
    return Emblem()


def _names(table: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, drawing in table.items():
        for name in (key, *drawing.get("also", ())):
            yield name.replace("-", ""), drawing


def _compound(words: list[str], known: dict[str, Any]) -> list[dict[str, Any]]:
    """The symbols of "airborne anti tank", longest names first; none if a word is unknown."""
    found: list[dict[str, Any]] = []
    while words:
        lengths = (n for n in range(LONGEST_NAME, 0, -1) if "".join(words[:n]) in known)
        if not (length := next(lengths, 0)):
            return []
        if (symbol := known["".join(words[:length])]) not in found:
            found.append(symbol)
        words = words[length:]
    if len(found) == 1 and found[0].get("alone") in known:
        found.append(known[found[0]["alone"]])
    return found
