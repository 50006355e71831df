"""The schema of a model: its keys from the model, and their values from its types and readers."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import GenericAlias, UnionType
from typing import Any, Union, get_args, get_origin

import yaml

from pipeline.components.charts.model import Chart
from pipeline.components.charts.model.read import MODELS
from pipeline.components.maps.model.grid import GridKeys, read_grid
from pipeline.components.tables.model import Table
from pipeline.components.winloss.model.keys import CardRecord, WinLossTable
from pipeline.source import readers
from pipeline.source.house_rules import Spellings
from pipeline.source.model import Model, fold
from pipeline.source.named_things import Named
from pipeline.source.printers import Wishes, read_printers
from pipeline.source.schema import shapes
from pipeline.source.schema.shapes import LIST, TEXT, Schema, one_or_many

# What is typed, for the readers that make something other than a model of it.
_TYPED: dict[object, Any] = {read_printers: dict[str, Wishes], read_grid: GridKeys}
# Models that may also be typed as a mapping of the author's own words.
_ALSO_FREE = (CardRecord, Spellings)


@cache
def descriptions() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_name("descriptions.yaml").read_text("utf-8")
    found: dict[str, dict[str, str]] = yaml.load(text, yaml.BaseLoader)
    return found


def describe(model: type[Model], key: str) -> str:
    """A key has the description that it has in the model's bases, unless it has its own."""
    groups = (descriptions().get(base.__name__, {}) for base in model.__mro__)
    return next((group[key] for group in groups if key in group), "")


class SchemaDefinitions:
    """Gathers each model's schema once, under its name."""

    def __init__(self) -> None:
        self.found: dict[str, Schema] = {}

    def of(self, model: type[Model]) -> Schema:
        if model.__name__ not in self.found:
            self.found[model.__name__] = {}
            self.found[model.__name__] = self._by_type(model)
        return {"$ref": f"#/definitions/{model.__name__}"}

    def keys_of(self, model: type[Model]) -> Schema:
        """Editors suggest each key as the manual names it, and accept its other spellings."""
        properties, others = {}, {}
        for name, key in model.yaml_keys().items():
            value = self._value(key.reader, model.model_fields[name].annotation)
            usual = key.name or name
            properties[usual] = {"description": describe(model, name)} | value
            others[f"^(?!{usual}$){shapes.spelt((name, *key.synonyms))[1:]}"] = properties[usual]
        schema: Schema = {"type": "object", "properties": properties, "patternProperties": others}
        if "other_key" not in vars(model):
            schema["additionalProperties"] = False
        if model.required:
            schema["allOf"] = [_has_any(model, name) for name in model.required]
        return schema

    def _by_type(self, model: type[Model]) -> Schema:
        """The keys of a table or a chart depend on its `type`."""
        if model is Table:
            is_win_loss = {"anyOf": [{"required": ["type"]}, {"required": ["view"]}]}
            return {"if": is_win_loss, "then": self.of(WinLossTable), "else": self.keys_of(Table)}
        if model is not Chart:
            return self.keys_of(model)
        kinds = shapes.choice(MODELS, map(fold, MODELS))
        cases = []
        for family in dict.fromkeys(MODELS.values()):
            words = (fold(kind) for kind in MODELS if MODELS[kind] is family)
            named = {"pattern": shapes.spelt(words)}
            cases += [
                {"if": {"required": [key], "properties": {key: named}}, "then": self.of(family)}
                for key in ("type", "kind")
            ]
        typed = {"type": {"description": describe(Chart, "type")} | kinds}
        return {"type": "object", "properties": typed, "allOf": [_has_any(Chart, "type"), *cases]}

    def _value(self, reader: object, annotation: Any) -> Schema:
        if known := shapes.of_reader(reader):
            return known
        annotation = _TYPED.get(reader, annotation)
        if isinstance(reader, Named):
            annotation = GenericAlias(dict, (str, reader.find(reader.model)))
        if not (models := [model for model in _models_in(annotation) if model.yaml_keys()]):
            return {}
        forms = {"anyOf": [*map(self.of, models), TEXT]}
        container = next((get_origin(kind) for kind in _members(annotation)), None)
        if container is dict:
            named = {"type": "object", "additionalProperties": {"anyOf": [*forms["anyOf"], LIST]}}
            return one_or_many({"anyOf": [named, TEXT]})
        if container is list and isinstance(reader, readers.Many):
            return one_or_many(forms)
        if container is list or models[0] in _ALSO_FREE:
            return self._with_short_forms(models[0])
        return forms

    def _with_short_forms(self, model: type[Model]) -> Schema:
        """`{rifles: 2}` is names with values, but a mapping with one of the model's keys is one."""
        keys = shapes.spelt(model.yaml_keys())
        free = {"type": "object", "propertyNames": {"not": {"pattern": keys}}}
        forms = [self.of(model), free, TEXT]
        return {"anyOf": [LIST | {"items": {"anyOf": [*forms, LIST]}}, *forms]}


def _has_any(model: type[Model], name: str) -> Schema:
    spellings = (name, *model.yaml_keys()[name].synonyms)
    return {"anyOf": [{"required": [s]} for word in spellings for s in (word, word.capitalize())]}


def _members(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _models_in(annotation: Any) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
