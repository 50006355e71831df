"""The built-in words of one language, and its ways with numbers, dates and lists.

Templates and renderers call a `Words` as `say`. It gives whole phrases, filled in by name, so that
a translation is free to order them. A phrase is text, and is never read as markup.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import yaml
from markupsafe import Markup, escape

from pipeline.source.numbers import Count, notation_of
from pipeline.support import reads, resources

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_AS_KEY = str.maketrans(" _", "--", "'’")
_STRESS = re.compile(r"\*([^*]+)\*")

Phrase = str | dict[str, str]  # or its forms by CLDR's plural categories, among them "other"
Phrases = dict[str, Phrase]


class Layer(NamedTuple):
    """The phrases of one file, and the language whose rule chooses among their plurals."""

    phrases: Phrases
    language: str


@cache
def parsed(text: str) -> Phrases:
    """A bundled file of words, which the tests have checked."""
    phrases: Phrases = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return phrases


def english() -> Phrases:
    """The bundled English, which has every key and every placeholder."""
    return parsed(reads.read_bytes(resources.BUNDLED / "templates/words/en.yaml").decode())


def base_of(language: str) -> str:
    return language.partition("-")[0].lower()


@cache
def _plural_rule(language: str) -> Callable[[float], str]:
    if base_of(language) == "en":  # most builds then never load Babel
        return lambda count: "one" if count == 1 else "other"
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(base_of(language)).plural_form
    except (UnknownLocaleError, ValueError):
        return _plural_rule("en")


class Words:
    """English, under the `layers` that translate or change it. The last layer wins."""

    def __init__(self, language: str = "en", layers: Sequence[Layer] = ()) -> None:
        self.language = language
        self._own = {key: layer for layer in layers for key in layer.phrases}
        self._read: reads.Memo[Layer] = reads.Memo()

    @property
    def _english(self) -> Layer:
        return self._read.get("en", lambda: Layer(english(), "en"))

    def forms(self, key: str) -> tuple[Phrase, str]:
        """A phrase as it is written in its file, and its language, for the site's script."""
        phrases, language = self._own.get(key) or self._english
        return phrases[key], language

    def _phrase(self, key: str, values: dict[str, Any]) -> str:
        """The form for `count`. If that is a number and not text, its thousands are parted."""
        (phrase, language), count = self.forms(key), values.get("count")
        if isinstance(count, int):
            values["count"] = self.number(count)
        if isinstance(phrase, str):
            return phrase
        is_whole = str(count).isdecimal()
        return phrase.get(
            _plural_rule(language)(int(str(count))) if is_whole else "", phrase["other"]
        )

    def __call__(self, key: str, /, **values: Any) -> str:
        """A phrase with its placeholders filled. It is `Markup` if any of the values is."""
        phrase = self._phrase(key, values)
        if any(isinstance(value, Markup) for value in values.values()):
            return _as_markup(escape(phrase), values)
        return PLACEHOLDER.sub(lambda found: str(values[found[1]]), phrase)

    def stressed(self, key: str, element: str, /, **values: Any) -> Markup:
        """A phrase whose `*starred*` words are in an element, such as `b` or `span.accent`."""
        tag, _, kind = element.partition(".")
        start = f'<{tag} class="{kind}">' if kind else f"<{tag}>"
        phrase = str(escape(self._phrase(key, values)))
        return _as_markup(_STRESS.sub(rf"{start}\1</{tag}>", phrase), values)

    def term(self, group: str, *names: str, otherwise: str = "") -> str:
        """The word for the first of `names` that this language or magazine has in a `group`.

        Terms are the names of terrain, sides and the like, of which authors can invent more. So
        one that is not translated or changed is left as it is: `otherwise`, or else the first name.
        """
        for name in names:
            if (key := f"{group}-{name.lower().translate(_AS_KEY)}") in self._own:
                return self(key)
        return otherwise or names[0]

    def listed(self, items: Iterable[Any]) -> str:
        """A, B and C."""
        *others, last = [*items] or [""]
        is_markup = any(isinstance(item, Markup) for item in others)
        first = Markup(", ").join(others) if is_markup else ", ".join(map(str, others))
        return self("and", first=first, last=last) if others else last

    def number(self, number: int) -> str:
        """A whole number with its thousands parted."""
        return f"{number:,}" if isinstance(number, Count) else self.figures(f"{number:,}")

    def figures(self, english: object) -> str:
        """A number as Python formats it, with this language's marks."""
        return notation_of(self.language).write(str(english))

    def month(self, number: int, in_date: bool = False) -> str:
        """A month's name. Some languages decline it after a day."""
        return self("months-after-day" if in_date else "months").split()[number - 1]

    def date(self, date: Any) -> str:
        """An `IssueDate` in words, or nothing for none. A season or a range stays as typed."""
        if not date or date.period or not date.month:
            return str(date.label) if date else ""
        month = self.month(date.month, in_date=bool(date.day))
        if not date.day:
            return self("month-of-year", month=month, year=date.year)
        return self("date", day=self("day", count=date.day), month=month, year=date.year)

    @property
    def quotes(self) -> str:
        """The opening and closing marks of a quotation, and then of one within it."""
        if "quotes" in self._own:
            return "".join(self("quotes").split())
        return _QUOTES.get(self.language.lower()) or _QUOTES.get(base_of(self.language), "“”‘’")

    def quoted(self, text: Any) -> Any:
        space = "\u202f" * (base_of(self.language) == "fr" and self.quotes[0] == "«")
        return self.quotes[0] + space + text + space + self.quotes[1]


def _as_markup(html: str, values: dict[str, Any]) -> Markup:
    return Markup(PLACEHOLDER.sub(lambda found: escape(values[found[1]]), str(html)))


_QUOTES = {
    language: marks
    for marks, languages in {
        "„“‚‘": "de cs sk sl bg et lt is hr",
        "«»‹›": "de-ch de-li fr-ch it-ch",
        "«»“”": "fr es it ca gl el pt-pt",
        "«»„“": "ru uk be",
        "«»‘’": "no nb nn",
        "„”«»": "pl ro",
        "„”»«": "hu",
        "””’’": "sv fi",
    }.items()
    for language in languages.split()
}
ENGLISH = Words()
