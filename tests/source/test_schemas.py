"""The JSON Schemas, against files as an editor's own YAML reader types them."""

import json
import re
from functools import cache, partial

import pytest
import yaml
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor

from pipeline.source.model import Model
from pipeline.source.schema import SCHEMAS, descriptions, schema_of
from tests.support import CHECKOUT, run

FOLDERS = ("issues", "templates/starter", "templates/new", "docs/gallery")


class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    pass


class Constructor(SafeConstructor):
    pass


# Both libraries refuse `<<` as a cell, where editors take it for text.
for reader in (Loader, Constructor):
    reader.add_constructor("tag:yaml.org,2002:merge", lambda _, node: node.value)
MODERN = YAML(typ="safe", pure=True)
MODERN.Constructor = Constructor
READERS = {"1.1": partial(yaml.load, Loader=Loader), "1.2": MODERN.load}


@cache
def validator(name):
    return Draft7Validator(schema_of(name, CHECKOUT))


def faults(name, text, version="1.2"):
    typed = json.loads(json.dumps(READERS[version](text), default=str))
    return [f"{error.json_path}: {error.message}" for error in validator(name).iter_errors(typed)]


def sources():
    for path in sorted(path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*")):
        if path.suffix == ".md":
            yield path, "article", re.split("(?m)^---$", path.read_text("utf-8"))[1]
        elif path.suffix == ".yaml" and path.stem in SCHEMAS:
            yield path, path.stem, path.read_text("utf-8").replace("$numbers", "")


@pytest.mark.parametrize("version", READERS)
def test_the_sample_the_starting_files_and_the_gallery_are_valid(version):
    found = {str(path): faults(name, text, version) for path, name, text in sources()}
    assert len(found) > 30
    assert {path: said for path, said in found.items() if said} == {}


# Each is valid with the first of the two spellings between bars, and not with the second.
SLIPS = [
    ("magazine", "|title|titel|: M"),
    ("magazine", "{title: M, columns: |4|5|}"),
    ("magazine", "{title: 1776, jumps: |off|maybe|}"),
    ("magazine", "{title: M, |Text-Size|text-sise|: 9pt}"),
    ("magazine", "{title: M, gutter: |0.2in|wide|}"),
    ("magazine", "{title: M, margins: {|inner|iner|: 40}}"),
    ("magazine", "{title: M, printers: {shop: {|bleed|blead|: 3mm}}}"),
    ("magazine", "{title: M, house_rules: {photo_credit: |off|fatal|}}"),
    ("magazine", "{title: M, house_rules: {max_words: {|limit|limt|: 5}, spellings: {a: b}}}"),
    ("games", "RC: {|title|titel|: River Crossing, players: 2}"),
    ("issue", "{date: 2027-01-15, |extent|extant|: 48}"),
    ("issue", "covers: {|back|rear|: a.pdf}"),
    ("issue", "running_order: [cover, {file: a.md, start: |recto|rigth|}]"),
    ("issue", "running_order: [{insert: [a.md, {ad: a.pdf, |size|sise|: third}]}]"),
    ("article", "{title: T, |author|auther|: A}"),
    ("article", "{title: T, authors: [A, {name: B, |role|roll|: C}]}"),
    ("article", "{title: T, figures: {a: a.png, b: {src: b.png, span: |2|7|}}}"),
    ("article", "{title: T, tables: {t: {rows: a, |caption|capton|: C}}}"),
    ("article", "{title: T, tables: {t: {type: win-loss, |min_games|header|: 5}}}"),
    ("article", "{title: T, charts: {c: {type: |dice|dise|}}}"),
    ("article", "{title: T, charts: {c: {type: |bar|dice|, stacked: yes}}}"),
    ("article", "{title: T, counters: {c: {echelon: XX, back: {|factors|factor|: 1-1}}}}"),
    ("article", "{title: T, maps: {m: {grid: {from: 0101, |to|too|: 0806}}}}"),
    ("article", "{title: T, maps: {m: {units: [{counter: a, |at|att|: 0101}, {0102: b}]}}}"),
    (
        "article",
        "{title: T, scenarios: {s: {title: S, forces: [{side: a, |units|unit|: {b: 2}}]}}}",
    ),
    ("article", "{title: T, replays: {r: {turns: [{moves: [{counter: a, |path|pth|: [1]}]}]}}}"),
]


@pytest.mark.parametrize("version", READERS)
@pytest.mark.parametrize(("name", "text"), SLIPS)
def test_a_slip_is_found(name, text, version):
    before, right, wrong, after = text.split("|")
    assert faults(name, before + right + after, version) == []
    assert faults(name, before + wrong + after, version) != []


def models(base=Model):
    yield base
    for model in base.__subclasses__():
        yield from models(model)


@pytest.mark.parametrize("name", SCHEMAS)
def test_every_key_has_a_description(name):
    """If this fails, add the key to descriptions.yaml, in its component or in source/schema."""
    schema = validator(name).schema
    Draft7Validator.check_schema(schema)
    bare = [
        f"{model}.{key}"
        for model, body in {name: schema, **schema["definitions"]}.items()
        for key, value in body.get("else", body).get("properties", {}).items()
        if not value["description"]
    ]
    assert bare == []


def test_no_description_outlives_its_key():
    by_name = {model.__name__: model for model in models()}
    stale = [
        f"{name}.{key}"
        for name, keys in descriptions().items()
        for key in keys
        if not any(key in model.yaml_keys() for model in models(by_name[name]))
    ]
    assert stale == []


def test_the_command_writes_all_four_or_prints_one(magazine, monkeypatch):
    magazine.write("../../templates/layouts/our-own.html", "")
    monkeypatch.chdir(magazine.folder)
    result = run("schema")
    assert '"./schemas/issue.schema.json": "issues/*/issue.yaml"' in result.stderr
    written = {path.name: path.read_text() for path in (magazine.root / "schemas").iterdir()}
    assert set(written) == {f"{name}.schema.json" for name in SCHEMAS}
    printed = run("schema", "article").stdout
    assert printed == written["article.schema.json"]
    assert {"feature", "our-own"} <= set(json.loads(printed)["properties"]["layout"]["examples"])
