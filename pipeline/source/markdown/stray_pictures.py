"""Warns of a line that was surely meant for a figure, and is read as part of a paragraph.

It would print one letter high, or as the characters that were typed.
"""

import re
from collections import defaultdict

from pipeline.source.assets import PICTURES
from pipeline.source.context import Source, excerpt
from pipeline.source.markdown.syntax import IMAGE, OPTIONS_HINT
from pipeline.source.prose import Node

TALLEST_SYMBOL = 256  # pixels
_ENDINGS = "|".join(map(re.escape, PICTURES))
_MISTYPED = re.compile(rf"(?:! ?[\[(]|\[[^\]]*\]\()(?=.*(?:{_ENDINGS})\b).*[)\]}}\w]", re.I)
_PROSE_OR_LINK = re.compile(r"[)\]] +\w+ |://")
_BRACED = re.compile(r"\{[^}]*\}?")
# A link's target, a footnote's call, a tag or comment, and an entity.
_WORDLESS = re.compile(r"\]\([^()]*\)|\[\^[^\[\]]*\]|<[^<>]*>|&#?\w+;")
_SENTENCE_END = re.compile(r"""[.:!?…][)"'”’*_]*\\?$""")
_FORM = "Write ![A caption](file.jpg) with nothing else on its line."


def check(paragraph: Node, markdown: str, source: Source) -> None:
    if "](" not in markdown and "![" not in markdown and not markdown.startswith("!"):
        return
    images = defaultdict(list)
    for node in paragraph.walk():
        if node.kind == "image":
            images[node.line].append(node)
    before = ""
    for number, line in enumerate(map(str.strip, markdown.split("\n")), paragraph.line):
        if own := images.get(number):
            _check_alone(own, line, not before or bool(_SENTENCE_END.search(before)), source)
        elif _MISTYPED.fullmatch(line) and not _PROSE_OR_LINK.search(line):
            message = f'"{excerpt(line)}" is not read as a picture, so it prints as it is typed'
            source.warning("not-a-figure", number, message, _FORM)
        before = line


def _check_alone(images: list[Node], line: str, opens_sentence: bool, source: Source) -> None:
    """Warn of images on a line without words, unless they end a sentence or are all symbols."""
    rest = _WORDLESS.sub("", IMAGE.sub("", line))
    braced = _BRACED.search(rest)
    if re.search(r"[^\W_]", _BRACED.sub("", rest)) or not (opens_sentence or braced):
        return
    if braced:
        cause, hint = f'"{excerpt(braced[0])}" cannot be read as its options', OPTIONS_HINT
    elif not images[1:]:
        cause, hint = "it is not quite alone on its line", _FORM
    elif all(_is_symbol(image, source) for image in images):
        return
    else:
        cause, hint = "it shares its line with another", "Put each on a line of its own."
    message = f"this picture prints one letter high, because {cause}"
    source.warning("not-a-figure", images[0].line, message, hint)


def _is_symbol(image: Node, source: Source) -> bool:
    """Whether an image has few pixels, is a squarish drawing, or has an error of its own."""
    from pipeline.pictures import PictureError, vet

    if not (source.finder and "src" in image.attrs):
        return True
    try:
        (width, height), kind = vet(source.finder.root, image.attrs["src"])
    except (OSError, PictureError):
        return True
    return height <= TALLEST_SYMBOL if kind == "raster" else 0.8 < width / height < 1.25
