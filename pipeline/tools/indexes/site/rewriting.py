"""Turns what print's markup says to galley into ids, links and files that a browser follows.

The markup is our own, in which text is escaped, so every "<" begins a tag.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import escape, unescape

from markupsafe import Markup

from pipeline.tools.indexes.site.stylesheet import scaled
from pipeline.tools.indexes.site.typefaces import quoted
from pipeline.tools.indexes.site.url_names import slug

TAG = re.compile(r"<([a-zA-Z][\w:-]*)((?:\s[^>]*?)?)(/?)>")
ATTRIBUTE = re.compile(r"""([\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
FIELD = re.compile(r'<span class="field" data-field="([^"]*)">[^<]*</span>')
CALL = re.compile(r'<sup class="call" data-call="([1-9]\d*)">\1</sup>')
FOR_GALLEY = ("data-line", "data-outline", "data-level", "data-role", "data-call", "data-cue")
OUTSIDE = ("http:", "https:", "mailto:")


@dataclass
class Rewriter:
    """For one page."""

    file: str
    root: str  # the way from the page to the top of the site
    pages: Mapping[str, str]  # the address of each article of the issue that has a page
    readable: frozenset[str]  # those whose pages have their text
    numbers: Mapping[str, str]
    picture: Callable[[str], str]
    _ids: set[str] = field(default_factory=set)

    def __call__(self, markup: str) -> Markup:
        markup = FIELD.sub(lambda found: self.numbers.get(unescape(found[1]), "?"), str(markup))
        return Markup(CALL.sub(self._call, TAG.sub(self._tag, markup)))

    def _call(self, found: re.Match[str]) -> str:
        name = f' id="call-{found[1]}"' if self._is_new(f"call-{found[1]}") else ""
        link = f'<a{name} href="#note-{found[1]}" role="doc-noteref">{found[1]}</a>'
        return f'<sup class="call" data-pagefind-ignore>{link}</sup>'

    def _is_new(self, name: str) -> bool:
        known = name in self._ids
        self._ids.add(name)
        return not known

    def _tag(self, found: re.Match[str]) -> str:
        tag = found[1]
        if tag == "sup":
            return found[0]
        stated = {name: unescape("".join(value)) for name, *value in ATTRIBUTE.findall(found[2])}
        kept = {name: value for name, value in stated.items() if name not in FOR_GALLEY}
        if (anchor := kept.pop("data-anchor", "")) and self._is_new(name := self._find(anchor)[1]):
            kept |= {"id": name} if name else {}
        if "font-family" in kept:
            kept["font-family"] = quoted(kept["font-family"])
        if "style" in kept:
            kept["style"] = scaled(kept["style"])
        if tag == "a" and (href := self._link(kept.pop("href", ""))):
            kept["href"] = href
        elif tag in ("img", "image"):
            key = "src" if tag == "img" else "href"
            if file := self.picture(kept.pop(key, "")):
                kept[key] = self.root + file
            kept |= {"alt": kept.get("alt", "")} if tag == "img" else {}
        elif tag == "svg" and "aria-label" in kept:
            kept["role"] = "img"
        if "data-continued" in kept or tag == "svg":
            kept["data-pagefind-ignore"] = ""
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        gap = " " if tag in ("td", "th") else ""  # or search would take a row for one word
        return f"{gap}<{tag}{attributes}{found[3]}>"

    def _find(self, anchor: str) -> tuple[str, str]:
        """The article that holds an anchor, and its id there."""
        found = re.fullmatch(r"(.*?\.(?:md|markdown))(?:([/#:])(.*))?", anchor, re.IGNORECASE)
        if not found:
            return self.file, f"at-{slug(anchor)}"
        return found[1], f"{'on' if found[2] == '#' else 'at'}-{slug(found[3])}" if found[3] else ""

    def _link(self, href: str) -> str:
        if not href.startswith("#"):
            return href if href.lower().startswith(OUTSIDE) else ""
        file, name = self._find(href[1:])
        if file == self.file:
            return f"#{name or 'top'}"
        if file not in self.pages:
            return ""
        return self.root + self.pages[file] + (f"#{name}" if name and file in self.readable else "")
