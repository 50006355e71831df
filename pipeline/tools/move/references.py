"""Finds the references between articles that a move will break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from pipeline.components import registry
from pipeline.source import Node, plain_text
from pipeline.source.article import part
from pipeline.source.assets import is_article
from pipeline.source.context import Source
from pipeline.source.decoding import clean
from pipeline.source.markdown import Body, read_inline
from pipeline.source.yaml_tree import Scalar, Sequence, Value, parse_yaml
from pipeline.support.diagnostics import Place, Report
from pipeline.tools.move.dependencies import TEXTS, Dependencies

_REACHING = re.compile(r"[^/]+/[^/.]+")  # other.md/name, which no path of a file looks like


@dataclass
class Citations:
    """What one file refers to. It is read leniently, since it may have errors."""

    cited: list[tuple[Place, str]] = field(default_factory=list)
    own: set[str] = field(default_factory=set)  # names that are looked for before any article's

    def to(self, files: list[str]) -> Iterator[tuple[Place, str, str]]:
        """Each reference to one of these articles, with the article."""
        paths = {file: PurePosixPath(normalize("NFC", file)) for file in files}
        known = {name: file for file, path in paths.items() for name in (path.stem, path.name)}
        for place, name in dict.fromkeys(self.cited):
            if name not in self.own and (file := known.get(name.partition("/")[0])):
                yield place, name, file

    def read_nodes(self, file: str, nodes: list[Node]) -> None:
        for node in (inner for top in nodes for inner in top.walk()):
            place, name = Place(file, node.line), node.text.strip()
            self.own.add(node.attrs.get("id", ""))
            if node.kind == "heading":
                self.own.add(
                    re.sub(r"[^\w -]", "", plain_text(node.children).lower()).replace(" ", "-")
                )
            elif node.kind == "link":
                self.cited.append(
                    (place, unquote(node.attrs["href"]).lstrip("#").replace("#", "/"))
                )
            elif node.kind.endswith("directive") and (node.name in ("ref", "page") or "/" in name):
                self.cited.append((place, name))
            elif node.kind == "block_directive" and node.name in registry.SHOWN:
                self.own.add(name)
            options = (value for key, value in node.attrs.items() if key not in ("href", "src"))
            self.cited += [(place, value) for value in options if _REACHING.fullmatch(value)]

    def read_values(self, file: str, value: Value | None) -> None:
        if isinstance(value, Scalar):
            self.read_line(file, value.text, value.line)
        elif value is not None:
            for item in value.items if isinstance(value, Sequence) else chain(*value.pairs):
                self.read_values(file, item)

    def read_line(self, file: str, text: str, line: int) -> None:
        if "[" in text:
            self.read_nodes(file, read_inline(text, line, Source(file, Report())))
        if _REACHING.fullmatch(text := text.strip()):
            self.cited.append((Place(file, line), text))
            self.cited += [(Place(file, line), word) for word in text.split() if ".md/" in word]


def citations_in(file: str, text: str, dependencies: Dependencies) -> Citations:
    """Find the references in an article and its data files, or in an issue.yaml."""
    found, source = Citations(), Source(file, Report())
    text = clean(text, source)
    if not is_article(file):
        found.read_values(file, parse_yaml(text, 1, source))
        return found
    manuscript = part(text, source)
    body = Body(manuscript.markdown, manuscript.first_line, source)
    found.read_values(file, manuscript.front)
    notes = [node for note in (body.nodes(), *body.notes().values()) for node in note]
    found.read_nodes(file, notes)
    for data in {mention.file for mention in dependencies.of(file)}:
        if data.lower().endswith(TEXTS):
            for number, line in enumerate(dependencies.text_of(data).split("\n"), 1):
                if "[" in line:
                    found.read_line(data, line, number)
    return found


def articles_in(folder: str, dependencies: Dependencies) -> list[str]:
    return [file for file in dependencies.sources(folder) if is_article(file)]
