"""A comparison as data, and as lines for a terminal."""

from collections.abc import Iterator
from typing import Any

from pipeline.model.flatplan import in_ranges
from pipeline.tools.diff.comparison import Comparison
from pipeline.tools.diff.words import shown

QUOTED = 80  # words of one change; a longer one loses its middle
QUOTED_OF_A_MOVE = 16


def as_data(found: Comparison) -> dict[str, Any]:
    old, new = found.old.folios, found.new.folios
    words = [
        {
            "change": change.kind,
            "page": new[change.page],
            "old_page": old[change.old_page],
            **{
                part: shown(getattr(change, part), found.vocabulary)
                for part in ("old", "new", "before", "after")
            },
        }
        for change in found.words
    ]
    pictures = [
        {
            "change": change.kind,
            "page": change.new and new[change.new.page],
            "old_page": change.old and old[change.old.page],
        }
        for change in found.pictures
    ]
    return {
        "old": found.old.name,
        "new": found.new.name,
        "pages": {"changed": found.changed, "added": found.added, "removed": found.removed},
        "words": words,
        "pictures": pictures,
    }


def as_lines(found: Comparison) -> Iterator[str]:
    data = as_data(found)
    if not (any(data["pages"].values()) or data["words"]):
        yield "No changes."
        return
    for kind, folios in data["pages"].items():
        if folios:
            yield f"Pages {kind}: {_ranges(folios)}"
    yield "\nWords:" if data["words"] else "No words changed."
    for change in data["words"]:
        yield from _rewording(change)
    if data["pictures"]:
        yield "\nPictures:"
    lines: dict[str, int] = {}
    for change in data["pictures"]:
        lines[_heading(change)] = lines.get(_heading(change), 0) + 1
    yield from (line + f" ({count} pictures)" * (count > 1) for line, count in lines.items())


def abridged(text: str, most: int) -> str:
    words = text.split(" ")
    if len(words) <= most:
        return text
    return " ".join([*words[: most // 2], f"… ({len(words):,} words) …", *words[-(most // 4) :]])


def _ranges(folios: list[str]) -> str:
    numbered = [folio for folio in folios if folio[-1] in "0123456789" and " " not in folio]
    others = [folio for folio in folios if folio not in numbered]
    return ", ".join(filter(None, [in_ranges(numbered), *others]))


def _heading(change: dict[str, Any]) -> str:
    kind, page, old_page = change["change"], change["page"], change["old_page"]
    if page is None:
        return f"  old page {old_page}: {kind}"
    is_from_elsewhere = kind in ("moved", "deleted") and old_page != page
    return f"  page {page}: {kind}" + f" from old page {old_page}" * is_from_elsewhere


def _rewording(change: dict[str, Any]) -> Iterator[str]:
    yield _heading(change)
    if change["change"] == "moved":
        yield f"    {abridged(change['new'], QUOTED_OF_A_MOVE)}"
        return
    old = change["old"] and f"[-{abridged(change['old'], QUOTED)}-]"
    new = change["new"] and f"{{+{abridged(change['new'], QUOTED)}+}}"
    yield "    " + " ".join(filter(None, (change["before"], old, new, change["after"])))
