"""The schemas of single values.

Hexpress reads every scalar as text, but an editor's YAML reader has typed it first: to that,
`1776` is a number and, under YAML 1.1, `off` is false. A blank is null, and leaves the default.
"""

import re
from collections.abc import Iterable
from typing import Any

from pipeline.source import readers

Schema = dict[str, Any]

TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
LIST: Schema = {"type": "array"}
_BOOLEANS = {True: ("yes", "true", "on"), False: ("no", "false", "off")}
_SINGLE = (readers.typed, readers.text, readers.word, readers.prose, readers.block_prose)


def spelt(words: Iterable[str]) -> str:
    """A pattern for what `fold` makes these words. JSON Schema has no flag for letter case."""

    def pattern(character: str) -> str:
        if character.isalpha():
            return f"[{character.upper()}{character}]"
        return "[ _-]" if character == "_" else re.sub(r"[.+*?]", r"[\g<0>]", character)

    return f"^(?:{'|'.join(''.join(map(pattern, word)) for word in words)})$"


def choice(offered: Iterable[object], known: Iterable[str]) -> Schema:
    """Editors suggest what is in an enum, and accept in silence what fits the pattern."""
    known = list(known)
    typed: list[object] = [int(word) for word in known if word.isdecimal()]
    typed += [answer for answer, words in _BOOLEANS.items() if set(words) & set(known)]
    listed = [word for word in offered if not str(word).isdecimal()]
    others = {"type": ["string", "null"], "pattern": spelt(known)}
    return {"anyOf": [{"enum": [*listed, *typed]}, others]}


def one_or_many(item: Schema) -> Schema:
    return {"anyOf": [LIST | {"items": item}, item]}


def of_reader(reader: object) -> Schema | None:
    """None for a reader that keeps its forms to itself."""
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
