"""`letters`: readers' letters in the order given, with the editor's replies."""

from dataclasses import dataclass

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.signatures import after_name
from pipeline.source.privacy import Private, whole
from pipeline.source.prose import BlockProse, Prose

SHAPE = Shape(
    {
        "text": "letter body message",
        "name": "from author signed writer",
        "place": "location city town address",
        "salutation": "greeting dear",
        "reply": "response answer editor",
        "title": "subject heading headline",
    },
    required=("text", "name"),
    lists=("letters",),
)


@dataclass(frozen=True)
class Letter:
    title: Prose | None
    salutation: Prose | None
    text: BlockProse | None
    name: Prose | None
    place: Prose | None
    reply: BlockProse | None


@dataclass(frozen=True)
class Letters:
    letters: list[Letter]


PRIVATE = Private({Letter: {"name": after_name, "place": whole}})


def read(inputs: DepartmentInput) -> Letters:
    letters = []
    for row in inputs.data.rows:
        title, salutation, text = row.prose("title"), row.prose("salutation"), row.blocks("text")
        name, place, reply = row.prose("name"), row.prose("place"), row.blocks("reply")
        letters.append(Letter(title, salutation, text, name, place, reply))
    return Letters(letters)
