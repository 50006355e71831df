"""Which module reads which layout. A new department is a line here, a module and a template."""

from importlib import import_module
from typing import Any, Protocol

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.privacy import Private
from pipeline.components.departments.model.selections import Selector


class Department(Protocol):
    SHAPE: Shape
    PRIVATE: Private

    def read(self, inputs: DepartmentInput) -> Any:
        """A dataclass, whose fields are the variables of templates/departments/<layout>.html."""


class _Module:
    """A department that is imported only once an article uses it."""

    def __init__(self, name: str) -> None:
        self._name = f"{__package__}.{name}"

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._name), name)


DEPARTMENTS: dict[str, Department] = {
    "player-ratings": _Module("player_ratings"),
    "most-played": _Module("most_played"),
    "buyers-guide": _Module("buyers_guide"),
    "article-ratings": _Module("article_ratings"),
    "question-box": _Module("question_box"),
    "letters": _Module("letters"),
    "calendar": _Module("calendar"),
    "opponents-wanted": _Module("opponents_wanted"),
    "contest": _Module("contest"),
    "news": _Module("news"),
    "directory": _Module("directory"),
    "ballot": _Module("ballot"),
    "coupon": _Module("coupon"),
    "back-issues": Selector("key"),
    "contents-survey": Selector("top"),
    "volume-index": Selector("by"),
}
