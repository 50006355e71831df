"""`news`: short items, in the order given."""

from dataclasses import dataclass

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import BlockProse, Prose

SHAPE = Shape(
    {
        "text": "item body story",
        "title": "headline head heading lead",
        "place": "dateline location city",
        "date": "when",
        "source": "by from credit author",
    },
    required=("text",),
    lists=("news",),
    bare=("text",),
)
PRIVATE = NOTHING


@dataclass(frozen=True)
class Item:
    title: Prose | None
    place: Prose | None
    date: Prose | None
    source: Prose | None
    text: BlockProse | None


@dataclass(frozen=True)
class News:
    items: list[Item]


def read(inputs: DepartmentInput) -> News:
    items = []
    for row in inputs.data.rows:
        title, place, date, source = map(row.prose, ("title", "place", "date", "source"))
        items.append(Item(title, place, date, source, row.blocks("text")))
    return News(items)
