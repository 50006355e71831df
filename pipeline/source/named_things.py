"""The fields of `Article` and `Magazine` that hold named things, as the components declare them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, create_model

from pipeline.components import registry
from pipeline.source.context import Source
from pipeline.source.model import Key, Model
from pipeline.source.yaml_tree import Value


class Holder(Model):
    """A model with a field for each kind of named thing that its file may define."""

    def things(self, key: str) -> dict[str, Any]:
        """What it defines under a component's key, by name. An undeclared key is a KeyError."""
        return getattr(self, registry.THINGS[key].key, {})

    def indexed_things(self) -> dict[str, Any]:
        """By name, those of its things that have entries of their own in the catalogue."""
        return {name: each for key in registry.INDEXED for name, each in self.things(key).items()}


@dataclass(frozen=True)
class ThingsReader:
    """Reads one key's things. Making a model's class takes milliseconds, so it loads them late."""

    key: str

    def __call__(self, value: Value, source: Source) -> object:
        _, read = registry.THINGS[self.key].reading()
        return read(value, source)


def _holder(name: str, keys: Iterable[str]) -> type[Holder]:
    fields: dict[str, Any] = {}
    for key in keys:
        marker = Key(ThingsReader(key), *registry.THINGS[key].synonyms)
        fields[key] = Annotated[dict[str, Model], marker], Field(default_factory=dict)
    return create_model(name, __base__=Holder, **fields)


if TYPE_CHECKING:
    ArticleThings = Holder
    SharedThings = Holder
else:
    ArticleThings = _holder("ArticleThings", registry.THINGS)
    SharedThings = _holder(
        "SharedThings", (k for k, each in registry.THINGS.items() if each.shared)
    )
