"""The CSS cascade, worked out once for all the takes.

WeasyPrint tries every likely selector on every element, and computes each document's styles afresh.
But a magazine's takes are much alike. So elements with the same tag, classes, attribute names and
ancestry form an `ElementGroup`, and each selector is tried once, on the group itself. If the test
asks what the group cannot know, such as a neighbour or an attribute's value, it raises
AttributeError, and that rule is *conditional*: it is tried on each element.

An element's style then depends only on its group, its parent's style, the conditional rules that
match and a few attributes. That is the key under which the group keeps computed styles, which later
takes share along with all that is cached on them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import DEFAULT_OPTIONS
from weasyprint.css import (
    InitialStyle,
    Style,
    StyleFor,
    declaration_precedence,
    find_style_attributes,
)
from weasyprint.css.targets import TargetCollector
from weasyprint.css.validation import preprocess_declarations
from weasyprint.document import Document
from weasyprint.html import UA_STYLESHEET
from weasyprint.layout import LayoutContext

from pipeline.galley.weasy.art import BASE_URL
from pipeline.galley.weasy.structure import SVG
from pipeline.galley.weasy.styles import QuickStyle
from pipeline.galley.weasy.stylesheets import read_together

STYLING = ("style", "lang", "id", "name")  # attributes that WeasyPrint reads as declarations
MOST_STYLES = 20_000
UNSEEN = Style(display=("none",))  # what is inside an SVG, which is painted from its own tree
Declarations = dict[str, tuple[Any, Any]]  # by property: its value and its weight


@dataclass(frozen=True, slots=True)
class Rule:
    """A selector's test and its declarations, weighed as WeasyPrint would weigh them."""

    test: Callable[[Any], bool]
    rank: tuple[Any, ...]  # the order in which WeasyPrint would apply it
    pseudo: str | None
    declarations: tuple[tuple[str, Any, Any], ...]  # property, value and weight


class ElementGroup:
    """Like elements. It stands for them in a selector's test, and raises for what may differ."""

    def __init__(self, element: Any, parent: "ElementGroup | None") -> None:
        self.parent = parent
        self.ancestors: tuple[ElementGroup, ...] = (*parent.ancestors, parent) if parent else ()
        self.local_name, self.namespace_url = element.local_name, element.namespace_url
        self.classes, self.in_html_document = element.classes, element.in_html_document
        self.attributes = tuple(element.etree_element.attrib)
        self.etree_element, self.attrib = self, self.attributes  # tests only ask what is in it
        self.children: dict[tuple[object, ...], ElementGroup] = {}
        self.certain: list[Rule] = []
        self.conditional: list[Rule] = []
        self.styles: dict[tuple[object, ...], dict[str | None, Style]] = {}

    @property
    def id(self) -> Any:
        return self.get("id")

    def get(self, attribute: str, default: Any = None) -> Any:
        if attribute in self.attributes:
            raise AttributeError(attribute)
        return default


@dataclass
class PageSizes:
    """Notes whether a style was measured against the page, and so holds for one document only."""

    sizes: dict[str, Any] = field(default_factory=dict)
    asked: bool = False

    def __setitem__(self, name: str, size: Any) -> None:
        self.sizes[name] = size

    def __getitem__(self, name: str) -> Any:
        self.asked = True
        return self.sizes.get(name)


class Cascade:
    """The house's stylesheets, and the styles computed from them so far."""

    def __init__(self, sheets: tuple[tuple[str, str], ...]) -> None:
        self.sheet, self.counters, self.diagnostics, self.collector = read_together(sheets)
        self._origins = [(UA_STYLESHEET, "user agent", None), (self.sheet, "user", None)]
        self._rules: dict[int, Rule] = {}
        self._forget()

    def _forget(self) -> None:
        self._roots: dict[tuple[object, ...], ElementGroup] = {}
        self._page, self._made, self._logged = PageSizes(), 0, self.collector.total

    def context(self, html: Any, fonts: Any) -> LayoutContext:
        """WeasyPrint's layout context for a document, with its styles but no pictures."""
        root = html.etree_element
        if root.find(".//{*}style") is not None or root.find(".//{*}link") is not None:
            options = {**DEFAULT_OPTIONS, "stylesheets": [self.sheet]}
            counters = self.counters.copy()  # the take may define more
            own: LayoutContext = Document._build_layout_context(html, fonts, counters, {}, options)
            return own
        # A style logs its faults only as it is computed, but every take that has it must say so.
        if self._page.asked or self._logged != self.collector.total or self._made > MOST_STYLES:
            self._forget()
        self._page.sizes.clear()
        style_for, targets = StyleFor.__new__(StyleFor), TargetCollector()
        vars(style_for).update(
            _cascaded_styles={},
            _computed_styles=self._styles(html.wrapper_element, fonts, targets),
            _sheets=self._origins,
            initial_page_sizes=self._page,
            font_config=fonts,
        )
        return LayoutContext(style_for, lambda **_: None, fonts, self.counters, targets)

    def _styles(self, root: Any, fonts: Any, targets: Any) -> dict[Any, Style]:
        """The computed styles of a document, by element and pseudo-element."""
        found: dict[tuple[Element, str | None], Style] = {}
        waiting: list[tuple[Any, ElementGroup | None, Style | None]] = [(root, None, None)]
        while waiting:
            wrapper, parent_group, parent = waiting.pop()
            element = wrapper.etree_element
            given = element.attrib
            siblings = parent_group.children if parent_group else self._roots
            if (
                group := siblings.get(signature := (element.tag, given.get("class"), *given))
            ) is None:
                group = siblings[signature] = self._group(wrapper, parent_group)
            names = (*STYLING, "width", "height") if element.tag == SVG else STYLING
            matches = [bool(rule.test(wrapper)) for rule in group.conditional]
            key = (id(parent), *matches, *map(given.get, names))
            if (styles := group.styles.get(key)) is None:
                rules = [
                    rule for rule, match in zip(group.conditional, matches, strict=True) if match
                ]
                cascaded = _cascaded(element, [*group.certain, *rules])
                top = found.get((root.etree_element, None))
                styles = group.styles[key] = self._computed(cascaded, parent, top, fonts)
            for pseudo, style in styles.items():
                found[element, pseudo] = style
                if anchor := style["anchor"]:
                    targets.collect_anchor(anchor)
            if element.tag == SVG:
                found.update({(child, None): UNSEEN for child in element})
            elif len(element):
                children = [(child, group, styles[None]) for child in wrapper.iter_children()]
                waiting += reversed(children)
        return found

    def _group(self, wrapper: Any, parent_group: ElementGroup | None) -> ElementGroup:
        """Make an element's group, with the rules that must match it and those that may."""
        group = ElementGroup(wrapper, parent_group)
        for number, (sheet, origin, _) in enumerate(self._origins):
            for entry in _candidates(sheet.matcher, group):
                try:
                    rules = group.certain if entry[0](group) else None
                except AttributeError:
                    rules = group.conditional
                if rules is not None:
                    if id(entry) not in self._rules:
                        self._rules[id(entry)] = _rule(entry, number, origin, sheet.layers)
                    rules.append(self._rules[id(entry)])
        return group

    def _computed(
        self,
        cascaded: dict[str | None, Declarations],
        parent: Style | None,
        root: Style | None,
        fonts: Any,
    ) -> dict[str | None, Style]:
        """An element's style, then those of its pseudo-elements."""
        styles: dict[str | None, Style] = {}
        for pseudo, declarations in cascaded.items():
            if pseudo and not _may_have(styles[None], pseudo):
                continue
            above = styles[None] if pseudo else parent
            top = InitialStyle(fonts) if above is None else above if root is None else root
            styles[pseudo] = QuickStyle(
                above, declarations, pseudo, top, BASE_URL, fonts, self._page
            )
        self._made += len(styles)
        return styles


def _may_have(style: Style, pseudo: str) -> bool:
    """Whether an element can have this pseudo-element. Six have rules that match every one."""
    if pseudo == "marker":
        return "list-item" in style["display"]
    if pseudo.startswith("footnote-"):
        return bool(style["float"] == "footnote")
    return not pseudo.startswith("note-") or style["position"][0] == "note()"


def _candidates(matcher: Any, group: ElementGroup) -> Iterator[Any]:
    """The matcher's entries that could apply, by its own indexes."""
    for entries in matcher.id_selectors.values() if "id" in group.attributes else ():
        yield from entries
    for name in group.classes:
        yield from matcher.class_selectors.get(name, ())
    yield from matcher.lower_local_name_selectors.get(group.local_name.lower(), ())
    yield from matcher.namespace_selectors.get(group.namespace_url, ())
    yield from (*matcher.lang_attr_selectors, *matcher.other_selectors)


def _rule(entry: Any, sheet: int, origin: str, layers: list[Any]) -> Rule:
    test, specificity, order, pseudo, (declarations, layer) = entry
    depth = inf if layer is None else layers.index(layer)
    weighed = tuple(
        (name, value, (declaration_precedence(origin, important), depth, specificity))
        for name, value, important in declarations
    )
    return Rule(getattr(test, "compiled", test), (sheet, specificity, order), pseudo, weighed)


def _cascaded(element: Element, rules: list[Rule]) -> dict[str | None, Declarations]:
    """The winning declarations for the element, under None, and for each pseudo-element."""
    own = [
        (name, value, (declaration_precedence("author", important), inf, specificity))
        for specificity, _, typed, _ in find_style_attributes(Element(element.tag, element.attrib))
        for name, value, important in preprocess_declarations(BASE_URL, typed)
    ]
    cascaded: dict[str | None, Declarations] = {}
    ranked = ((rule.pseudo, rule.declarations) for rule in sorted(rules, key=attrgetter("rank")))
    for pseudo, declarations in ((None, own), *ranked):
        winners = cascaded.setdefault(pseudo, {})
        for name, value, weight in declarations:
            if name not in winners or winners[name][1] <= weight:
                winners[name] = value, weight
    return cascaded
