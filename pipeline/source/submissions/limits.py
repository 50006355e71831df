"""How much a stranger's file may ask of us, and how one is turned away."""

MB = 1_000_000

WORD_BYTES = 200 * MB  # zipped or unzipped; also all the pictures of a submission
HTML_BYTES = 40 * MB
TEXT_BYTES = 2 * MB  # so that the article, with its backslashes, is one that can be read
XML_BYTES = 20 * MB
PICTURE_BYTES = 60 * MB
LINES = 100_000
ENTRIES = 5_000
MARKUP = 600_000  # tags and attributes
NESTING = 150
CELLS = 20_000
PIXELS = 150_000_000

SPLIT_IT = "Ask the author for a smaller file, or for the article in parts."


class RefusalError(Exception):
    """The message completes the sentence "FILE cannot be imported: ..."."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise RefusalError(f"it has more than {limit:,} {what}", SPLIT_IT)


def no_larger(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise RefusalError(f"{what} is larger than {limit // MB} MB", SPLIT_IT)


def no_deeper(depth: int) -> None:
    at_most(depth, NESTING, "levels of nesting")


def whole(typed: str | None, default: int, least: int = 0, most: int = 32_767) -> int:
    """A number from an attribute, which may hold anything."""
    try:
        return max(least, min(int(typed or ""), most))
    except ValueError:
        return default
