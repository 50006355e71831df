"""The limits on a submission's size, which keep a stranger's file from exhausting the machine."""

from collections.abc import Iterable

MB = 1_000_000

WORD_BYTES = 200 * MB  # zipped or unzipped; also all the pictures of a submission
HTML_BYTES = 60 * MB
PAGE_BYTES = 8 * MB  # of HTML, without the pictures embedded in it
TEXT_BYTES = 1 * MB
XML_BYTES = 20 * MB
PICTURE_BYTES = 60 * MB
LINES = 30_000
SIGNS = 50_000  # that Markdown would take for its own
ENTRIES = 5_000
MARKUP = 400_000  # tags and attributes
HTML_MARKUP = 150_000
NESTING = 150
CELLS = 20_000

SPLIT_IT = "Ask the author for a smaller file, or for the article in parts."


class RefusalError(Exception):
    """A file cannot be imported. The message follows "FILE cannot be imported: "."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise RefusalError(f"it has more than {limit:,} {what}", SPLIT_IT)


def no_larger(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise RefusalError(f"{what} is larger than {limit // MB} MB", SPLIT_IT)


def no_more_markup(data: bytes, limit: int, before: int = 0) -> int:
    """Count tags and attributes roughly, unparsed, and return the count plus `before`."""
    count = before + data.count(b"<") - data.count(b"</") + data.count(b"=")
    at_most(count, limit, "tags and attributes")
    return count


def no_more_text(text: str) -> None:
    no_larger(len(text), TEXT_BYTES, "its text")
    at_most(sum(map(text.count, "\\*`[]{|_<&~")), SIGNS, "signs such as * and [")


def no_more_cells(tables: Iterable[list[int]]) -> None:
    """Check the count of cells early, from each table's row widths. `TableBuilder` is exact."""
    at_most(sum(len(widths) * max(widths, default=0) for widths in tables), CELLS, "table cells")


def no_deeper(depth: int) -> None:
    at_most(depth, NESTING, "levels of nesting")


def whole(typed: str | None, default: int, least: int = 0, most: int = 32_767) -> int:
    """Read a whole number from an attribute, which may hold anything, and keep it within bounds."""
    try:
        return max(least, min(int(typed or ""), most))
    except ValueError:
        return default
