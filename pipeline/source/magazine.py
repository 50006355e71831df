"""`issues/magazine.yaml`: what stays the same from issue to issue."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, InstanceOf, SkipValidation

from pipeline.model.copy import DEFAULT_LANGUAGE
from pipeline.model.grid import Grid
from pipeline.model.printer import PRINTERS, Printer
from pipeline.model.rate_card import WHOLE
from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.authors import Contributor, read_contributors
from pipeline.source.context import Source, excerpt
from pipeline.source.house_rules import HouseRules
from pipeline.source.model import BadValueError, Key, Model, attempt, fold, is_blank, value_of
from pipeline.source.named_things import SharedThings
from pipeline.source.nameplate import Logo, read_issn, read_logo
from pipeline.source.opener import read_setting
from pipeline.source.phrasebook import Phrasebook
from pipeline.source.printers import read_printers
from pipeline.source.prose import BlockProse, Node, Prose
from pipeline.source.running_order import size_name
from pipeline.source.words import Words
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.support.diagnostics import Place, did_you_mean

FORMAT = 1
MIN_MEASURE = 60
MIN_LINES = 20
PAPERS = {
    "letter": "8.5in x 11in",
    "a4": "210mm x 297mm",
    "a5": "148mm x 210mm",
    "b5": "176mm x 250mm",
}
TYPES = {
    "A": "Analysis",
    "DN": "Designer's notes",
    "H": "History",
    "P": "Play by mail",
    "Q": "Questions",
    "S": "Strategy",
    "Sc": "Scenarios",
    "SR": "Series Replay",
    "V": "Variant",
}


def _address(value: Value, source: Source) -> str:
    typed = readers.word(value, source)
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", typed, re.IGNORECASE):
        hint = "Write the address of the site's folder, such as https://example.org/archive/."
        raise BadValueError(f'cannot be "{excerpt(typed)}"', hint)
    return typed.removesuffix("index.html").rstrip("/") + "/"


class Site(Model):
    """`site` in magazine.yaml: what the archive's web site holds, and where it is."""

    index_only: Annotated[bool, Key(readers.flag)] = False
    url: Annotated[str, Key(_address, "address")] = ""


class Margins(Model):
    top: Annotated[float, Key(readers.length())] = 54
    bottom: Annotated[float, Key(readers.length())] = 56
    inside: Annotated[float, Key(readers.length(), "inner")] = 40.5
    outside: Annotated[float, Key(readers.length(), "outer")] = 40.5


class AdSize(Model):
    required = ("width", "height")

    width: Annotated[float, Key(readers.length(18, 7200))]
    height: Annotated[float, Key(readers.length(18, 7200), "depth")]


def _ad_sizes(value: Value, source: Source) -> dict[str, AdSize]:
    sizes: dict[str, AdSize] = {}
    example = "island: {width: 120mm, height: 180mm}"
    for typed, size in readers.named(AdSize.read, example)(value, source).items():
        if (name := size_name(typed)) in (*WHOLE, *sizes):
            message = f'there is already a size called "{excerpt(name)}"'
            source.error("duplicate-key", size.place.line, message, "Give this another name.")
        else:
            sizes[name] = size
    return sizes


class Masthead(Model):
    staff: list[tuple[Prose, Prose]] = []
    text: BlockProse | None = None


def _paper(value: Value, source: Source) -> tuple[float, float]:
    name = readers.word(value, source)
    sides = re.split("[x×]", PAPERS.get(fold(name).removeprefix("us_"), name).lower())
    if len(sides) != 2:
        hint = f'Write one of {", ".join(PAPERS)}, or a size such as "210mm x 280mm".'
        raise BadValueError(f'cannot be "{excerpt(name)}"', did_you_mean(name, PAPERS, hint))
    unit = sides[1].strip().lstrip("0123456789., ") or "pt"
    height = readers.points(sides[1])
    width = readers.points(sides[0] + (unit if sides[0].strip()[-1:].isdigit() else ""))
    if not 72 <= min(width, height) <= max(width, height) <= 7200:
        message = f'must be from 1in to 100in a side, not "{name}"'
        raise BadValueError(message, "Check the unit: a bare number is in points.")
    return width, height


def _margins(value: Value, source: Source) -> Margins:
    if not isinstance(value, Scalar):
        return Margins.read(value, source)
    size = readers.length()(value, source)
    return Margins(place=source.at(value.line), top=size, bottom=size, inside=size, outside=size)


def _masthead(value: Value, source: Source) -> Masthead:
    masthead = Masthead(place=source.at(value.line))
    if isinstance(value, Scalar):
        masthead.text = readers.block_prose(value, source)
        return masthead
    for key, item in readers.pairs(value, "Editor: A. Name"):
        masthead.places[fold(key.text)] = source.at(key.line)
        if fold(key.text) == "text":
            if not is_blank(item):
                masthead.text = attempt(readers.block_prose, item, source, key.text)
            continue
        is_group = fold(key.text) == "staff" and any(
            isinstance(member, Mapping) for member in readers.items(item)
        )
        for role, names in readers.pairs(item, "Editor: A. Name") if is_group else [(key, item)]:
            masthead.staff.append(
                (readers.prose(role, source), read_names(names, role.text, source))
            )
    return masthead


def read_names(value: Value, role: str, source: Source) -> Prose:
    """Read a phrase, or a list of them, which is joined by commas."""
    names = readers.many(readers.prose, role)(value, source)
    nodes: list[Node] = []
    for name in names:
        for node in [Node("text", name.place.line, text=", ")] * bool(nodes) + name.nodes:
            if nodes and nodes[-1].kind == node.kind == "text":
                nodes[-1].text += node.text
            else:
                nodes.append(node)
    return Prose(", ".join(name.text for name in names), source.at(value.line), nodes)


def _hyphenation(value: Value, source: Source) -> list[str]:
    return [word for words in readers.words(value, source) for word in words.split()]


_variants = readers.named(readers.many(readers.text, "authors"), "Ann B. Able: [Ann Able]")


def _default_title() -> Prose:
    return Prose("Hexpress", Place(""), [Node("text", 1, text="Hexpress")])


class _FirstKeys(Model):
    """The keys that hints list before the components' own."""

    title: Annotated[Prose, Key(readers.prose)] = Field(default_factory=_default_title)
    format: Annotated[int, Key(readers.whole(1, 9999))] = FORMAT
    tagline: Annotated[Prose | None, Key(readers.prose)] = None
    logo: Annotated[Logo | None, Key(read_logo)] = None
    issn: Annotated[str, Key(read_issn)] = ""
    language: Annotated[str, Key(readers.language)] = DEFAULT_LANGUAGE
    paper: Annotated[tuple[float, float], Key(_paper)] = (612.0, 792.0)
    margins: Annotated[Margins, Key(_margins)] = Field(default_factory=Margins)
    columns: Annotated[int, Key(readers.whole(1, 4))] = 3
    gutter: Annotated[float, Key(readers.length())] = 12.0
    text_size: Annotated[float, Key(readers.length(4, 72))] = 9.0
    leading: Annotated[float, Key(readers.length(4, 144))] = 11.0
    theme: Annotated[str, Key(readers.word)] = "default"
    setting: Annotated[str, Key(read_setting)] = "land"
    price: Annotated[Prose | None, Key(readers.prose)] = None
    masthead: Annotated[Masthead, Key(_masthead)] = Field(default_factory=Masthead)
    current: Annotated[str | None, Key(readers.word)] = None
    jumps: Annotated[bool, Key(readers.flag)] = True
    hyphenation: Annotated[list[str], Key(_hyphenation)] = []
    numbering: Annotated[Literal["arabic", "roman"], Key(readers.numbering)] = "arabic"
    numbered: Annotated[Literal["all", "cited", "none"], Key(readers.numbered)] = "all"
    types: Annotated[dict[str, str], Key(readers.named(readers.text, "V: Variant"))] = Field(
        default_factory=TYPES.copy
    )
    authors: Annotated[dict[str, list[str]], Key(_variants)] = {}
    contributors: Annotated[dict[str, Contributor], Key(read_contributors)] = {}
    in_stock: Annotated[list[str], Key(readers.words)] = []
    out_of_stock: Annotated[list[str], Key(readers.words)] = []
    reprints: Annotated[list[str], Key(readers.words)] = []
    house_ads: Annotated[list[Asset], Key(readers.many(readers.picture, "house_ads"))] = []
    ad_sizes: Annotated[dict[str, AdSize], Key(_ad_sizes)] = {}


class Magazine(SharedThings, _FirstKeys):
    """The settings in magazine.yaml, and the things that it shares. Lengths are in points."""

    required = ("title",)

    printers: Annotated[SkipValidation[dict[str, Printer]], Key(read_printers)] = Field(
        default_factory=PRINTERS.copy
    )
    house_rules: Annotated[HouseRules, Key(HouseRules.read)] = Field(default_factory=HouseRules)
    site: Annotated[Site, Key(Site.read)] = Field(default_factory=Site)
    unread: set[str] = set()  # names of things whose errors are reported
    phrasebook: InstanceOf[Phrasebook] = Field(default_factory=lambda: Phrasebook(DEFAULT_LANGUAGE))

    @property
    def grid(self) -> Grid:
        margins = self.margins
        edges = (margins.top, margins.bottom, margins.inside, margins.outside)
        return Grid(*self.paper, *edges, self.columns, self.gutter, self.leading)

    @property
    def rate_card(self) -> dict[str, tuple[float, float]]:
        """The width and height of each of the magazine's own sizes of ad."""
        return {name: (size.width, size.height) for name, size in self.ad_sizes.items()}

    def type_names(self, say: Words) -> dict[str, str]:
        """The types of article by code, as they print. Only the built-in ones are translated."""
        if "types" in self.places:
            return self.types
        return {code: say.term("type", name) for code, name in self.types.items()}

    def measure(self, columns: int) -> float:
        """The width of one of so many columns."""
        width = self.paper[0] - self.margins.inside - self.margins.outside
        return (width - self.gutter * (columns - 1)) / columns


def read_magazine(value: Value | None, source: Source) -> Magazine | None:
    """Read the settings. Returns None for a later format, whose keys may mean anything."""
    stated = value_of(value, "format")
    if isinstance(stated, Scalar) and re.match(r"[2-9]|1\d", stated.text):
        message = f"the magazine is in format {stated.text}, and this version reads {FORMAT}"
        source.error("format", stated.line, message, "Install a newer Hexpress.")
        return None
    magazine = attempt(Magazine.read, value, source, "magazine.yaml") if value else None
    if magazine is None:
        return Magazine(place=source.at(1))
    magazine.unread = readers.unread(value, magazine)
    _check_page(magazine, source)
    return magazine


def _check_page(magazine: Magazine, source: Source) -> None:
    def complain(message: str, hint: str, *keys: str) -> None:
        key = next((key for key in keys if key in magazine.places), keys[0])
        source.error("page-geometry", magazine.place_of(key).line, message, hint)

    measure = magazine.measure(magazine.columns)
    if measure < MIN_MEASURE:
        message = f"columns must be {MIN_MEASURE}pt wide at least, and these are {measure:.0f}pt"
        hint = "Use fewer columns, narrower margins or gutters, or larger paper."
        complain(message, hint, "margins", "gutter", "columns", "paper")
    for message, hint, keys in leading_faults(magazine, magazine.text_size, magazine.leading):
        complain(message, hint, *keys)


def leading_faults(
    magazine: Magazine, size: float, leading: float
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """What is wrong with type of this size and leading: a message, a hint and the keys to blame."""
    depth = magazine.paper[1] - magazine.margins.top - magazine.margins.bottom
    if (lines := max(0, int(depth / leading))) < MIN_LINES:
        message = f"a page must hold {MIN_LINES} lines at least, and this holds {lines}"
        hint = "Use less leading, narrower margins or larger paper."
        yield message, hint, ("leading", "margins", "paper")
    if leading < size:
        message = f"{size:g}pt text overprints on {leading:g}pt leading"
        yield message, f"Try leading: {size * 1.2:.1f}pt.", ("leading", "text_size")
