"""`site` in `magazine.yaml`: what the archive's web site holds, and where it is."""

import re
from typing import Annotated

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model
from pipeline.source.yaml_tree import Value


def _address(value: Value, source: Source) -> str:
    typed = readers.word(value, source)
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", typed, re.IGNORECASE):
        hint = "Write the address of the site's folder, such as https://example.org/archive/."
        raise BadValueError(f'cannot be "{excerpt(typed)}"', hint)
    return typed.removesuffix("index.html").rstrip("/") + "/"


class Site(Model):
    index_only: Annotated[bool, Key(readers.flag)] = False
    url: Annotated[str, Key(_address, "address")] = ""
