"""The keys of anything that shows results, and the ledger that they give."""

import re
from typing import Annotated

from pydantic import Field, InstanceOf

from pipeline.components.winloss.model.collating import collate
from pipeline.components.winloss.model.files import KNOWN, read_data
from pipeline.components.winloss.model.sides import Sides, read_sides
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import Key, Model, ReportedError, attempt, fold
from pipeline.source.readers import AsTyped, Later, Where, as_typed, read_where
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.support.interpreter import uncollected
from pipeline.wargame.names import same
from pipeline.wargame.winloss import Ledger

COLUMNS = ("scenario", "id", "module", "event", "year", "side", "player")

_YEARS = re.compile(r"([0-9]{4}) ?(?:-|–|to|\.\.) ?([0-9]{4}|[0-9]{2})")


class Results(Model):
    data: Annotated[AsTyped, Key(as_typed, "rows", "results")] = None
    sheet: Later = None
    where: Annotated[Where, Key(read_where)] = []
    sides: Annotated[InstanceOf[Sides], Key(read_sides)] = Field(default_factory=Sides)
    min_games: Annotated[int | None, Key(readers.whole(0, 1_000_000))] = None

    whole: InstanceOf[Ledger] = Field(default=Ledger(), repr=False)  # all that `data` holds
    ledger: InstanceOf[Ledger] = Field(default=Ledger(), repr=False)  # what is to be shown

    @uncollected()
    def gather(self, source: Source, min_games: int = 0) -> None:
        """Fills the ledgers, or raises ReportedError. `min_games` is the key's default."""
        if self.data is None:
            hint = 'Add "data: results.csv", or a list of files, or the rows themselves.'
            source.error("missing-key", self.place.line, '"data" is needed', hint)
            raise ReportedError
        reading = Source(source.file, Report(), source.finder)
        batches = attempt(lambda v, s: read_data(v, s, self.sheet), self.data, reading, "data")
        source.report.extend(reading.report.diagnostics)
        if reading.report.failed and not any(batch.rows for batch in batches or []):
            raise ReportedError
        whole = collate(batches or [], self.sides, self.place_of("sides"), source.report)
        if whole is None or reading.report.failed:
            raise ReportedError
        self.whole, ledger = whole, self.narrowed(whole, source.report)
        self.min_games = min_games if self.min_games is None else self.min_games
        self.ledger = ledger.at_least(self.min_games)
        if not self.ledger.results:
            most = max(record.games for record in ledger.by_scenario().values())
            message = f"no scenario has {self.min_games} games: the most played has {most}"
            hint = f'Write "min_games: {most}", or less.'
            source.error("no-rows", self.place_of("min_games").line, message, hint)
            raise ReportedError

    def narrowed(self, ledger: Ledger, report: Report) -> Ledger:
        for column, names in self.where:
            place = Place(self.place.file, column.line)
            ledger = narrow(ledger, column.text, [name.text for name in names], place, report)
        return ledger


def narrow(
    ledger: Ledger, head: str, names: list[str], place: Place, report: Report, of: str = ""
) -> Ledger:
    """The results with any of the names in a column. Raises ReportedError for a name in none.

    `of` is the scenario, for messages, if the ledger holds only one.
    """
    others = dict.fromkeys(other for result in ledger.results for other in result.others)
    column = fold(head)
    if column not in (*others, *COLUMNS):
        column = KNOWN.get(column, column).removesuffix("s")
    if column not in (known := (*COLUMNS, *others)):
        hint = did_you_mean(head, known, f"Choose by one of: {', '.join(known)}.")
        report.error("unknown-column", place, f'results have no "{excerpt(head)}"', hint)
        raise ReportedError
    present = {same(name): name for name in ledger.names_under(column)}
    wanted: list[str] = []
    for name in names:
        # A title may have a comma in it, so a name is looked up whole before it is divided.
        for part in [name] if same(name) in present else name.split(","):
            meant = _years(part.strip()) if column == "year" else [part]
            if not any(same(each) in present for each in meant):
                whose = f' of "{excerpt(of)}"' if of else ""
                message = f'no result{whose} has the {column} "{excerpt(part)}"'
                listed = ", ".join(list(present.values())[:12]) or "none"
                hint = did_you_mean(part, present.values(), f"They have: {listed}.")
                report.error("no-rows", place, message, hint)
                raise ReportedError
            wanted += meant
    return ledger.where(column, wanted) if wanted else ledger


def _years(text: str) -> list[str]:
    if not (found := _YEARS.fullmatch(text)):
        return [text]
    first, last = found[1], found[1][: 4 - len(found[2])] + found[2]
    return [str(year) for year in range(int(first), int(last) + 1)]
