"""Limits that are checked by counting, so that a refusal does not wait for the parser."""

from pipeline.source.context import Source

MAX_LINES = 50_000
MAX_PARAGRAPH = 200_000  # characters


def paragraph_fits(text: str, line: int, source: Source) -> bool:
    if len(text) > MAX_PARAGRAPH:
        message = f"a paragraph may have {MAX_PARAGRAPH:,} characters at most"
        source.error("too-large", line, message, "Put a blank line between paragraphs.")
    return len(text) <= MAX_PARAGRAPH


def text_fits(markdown: str, first_line: int, source: Source) -> bool:
    if markdown.count("\n") > MAX_LINES:
        message = f"the text may have {MAX_LINES:,} lines at most"
        source.error("too-large", first_line + MAX_LINES, message, "Split it into parts.")
        return False
    lines = enumerate(markdown.split("\n"), first_line)
    return all(paragraph_fits(line, number, source) for number, line in lines)
