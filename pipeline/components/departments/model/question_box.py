"""`question-box`: questions and errata, by game and then by rule number."""

import re
from dataclasses import dataclass

from pipeline.components.departments.model.data import DataRow, Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.components.departments.model.names import KnownNames, warn_of_near_matches
from pipeline.source.privacy import NOTHING
from pipeline.source.prose import BlockProse, Prose
from pipeline.support.numerals import from_roman
from pipeline.wargame.names import filed, title_order

SHAPE = Shape(
    {
        "game": "",
        "rule": "rules rule_number rule_no number case section ref",
        "question": "q",
        "answer": "a ruling",
        "erratum": "errata correction clarification",
    },
    settings=("distinct",),
    lists=("questions", "errata"),
    groups=("game",),
    undated=("rule",),
)
PRIVATE = NOTHING
LAST_CHAPTER = 39  # in Roman numerals: L, C, D and M are always letters


@dataclass(frozen=True)
class Ruling:
    rule: Prose | None
    question: BlockProse | None
    answer: BlockProse | None
    erratum: BlockProse | None


@dataclass(frozen=True)
class GameRulings:
    title: Prose | None
    rulings: list[Ruling]


@dataclass(frozen=True)
class QuestionBox:
    games: list[GameRulings]


def read(inputs: DepartmentInput) -> QuestionBox:
    names, settings = KnownNames(inputs.context.games), inputs.data.settings
    usual = names.only(inputs.article.games, settings)
    games: dict[str, GameRulings] = {}
    for row in filter(_is_complete, inputs.data.rows):
        name = names.within(row, "game") or usual
        game = GameRulings(name.title if name else None, [])
        texts = map(row.blocks, ("question", "answer", "erratum"))
        ruling = Ruling(row.prose("rule"), *texts)
        games.setdefault(name.key if name else "", game).rulings.append(ruling)
    warn_of_near_matches(names.known.values(), settings)
    for game in games.values():
        _sort(game.rulings)
    return QuestionBox(
        sorted(games.values(), key=lambda g: title_order(g.title.plain if g.title else ""))
    )


def _is_complete(row: DataRow) -> bool:
    if "erratum" in row and "question" not in row and "answer" not in row:
        return True
    return row.needs("question", "answer")


def _sort(rulings: list[Ruling]) -> None:
    """Sort by rule: 7.9 before 7.10, E3.7 after every plain number, and no rule last."""

    def parts(ruling: Ruling) -> list[str]:
        text = filed(ruling.rule.plain) if ruling.rule else ""
        return re.findall(r"[0-9]{1,18}|[^\W\d_]+", re.sub(r"^(?:rule|case)s? ", "", text))

    heads = [found[0] for found in map(parts, rulings) if found]
    # Chapters C, I and X are letters, unless others such as IV show them to be numerals.
    is_roman = any(len(head) > 1 and from_roman(head, LAST_CHAPTER) for head in heads)

    def key(ruling: Ruling) -> list[tuple[int, int, str]]:
        found = parts(ruling)
        if is_roman and found and (chapter := from_roman(found[0], LAST_CHAPTER)):
            found[0] = str(chapter)
        order = [(0, int(part), "") if part.isdecimal() else (1, 0, part) for part in found]
        return order or [(2, 0, "")]

    rulings.sort(key=key)
