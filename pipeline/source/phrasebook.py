"""Finds and checks the files of built-in words, and merges those of a language."""

from collections.abc import Iterator
from pathlib import Path

from pipeline.source.context import Source, excerpt
from pipeline.source.decoding import read_text
from pipeline.source.words import (
    PLACEHOLDER,
    Layer,
    Phrase,
    Phrases,
    Words,
    base_of,
    english,
    parsed,
)
from pipeline.source.yaml_tree import Mapping, Scalar, Value, parse_yaml
from pipeline.support import reads, resources
from pipeline.support.diagnostics import Report, did_you_mean

OWN = "words.yaml"
FOLDER = "words"
PLURALS = ("zero", "one", "two", "few", "many", "other")
LONGEST = 600  # characters in a phrase
_LISTS = {"months": 12, "months-after-day": 12, "quotes": 4}  # how many words each must have
_HINT = "Write a key and its words on each line, as in contents: In this number"

Lines = list[tuple[int, str]]


class Phrasebook:
    """The words of every language: those in templates/words/, under the magazine's words.yaml.

    An issue that was locked before words followed the language is not `translated`: it keeps the
    English words, quotes and spaces with which its pages were made up.
    """

    def __init__(self, language: str, translated: bool = True) -> None:
        self.language, self.translated = language, translated
        self._files: dict[str, list[Phrases | Path]] = {}  # by language; "" is words.yaml
        # The magazine's own phrases by file, for the check of the fonts.
        self.typed: dict[str, Lines] = {}
        self._made: reads.Memo[Words] = reads.Memo()

    def read(self, root: Path, theme: str, report: Report) -> None:
        """Read and check the magazine's files. A bundled one is read only when it is needed."""
        for base, folder in resources.layers(root, theme):
            files = [
                (n, p) for n, p in resources.files_in(base, folder / FOLDER) if p.suffix == ".yaml"
            ]
            files += [("", folder / OWN)] * resources.inside(base, folder / OWN)
            for name, path in files:
                found: Phrases | Path = path
                if not name or base != resources.BUNDLED:
                    source = Source(resources.shown(root, path), report)
                    found = read_phrases(path, source, self.typed.setdefault(source.file, []))
                self._files.setdefault(name.removesuffix(".yaml").lower(), []).append(found)

    def of(self, language: str | None = None) -> Words:
        """The words of a language, or of the magazine's. All English is spelt as the magazine's."""
        language = language or self.language
        if not self.translated or base_of(language) == base_of(self.language) == "en":
            language = self.language
        spoken = language if self.translated else "en"
        return self._made.get(language, lambda: Words(spoken, list(self._layers(language))))

    def _layers(self, language: str) -> Iterator[Layer]:
        base = base_of(language)
        names = ["en", *["en-us"] * ("US" in language.split("-"))]
        names += [base, language.lower()] * self.translated
        names += [""] * (base == base_of(self.language))
        for name in dict.fromkeys(names):
            for file in self._files.get(name, ()):
                if not isinstance(file, Path):
                    yield Layer(file, name or language)
                elif name != "en":  # which `Words` has already
                    yield Layer(parsed(reads.read_bytes(file).decode()), name)


def read_phrases(path: Path, source: Source, typed: Lines) -> Phrases:
    """The phrases of a file, which are also added to `typed`. A faulty one is only reported."""
    tree = parse_yaml(read_text(path, source) or "", 1, source)
    if not isinstance(tree, Mapping):
        if tree and not (isinstance(tree, Scalar) and not tree.text):
            source.error("bad-value", tree.line, "this is not a list of keys and words", _HINT)
        return {}
    known, phrases, lines = english(), {}, dict[str, int]()
    for name, value in tree.pairs:
        key = name.text.lower().replace("_", "-")
        if key not in known:
            message = f'no built-in words are called "{excerpt(name.text)}"'
            source.error("unknown-key", name.line, message, _nearest(key, known))
        elif lines.setdefault(key, name.line) != name.line:
            message = f'"{key}" is already on line {lines[key]}'
            source.error("duplicate-key", name.line, message, "Keep one of them.")
        elif (phrase := _phrase(key, value, known[key], source)) is not None:
            phrases[key] = phrase
            typed.append(
                (name.line, phrase if isinstance(phrase, str) else " ".join(phrase.values()))
            )
    return phrases


def _nearest(key: str, known: Phrases) -> str:
    """A hint for a key that is misspelt, or that is the English words in place of their key."""
    typed = key.replace("-", " ")
    said = [other for other, phrase in known.items() if str(phrase).lower().startswith(typed)]
    otherwise = (
        f'Did you mean "{said[0]}"?' if said else "docs/languages.md says where they are listed."
    )
    return did_you_mean(key, known, otherwise)


def placeholders(phrase: Phrase) -> set[str]:
    """The names that a translation of this English phrase may use."""
    if isinstance(phrase, str):
        return set(PLACEHOLDER.findall(phrase))
    return {"count"}.union(*map(placeholders, phrase.values()))


def _phrase(key: str, value: Value, model: Phrase, source: Source) -> Phrase | None:
    names = placeholders(model)
    if not (isinstance(value, Mapping) and "count" in names):
        return _text(key, value, names, source)
    forms = {}
    for form, item in value.pairs:
        if form.text not in PLURALS:
            hint = did_you_mean(form.text, PLURALS, f"The forms: {', '.join(PLURALS)}.")
            source.error(
                "unknown-key", form.line, f'"{excerpt(form.text)}" is no plural form', hint
            )
            return None
        if (text := _text(key, item, names, source)) is None:
            return None
        forms[form.text] = text
    if "other" not in forms:
        hint = "It is used for every number that has no form of its own."
        source.error("missing-key", value.line, f'"{key}" needs the form "other"', hint)
        return None
    return forms


def _text(key: str, value: Value, names: set[str], source: Source) -> str | None:
    if not isinstance(value, Scalar):
        source.error("bad-value", value.line, f'"{key}" must be text', "Put it in quotes.")
        return None
    text = " ".join(value.text.split("\n")).strip(" ")
    unknown = [name for name in PLACEHOLDER.findall(text) if name not in names]
    if unknown:
        known = sorted(f"{{{name}}}" for name in names)
        otherwise = f"It has: {', '.join(known)}." if known else "It has none."
        fault = f"has no placeholder {{{excerpt(unknown[0])}}}"
        hint = did_you_mean(f"{{{unknown[0]}}}", known, otherwise)
    elif {"{", "}"} & set(PLACEHOLDER.sub("", text)):
        fault, hint = "has a brace with no partner", "Write a placeholder as {page}."
    elif len(text) > LONGEST:
        fault, hint = f"may have {LONGEST} characters at most", "Shorten it."
    elif not text:
        fault, hint = "has no words", "Give it some, or take the line out."
    elif key in _LISTS and (
        len(text.split()) != _LISTS[key] or (key == "quotes" and len("".join(text.split())) != 4)
    ):
        fault = f"must list {_LISTS[key]}, with spaces between them"
        hint = f"In English it is: {english()[key]}"
    else:
        return text
    if not value.broken:
        source.error("bad-value", value.line, f'"{key}" {fault}', hint)
    return None
