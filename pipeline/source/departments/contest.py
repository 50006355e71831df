"""`contest`: a puzzle and its entry form. The solution prints one issue later, the winners two."""

import re
from dataclasses import dataclass
from itertools import islice

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.departments import forms
from pipeline.source.departments.brief import Brief, Reprint, Withheld
from pipeline.source.departments.data import Shape
from pipeline.source.departments.earlier import BackNumber
from pipeline.source.departments.rows import Row
from pipeline.source.model import BadValueError, fold, value_of
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Value

_OWN = ("number", "puzzle", "prize", "solution", "winners", "form")
SHAPE = Shape({}, settings=(*_OWN, "previous_solution", "previous_winners", *forms.SETTINGS))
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


@dataclass(frozen=True)
class Contest:
    number: str
    puzzle: BlockProse | None
    prize: Prose | None
    form: forms.Form | None
    solved: Outcome | None
    won: list[Outcome]
    solution: Withheld | None


def read(brief: Brief) -> Contest:
    settings = brief.data.settings
    number = _number(settings, brief.article.title.plain)
    own = settings.blocks("solution")
    _winners(settings, "winners")
    back = list(islice(brief.back_numbers(), 2))
    has_form = settings.get("form", readers.flag) is not False
    return Contest(
        number,
        settings.blocks("puzzle"),
        settings.prose("prize"),
        forms.read_form(settings) if has_form else None,
        _solved(brief, back, number),
        _won(brief, back, number),
        Withheld(own) if own else None,
    )


def _number(settings: Row, title: str) -> str:
    found = re.search(r"(?:contest|no\.?|number|#)\s*(\d{1,9})\b", title, re.IGNORECASE)
    return settings.text("number") or (found[1] if found else "")


def _before(number: str, contests: int) -> str:
    is_counted = re.fullmatch("[0-9]{1,9}", number) and int(number) > contests
    return str(int(number) - contests) if is_counted else ""


def _solved(brief: Brief, back: list[BackNumber], number: str) -> Outcome | None:
    if stated := brief.data.settings.blocks("previous_solution"):
        return Outcome(_before(number, 1), "", Reprint(stated, brief.article))
    if not back:
        return None
    old = back[0].instalments[0]
    solution = old.data.settings.blocks("solution")
    if not _is_there(brief, back[0], "solution") or not solution:
        return None
    article = brief.office.article(old.source.file)
    number = _number(old.data.settings, article.title.plain if article else "")
    return Outcome(number, back[0].name, Reprint(solution, article))


def _won(brief: Brief, back: list[BackNumber], number: str) -> list[Outcome]:
    """Winners are due in the first contest that is two issues or more after their own."""
    if stated := _winners(brief.data.settings, "previous_winners"):
        return [Outcome(_before(number, WINNERS_AFTER), "", winners=stated)]
    due = [issue for issue in back[:1] if issue.age >= WINNERS_AFTER]
    due += [issue for issue in back[1:] if issue.age - back[0].age < WINNERS_AFTER]
    outcomes = []
    for issue in due:
        old = issue.instalments[0]
        winners = _winners(old.data.settings, "winners")
        if _is_there(brief, issue, "winners") and winners:
            article = brief.office.article(old.source.file)
            number = _number(old.data.settings, article.title.plain if article else "")
            outcomes.append(Outcome(number, issue.name, winners=winners))
    return outcomes


def _is_there(brief: Brief, issue: BackNumber, key: str) -> bool:
    old = issue.instalments[0]
    brief.report_faults(old, f"its {key}")
    if not old.faults and not old.is_plain and key not in old.data.settings:
        message = f'{old.source.file} has no "{key}", which this issue is due to print'
        hint = f'Add it there, or give "previous_{key}" here. If there were none, say so.'
        brief.data.settings.warning("contest-due", message, hint)
    return not old.faults


def _winners(settings: Row, key: str) -> tuple[Winner, ...]:
    return tuple(settings.get(key, readers.many(_winner, key)) or ())


def _winner(value: Value, source: Source) -> Winner:
    if not isinstance(value, Mapping):
        return Winner(readers.prose(value, source), None)
    name, place = value_of(value, "name"), value_of(value, "place")
    if not name or any(fold(key.text) not in ("name", "place") for key, _ in value.pairs):
        hint = 'Write "A. Name, Town", or "{name: A. Name, place: Town}".'
        raise BadValueError("must each be a name, with a place if you like", hint)
    return Winner(readers.prose(name, source), readers.prose(place, source) if place else None)
