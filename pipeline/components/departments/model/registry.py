"""Which module reads which layout. A new department is a module, a template and a loader here.

Each is imported only once an article uses it.
"""

from collections.abc import Callable
from typing import Any, Protocol

from pipeline.components.departments.model.data import Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.selections import Selector
from pipeline.source.privacy import Private


class Department(Protocol):
    SHAPE: Shape
    PRIVATE: Private

    def read(self, inputs: DepartmentInput) -> Any:
        """A dataclass, whose fields are the variables of templates/departments/<layout>.html."""


def _player_ratings() -> Department:
    from pipeline.components.departments.model import player_ratings

    return player_ratings


def _most_played() -> Department:
    from pipeline.components.departments.model import most_played

    return most_played


def _buyers_guide() -> Department:
    from pipeline.components.departments.model import buyers_guide

    return buyers_guide


def _article_ratings() -> Department:
    from pipeline.components.departments.model import article_ratings

    return article_ratings


def _question_box() -> Department:
    from pipeline.components.departments.model import question_box

    return question_box


def _letters() -> Department:
    from pipeline.components.departments.model import letters

    return letters


def _calendar() -> Department:
    from pipeline.components.departments.model import calendar

    return calendar


def _opponents_wanted() -> Department:
    from pipeline.components.departments.model import opponents_wanted

    return opponents_wanted


def _contest() -> Department:
    from pipeline.components.departments.model import contest

    return contest


def _news() -> Department:
    from pipeline.components.departments.model import news

    return news


def _directory() -> Department:
    from pipeline.components.departments.model import directory

    return directory


def _ballot() -> Department:
    from pipeline.components.departments.model import ballot

    return ballot


def _coupon() -> Department:
    from pipeline.components.departments.model import coupon

    return coupon


def _ad_index() -> Department:
    from pipeline.components.departments.model import ad_index

    return ad_index


def _review() -> Department:
    from pipeline.components.departments.model import review

    return review


DEPARTMENTS: dict[str, Callable[[], Department]] = {
    "player-ratings": _player_ratings,
    "most-played": _most_played,
    "buyers-guide": _buyers_guide,
    "article-ratings": _article_ratings,
    "question-box": _question_box,
    "letters": _letters,
    "calendar": _calendar,
    "opponents-wanted": _opponents_wanted,
    "contest": _contest,
    "news": _news,
    "directory": _directory,
    "ballot": _ballot,
    "coupon": _coupon,
    "review": _review,
    "ad-index": _ad_index,
    "back-issues": lambda: Selector("key"),
    "contents-survey": lambda: Selector("top"),
    "volume-index": lambda: Selector("by"),
}
