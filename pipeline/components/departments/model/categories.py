"""The categories in which readers mark a game, from the columns of their ballots."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from pipeline.components.departments.model.data import Data, Shape
from pipeline.components.departments.model.rows import DataRow, verbatim
from pipeline.source import readers
from pipeline.source.model import fold
from pipeline.source.prose import Prose
from pipeline.support.diagnostics import did_you_mean

MOST_CATEGORIES = 30
OVERALL = "overall"
_LENGTH = re.compile(r"(?:^|_)(?:length|shortest|longest|duration|playing_time|minutes)(?:_|$)")
_TENS = re.compile(r"[\W_]*[x×][\W_]*10[\W_]*(?:min(?:ute)?s?)?\W*$", re.IGNORECASE)
_UNIT = re.compile(r"[\W_]+(?:in[ _])?(min(?:ute)?s?|hours|hrs)\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Category:
    key: str
    label: Prose
    tens: Fraction | None  # of a length: the tens of minutes in its unit


def read_categories(data: Data, shape: Shape) -> list[Category]:
    """Overall value, then the other columns: all of them, or those that `categories` names."""
    settings = data.settings
    heads = {OVERALL: "Overall Value"} | data.heads
    marked = [key for key in heads if _has_figures(data, key)]
    found = {key: _category(key, heads[key], settings) for key in marked}
    if wanted := settings.get("categories", readers.many(readers.prose, "categories")):
        spelt = {fold(category.label.text): key for key, category in found.items()} | shape.names
        chosen = {OVERALL: found[OVERALL]} if OVERALL in found else {}
        for label in wanted:
            if (key := spelt.get(fold(label.plain), fold(label.plain))) in found:
                chosen[key] = replace(found[key], label=_category(key, label.text, settings).label)
            elif data.rows:
                hint = did_you_mean(label.plain, found, "Name a column of the data.")
                message = f'no ballot has a mark for "{label.plain}"'
                settings.source.report.error("unknown-column", label.place, message, hint)
        found = chosen
    if data.rows and OVERALL not in found:
        hint = did_you_mean(OVERALL, heads.keys() - {OVERALL}, "The guide is sorted by it.")
        settings.error("missing-column", 'a column "overall" is needed', hint)
    if len(found) > MOST_CATEGORIES:
        message = f"a guide may have {MOST_CATEGORIES} categories at most"
        settings.error("too-large", message, 'Choose among them with "categories".')
    found = {OVERALL: _category(OVERALL, heads[OVERALL], settings)} | found
    return sorted(found.values(), key=lambda category: category.tens is not None)[:MOST_CATEGORIES]


def _has_figures(data: Data, key: str) -> bool:
    filled = [row for row in data.rows if key in row]
    if any(re.search(r"\d", row.text(key)) for row in filled):
        return True
    if filled and key != OVERALL and "categories" not in data.settings:
        message = f'"{data.heads[key]}" has no marks, and is not printed'
        filled[0].warning("unknown-column", message, 'Name those to print in "categories".', key)
    return False


def _category(key: str, head: str, settings: DataRow) -> Category:
    """A length is in tens of minutes, unless its head names another unit."""
    tens = None
    if _TENS.search(head):
        head, tens = _TENS.sub("", head), Fraction(1)
    elif unit := _UNIT.search(head):
        head, tens = head[: unit.start()], Fraction(1, 10) if unit[1][0] in "mM" else Fraction(6)
    elif _LENGTH.search(key):
        tens = Fraction(1, 10) if key == "minutes" else Fraction(1)
    head = head.replace("_", " ") if key != "minutes" else "Length"
    if head.islower():
        head = " ".join(w if w in ("of", "and") else w.capitalize() for w in head.split())
    return Category(key, verbatim(head, settings.place), tens)
