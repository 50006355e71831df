"""The one door through which a build reads files, and the record that it keeps of them.

Each function here asks the disk one question: what a file holds, what a folder lists, what is at
a path, or where a link leads. The question and a fingerprint of its answer make a `Read`, which
goes into every `recording` that is open. Finding nothing is a read too, since a file that appears
later may change the result. A cache keeps the record with what was made. The entry is valid while
a `Checker` gets the same answers, and a hit adds the record to the open recordings, so that the
caches around it learn what it depends on.

A record is a set. If a file is saved between two reads of it, the record has both answers, and so
can never be valid. This module imports little, because an unchanged build needs it.
"""

# A check asks hundreds of questions, and pathlib would double its time.
# ruff: noqa: PTH115, PTH116, PTH120, PTH123
import os
import stat
import time
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import blake2b, sha256
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
# A file can be saved twice within one tick of a disk's clock, so a recent one has no stamp.
RECENT_SECONDS = 3
FILE_KINDS = ("bytes", "stamp")
FOLDER_KINDS = ("listing", "lookup")
DISK_KINDS = (*FILE_KINDS, *FOLDER_KINDS, "type", "size", "link")


class Read(NamedTuple):
    """A question, and a fingerprint of the answer that it got."""

    kind: str  # one of DISK_KINDS, or the name of a value in `caching.tracking`
    subject: str  # a path, or the value's key
    detail: str  # the rest of the question, such as the name that was looked up
    answer: str
    stamp: str = ""  # while the file has this stamp, it need not be read to know the answer


Record = Set[Read]
_open: ContextVar[tuple[set[Read], ...]] = ContextVar("recordings", default=())
_whole_files: dict[str, Read] = {}  # the latest read of each, so that none is hashed twice


def digest(data: bytes) -> str:
    """A fingerprint for one run or its caches. Most processors have instructions for SHA-256."""
    return sha256(data).hexdigest()[:24]


def lasting_digest(data: bytes) -> str:
    """A fingerprint that every release agrees on, for an address or a file that is kept."""
    return blake2b(data, digest_size=12).hexdigest()


@contextmanager
def recording() -> Iterator[set[Read]]:
    """Collect what is read meanwhile. Another thread must run in a `copy_context()` to count."""
    record: set[Read] = set()
    token = _open.set((*_open.get(), record))
    try:
        yield record
    finally:
        _open.reset(token)


def note(read: Read) -> None:
    for record in _open.get():
        record.add(read)


def replay(earlier: Record) -> None:
    """Add a record to the open recordings, as if its reads were made now."""
    for record in _open.get():
        record |= earlier


def of_files(record: Record) -> Record:
    """The reads that asked the disk. In a whole build's record, the others follow from these."""
    return {read for read in record if read.kind in DISK_KINDS}


def fingerprint(record: Iterable[Read]) -> str:
    """A digest of a record's questions and answers, for use in a key."""
    return digest(ascii(sorted({read[:4] for read in record})).encode())


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def is_recent(status: os.stat_result) -> bool:
    return status.st_mtime > time.time() - RECENT_SECONDS


def _status(path: str | Path, follow: bool = True) -> os.stat_result | None:
    try:
        return os.stat(path, follow_symlinks=follow)
    except (OSError, ValueError):
        return None


def stamp(path: str | Path) -> Read:
    """A file's size and dates. It is a weaker test than its bytes, but costs no reading."""
    status = _status(path)
    return Read("stamp", str(path), "", stamp_of(status) if status else "")


def read_bytes(path: str | Path, limit: int = -1) -> bytes:
    """A file's bytes, or the first `limit` of them. Raises OSError as `open` does."""
    name = str(path)
    try:
        with open(name, "rb") as file:
            status = os.fstat(file.fileno())
            data = file.read(limit)
    except OSError:
        note(Read("bytes", name, "", ""))
        raise
    now, known = "" if is_recent(status) else stamp_of(status), _whole_files.get(name)
    if len(data) == limit:
        note(Read("bytes", name, str(limit), digest(data), now))
    elif now and known and known.stamp == now:
        note(known)
    else:
        note(known := Read("bytes", name, "", digest(data), now))
        _whole_files[name] = known
    return data


def digest_of(path: str | Path) -> str:
    """The digest of a file's bytes. It is not read again while it has the same stamp."""
    known = _whole_files.get(str(path))
    if known and known.stamp and known.stamp == stamp(path).answer:
        note(known)
        return known.answer
    read_bytes(path)
    return _whole_files[str(path)].answer


def _type_of(path: str | Path) -> str:
    """What is at a path, once links are followed. Unlike pathlib's tests, it never raises."""
    status = _status(path)
    if not status:
        answer = "other" if _status(path, follow=False) else ""
    elif stat.S_ISDIR(status.st_mode):
        answer = "folder"
    else:
        answer = "file" if stat.S_ISREG(status.st_mode) else "other"
    note(Read("type", str(path), "", answer))
    return answer


def exists(path: str | Path) -> bool:
    """Whether anything is there, even a broken link."""
    return bool(_type_of(path))


def is_file(path: str | Path) -> bool:
    return _type_of(path) == "file"


def is_folder(path: str | Path) -> bool:
    return _type_of(path) == "folder"


def size_of(path: str | Path) -> int:
    """A file's length in bytes, by which one that is too large can be refused unread."""
    size = status.st_size if (status := _status(path)) else 0
    note(Read("size", str(path), "", str(size)))
    return size


def real_path(path: str | Path) -> Path:
    """The path with every link followed."""
    note(Read("link", str(path), "", real := os.path.realpath(path)))
    return Path(real)


def is_scratch(name: str) -> bool:
    """Whether it is a file that an editor keeps beside an open one, or macOS or Windows adds."""
    return (
        name.startswith((".#", "~$", "._"))
        or name.endswith(("~", "#", ".swp", ".tmp"))
        or name in (".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini")
    )


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Folder:
    """A folder's entries, listed once. One that is missing or cannot be read has none.

    Only the question that is asked is recorded, so a lookup stays valid when other files come.
    """

    def __init__(self, path: str | Path) -> None:
        self._path = str(path)
        self._types: dict[str, str] = {}
        with suppress(OSError, ValueError), os.scandir(path) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                plain = "file" if entry.is_file(follow_symlinks=False) else "other"
                self._types[entry.name] = "folder" if entry.is_dir(follow_symlinks=False) else plain
        self._alike: dict[str, list[str]] = {}
        self._listings: dict[bool, tuple[dict[str, str], Read]] = {}

    def entries(self, hidden: bool = False) -> dict[str, str]:
        """Each name in order, as "file", "folder" or "other", such as a link. No scratch files."""
        if hidden not in self._listings:
            found = {
                name: kind
                for name, kind in self._types.items()
                if (hidden or name[0] != ".") and (kind == "folder" or not is_scratch(name))
            }
            answer = digest(ascii(found).encode())
            self._listings[hidden] = found, Read("listing", self._path, "." * hidden, answer)
        found, read = self._listings[hidden]
        note(read)
        return found

    def lookup(self, name: str) -> list[str]:
        """The entries that have this name, whatever their case and however accents are encoded."""
        if not self._alike:
            for entry in self._types:
                self._alike.setdefault(_folded(entry), []).append(entry)
        found = self._alike.get(_folded(name), [])
        note(Read("lookup", self._path, name, "/".join(found)))
        return found


class Checker:
    """Says whether records are still valid. It asks each question once, so it serves one build."""

    def __init__(self, values: Callable[[Read], Read] = lambda read: read) -> None:
        """`values` answers for what is not on the disk. By default that is taken as unchanged."""
        self._values = values
        self._now: dict[Read, Read] = {}
        self._folders: dict[str, Folder] = {}
        self._links: dict[str, bool] = {}

    def accept(self, record: Record) -> bool:
        """Whether a record is still valid. If so it is replayed, as its result will be used."""
        now = set()
        for read in record:
            now.add(again := self.again(read))
            if again.answer != read.answer:
                return False
        replay(now)  # with today's stamps, which spare the next check some reading
        return True

    def again(self, read: Read) -> Read:
        """The same question, with today's answer. Asking it goes in no open recording."""
        if read not in self._now:
            heard: set[Read] = set()
            token = _open.set((heard,))
            try:
                self._ask(read)
            finally:
                _open.reset(token)
            (self._now[read],) = heard
        return self._now[read]

    def _ask(self, read: Read) -> None:
        kind, path, detail = read[:3]
        if kind == "bytes":
            status = _status(path)
            if not status or not stat.S_ISREG(status.st_mode):  # to open a pipe would never end
                note(Read(kind, path, "", ""))
            elif read.stamp == stamp_of(status):
                note(read)
            else:
                with suppress(OSError):
                    read_bytes(path, int(detail)) if detail else digest_of(path)
        elif kind in FOLDER_KINDS:
            folder = self._folders.get(path) or self._folders.setdefault(path, Folder(path))
            folder.lookup(detail) if kind == "lookup" else folder.entries(bool(detail))
        elif kind == "link" and read.answer == path and not self._has_link(path):
            note(read)
        elif ask := {"type": _type_of, "size": size_of, "link": real_path}.get(kind):
            ask(path)
        else:
            note(stamp(path) if kind == "stamp" else self._values(read))

    def _has_link(self, path: str) -> bool:
        """Whether a path runs through a link. Each of its folders is looked at only once."""
        if path not in self._links:
            folder = os.path.dirname(path)
            self._links[path] = folder != path and self._has_link(folder)
            with suppress(OSError, ValueError):
                self._links[path] |= bool(os.readlink(path))
        return self._links[path]


class Memo(Generic[T]):
    """Results kept in memory. Unlike `functools.cache`, a hit replays what the result read."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[T, Record]] = {}

    def get(self, key: Hashable, make: Callable[[], T], checker: Checker | None = None) -> T:
        """A memo that outlives a build needs a `checker`."""
        if kept := self._kept.get(key):
            if not checker:
                replay(kept[1])
            if not checker or checker.accept(kept[1]):
                return kept[0]
        with recording() as record:
            self._kept[key] = (made := make()), record
        return made
