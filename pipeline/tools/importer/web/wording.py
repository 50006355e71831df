"""The words of a page, read for the proof by another parser than the one that imports them."""

from html.parser import HTMLParser

_SILENT = ("script", "style", "template", "title")
_WITHIN_WORDS = """a abbr b bdi big cite code del dfn em font i ins kbd mark nobr q s samp small
span strike strong sub sup time tt u var wbr"""


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._silenced_by = ""
        self._within_words = set(_WITHIN_WORDS.split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _SILENT or (tag == "del" and {"cite", "datetime"} & dict(attrs).keys()):
            self._silenced_by = self._silenced_by or tag
        is_call = tag == "a" and "#" in (dict(attrs).get("href") or "")
        if is_call or tag not in self._within_words:
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._silenced_by:
            self._silenced_by = ""
        if tag not in self._within_words:
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._silenced_by:
            self.pieces.append(data)


def wording(html: str) -> str:
    words = _Words()
    # Older Pythons raise on a marked section that they do not know.
    words.feed(html.replace("<![", "<!-["))
    words.close()
    return "".join(words.pieces)
