"""The schema of a model: its keys from the model, and their values from its types and readers."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import GenericAlias, UnionType
from typing import Any, Union, get_args, get_origin

import yaml

from pipeline.components import registry
from pipeline.source import readers
from pipeline.source.house_rules import Spellings
from pipeline.source.model import Model
from pipeline.source.named_things import ThingsReader
from pipeline.source.printers import Wishes, read_printers
from pipeline.source.schema import shapes
from pipeline.source.schema.shapes import LIST, TEXT, Schema, one_or_many


@cache
def descriptions() -> dict[str, dict[str, str]]:
    """What an editor shows for each key, by the name of its model."""
    found: dict[str, dict[str, str]] = {}
    for file in (Path(__file__).with_name("descriptions.yaml"), *registry.description_files()):
        for model, keys in yaml.load(file.read_text("utf-8"), yaml.BaseLoader).items():
            found.setdefault(model, {}).update(keys)
    return found


def describe(model: type[Model], key: str) -> str:
    """A key has the description that it has in the model's bases, unless it has its own."""
    groups = (descriptions().get(base.__name__, {}) for base in model.__mro__)
    return next((group[key] for group in groups if key in group), "")


class SchemaDefinitions:
    """Gathers each model's schema once, under its name."""

    def __init__(self) -> None:
        self.found: dict[str, Schema] = {}
        # A component's `schema` function adds to these four.
        # What is typed, for the readers that make something other than a model of it:
        self.typed_as: dict[object, Any] = {read_printers: dict[str, Wishes]}
        # Models that may also be typed as a mapping of the author's own words:
        self.also_free: set[type[Model]] = {Spellings}
        # Models whose keys depend on one of their values, each with the maker of its schema:
        self.variable: dict[type[Model], Callable[[SchemaDefinitions], Schema]] = {}
        # Rules about front matter as a whole:
        self.article_conditions: list[Schema] = []
        for component in registry.COMPONENTS:
            if component.schema:
                component.schema(self)

    def of(self, model: type[Model]) -> Schema:
        if model.__name__ not in self.found:
            self.found[model.__name__] = {}
            make = self.variable.get(model)
            self.found[model.__name__] = make(self) if make else self.keys_of(model)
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
            schema["allOf"] = [has_any(model, name) for name in model.required]
        return schema

    def _value(self, reader: object, annotation: Any) -> Schema:
        if known := shapes.of_reader(reader):
            return known
        annotation = self.typed_as.get(reader, annotation)
        if isinstance(reader, ThingsReader):
            thing, _ = registry.THINGS[reader.key].reading()
            annotation = GenericAlias(dict, (str, thing))
        if not (models := [model for model in _models_in(annotation) if model.yaml_keys()]):
            return {}
        forms = {"anyOf": [*map(self.of, models), TEXT]}
        container = next((get_origin(kind) for kind in _members(annotation)), None)
        if container is dict:
            named = {"type": "object", "additionalProperties": {"anyOf": [*forms["anyOf"], LIST]}}
            return one_or_many({"anyOf": [named, TEXT]})
        if container is list and isinstance(reader, readers.Many):
            return one_or_many(forms)
        if container is list or models[0] in self.also_free:
            return self._with_short_forms(models[0])
        return forms

    def _with_short_forms(self, model: type[Model]) -> Schema:
        """`{rifles: 2}` is names with values, but a mapping with one of the model's keys is one."""
        keys = shapes.spelt(model.yaml_keys())
        free = {"type": "object", "propertyNames": {"not": {"pattern": keys}}}
        forms = [self.of(model), free, TEXT]
        return {"anyOf": [LIST | {"items": {"anyOf": [*forms, LIST]}}, *forms]}


def has_any(model: type[Model], name: str) -> Schema:
    """The rule that a key is given, in one of its spellings."""
    spellings = (name, *model.yaml_keys()[name].synonyms)
    return {"anyOf": [{"required": [s]} for word in spellings for s in (word, word.capitalize())]}


def _members(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _models_in(annotation: Any) -> Iterator[type[Model]]:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
