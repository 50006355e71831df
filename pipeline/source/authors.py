"""An article's authors, and the magazine's contributors, who lend them a portrait and a note."""

from collections.abc import Iterable
from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.figure import Figure, read_figure
from pipeline.source.model import Key, Model, attempt, fold, is_blank, value_of
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Value


class Contributor(Model):
    name: Annotated[Prose | None, Key(readers.prose)] = None
    photo: Annotated[Figure | None, Key(read_figure, "portrait")] = None
    bio: Annotated[BlockProse | None, Key(readers.block_prose)] = None


class Author(Model):
    required = ("name",)

    name: Annotated[Prose, Key(readers.prose)]
    role: Annotated[Prose | None, Key(readers.prose)] = None
    photo: Annotated[Figure | None, Key(read_figure, "portrait")] = None
    bio: Annotated[BlockProse | None, Key(readers.block_prose)] = None


def read_author(value: Value, source: Source) -> Author:
    if isinstance(value, Mapping):
        return Author.read(value, source)
    return Author(place=source.at(value.line), name=readers.prose(value, source))


def _contributor(value: Value, source: Source) -> Contributor:
    if isinstance(value, Mapping):
        return Contributor.read(value, source)
    bio = None if is_blank(value) else readers.block_prose(value, source)
    return Contributor(place=source.at(value.line), bio=bio)


def name_key(name: str) -> str:
    """What a name is looked up by: its case, stops and kind of apostrophe do not matter."""
    return fold(name.replace(".", " ").replace("’", "'"))


def read_contributors(value: Value, source: Source) -> dict[str, Contributor]:
    """Read `Ann Able: {bio: ...}`, or a list of `{name: Ann Able, bio: ...}`, by `name_key`."""
    found: dict[str, Contributor] = {}
    for item in readers.items(value):
        stated = value_of(item, "name")
        for name, keys in [(stated, item)] if stated else readers.pairs(item, "Ann Able: A note."):
            typed = readers.prose(name, source).plain
            if name_key(typed) in found:
                message = f'"{excerpt(typed)}" is given twice'
                source.error("duplicate-key", name.line, message, "Keep one of them.")
            elif contributor := attempt(_contributor, keys, source, typed):
                found[name_key(typed)] = contributor
    return found


def spellings_of(name: str, variants: dict[str, list[str]]) -> Iterable[str]:
    """The `name_key` of a name, then those of its other spellings in the magazine's `authors`."""
    yield name_key(name)
    for usual, others in variants.items():
        if name_key(name) in (keys := [*map(name_key, (usual, *others))]):
            yield from keys
