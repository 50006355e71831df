"""Which module reads which layout. A new department is a line here, a module and a template."""

from typing import Any, Protocol

from pipeline.source.departments import (
    article_ratings,
    ballot,
    buyers_guide,
    calendar,
    contest,
    coupon,
    directory,
    letters,
    most_played,
    news,
    opponents_wanted,
    player_ratings,
    question_box,
)
from pipeline.source.departments.brief import Brief
from pipeline.source.departments.data import Shape
from pipeline.source.departments.selections import Selector


class Department(Protocol):
    SHAPE: Shape

    def read(self, brief: Brief) -> Any:
        """A dataclass, whose fields are the variables of templates/departments/<layout>.html."""


DEPARTMENTS: dict[str, Department] = {
    "player-ratings": player_ratings,
    "most-played": most_played,
    "buyers-guide": buyers_guide,
    "article-ratings": article_ratings,
    "question-box": question_box,
    "letters": letters,
    "calendar": calendar,
    "opponents-wanted": opponents_wanted,
    "contest": contest,
    "news": news,
    "directory": directory,
    "ballot": ballot,
    "coupon": coupon,
    "back-issues": Selector("key"),
    "contents-survey": Selector("top"),
    "volume-index": Selector("by"),
}
