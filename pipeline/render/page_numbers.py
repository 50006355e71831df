"""Room for page numbers that are not known until the issue is planned."""

import re
from dataclasses import replace

from markupsafe import Markup, escape

from pipeline.model.copy import Take
from pipeline.model.flatplan import Galleys

FIELD = re.compile(r'(<span class="field" data-field="([^"]*)">)([^<]*)')


def field(key: str, room: str = "0") -> Markup:
    """`room` is a number as wide as the one expected."""
    return Markup('<span class="field" data-field="{}">{}</span>').format(key, room)


def room_for(value: str) -> str:
    return re.sub(r"\d", "0", value)


def widen_fields(takes: dict[str, Take], galleys: Galleys, numbers: dict[str, str]) -> list[Take]:
    """The takes that must be set again to hold these numbers. Room only grows, so this settles."""
    needed = {str(escape(key)): room_for(value) for key, value in numbers.items()}

    def widen(found: re.Match[str]) -> str:
        wanted, room = needed.get(found[2], ""), found[3]
        digits = max(wanted.count("0"), room.count("0"))
        return found[1] + max(wanted.rstrip("0"), room.rstrip("0")) + "0" * digits

    changed = []
    for take in takes.values():
        if not any("data-field" in spec.markup for spec in take.specs):
            continue
        # What did not fit before will not fit now.
        left = take.specs[galleys[take.name].spec :] if take.name in galleys else take.specs
        specs = tuple(replace(spec, markup=FIELD.sub(widen, spec.markup)) for spec in left)
        if specs != left:
            changed.append(replace(take, specs=specs))
    return changed
