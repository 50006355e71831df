"""The list of components. A new one is an import here, and hints name things in this order."""
# ruff: noqa: F401, I001

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pipeline.components.declaration import (
    Block,
    Component,
    ContainerSyntax,
    DataUse,
    Drawn,
    Listings,
    Phrase,
    Things,
)

from pipeline.components.references import REFERENCES
from pipeline.components.boxes import BOXES
from pipeline.components.labelled import LABELLED
from pipeline.components.controls import CONTROLS
from pipeline.components.figures import FIGURES
from pipeline.components.galleries import GALLERIES
from pipeline.components.tables import TABLES
from pipeline.components.counters import COUNTERS
from pipeline.components.cards import CARDS
from pipeline.components.tracks import TRACKS
from pipeline.components.sheets import SHEETS
from pipeline.components.formations import FORMATIONS
from pipeline.components.maps import MAPS
from pipeline.components.charts import CHARTS
from pipeline.components.scenarios import SCENARIOS
from pipeline.components.replays import REPLAYS
from pipeline.components.winloss import WINLOSS
from pipeline.components.backnumbers import BACKNUMBERS
from pipeline.components.departments import DEPARTMENTS
from pipeline.components.formulae import FORMULAE

T = TypeVar("T")

COMPONENTS = [value for value in globals().values() if isinstance(value, Component)]


def _all(kind: type[T]) -> Iterator[T]:
    return (part for each in COMPONENTS for part in each.parts if isinstance(part, kind))


def _rank(things: Things[Any]) -> int:
    """Each component's main directive is listed before any component's second."""
    return next(each.parts.index(things) for each in COMPONENTS if things in each.parts)


THINGS: dict[str, Things[Any]] = {things.key: things for things in _all(Things)}
# Those that `::name[thing]` shows, by that name.
SHOWN = {
    each.name: each for each in sorted(THINGS.values(), key=_rank) if each.display or each.html
}
INDEXED = {key: things.indexed for key, things in THINGS.items() if things.indexed}
BLOCKS = {(block.kind, block.name): block for block in _all(Block)}
PHRASES = {phrase.name: phrase for phrase in _all(Phrase)}
DRAWN = list(_all(Drawn))
DATA_USES = list(_all(DataUse))
(LISTINGS,) = _all(Listings)


def syntax_of(container: str) -> ContainerSyntax | None:
    block = BLOCKS.get(("container", container))
    return block.syntax() if block and block.syntax else None


def description_files() -> list[Path]:
    """The components' descriptions of their keys, for the JSON Schemas."""
    return sorted(Path(__file__).parent.glob("*/descriptions.yaml"))
