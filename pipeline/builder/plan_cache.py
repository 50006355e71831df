"""The plan cache: pages are planned again only if something that make-up measures has changed.

Many edits move nothing, such as those of a subhead, a caption or a colour; nor does another
edition. Make-up reads no file, so an entry has no record. The proofs check every plan all the same.
"""

from contextlib import suppress

import msgspec

from pipeline import makeup
from pipeline.caching.entries import key_for
from pipeline.caching.store import Store
from pipeline.model.flatplan import Flatplan, Galleys
from pipeline.model.galley import Galley, Slug
from pipeline.model.schedule import Schedule
from pipeline.support.diagnostics import Diagnostic, Report
from pipeline.support.reads import digest


class _Entry(msgspec.Struct, array_like=True):
    flatplan: Flatplan | None
    diagnostics: list[Diagnostic]
    words: str  # the digest of the text, if there are messages: they count its words and cite lines


_decoder = msgspec.msgpack.Decoder(_Entry)


def plan(schedule: Schedule, galleys: Galleys, store: Store, report: Report) -> Flatplan | None:
    """What `makeup.plan` gives and reports, from the store if it is there."""
    measures = {name: _measures(galley) for name, galley in galleys.items()}
    # Make-up also proves that the two ends of a jump are worded, and cite each other.
    ends = ((it.jump_line, *(head.take for head in it.jump_heads)) for it in schedule.stories)
    jumps = [galleys.get(take or "") for takes in ends for take in takes]
    key = key_for("plan", _digest([schedule, measures, jumps]))
    entry = _decoded(store.get(key) or b"")
    if entry is None or (entry.words and entry.words != _words(galleys)):
        flatplan = makeup.plan(schedule, galleys, remarks := Report())
        entry = _Entry(
            flatplan, remarks.diagnostics, _words(galleys) if remarks.diagnostics else ""
        )
        with suppress(OverflowError):  # a lock that was edited by hand may hold any number
            store.put(key, data := msgspec.msgpack.encode(entry))
            entry = _decoded(data) or entry  # a whole number comes back as a float, now as later
    report.extend(entry.diagnostics)
    return entry.flatplan


def _decoded(data: bytes) -> _Entry | None:
    with suppress(msgspec.DecodeError):
        return _decoder.decode(data)
    return None


def _digest(value: object) -> str:
    return digest(msgspec.json.encode(value))


def _slugs(galley: Galley) -> list[Slug]:
    return [slug for block in galley.blocks for each in block.settings for slug in each.slugs]


def _measures(galley: Galley) -> object:
    """A galley's shape, and the sizes of its pictures, by which openers and crops are chosen."""
    slugs = enumerate(_slugs(galley))
    art = [(number, art.seen, art.decorative) for number, slug in slugs for art in slug.art]
    return galley.shape(), galley.elastic, art


def _words(galleys: Galleys) -> str:
    return _digest([(slug.line, slug.text) for it in galleys.values() for slug in _slugs(it)])
