"""Names for files and ids that any web host and any file system will take."""

import re
from collections.abc import Hashable
from unicodedata import normalize

from pipeline.support.resources import digest

LONGEST = 60
# Windows keeps these for devices.
RESERVED = re.compile(r"index|con|prn|aux|nul|(com|lpt)\d")


def slug(text: str) -> str:
    plain = normalize("NFKD", re.sub("['’]", "", text.casefold())).encode("ascii", "ignore")
    words = re.sub("[^a-z0-9]+", "-", plain.decode())[:LONGEST].strip("-")
    return words or digest(text.encode())[:8]


class UrlNames:
    """Gives each thing one name in its folder, and no two things the same."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, Hashable], str] = {}
        self._counts: dict[str, int] = {}

    def of(self, folder: str, thing: Hashable, name: str) -> str:
        if (folder, thing) not in self._given:
            stem = slug(name)
            first = address = f"{folder}/{stem}{'-1' if RESERVED.fullmatch(stem) else ''}"
            while address in self._counts:
                self._counts[first] += 1
                address = f"{first}-{self._counts[first]}"
            self._counts[address] = 1
            self._given[folder, thing] = address
        return self._given[folder, thing]
