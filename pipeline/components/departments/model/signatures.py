"""Parts a signature into the name, which may go on the web, and any address after it."""

import re
import unicodedata
from dataclasses import replace

from pipeline.components.departments.model.regions import is_state
from pipeline.source.prose import Node, Prose


def after_name(signature: Prose | None) -> Prose | None:
    """The rule for a person's name, which may have been typed with an address after it."""
    if not signature:
        return signature
    name, rest = split_signature(signature)
    return replace(
        signature, nodes=[*name, *([Node("withheld", rest[0].line, rest)] if rest else [])]
    )


_WORD = re.compile(
    r"\s*+([\"“‘']?[^\W\d_](?>\w|[.'’‐-](?=[^\W\d])|\.(?=-))*+[.\"”’']?|&)(?![@/]|:/)"
)
_SITE = re.compile(r"\.[a-z]{2}")
_NICKNAME = re.compile(r" \([^\W\d]+\)(?= [^\W\d])")
_SUFFIX = re.compile(r",? (?:[JS]r|Jnr|Snr|II|III|IV|Esq|Ph\.?D)\b\.?")
_LEADS_TO_PLACE = {"of", "from", "in", "at", "near", "via", "aus", "uit", "à", "från", "fra"}
_IN_ADDRESS = re.compile(
    r"street|st|road|rd|avenue|ave|lane|drive|way|close|court|boulevard|blvd|box|apt|flat|usa|uk"
    r"|\w+(?:stra(?:ß|ss)e|str|straat|gatan|vägen|gasse)",
    re.IGNORECASE,
)
_MARKUP = ("em", "strong", "underline", "link", "inline_directive")
_SHORTEST = 2  # full words in a name


def split_signature(signature: Prose) -> tuple[list[Node], list[Node]]:
    """Split a signature such as "Ola Tesk (Salina, Kansas)" into the name and the rest.

    Only what reads as a name is kept, so an unforeseen form hides too much rather than too little.
    A link is dropped from the name, since it might be the writer's e-mail address.
    """
    text = "".join(map(_text, signature.nodes))
    first_line = len(signature.text.partition("\n")[0].split())
    end = min(_end_of_name(text), _end_of_words(text, first_line))
    return _split(signature.nodes, end)


def _text(node: Node) -> str:
    """A node's text. A break, a picture or a note counts as one character that no name holds."""
    if node.kind in _MARKUP:
        return "".join(map(_text, node.children))
    return node.text if node.kind == "text" else "\0"


def _end_of_words(text: str, count: int) -> int:
    return max((word.end() for word in list(re.finditer(r"\S+", text))[:count]), default=0)


def _end_of_name(text: str) -> int:
    """The index at which a name ends: before a place, a street, a number or a new sentence."""
    # Accents and vowel signs belong to their letters.
    text = "".join("x" if unicodedata.category(c)[0] == "M" else c for c in text)
    end = 0
    full: list[int] = []  # the ends of the words that are no initial, title or particle
    while (found := _WORD.match(text, end)) and not _SITE.search(word := found[1]):
        if full and word in _LEADS_TO_PLACE:
            break
        # With nothing between name and address, only the shortest name is sure to be one.
        is_street = _IN_ADDRESS.fullmatch(word.rstrip("."))
        if len(full) > _SHORTEST and (
            is_street or is_state(word) or is_state(text[full[-2] : found.end()])
        ):
            return full[_SHORTEST - 1]
        end = found.end()
        if word.endswith("."):
            if full and len(word) > 3 and "." not in word[:-1]:
                return end - 1  # the end of a sentence
        elif len(word) > 1 and not word.islower():
            full.append(end)
        if len(full) == 1 and (nickname := _NICKNAME.match(text, end)):
            end = nickname.end()
    if len(full) >= _SHORTEST and re.match(r"\s*[#\d]", text[end:]):
        end = full[_SHORTEST - 1]
    suffix = _SUFFIX.match(text, end)
    return suffix.end() if suffix else end


def _split(nodes: list[Node], at: int) -> tuple[list[Node], list[Node]]:
    """The nodes before and after so many characters."""
    before: list[Node] = []
    after: list[Node] = []
    for node in nodes:
        if at <= 0:
            after.append(node)
        elif node.kind == "text":
            before.append(replace(node, text=node.text[:at]))
            after += [replace(node, text=node.text[at:])] if node.text[at:] else []
        else:
            kept, rest = _split(node.children, at)
            before += kept if node.kind == "link" else [replace(node, children=kept)]
            after += [replace(node, children=rest)] if rest else []
        at -= len(_text(node))
    return before, after
