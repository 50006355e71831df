"""`contest`: a puzzle and its entry form. The solution prints one issue later, the winners two."""

import re
from dataclasses import dataclass
from itertools import islice

from pipeline.components.departments.model import forms
from pipeline.components.departments.model.data import Data, DataRow, Shape
from pipeline.components.departments.model.input import (
    BackNumber,
    DepartmentInput,
    Instalment,
    Reprint,
    Withheld,
)
from pipeline.components.departments.model.signatures import after_name
from pipeline.source import readers
from pipeline.source.article import Article
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, fold, value_of
from pipeline.source.privacy import OffWeb, Private, whole
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Value
from pipeline.wargame.names import contest_number

_OWN = ("number", "puzzle", "prize", "solution")
_STATED = ("previous_solution", "previous_winners")
SHAPE = Shape(
    {"winner": "name winners", "place": "location town", **dict.fromkeys(_OWN, "")},
    settings=(*_OWN, "winners", "form", *_STATED, *forms.SETTINGS),
    lists=("winners",),
    bare=("winner",),
    needs_rows=False,
)
WINNERS_AFTER = 2  # issues


@dataclass(frozen=True)
class Winner:
    name: Prose
    place: Prose | None


@dataclass(frozen=True)
class Outcome:
    """The solution or the winners of an earlier contest."""

    number: str
    issue: str
    solution: Reprint | None = None
    winners: tuple[Winner, ...] = ()


EarlierOutcome = Outcome | OffWeb[Outcome]


@dataclass(frozen=True)
class Contest:
    number: str
    puzzle: BlockProse | None
    prize: Prose | None
    form: forms.Form | None
    solved: EarlierOutcome | None
    won: list[EarlierOutcome]
    solution: Withheld | None


PRIVATE = Private({Winner: {"name": after_name, "place": whole}})


def read(inputs: DepartmentInput) -> Contest:
    data, settings = inputs.data, inputs.data.settings
    number = _number(data, inputs.article)
    own = _holder(data, "solution").blocks("solution")
    _winners(data)  # checked now, though they print later
    back = list(islice(inputs.back_numbers(), 2))
    has_form = settings.get("form", readers.flag) is not False
    if not has_form:
        keys = (key for key in forms.SETTINGS if key != "address")
        hint = "It is printed on the entry form. Say it in the text instead."
        settings.warn_ignored(*keys, where='with "form: no"', hint=hint)
    return Contest(
        number,
        _holder(data, "puzzle").blocks("puzzle"),
        _holder(data, "prize").prose("prize"),
        forms.read_form(settings) if has_form else None,
        _solved(inputs, back, number),
        _won(inputs, back, number),
        Withheld(own) if own else None,
    )


def _holder(data: Data, key: str) -> DataRow:
    """The row that gives a setting. In a spreadsheet, that is a column with one cell filled."""
    return next((row for row in (data.settings, *data.rows) if key in row), data.settings)


def _number(data: Data, article: Article | None) -> str:
    title = article.title.plain if article else ""
    return _holder(data, "number").text("number") or contest_number(title)


def _before(number: str, contests: int) -> str:
    is_counted = re.fullmatch("[0-9]{1,9}", number) and int(number) > contests
    return str(int(number) - contests) if is_counted else ""


def _solved(inputs: DepartmentInput, back: list[BackNumber], number: str) -> EarlierOutcome | None:
    """The solution of the last contest: as stated here, or else from the issue that had it."""
    if stated := inputs.data.settings.blocks("previous_solution"):
        return Outcome(_before(number, 1), "", Reprint(stated, inputs.article))
    if not back:
        return None
    old = back[0].instalments[0]
    solution = _holder(old.data, "solution").blocks("solution")
    _check(inputs, old, "solution", bool(solution))
    if not solution:
        return None
    article = inputs.context.article(old.source.file)
    outcome = Outcome(_number(old.data, article), back[0].name, Reprint(solution, article))
    return outcome if old.web else OffWeb(outcome)


def _won(inputs: DepartmentInput, back: list[BackNumber], number: str) -> list[EarlierOutcome]:
    """The winners to print: they are due in the first contest two issues or more after theirs."""
    if stated := _listed(inputs.data.settings, "previous_winners"):
        return [Outcome(_before(number, WINNERS_AFTER), "", winners=stated)]
    due = [issue for issue in back[:1] if issue.age >= WINNERS_AFTER]
    due += [issue for issue in back[1:] if issue.age - back[0].age < WINNERS_AFTER]
    outcomes: list[EarlierOutcome] = []
    for issue in due:
        old = issue.instalments[0]
        winners = _winners(old.data)
        _check(inputs, old, "winners", bool(winners))
        if winners:
            number = _number(old.data, inputs.context.article(old.source.file))
            outcome = Outcome(number, issue.name, winners=winners)
            outcomes.append(outcome if old.web else OffWeb(outcome))
    return outcomes


def _check(inputs: DepartmentInput, old: Instalment, key: str, is_there: bool) -> None:
    inputs.report_faults(old, f"the {key}")
    if not (is_there or old.faults or old.is_plain):
        message = f'{old.source.file} has no "{key}", which this issue is due to print'
        hint = f'Add "{key}" to its data, or "previous_{key}" here; "Nobody" will do for winners.'
        inputs.data.settings.warning("contest-due", message, hint)


def _winners(data: Data) -> tuple[Winner, ...]:
    rows = [row for row in data.rows if ("place" in row and row.needs("winner")) or "winner" in row]
    named = (Winner(name, row.prose("place")) for row in rows if (name := row.prose("winner")))
    return (*_listed(data.settings, "winners"), *named)


def _listed(settings: DataRow, key: str) -> tuple[Winner, ...]:
    return tuple(settings.get(key, readers.many(_winner, key)) or ())


def _winner(value: Value, source: Source) -> Winner:
    if not isinstance(value, Mapping):
        return Winner(readers.prose(value, source), None)
    name, place = value_of(value, "name"), value_of(value, "place")
    if not name or any(fold(key.text) not in ("name", "place") for key, _ in value.pairs):
        hint = 'Write "A. Name, Town", or "{name: A. Name, place: Town}".'
        raise BadValueError("must each be a name, with a place if you like", hint)
    return Winner(readers.prose(name, source), readers.prose(place, source) if place else None)
