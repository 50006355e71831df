"""JSON Schemas of the YAML files, generated from the models and readers that read them.

Hexpress reads every scalar as text, but an editor's YAML reader has typed it first: to that, `1776`
is a number and, under YAML 1.1, `off` is false. A blank is null, and leaves the default.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from types import GenericAlias, UnionType
from typing import Any, Union, get_args, get_origin

import yaml

from pipeline.components import registry
from pipeline.source import readers
from pipeline.source.article import Article
from pipeline.source.games import Game
from pipeline.source.house_rules import Spellings
from pipeline.source.issue import Issue
from pipeline.source.magazine import Magazine
from pipeline.source.model import Model
from pipeline.source.named_things import ThingsReader
from pipeline.source.printers import Wishes, read_printers
from pipeline.support import resources

Schema = dict[str, Any]

TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
LIST: Schema = {"type": "array"}
_BOOLEANS = {True: ("yes", "true", "on"), False: ("no", "false", "off")}
_SINGLE = (readers.typed, readers.text, readers.word, readers.prose, readers.block_prose)
# The draft that every editor knows.
DRAFT = "http://json-schema.org/draft-07/schema#"


def spelt(words: Iterable[str]) -> str:
    """A pattern for what `fold` makes these words. JSON Schema has no flag for letter case."""

    def pattern(character: str) -> str:
        if character.isalpha():
            return f"[{character.upper()}{character}]"
        return "[ _-]" if character == "_" else re.sub(r"[.+*?]", r"[\g<0>]", character)

    return f"^(?:{'|'.join(''.join(map(pattern, word)) for word in words)})$"


def choice(offered: Iterable[object], known: Iterable[str]) -> Schema:
    """A choice's schema. Editors suggest the enum, and also accept what fits the pattern."""
    known = list(known)
    typed: list[object] = [int(word) for word in known if word.isdecimal()]
    typed += [answer for answer, words in _BOOLEANS.items() if set(words) & set(known)]
    listed = [word for word in offered if not str(word).isdecimal()]
    others = {"type": ["string", "null"], "pattern": spelt(known)}
    return {"anyOf": [{"enum": [*listed, *typed]}, others]}


def one_or_many(item: Schema) -> Schema:
    return {"anyOf": [LIST | {"items": item}, item]}


def of_reader(reader: object) -> Schema | None:
    """The schema of the values that a reader takes, or None if it does not say."""
    match reader:
        case readers.OneOf(choices, known):
            return choice(choices, known)
        case readers.Whole(low, high):
            bounds = {"minimum": low, "maximum": high, "pattern": r"^\+?[0-9]+$"}
            return {"type": ["integer", "string", "null"]} | bounds
        case readers.Length(low, high):
            bounds = {"minimum": low, "maximum": high, "pattern": '^[0-9.,]+ ?[A-Za-z"″”]*$'}
            return {"type": ["number", "string", "null"]} | bounds
        case readers.Many(inner) if item := of_reader(inner):
            return one_or_many(item)
        case readers.flag:
            return {"anyOf": [{"type": "boolean"}, *choice((), readers.YES + readers.NO)["anyOf"]]}
        case readers.words:
            return one_or_many(TEXT)
    files = (readers.picture, readers.article_file, readers.listed_article)
    is_single = reader in (*_SINGLE, readers.language, *files)
    return TEXT if is_single else None


@cache
def descriptions() -> dict[str, dict[str, str]]:
    """What an editor shows for each key, by the name of its model."""
    found: dict[str, dict[str, str]] = {}
    for file in (Path(__file__).with_name("descriptions.yaml"), *registry.description_files()):
        for model, keys in yaml.load(file.read_text("utf-8"), yaml.BaseLoader).items():
            found.setdefault(model, {}).update(keys)
    return found


def describe(model: type[Model], key: str) -> str:
    """A key's description: the model's own, or else that of one of its bases."""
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
        """A model's keys. Editors suggest the manual's names, and accept other spellings."""
        properties, others = {}, {}
        for name, key in model.yaml_keys().items():
            value = self._value(key.reader, model.model_fields[name].annotation)
            usual = key.name or name
            properties[usual] = {"description": describe(model, name)} | value
            others[f"^(?!{usual}$){spelt((name, *key.synonyms))[1:]}"] = properties[usual]
        schema: Schema = {"type": "object", "properties": properties, "patternProperties": others}
        if "other_key" not in vars(model):
            schema["additionalProperties"] = False
        if model.required:
            schema["allOf"] = [has_any(model, name) for name in model.required]
        return schema

    def _value(self, reader: object, annotation: Any) -> Schema:
        if known := of_reader(reader):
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
        """Allow `{rifles: 2}` too: a mapping is the model only if it has one of its keys."""
        keys = spelt(model.yaml_keys())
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


def _magazine(definitions: SchemaDefinitions, root: Path) -> Schema:
    schema = definitions.keys_of(Magazine)
    schema["properties"]["theme"]["examples"] = resources.themes(root)
    return schema


def _games(definitions: SchemaDefinitions, root: Path) -> Schema:
    game = {"description": "The game's title, or its keys.", "anyOf": [TEXT, definitions.of(Game)]}
    return {"type": ["object", "null"], "additionalProperties": game}


def _issue(definitions: SchemaDefinitions, root: Path) -> Schema:
    return definitions.keys_of(Issue) | {"type": ["object", "null"]}


def _article(definitions: SchemaDefinitions, root: Path) -> Schema:
    schema = definitions.keys_of(Article)
    names = (Path(name) for name in resources.templates(root, resources.DEFAULT_THEME))
    layouts = (name.stem for name in names if name.parent.name == "layouts")
    schema["properties"]["layout"]["examples"] = sorted(n for n in layouts if n[0] != "_")
    return schema | {"allOf": [*schema.get("allOf", ()), *definitions.article_conditions]}


SCHEMAS: dict[str, tuple[str, Callable[[SchemaDefinitions, Path], Schema]]] = {
    "magazine": ("magazine.yaml", _magazine),
    "games": ("games.yaml", _games),
    "issue": ("issue.yaml", _issue),
    "article": ("an article's front matter", _article),
}


def schema_of(name: str, root: Path) -> Schema:
    """One of SCHEMAS. It also suggests the themes and layouts of the magazine at `root`."""
    title, make = SCHEMAS[name]
    definitions = SchemaDefinitions()
    body = make(definitions, root)
    heading = {"$schema": DRAFT, "title": f"Hexpress: {title}"}
    return heading | body | {"definitions": dict(sorted(definitions.found.items()))}
