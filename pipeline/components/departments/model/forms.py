"""The blanks of a cut-out form."""

from dataclasses import dataclass
from typing import Annotated

from pipeline.components.departments.model.data import DataRow
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import Key, Model
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Sequence, Value

SETTINGS = ("fields", "address", "send_to", "deadline", "note")


class Blank(Model):
    """A rule to write on; or several, or boxes to tick, or a rule for each of so many words."""

    required = ("label",)

    label: Annotated[Prose, Key(readers.prose, "name", "text", "question")]
    lines: Annotated[int, Key(readers.whole(1, 24))] = 1
    words: Annotated[int, Key(readers.whole(1, 100))] = 0
    options: Annotated[list[Prose], Key(readers.many(readers.prose, "option"), "choices")] = []


@dataclass(frozen=True)
class Form:
    fields: list[list[Blank]]  # each line's
    address: bool  # ends with rules for the sender's name and address
    send_to: Prose | None
    deadline: Prose | None
    note: BlockProse | None


def _blank(value: Value, source: Source) -> Blank:
    if isinstance(value, Mapping):
        return Blank.read(value, source)
    return Blank(place=source.at(value.line), label=readers.prose(value, source))


def _line(value: Value, source: Source) -> list[Blank]:
    many = readers.many(_blank, "fields")
    return many(value, source) if isinstance(value, Sequence) else [_blank(value, source)]


def read_form(settings: DataRow, listed: list[Blank] | None = None) -> Form:
    """Read a form's settings. One that asks for a name itself gets no usual name and address."""
    fields = settings.get("fields", readers.many(_line, "fields")) or []
    fields = [[blank] for blank in listed or []] + list(filter(None, fields))
    for blank in (blank for line in fields for blank in line if blank.options or blank.words):
        keys, kind = (["lines", "words"], "options") if blank.options else (["lines"], "words")
        hint = "Make a second field of it."
        blank.warn_ignored(settings.source.report, *keys, where=f'beside "{kind}"', hint=hint)
    labels = (blank.label.plain.casefold().strip(": ") for line in fields for blank in line)
    address = settings.get("address", readers.flag)
    if address is None:
        address = not {"name", "your name", "full name"}.intersection(labels)
    prose = settings.prose
    return Form(fields, address, prose("send_to"), prose("deadline"), settings.blocks("note"))
