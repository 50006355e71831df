"""The keys of a win-loss table, and of a scenario card's own record."""

from typing import Annotated, Literal

from pipeline.components.winloss.model.files import KNOWN
from pipeline.components.winloss.model.results import Results
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.floats import Float
from pipeline.source.model import Key, ReportedError, attempt, fold, value_of
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.wargame.winloss import ENOUGH

PARTS = ("bar", "interval", "games", "verdict")
OWN = "This scenario"  # the title of a card's results, where they give none

_kind = readers.one_of("win-loss", winloss="win-loss")
_view = readers.one_of("full", "most-played", all="full")
_by = readers.one_of("event", "year", "none", events="event", years="year", total="none")
_sort = readers.one_of("given", "id", "title", "balance", "games", none="given", even="balance")
_part = readers.one_of(*PARTS, "none", bars="bar", intervals="interval", verdicts="verdict")


def _parts(value: Value, source: Source) -> list[str]:
    words = [Scalar(line, word) for word, line in readers.placed_words(value, source)]
    return [part for word in words if (part := attempt(_part, word, source, "show"))]


class WinLossTable(Float, Results):
    type: Annotated[str, Key(_kind)] = "win-loss"
    view: Annotated[Literal["full", "most-played"], Key(_view)] = "full"
    by: Annotated[Literal["event", "year", "none"] | None, Key(_by, "columns")] = None
    sort: Annotated[str | None, Key(_sort, "order")] = None
    show: Annotated[list[str], Key(_parts)] = list(PARTS)
    totals: Annotated[bool, Key(readers.flag)] = False
    key: Annotated[bool, Key(readers.flag)] = True
    notes: Annotated[list[Prose], Key(readers.many(readers.prose, "note"), "note")] = []
    alt: Annotated[str, Key(readers.text)] = ""


def read_win_loss(value: Value, source: Source) -> WinLossTable:
    if (kind := value_of(value, "type")) and not attempt(_kind, kind, source, "type"):
        raise ReportedError
    table = WinLossTable.read(value, source)
    table.gather(source, ENOUGH if table.view == "most-played" else 0)
    if table.by in ("event", "year") and not table.ledger.names_under(table.by):
        message, hint = f"no result has its {table.by}", f'Add a column "{table.by}" to the data.'
        source.error("missing-column", table.place_of("by").line, message, hint)
        raise ReportedError
    return table


class CardRecord(Results):
    """Without `data`, the record comes from the article's results."""

    scenario: Annotated[str, Key(readers.text)] = ""  # as the results name it


def read_card_record(value: Value, source: Source) -> CardRecord | None:
    """`yes`, `10-9`, `{German: 10, Russian: 9}`, files, or the keys of `CardRecord`."""
    answer = readers.word(value, source).lower() if isinstance(value, Scalar) else ""
    if answer in ("no", "false"):
        return None
    if answer in ("yes", "true"):
        return CardRecord(place=source.at(value.line))
    keys = {fold(key.text) for key, _ in value.pairs} if isinstance(value, Mapping) else set()
    if keys & {"data", "where", "scenario", "rows", "results"}:
        record = CardRecord.read(value, source)
    else:
        record = CardRecord(place=source.at(value.line), data=_card_data(value, answer))
    if record.data:
        record.gather(source)
    else:
        where, hint = 'without "data"', "Give it to the article's data, or name the file here."
        record.warn_ignored(source.report, "sides", "sheet", where=where, hint=hint)
    return record


def _card_data(value: Value, answer: str) -> Value:
    def named(name: str) -> Scalar:
        return Scalar(value.line, name)

    pairs: list[tuple[Scalar, Value]]
    if isinstance(value, Mapping) and not value_of(value, "file"):
        pairs = [
            (key if fold(key.text) in KNOWN else named(f"{key.text} wins"), count)
            for key, count in value.pairs
        ]
    elif answer[:1].isdigit() and "." not in answer:
        pairs = [(named("record"), value)]
    else:
        return value
    return Sequence(value.line, [Mapping(value.line, [(named("scenario"), named(OWN)), *pairs])])
