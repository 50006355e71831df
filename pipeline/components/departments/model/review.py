"""`review`: a game's box and facts to open the text, and a score and verdict to close it."""

import re
from dataclasses import dataclass

from pipeline.components.departments.model.data import Shape, verbatim
from pipeline.components.departments.model.input import DepartmentInput, Inset
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.figure import read_figure
from pipeline.source.magazine import read_names
from pipeline.source.model import BadValueError, is_blank
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Value

SHAPE = Shape({}, settings=("facts", "score", "verdict", "box"), needs_rows=False)
PRIVATE = NOTHING
MOST_FACTS = 40
_FIGURE = r"\d{1,3}(?:[.,]\d\d?|½)?"
_SHARE = re.compile(rf"({_FIGURE})( ?%| ?(?:/|out of|of) ?([1-9]\d{{0,2}})(?: stars)?)")
_GRADE = re.compile(rf"[A-F][-+−–]?|{_FIGURE}|★{{1,10}}½?☆{{0,9}}")


@dataclass(frozen=True)
class Fact:
    name: Prose
    value: Prose


@dataclass(frozen=True)
class Score:
    """A score as typed, in two parts: `8` and `/10`. A grade such as B+ has only its `mark`."""

    mark: Prose
    scale: Prose | None = None
    points: float = 0
    out_of: int = 0


@dataclass(frozen=True)
class Review:
    facts: list[Fact]
    score: Score | None
    verdict: BlockProse | None
    box: Inset | None


def _facts(value: Value, source: Source) -> list[Fact]:
    pairs = readers.pairs(value, "Designer: Ann Able")
    if len(pairs) > MOST_FACTS:
        raise BadValueError(f"may be {MOST_FACTS} at most", "Put the rest in a table.", "too-large")
    return [
        Fact(readers.prose(name, source), read_names(item, name.text, source))
        for name, item in pairs
        if not is_blank(item)
    ]


def _score(value: Value, source: Source) -> Score:
    typed, place = readers.word(value, source), source.at(value.line)
    if _GRADE.fullmatch(typed):
        return Score(verbatim(typed, place))
    if not (found := _SHARE.fullmatch(typed)):
        raise BadValueError(f'cannot be "{excerpt(typed)}"', "Write 8/10, 3.5/5, 85% or B+.")
    points, out_of = float(found[1].replace(",", ".").replace("½", ".5")), int(found[3] or 100)
    if points > out_of:
        raise BadValueError(f"cannot be more than full marks: {typed}", "Check the figures.")
    return Score(verbatim(found[1], place), verbatim(found[2], place), points, out_of)


def read(inputs: DepartmentInput) -> Review:
    settings = inputs.data.settings
    box = settings.get("box", read_figure)
    return Review(
        settings.get("facts", _facts) or [],
        settings.get("score", _score),
        settings.blocks("verdict"),
        Inset(box, "on a review's box", inputs.article.title.plain) if box else None,
    )
