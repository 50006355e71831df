"""The examples of the CommonMark specification, which `make test` fetches.

Each must give the specification's HTML, or be listed under a difference that the manual states.
"""

import os
import re
from collections import namedtuple
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest

from pipeline.source import Asset
from pipeline.source.context import Source
from pipeline.source.decoding import clean
from pipeline.source.markdown import Body, block_rules, syntax
from pipeline.support.diagnostics import Report
from tests.support import CHECKOUT

SPEC = CHECKOUT / ".venv" / "share" / "commonmark-spec" / "spec.txt"

# By the words with which a row of the table in docs/sources.md begins.
DIFFERENCES = {
    "An indented paragraph": """1-3 5-8 18 36 48 69 85 100 107 110-112 114-118 134 137 183 184 191
        211 225 231 236 238 252-254 257 264 270-274 278 286-290 309 313""",
    "`<div>`": """21 31 148-167 169-178 180-182 185-190 201 344 475-477 491 494 524 536 613-617 623
        626-631 642 643""",
    "`1776. It was`": "265",
    "`2*3*4`": "356",
}

Example = namedtuple("Example", "markdown html")
TAGS = {
    "quotation": "blockquote",
    "item": "li",
    "bullet_list": "ul",
    "paragraph": "p",
    "em": "em",
    "strong": "strong",
    "sub": "sub",
    "sup": "sup",
    "underline": "u",
    "strike": "del",
}
BLOCKS = ("p", "li", "ul", "ol", "blockquote", "pre", "hr", "br", *(f"h{n}" for n in range(1, 7)))
UNCURLED = str.maketrans({**dict.fromkeys("“”″", '"'), **dict.fromkeys("‘’′", "'")})
UNCURLED |= str.maketrans({"–": "--", "—": "---", "…": "..."})


class AnyPicture(Source):
    def find(self, name, line, *also_in):
        return Asset(Path(name), name, self.at(line))


def html_of(nodes, tight=False):
    return "".join(_html_of(node, tight) for node in nodes)


def _html_of(node, tight):
    is_list = node.kind.endswith("_list")
    inner = html_of(
        node.children, "loose" not in node.attrs if is_list else tight and node.kind == "item"
    )
    image = (
        f'<img src="{escape(node.attrs.get("src", ""))}" alt="{escape(node.attrs.get("alt", ""))}">'
    )
    match node.kind:
        case "text":
            return escape(node.text)
        case "paragraph" if tight:
            return inner
        case "heading":
            return "<h{0}>{1}</h{0}>".format(node.attrs["level"], inner)
        case "ordered_list":
            return f'<ol start="{int(node.children[0].attrs["marker"][:-1])}">{inner}</ol>'
        case "code":
            return f"<code>{escape(node.text)}</code>"
        case "listing":
            return f"<pre><code>{escape(node.text)}\n</code></pre>"
        case "link":
            return f'<a href="{escape(node.attrs["href"])}">{inner}</a>'
        case "image":
            return image
        case "figure":
            return image if tight else f"<p>{image}</p>"
        case "rule" | "break":
            return "<hr>" if node.kind == "rule" else "<br>"
    tag = TAGS.get(node.kind, node.kind)
    return f"<{tag}>{inner}</{tag}>"


class Printed(HTMLParser):
    """HTML, less what paper cannot show: titles, classes, comments and most white space."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        given = {"start": "1"} if tag == "ol" else {}
        given |= {key: unquote(value or "") for key, value in attributes}
        kept = (f" {key}={given[key]}" for key in ("href", "src", "alt", "start") if key in given)
        self.parts.append(f"\0{ {'b': 'strong', 'i': 'em'}.get(tag, tag) }{''.join(kept)}\1")

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag):
        self.handle_starttag(f"/{ {'b': 'strong', 'i': 'em'}.get(tag, tag) }", [])

    def handle_data(self, data):
        self.parts.append(data)

    def __str__(self):
        runs = re.split("(\0pre\1.*?\0/pre\1)", "".join(self.parts).translate(UNCURLED), flags=re.S)
        runs[::2] = (re.sub("[ \t\n]+", " ", run).strip(" ") for run in runs[::2])
        runs[1::2] = (run.replace("\n\0/code", "\0/code") for run in runs[1::2])
        text = re.sub(f" ?(\0/?(?:{'|'.join(BLOCKS)})(?: [^\1]*)?\1) ?", r"\1", "".join(runs))
        return text.replace("\0", "⟨").replace("\1", "⟩")


Outcome = namedtuple("Outcome", "markdown ours theirs said")


def outcome(example):
    """The examples link to `/url`, which in a magazine is prose; here any target will do."""
    source = AnyPicture("a.md", Report())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(block_rules, "PICTURES", ("",))
        defines_picture = "<img" in example.html and "]:" in example.markdown
        if not defines_picture or "<a " in example.html:
            patch.setattr(syntax, "_LINK", re.compile(""))
        body = Body(clean(example.markdown, source), 1, source)
        ours = html_of(body.nodes())
        body.notes()
    said = [found.code for found in source.report.diagnostics]
    return Outcome(example.markdown, str(Printed(ours)), str(Printed(example.html)), said)


@pytest.fixture(scope="module")
def outcomes():
    if not SPEC.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run: sh .ci/specs.sh")
    text = SPEC.read_text("utf-8").replace("→", "\t")
    found = re.findall(r"(?ms)^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", text)
    assert len(found) == 652
    return {number: outcome(Example(*pair)) for number, pair in enumerate(found, 1)}


def numbers(listed):
    ends = ([int(end) for end in run.split("-")] for run in listed.split())
    return {number for run in ends for number in range(run[0], run[-1] + 1)}


def test_only_the_listed_examples_differ(outcomes):
    listed = set().union(*map(numbers, DIFFERENCES.values()))
    differing = {number: found for number, found in outcomes.items() if found.ours != found.theirs}
    assert {number: found for number, found in differing.items() if number not in listed} == {}
    assert listed - set(differing) == set()


def test_the_manual_states_each_difference_and_how_many_examples_agree():
    manual = (CHECKOUT / "docs" / "sources.md").read_text("utf-8")
    assert [row for row in DIFFERENCES if f"\n| {row}" not in manual] == []
    assert f"{652 - len(numbers(' '.join(DIFFERENCES.values())))} of the 652" in manual
