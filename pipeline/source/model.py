"""The base of the source models, which fills one from YAML a key at a time."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from pipeline.source.context import Source, excerpt
from pipeline.source.yaml_tree import Mapping, Scalar, Value, report_twice
from pipeline.support.diagnostics import Place, Report, did_you_mean

T = TypeVar("T")
Reader = Callable[[Value, Source], T]
_PLAIN = {"__pydantic_extra__": None, "__pydantic_private__": None}  # the rest of a pickled state


@dataclass
class BadValueError(Exception):
    """Raised by a reader. The message follows the key's name: `"extent" must be a number`."""

    message: str
    hint: str
    code: str = "bad-value"


class ReportedError(Exception):
    """Raised by a reader that has already said what is wrong."""


class Key:
    """Marks a field as a YAML key, with the reader of its value and its other spellings."""

    def __init__(self, reader: Reader[object], *synonyms: str, name: str = "") -> None:
        """`name` is what the manual and the hints call it, if that is not the field's name."""
        self.reader, self.name = reader, name
        self.synonyms = (name, *synonyms) if name else synonyms


class Model(BaseModel):
    """Something read from YAML. Each field marked with `Key` is a key, and remembers its line."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    required: ClassVar[tuple[str, ...]] = ()

    place: Place = Place("")
    places: dict[str, Place] = Field(default_factory=dict, repr=False)

    if not TYPE_CHECKING:  # mypy checks each call against the fields

        def __init__(self, /, **given):
            """Take the values as they are. Readers have checked what was typed, and a test checks
            the readers; to make pydantic's validators would take a tenth of a short build.
            """
            shared, fresh = _defaults(type(self))
            values = shared | {name: make() for name, make in fresh if name not in given} | given
            if len(values) != len(shared) or not given.keys() >= _without_defaults(type(self)):
                raise TypeError(f"{type(self).__name__} cannot be made of {', '.join(given)}")
            self.__setstate__({"__dict__": values, "__pydantic_fields_set__": set(given)} | _PLAIN)

    def place_of(self, key: str) -> Place:
        """Where a key was typed, or else where the model starts."""
        key = fold(key)
        return self.places.get(_keys(type(self)).get(key, (key,))[0], self.place)

    def warn_ignored(self, report: Report, *keys: str, where: str, hint: str) -> None:
        """Warn of each of these keys that was typed, unless it only states its default."""
        for key in keys:
            name = _keys(type(self))[key][0]
            default = type(self).model_fields[name].get_default(call_default_factory=True)
            if name in self.places and getattr(self, name) != default:
                report.no_effect(self.places[name], key, where, hint)

    @classmethod
    def yaml_keys(cls) -> dict[str, Key]:
        """The fields that are read from YAML."""
        fields = cls.model_fields.items()
        return {name: key for name, info in fields for key in info.metadata if isinstance(key, Key)}

    @classmethod
    def fields_by_key(cls) -> dict[str, str]:
        """The field that each key and each synonym fills."""
        return {spelling: name for spelling, (name, _) in _keys(cls).items()}

    @classmethod
    def key_names(cls) -> dict[str, str]:
        """What the manual calls each of those fields."""
        return {name: key.name or name for name, key in cls.yaml_keys().items()}

    @classmethod
    def read(cls, value: Value, source: Source, /, **given: Any) -> Self:
        """Read a mapping. A bad key is reported and keeps its default; with none, this raises."""
        if not isinstance(value, Mapping):
            example = next(iter(cls.key_names().values()))
            hint = f'Write one "key: value" to a line, such as "{example}: ...".'
            raise BadValueError("must be keys with values", hint)
        seen: dict[str, Scalar] = {}
        blank = set()
        for key, item in value.pairs:
            name, reader = _keys(cls).get(fold(key.text), ("", None))
            if reader is None:
                cls.other_key(key, source)
            elif name in seen:
                report_twice(seen[name], key, source)
            else:
                seen[name] = key
                if is_blank(item):
                    blank.add(name)
                elif (read := attempt(reader, item, source, key.text)) is not None:
                    given[name] = read
        for name in cls.required:
            if name not in given and (name in blank or name not in seen):
                line = seen[name].line if name in seen else value.line
                source.error("missing-key", line, f'"{name}" is needed', f'Add "{name}: ...".')
        if any(name not in given for name in _without_defaults(cls)):
            raise ReportedError
        places = {name: source.at(key.line) for name, key in seen.items()}
        return cls(place=source.at(value.line), places=places, **given)

    @classmethod
    def other_key(cls, key: Scalar, source: Source) -> None:
        """Report a key that the model does not have. A subclass may accept it instead."""
        names = cls.key_names()
        hint = did_you_mean(
            fold(key.text), _keys(cls), f"The keys here: {', '.join(names.values())}."
        )
        for field, name in names.items():
            hint = hint.replace(f'"{field}"', f'"{name}"')
        source.error("unknown-key", key.line, f'unknown key "{excerpt(key.text)}"', hint)


def attempt(reader: Reader[T], value: Value, source: Source, what: str) -> T | None:
    """What a reader makes of a value, or None once its complaint is in the report."""
    if isinstance(value, Scalar) and value.broken:
        return None
    try:
        return reader(value, source)
    except BadValueError as error:
        source.error(error.code, value.line, f'"{excerpt(what)}" {error.message}', error.hint)
    except ReportedError:
        pass
    return None


@lru_cache(1024)
def fold(key: str) -> str:
    """Normalise a key or a choice: letter case, spaces, hyphens and underscores do not matter."""
    return re.sub(r"[\s_-]+", "_", key.strip().casefold())


def is_blank(value: Value) -> bool:
    return isinstance(value, Scalar) and not value.broken and not value.text.strip()


def value_of(mapping: Value | None, key: str) -> Value | None:
    pairs = mapping.pairs if isinstance(mapping, Mapping) else []
    return next((value for name, value in pairs if fold(name.text) == key), None)


@cache
def _without_defaults(model: type[Model]) -> set[str]:
    return {name for name, info in model.model_fields.items() if info.is_required()}


@cache
def _defaults(model: type[Model]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    """Each field's default, and a maker for each default that instances must not share."""
    fields = model.model_fields.items()
    fresh: list[tuple[str, Any]] = [
        (name, info.default_factory or info.get_default)
        for name, info in fields
        if info.default_factory or not isinstance(info.default, Hashable)
    ]
    return {name: info.default for name, info in fields}, fresh


@cache
def _keys(model: type[Model]) -> dict[str, tuple[str, Reader[object]]]:
    """Each accepted spelling, with its field and reader."""
    return {
        spelling: (name, key.reader)
        for name, key in model.yaml_keys().items()
        for spelling in (name, *key.synonyms)
    }
