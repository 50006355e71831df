"""Finds a page's pictures, which may be embedded in it or in its own folder."""

import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from pipeline.pictures import PictureError
from pipeline.source.assets import PICTURES, AssetFinder
from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place, Report
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import ImportedDocument, Picture
from pipeline.tools.importer.pictures import ImportedPictures

_REMOTE = re.compile(r"(?:https?:|ftp:)?//", re.IGNORECASE)


class PageImages:
    embedded = re.compile(rb"""(?<=src=["'])data:image/[\w+.-]+;base64,([\w+/=\s]++)(?=["'])""")

    def __init__(self, folder: Path, document: ImportedDocument) -> None:
        self._finder, self._document = AssetFinder(folder.resolve()), document
        self._pictures = ImportedPictures(document)
        self._read: dict[str | Path, bytes] = {}
        self._size = 0

    def lift(self, page: bytes) -> bytes:
        """Replace embedded pictures, most of a page's bulk, with short names, and keep them."""

        def name(found: re.Match[bytes]) -> bytes:
            limits.at_most(len(self._read), limits.ENTRIES, "pictures")
            self._read[key := f"data:{len(self._read)}"] = _base64(found[1])
            return key.encode()

        return self.embedded.sub(name, page)

    def picture(self, src: str, description: str, height: float, near: str) -> Picture | None:
        try:
            data = self._data(src)
        except PictureError as why:
            self._document.leave_out(f'the picture "{excerpt(src[:200])}", which {why}', near)
            return None
        return self._pictures.take(data, description, height, near)

    def _data(self, src: str) -> bytes:
        if src in self._read:
            return self._read[src]
        if src[:5].lower() == "data:":
            kind, _, typed = src.partition(",")
            data = unquote_to_bytes(typed)
            return _base64(data) if kind.endswith("base64") else data
        return self._bytes(self._path(src))

    def _bytes(self, path: Path) -> bytes:
        if path not in self._read:
            self._size += (size := path.stat().st_size)
            limits.no_larger(size, limits.PICTURE_BYTES, "a picture in it")
            limits.no_larger(self._size, limits.WORD_BYTES, "the sum of its pictures")
            self._read[path] = path.read_bytes()
        return self._read[path]

    def _file_name(self, src: str) -> str:
        name = re.split("[?#]", src[:1000])[0]
        if _REMOTE.match(name):
            raise PictureError("is on the web, and nothing is fetched")
        if not unquote(name).lower().endswith((*PICTURES, ".emf", ".wmf")):
            raise PictureError("is not of a kind that can be printed")
        return name

    def _path(self, src: str) -> Path:
        if found := self._finder.find(self._file_name(src), [""], Place(""), report := Report()):
            return found.path
        is_outside = report.diagnostics[0].code == "outside"
        raise PictureError(f"is {'outside' if is_outside else 'not in'} the page's folder")


def _base64(data: bytes) -> bytes:
    """Decode base64. What is garbled gives no bytes, and so is not a picture."""
    try:
        return b64decode(data + b"==")
    except ValueError:
        return b""
