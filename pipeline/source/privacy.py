"""How a listing says which of its parts are for subscribers, and not for the web."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, Generic, TypeVar

from pipeline.source.prose import Node, Prose

T = TypeVar("T")
# Given a field's value, it returns the value with its private words in `withheld` nodes.
Rule = Callable[[Any], Any]


@dataclass(frozen=True)
class Private:
    """The private fields of each dataclass in a listing, or else `everything` in it."""

    rules: Mapping[type, Mapping[str, Rule]] = field(default_factory=dict)
    everything: bool = False

    def __post_init__(self) -> None:
        for kind, rules in self.rules.items():
            if unknown := rules.keys() - {own.name for own in fields(kind)}:
                raise TypeError(f"{kind.__name__} has no field {', '.join(sorted(unknown))}")


NOTHING = Private()
EVERYTHING = Private(everything=True)


@dataclass(frozen=True)
class OffWeb(Generic[T]):
    """A value taken from an earlier article that has `web: false`. In print it is the value."""

    value: T


@dataclass(frozen=True)
class PlainRows:
    """The listing of one of the magazine's own layouts, whose template names what is private."""

    rows: list[dict[str, Prose | None]]


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """A list, tuple, dict or dataclass with `change` applied to each member; else the value."""
    if type(value) in (list, tuple):
        return type(value)(map(change, value))
    if isinstance(value, dict):
        return {name: change(member) for name, member in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{own.name: change(getattr(value, own.name)) for own in fields(value)}
        )
    return value


def whole(value: Any) -> Any:
    """The rule for a field of which every word is private."""
    if isinstance(value, Prose):
        return replace(value, nodes=[Node("withheld", value.place.line, value.nodes)])
    # The article that a reprint comes from is a model, which is not entered.
    return mapped(value, whole)
