"""Reads the house's stylesheets into one. A process parses each text once."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from weasyprint import CSS
from weasyprint.css import cssselect2
from weasyprint.css.counters import CounterStyle
from weasyprint.html import UA_COUNTER_STYLE

from pipeline.galley.weasy.art import BASE_URL, NO_FETCHER
from pipeline.galley.weasy.log_collector import LogCollector
from pipeline.support.diagnostics import Diagnostic, Place
from pipeline.support.interpreter import patched

BARE_PAGE = "@page { margin: 0 }"
INDEXES = ("id_selectors", "class_selectors", "lower_local_name_selectors", "namespace_selectors")
LISTS = ("lang_attr_selectors", "other_selectors")


class ParsedSheet(NamedTuple):
    """A WeasyPrint `CSS`, with the counter styles that it defines and its faults."""

    sheet: Any
    counters: Any
    diagnostics: list[Diagnostic]


class LazyTest:
    """A selector's test, compiled when it is first used. A short build uses few of them."""

    def __init__(self, source: str, *namespaces: dict[str, Any]) -> None:
        self._source, self._namespaces = source, namespaces

    @cached_property
    def compiled(self) -> Any:
        return eval(self._source, *self._namespaces)  # as cssselect2 would have, at once

    def __call__(self, element: Any) -> Any:
        return self.compiled(element)


def _read(file: str, css: str, layers: list[Any]) -> ParsedSheet:
    collector, counters = LogCollector(), CounterStyle()
    options = {"url_fetcher": NO_FETCHER, "counter_style": counters, "layers": layers}
    with collector.collecting(), patched((vars(cssselect2.compiler), "eval", LazyTest)):
        sheet = CSS(string=css, base_url=BASE_URL + file, **options)
    return ParsedSheet(sheet, counters, collector.diagnostics(Place(file), stylesheet=True))


@lru_cache(256)
def read_alone(file: str, css: str) -> ParsedSheet:
    """Parse one stylesheet. The result is cached, and must not be changed."""
    return _read(file, css, [])


def read_together(
    sheets: tuple[tuple[str, str], ...],
) -> tuple[Any, Any, list[Diagnostic], LogCollector]:
    """One `ParsedSheet`'s fields for them all, and a collector that knows each value's file."""
    whole = ParsedSheet(CSS(string=BARE_PAGE), CounterStyle(), [])
    values = []
    for file, css in sheets:
        part = read_alone(file, css)
        if part.sheet.layers:  # their order is a matter for all the sheets
            part = _read(file, css, whole.sheet.layers)
        entries = _merge(part.sheet.matcher, whole.sheet.matcher)
        values.append((file, [value for *_, (declared, _) in entries for _, value, _ in declared]))
        whole.counters.update(part.counters)
        whole.diagnostics.extend(part.diagnostics)
    whole.counters.update(UA_COUNTER_STYLE)
    collector = LogCollector()
    for file, declared in values:
        collector.watch(file, declared)
    return *whole, collector


def _merge(part: Any, whole: Any) -> Iterator[Any]:
    """Adds a matcher's entries after another's, and yields each."""
    groups = [(getattr(part, name), getattr(whole, name)) for name in LISTS]
    for name in INDEXES:
        index = getattr(whole, name)
        groups += [(found, index.setdefault(key, [])) for key, found in getattr(part, name).items()]
    for entries, merged in groups:
        for test, specificity, order, *rest in entries:
            merged.append((test, specificity, whole.order + order, *rest))
            yield merged[-1]
    whole.order += part.order
