"""The departments that are drawn from the catalogue. Their data only says which part of it."""

from pipeline.components.backnumbers.model import Selection
from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.privacy import NOTHING
from pipeline.source.yaml_tree import Scalar, Value

LISTS = ("game", "author", "scenario", "contest", "series")
_list = readers.one_of(*LISTS, **{f"{name}s": name for name in LISTS})


def _lists(value: Value, source: Source) -> list[str]:
    words = readers.placed_words(value, source)
    return list(dict.fromkeys(_list(Scalar(line, word), source) for word, line in words))


class Selector:
    PRIVATE = NOTHING

    def __init__(self, *settings: str) -> None:
        shared = ("volumes", "volume", "games", "types", "this_issue")
        self.SHAPE = Shape({}, settings=(*shared, *settings), needs_rows=False)

    def read(self, inputs: DepartmentInput) -> Selection:
        settings = inputs.data.settings
        volumes = "volumes" if "volumes" in settings else "volume"
        return Selection(
            {name: settings.place_of(name) for name in ("games", "types")}
            | {"volumes": settings.place_of(volumes)},
            ", ".join(settings.get(volumes, readers.words) or ()),
            tuple(settings.get("games", readers.words) or ()),
            tuple(settings.get("types", readers.words) or ()),
            settings.get("this_issue", readers.flag),
            settings.get("key", readers.flag) is not False,
            settings.whole("top"),
            tuple(settings.get("by", _lists) or LISTS),
        )
