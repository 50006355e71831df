"""Checks an attack's odds against its factors, and its result against the table."""

import re
from fractions import Fraction

from pipeline.components.replays.model import Attack
from pipeline.components.tables.model import Table
from pipeline.render.inline import Inline
from pipeline.wargame.odds import SURROUNDED, Columns, find_column, name_odds, parse_odds, rounded

_ROLL = re.compile(r"(-?[0-9]{1,4})(?: ?\(?([-+]) ?([0-9]{1,3})\)?(?: ?= ?-?[0-9]+)?)?")


def odds_of(attack: Attack, table: Table | None) -> Fraction | None:
    """The odds that an attack's factors give. A table may have columns such as 3:2 as well."""
    if not attack.factors:
        return None
    strength, defence = attack.factors
    column = Columns(table.heads if table else ()).reached(strength / defence)
    whole = rounded(strength, defence)
    return column if column and whole < column <= strength / defence else whole


def check(text: Inline, attack: Attack, table: Table | None) -> None:
    """Warn if an attack's odds do not follow from its factors, or its result from the table."""
    typed = attack.odds.plain if attack.odds else ""
    stated, computed = parse_odds(typed), odds_of(attack, table)
    columns = Columns(table.heads if table else (), bool(stated and stated[1] == SURROUNDED))
    shift = attack.shift
    if stated and computed and attack.factors and stated[0] != computed:
        reached = columns.reached(computed)
        if reached and stated[0] == columns.shifted(reached, shift):
            shift = 0  # the author has made it
        elif stated[0] != reached and (table or not shift):
            factors = " to ".join(f"{float(strength):g}" for strength in attack.factors)
            message = f"{factors} is {name_odds(computed, typed)}, not {typed}"
            hint = 'Odds are rounded in the defender\'s favour. Give any column "shift".'
            text.context.report.warning("wrong-odds", attack.place_of("odds"), message, hint)
    ratio = stated[0] if stated else None if typed else computed
    if not table or not (typed or ratio):
        return
    if ratio and columns.ratios:
        if column := columns.reached(ratio):  # poorer odds are for the game's rules to judge
            _check_result(text, attack, table, columns.heads[columns.shifted(column, shift)])
    elif (index := find_column(table.heads, typed)) is not None:
        index = min(max(index + shift, 0), len(table.heads) - 1)
        _check_result(text, attack, table, table.heads[index])
    else:
        message = f'the table has no column "{typed or name_odds(ratio or Fraction())}"'
        hint = f"Its columns: {', '.join(table.heads)}."
        text.context.report.warning("wrong-odds", attack.place_of("odds"), message, hint)


def _check_result(text: Inline, attack: Attack, table: Table, head: str) -> None:
    found = _ROLL.fullmatch(attack.roll.plain.replace("−", "-")) if attack.roll else None
    if not found:
        return
    natural = int(found[1])
    modifier = attack.modifier + (int(found[2] + found[3]) if found[2] else 0)
    # A modifier cannot take a roll off the table.
    back = range(natural + modifier, natural, -1 if modifier > 0 else 1)
    cells = (table.result(head, roll) for roll in (*back, natural))
    cell = next((cell for cell in cells if cell is not None), None)
    rolled = f"a roll of {natural}" + (f" {modifier:+}" if modifier else "")
    if cell is None:
        message, hint = f"the table has no row for {rolled}", "Check the roll and the table."
        text.context.report.warning("wrong-result", attack.place_of("roll"), message, hint)
    elif attack.result and _named(attack.result.plain, table) not in (None, _bare(cell)):
        message = f'{rolled} at {head} gives "{cell}", not "{attack.result.plain}"'
        hint = 'Check the roll and the odds, and give any "modifier" or "shift".'
        text.context.report.warning("wrong-result", attack.place_of("result"), message, hint)


def _bare(result: str) -> str:
    return " ".join(result.casefold().split()).rstrip("*†‡.")


def _named(result: str, table: Table) -> str | None:
    """Which of the table's results free text begins with, by its code or by its meaning."""
    names = {_bare(cell.plain): _bare(cell.plain) for row in table.rows for cell in row[1:]}
    names |= {_bare(sense.plain): _bare(sign.plain) for sign, sense in table.key}
    said = _bare(result)
    for name in sorted(filter(None, names), key=len, reverse=True):
        # A code of one letter is too easily the start of a sentence.
        ending = r"$|[,;:.]| [(–—-]" if len(name) == 1 else r"$|[ ,;:.(]"
        if re.match(rf"{re.escape(name)}(?:{ending})", said):
            return names[name]
    return None
