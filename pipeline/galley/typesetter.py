"""Turns takes into galleys: from the galley cache if it can, and else by typesetting them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, as_completed
from typing import TYPE_CHECKING

import msgspec

from pipeline.caching.entries import key_for, recall, unpack
from pipeline.caching.store import Cache
from pipeline.galley.picture_paths import locate_in_template
from pipeline.galley.weasy.loader import has_take_setter, take_setter_for
from pipeline.galley.worker_pool import WorkerPool, galley_entry
from pipeline.model.copy import HouseStyle, Take
from pipeline.model.galley import Galley
from pipeline.support import reads
from pipeline.support.diagnostics import Report
from pipeline.support.faces import Face
from pipeline.support.resources import BUNDLED

if TYPE_CHECKING:
    from pipeline.galley.weasy.layout import TakeSetter

WORTH_SHARING = 40_000  # characters of markup; less is set before a second process has started
Progress = Callable[[int, int], None]
KeptGalleys = dict[str, tuple[Galley, reads.Record]]  # by key
_decoder = msgspec.msgpack.Decoder(Galley)


class Typesetter:
    """Typesets the takes of one build, in this process or a worker pool, and caches the galleys."""

    def __init__(
        self,
        style: HouseStyle,
        store: Cache,
        jobs: int,
        progress: Progress,
        previous: KeptGalleys | None = None,
        pool: WorkerPool | None = None,
    ) -> None:
        """`previous` has the galleys of the build before, and is left with those of this one."""
        self.style, self.store, self.jobs, self.progress = style, store, jobs, progress
        self._previous = {} if previous is None else previous
        self._kept: KeptGalleys = {}
        self._known: dict[Take, Galley] = {}
        self._checker = reads.Checker()
        self._setter: TakeSetter | None = None
        self._started: dict[Take, Future[bytes]] = {}
        self._pool = pool
        if pool:
            pool.set_style(style)
        self._own_pool: WorkerPool | None = None
        fonts = [Face.at(path).name for path in style.fonts]
        fonts.append(reads.digest_of(BUNDLED / "fonts" / "fonts.conf"))
        paths = style.root, style.ornaments  # these decide which file a picture's address means
        breaking = style.hyphenation, style.defaults
        sheets = reads.digest(msgspec.msgpack.encode(style.sheets))
        house = key_for(sheets, fonts, breaking, style.leading)
        self._salt = key_for(house, paths)
        # A setter is given its pictures for each build, so it serves any magazine of this style.
        self._setter_key = key_for(house, style.fonts)

    def start_early(self, take: Take) -> None:
        """Start typesetting a take that `set` will be asked for, if there is a worker pool."""
        if self._pool and self._is_wanted(take) and take not in self._started:
            self._started[take] = self._pool.submit(take)

    def set(self, takes: Iterable[Take], report: Report) -> dict[str, Galley]:
        """The galley of each take, by the take's name. Their diagnostics go to `report`."""
        takes = list(takes)
        wanted = sorted(filter(self._is_wanted, dict.fromkeys(takes)), key=lambda take: -take.size)
        done, total = 0, sum(take.size for take in wanted)
        for take, entry in self._typeset(wanted):
            record, data = unpack(entry)
            reads.replay(record)  # a worker process made these reads
            galley = self._known[take] = _decoder.decode(data)
            if not any(found.severity == "error" for found in galley.diagnostics):
                self.store.put(key := self._key(take), entry)
                self._kept[key] = galley, record
            done += take.size
            self.progress(done, total)
        for take in takes:
            report.extend(locate_in_template(d, self.style) for d in self._known[take].diagnostics)
        return {take.name: self._known[take] for take in takes}

    def _is_wanted(self, take: Take) -> bool:
        """Whether a take has no galley yet, here or in the cache."""
        return take in self._started or not (take in self._known or self._recall(take))

    def _key(self, take: Take) -> str:
        return reads.digest(self._salt.encode() + msgspec.msgpack.encode(take))

    def _recall(self, take: Take) -> bool:
        """Look for a valid galley among those of the build before, and then in the store."""
        key = self._key(take)
        kept = self._previous.get(key)
        if not (kept and self._checker.accept(kept[1])):
            with reads.recording() as record:
                data = recall(self.store.get(key), self._checker)
            try:
                kept = _decoder.decode(data or b""), record
            except msgspec.DecodeError:
                return False
        self._known[take], self._kept[key] = kept[0], kept
        return True

    def _typeset(self, takes: list[Take]) -> Iterator[tuple[Take, bytes]]:
        """Set the takes, in any order. A pool is started if there is enough work for one."""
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
            self._setter = self._setter or take_setter_for(self.style, self._setter_key)
            yield take, galley_entry(self._setter, take)

    def warm_up(self, take: Take) -> None:
        """Have this process load WeasyPrint and shape a take's words before it is next edited."""
        if not has_take_setter(self._setter_key):
            take_setter_for(self.style, self._setter_key).set(take)

    def close(self) -> None:
        self._previous.clear()
        self._previous |= self._kept
        if self._own_pool:
            self._own_pool.close()
