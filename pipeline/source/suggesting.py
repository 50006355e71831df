"""Which files may be offered in place of one that is not there."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from pipeline.support import reads
from pipeline.support.resources import inside

ARTICLES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp", ".bmp", ".svg", ".pdf")
SETTINGS = (".yaml", ".yml")
DATA = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", *SETTINGS)
_NAMING = (*ARTICLES, *SETTINGS, ".csv", ".tsv", ".svg")  # the files that can name others
_MOST_BYTES = 2**20
_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)
# A running order does not choose these by naming them: they point at one of its articles.
_POINTER = re.compile(r"\b(?:backs|near)\s*:[^,}\n]*")


def endings_like(name: str) -> tuple[str, ...]:
    """Those of its kind of file. Any will do for a name that has none."""
    ending = Path(name).suffix.lower()
    return next((kind for kind in (ARTICLES, PICTURES, DATA) if ending in kind), (ending,))


def names_in_use(root: Path, files: Iterable[str]) -> tuple[str, str]:
    """The text in which articles are put to use, and that in which other files are.

    It is searched as plain text, because a name further down has not yet been read.
    """
    texts = {}
    for file in files:
        if file.lower().endswith(_NAMING) and inside(root, root / file):
            try:
                data = reads.read_bytes(root / file, _MOST_BYTES)
            except OSError:
                continue
            text = data.replace(b"\0", b"").decode(errors="replace")
            texts[file] = unquote(_COMMENT.sub("", text))
    orders = (_POINTER.sub("", text) for file, text in texts.items() if file.endswith(SETTINGS))
    return "\n".join(orders), "\n".join(texts.values())


def is_named(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w/-])", text, re.IGNORECASE))
