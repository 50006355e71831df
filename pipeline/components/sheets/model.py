"""A sheet of counters, cards and other things to cut out."""

from typing import Annotated

from pydantic import SkipValidation

from pipeline.components.cards import model as card
from pipeline.components.counters.model.counter import Counter, copies, read_extent
from pipeline.components.counters.model.roster import RosterRow, is_spreadsheet, read_rows
from pipeline.components.cutouts.model import Size
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.floats import Float
from pipeline.source.model import Key, Model, attempt, is_blank, value_of
from pipeline.source.plain_numbers import split_count
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value

LISTS = ("counters", "data", "cards", "tracks", "tables")  # the keys that say what is on it


class Lot(Model):
    """So many of one counter or other thing. Without a count, as many as it says itself."""

    required = ("counter",)

    counter: Annotated[str, Key(readers.word, "name", "unit", "card", "track", "table")]
    count: Annotated[int | None, Key(copies, "quantity", "qty", "copies")] = None


def _lot(name: str, count: Value, line: int, source: Source) -> Lot:
    number = None if is_blank(count) else attempt(copies, count, source, name)
    return Lot(place=source.at(line), counter=name, count=number)


def _lots(value: Value, source: Source) -> list[Lot]:
    """`{a: 4}`, or a list of `a`, `4 x a`, `{a: 4}` and `{counter: a, count: 4}`."""
    lots: list[Lot | None] = []
    for item in readers.items(value):
        if not isinstance(item, Mapping):
            for typed, line in readers.placed_words(item, source):
                name, count = split_count(typed)
                lots.append(_lot(name, Scalar(line, count), line, source))
        elif value_of(item, "counter") or value_of(item, "count"):
            lots.append(attempt(Lot.read, item, source, "counters"))
        else:
            lots += (_lot(key.text, count, key.line, source) for key, count in item.pairs)
    return [lot for lot in lots if lot]


class Sheet(Float):
    """Lengths are in points."""

    caption: Annotated[Prose | None, Key(readers.prose, "title")] = None
    counters: Annotated[list[Lot], Key(_lots, "units")] = []
    data: Annotated[SkipValidation[list[RosterRow]], Key(read_rows, "file")] = []
    cards: Annotated[list[Lot], Key(_lots)] = []
    tracks: Annotated[list[Lot], Key(_lots)] = []
    tables: Annotated[list[Lot], Key(_lots, "forms")] = []
    card_size: Annotated[Size | None, Key(card.read_size)] = None
    card_back: Annotated[card.CardFace | None, Key(card.read_back)] = None
    defaults: Annotated[Counter | None, Key(Counter.read)] = None
    size: Annotated[Size | None, Key(read_extent)] = None
    columns: Annotated[int | None, Key(readers.whole(1, 200), "across")] = None
    bleed: Annotated[float, Key(readers.length(0, 18))] = 3.0
    backs: Annotated[bool, Key(readers.flag)] = True
    alt: Annotated[str, Key(readers.text)] = ""
    unread: bool = False  # it names counters, but their errors have left it none


def read_sheet(value: Value, source: Source) -> Sheet:
    """A spreadsheet's name will do for `counters`, or for the whole sheet."""
    if is_spreadsheet(value):
        value = Mapping(value.line, [(Scalar(value.line, "data"), value)])
    elif isinstance(value, Mapping):
        pairs = [
            (Scalar(key.line, "data"), item)
            if is_spreadsheet(item) and item is value_of(value, "counters")
            else (key, item)
            for key, item in value.pairs
        ]
        value = Mapping(value.line, pairs)
    sheet = Sheet.read(value, source)
    listed = (value_of(value, key) for key in (*LISTS, "units", "file", "forms"))
    named = any(readers.items(item) for item in listed if item)
    sheet.unread = named and not any(getattr(sheet, key) for key in LISTS)
    if sheet.defaults and "data" not in sheet.places:
        message = '"defaults" applies only to the rows of a spreadsheet, and there is none'
        hint = 'Add "data: units.csv", or give each counter these keys.'
        source.warning("unused-key", sheet.place_of("defaults").line, message, hint)
    if stated := set(LISTS) & set(sheet.places):
        if "cards" not in stated:
            where, hint = "on a sheet without cards", 'List some under "cards".'
            sheet.warn_ignored(source.report, "card_size", "card_back", where=where, hint=hint)
        if not stated & {"counters", "data"}:
            where, hint = "on a sheet without counters", 'The size of cards is "card_size".'
            sheet.warn_ignored(source.report, "size", where=where, hint=hint)
    return sheet
