"""JSON Schemas of the YAML files, generated from the models that read them."""

from collections.abc import Callable
from pathlib import Path

from pipeline.source.article import Article
from pipeline.source.games import Game
from pipeline.source.issue import Issue
from pipeline.source.magazine import Magazine
from pipeline.source.schema.models import SchemaDefinitions
from pipeline.source.schema.shapes import TEXT, Schema
from pipeline.support import resources

# The draft that every editor knows.
DRAFT = "http://json-schema.org/draft-07/schema#"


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
    """It suggests the themes and layouts of the magazine at `root` beside the built-in ones."""
    title, make = SCHEMAS[name]
    definitions = SchemaDefinitions()
    body = make(definitions, root)
    heading = {"$schema": DRAFT, "title": f"Hexpress: {title}"}
    return heading | body | {"definitions": dict(sorted(definitions.found.items()))}
