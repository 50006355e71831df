"""Takes out of a page whatever is not its running text: notes, comments and furniture."""

import re
from itertools import islice

from lxml.etree import tostring

from pipeline.source.context import excerpt
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.proof import html_text
from pipeline.tools.importer.web.css import Element, Stylesheet, classes_of

CALL = "data-hexpress-call"

# As Word, Google Docs, LibreOffice, wikis and Markdown converters name them.
_NOTE = re.compile(
    r"(?:_ftn|_edn|ftnt|sd(?:foot|end)note|fn[:-]?|(?:foot|end)?note-?)\d+(?:sym)?"
    r"|cite_note.*|fn:.*"
)
_COMMENT = re.compile(r"(?:_msocom_|cmnt)\d+")
_BACK = re.compile(r"#.*(?:ref|anc$|_msoanchor)", re.IGNORECASE)
_WRAPPERS = ("div", "li", "aside")
_SILENT = ("script", "style", "template", "title")
_UNREAD = {
    "nav": "navigation",
    "select": "a form's field",
    "textarea": "a form's field",
    "button": "a button",
    "noscript": "text for browsers without scripts",
    "iframe": "an embedded page",
    "object": "an embedded object",
    "embed": "an embedded object",
    "video": "a video",
    "audio": "a recording",
    "canvas": "a drawing made by a script",
    "svg": "an SVG drawing within the page; ask for it as a file",
    "math": "an equation",
}


def text_in(element: Element) -> str:
    return "".join(element.itertext())


class Asides:
    """Edits a page's tree in place, so that only its running text is left for the reader."""

    def __init__(self, root: Element, sheet: Stylesheet, document: ImportedDocument) -> None:
        self._root, self._sheet, self._document = root, sheet, document

    def lift(self) -> dict[str, Element]:
        """Take the asides out, and return the notes by key. Each call gets its key as `CALL`."""
        for silent in list(self._root.iter(*_SILENT)):
            _empty(silent)
        notes = self._notes()
        articles = self._root.findall(".//main") or self._root.findall(".//article")
        if len(articles) == 1 and text_in(articles[0]).strip():
            self._keep_only(articles[0])
        for part in (self._root, *notes.values()):
            self._clear(part)
        return notes

    def _notes(self) -> dict[str, Element]:
        """Take out notes and comments, known by a short link to an anchor with a note's name."""
        targets = {
            element.get(key): element for element in self._root.iter() for key in ("name", "id")
        }
        notes: dict[str, Element] = {}
        for call in self._root.findall(".//a[@href]"):
            key = call.get("href", "").partition("#")[2]
            is_comment = _COMMENT.fullmatch(key)
            if key not in targets or not (is_comment or _NOTE.fullmatch(key)):
                continue
            if len(text_in(call).strip()) > (12 if is_comment else 8):
                continue  # words that lead to a note are not its call
            if key not in notes:
                if (note := self._lifted(targets[key], call)) is None:
                    continue
                if is_comment:
                    self._document.comment("", self._drop(note))
                else:
                    notes[key] = note
            self._drop(call)
            if not is_comment:
                call.set(CALL, key)
        return notes

    def _lifted(self, target: Element, call: Element) -> Element | None:
        """The note that `target` opens, taken out of the page."""
        around = set(call.iterancestors())
        blocks = [e for e in (target, *target.iterancestors()) if e.tag in ("p", *_WRAPPERS)]
        blocks = [block for block in blocks if block not in around]
        if not blocks:
            return None
        note = blocks[0]
        if note.tag == "p" and blocks[1:] and next(blocks[1].iter("p")) is note:
            openings = (a.get("name") or a.get("id", "") for a in blocks[1].iter("a", "p"))
            others = (
                name for name in openings if _NOTE.fullmatch(name) or _COMMENT.fullmatch(name)
            )
            if len(list(islice(others, 2))) < 2:  # the wrapper is this note's alone
                note = blocks[1]
        for link in note.findall(".//a[@href]"):
            if _BACK.match(link.get("href")[:200]):
                self._drop(link)
        lifted = note.makeelement("div")
        lifted.text, lifted[:] = note.text, list(note)
        _empty(note)
        return lifted

    def _keep_only(self, article: Element) -> None:
        """Leave out the page around an article, except for a headline above it."""
        has_title = article.find(".//h1") is not None
        for kept in (article, *article.iterancestors()):
            for other in (*kept.itersiblings(preceding=True), *kept.itersiblings()):
                if has_title or next(other.iter("h1"), None) is None:
                    self._leave_out(other, "part of the page around the article", if_worded=True)

    def _clear(self, parent: Element) -> None:
        """Leave out what is hidden, deleted or cannot be printed, at any depth."""
        for element in parent:
            style, classes = self._sheet.style(element), classes_of(element)
            is_tracked = element.get("cite") or element.get("datetime")
            if element.tag in ("ins", "del") and (is_tracked or {"msoIns", "msoDel"} & {*classes}):
                self._document.changed("tracked changes were accepted")
                if element.tag == "del":
                    self._drop(element)
            elif element.tag in _UNREAD:
                self._leave_out(element, _UNREAD[element.tag])
            elif style.get("display") == "none" or element.get("hidden") is not None:
                self._leave_out(element, "hidden text", if_worded=True)
            elif any(name.startswith("MsoToc") for name in classes):
                self._document.leave_out("the table of contents")
                self._drop(element)
            self._clear(element)

    def _leave_out(self, element: Element, what: str, if_worded: bool = False) -> None:
        words = excerpt(self._drop(element))
        if words or not if_worded:
            self._document.leave_out(f'{what}: "{words}"' if words else what)

    def _drop(self, element: Element) -> str:
        """Empty an element, tell the proof not to look for its words, and return them."""
        words = html_text(tostring(element, encoding="unicode", method="html", with_tail=False))
        self._document.accounted.append(words)
        _empty(element)
        return words


def _empty(element: Element) -> None:
    element.clear(keep_tail=True)
    element.tag = "span"
