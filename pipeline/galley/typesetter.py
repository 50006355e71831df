"""The composing room: takes go in and galleys come out, from the cache or from compositors."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, as_completed
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pipeline import __version__
from pipeline.caching.store import Cache
from pipeline.galley.picture_paths import locate_in_template
from pipeline.galley.weasy.loader import has_take_setter, take_setter_for
from pipeline.galley.worker_pool import WorkerPool
from pipeline.model.copy import HouseStyle, Take
from pipeline.model.galley import Galley
from pipeline.support.diagnostics import Report
from pipeline.support.faces import Face
from pipeline.support.resources import BUNDLED, PACKAGE, digest

if TYPE_CHECKING:
    from pipeline.galley.weasy.layout import TakeSetter

WORTH_SHARING = 40_000  # characters of markup; less is set before a second process has started
# The packages whose code runs when a take is set.
CODE = ("galley", "model", "pictures", "support", "caching")
LIBRARIES = ("weasyprint", "pyphen", "tinycss2", "cssselect2", "tinyhtml5", "pydyf")
Progress = Callable[[int, int], None]
_decoder = msgspec.msgpack.Decoder(Galley)


class Typesetter:
    def __init__(
        self,
        style: HouseStyle,
        store: Cache,
        jobs: int,
        progress: Progress,
        previous: dict[str, Galley] | None = None,
        pool: WorkerPool | None = None,
    ) -> None:
        """`previous` has the galleys of the build before, and is left with those of this one."""
        self.style, self.store, self.jobs, self.progress = style, store, jobs, progress
        self._previous = {} if previous is None else previous
        self._kept: dict[str, Galley] = {}
        self._known: dict[Take, Galley] = {}
        self._digests: dict[str, str] = {}
        self._setter: TakeSetter | None = None
        self._started: dict[Take, Future[bytes]] = {}
        self._pool = pool
        if pool:
            pool.set_style(style)
        self._own_pool: WorkerPool | None = None
        fonts = [Face.at(path).name for path in style.fonts]
        self._salt = repr((_program(), style.sheets, fonts, style.hyphenation, style.leading))
        self._salt = digest(self._salt.encode())

    def start_early(self, take: Take) -> None:
        """Let a crew that is previous by begin on a take that `set` will be asked for."""
        if self._pool and self._is_wanted(take) and take not in self._started:
            self._started[take] = self._pool.submit(take)

    def set(self, takes: Iterable[Take], report: Report) -> dict[str, Galley]:
        takes = list(takes)
        wanted = sorted(filter(self._is_wanted, dict.fromkeys(takes)), key=lambda take: -take.size)
        done, total = 0, sum(take.size for take in wanted)
        for take, packed in self._typeset(wanted):
            galley = self._known[take] = _decoder.decode(packed)
            if not any(found.severity == "error" for found in galley.diagnostics):
                self.store.put(key := self._key(take), packed)
                self._kept[key] = galley
            done += take.size
            self.progress(done, total)
        for take in takes:
            report.extend(locate_in_template(d, self.style) for d in self._known[take].diagnostics)
        return {take.name: self._known[take] for take in takes}

    def _is_wanted(self, take: Take) -> bool:
        return take in self._started or not (take in self._known or self._recall(take))

    def _key(self, take: Take) -> str:
        return digest(self._salt.encode() + msgspec.msgpack.encode(take))

    def _recall(self, take: Take) -> bool:
        key = self._key(take)
        try:
            galley = self._previous.get(key) or _decoder.decode(self.store.get(key) or b"")
        except msgspec.DecodeError:
            return False
        if any(self._digest(file) != was for file, was in galley.files.items()):
            return False
        self._known[take] = self._kept[key] = galley
        return True

    def _digest(self, file: str) -> str:
        if file not in self._digests:
            path = self.style.locate(file)
            self._digests[file] = digest(path.read_bytes()) if path else ""
        return self._digests[file]

    def _typeset(self, takes: list[Take]) -> Iterator[tuple[Take, bytes]]:
        besides_longest = sum(take.size for take in takes[1:])
        if not self._pool and self.jobs > 1 and besides_longest > WORTH_SHARING:
            self._pool = self._own_pool = WorkerPool(min(self.jobs, len(takes)))
            self._pool.set_style(self.style)
        if self._pool:
            submit, begun = self._pool.submit, self._started
            pending = {begun.pop(take) if take in begun else submit(take): take for take in takes}
            for galley in as_completed(pending):
                yield pending[galley], galley.result()
            return
        for take in takes:
            self._setter = self._setter or take_setter_for(self.style, self._salt)
            yield take, msgspec.msgpack.encode(self._setter.set(take))

    def warm_up(self, take: Take) -> None:
        """Have this process load WeasyPrint and shape a take's words before it is next edited."""
        if not has_take_setter(self._salt):
            take_setter_for(self.style, self._salt).set(take)

    def close(self) -> None:
        self._previous.clear()
        self._previous |= self._kept
        if self._own_pool:
            self._own_pool.close()


@cache
def _program() -> str:
    """Whatever in Hexpress and its libraries decides what a galley holds."""
    sources = [path for part in CODE for path in (PACKAGE / part).rglob("*.py")]
    # Each states its version in its first file, which can be read without importing it.
    libraries = [
        Path(spec.origin) for name in LIBRARIES if (spec := find_spec(name)) and spec.origin
    ]
    files = (*sorted(sources), *libraries, BUNDLED / "fonts/fonts.conf")
    code = b"".join(path.read_bytes() for path in files)
    return __version__ + digest(code)
