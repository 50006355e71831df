"""The fonts, pictures, gradients and forms of one file, each read once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pikepdf import Object, Pdf

from pipeline.preflight import objects
from pipeline.preflight.colour import NAMED
from pipeline.preflight.objects import MALFORMED, DamageError, WorkBudget, entry

DEEPEST_FORM = 40
KINDS = {
    "/ColorSpace": "colour space",
    "/ExtGState": "graphics state",
    "/Font": "font",
    "/Pattern": "pattern",
    "/Shading": "gradient",
    "/XObject": "picture or form",
}
T = TypeVar("T")


def identity(value: Any) -> Hashable:
    if not isinstance(value, Object):
        return None
    return value.objgen if value.is_indirect else value.unparse()


@dataclass
class FileResources:
    """A cache of what has been read from one file, which also detects cycles."""

    ink_limit: int | None  # None if the ink of pictures does not matter
    budget: WorkBudget = field(default_factory=WorkBudget)
    scratch: Pdf = field(default_factory=Pdf.new)  # owns the streams of inline pictures
    _read: dict[Hashable, Any] = field(default_factory=dict)
    _open: list[Hashable] = field(default_factory=list)

    def once(self, kind: str, value: Any, read: Callable[[], T], setting: Hashable = None) -> T:
        """Memoise `read`, even if it fails. `setting` is whatever else the result depends on."""
        which = kind, identity(value)
        if (which, setting) not in self._read:
            if which in self._open:
                raise DamageError(f"a {kind} contains itself")
            if len(self._open) >= DEEPEST_FORM:
                raise DamageError(f"forms are nested more than {DEEPEST_FORM} deep")
            self._open.append(which)
            try:
                self._read[which, setting] = read()
            except DamageError as error:
                self._read[which, setting] = DamageError(str(error))
            except MALFORMED:
                self._read[which, setting] = DamageError(f"a {kind} is malformed")
            finally:
                self._open.pop()
        found: T = self._read[which, setting]
        if isinstance(found, DamageError):
            raise DamageError(str(found))
        return found


class Resources:
    """What the names in one content stream stand for."""

    def __init__(self, dictionary: Any) -> None:
        self.dictionary = dictionary
        self._known: dict[tuple[str, bytes], Any] = {}

    def find(self, category: str, name: bytes) -> Any:
        listed = entry(self.dictionary, category)
        found = None if listed is None else listed.get(Object.parse(name))
        if found is None:
            raise DamageError(f"a {KINDS[category]} is missing")
        return found

    def colour_space(self, value: Any) -> Any:
        """The definition of a colour space that is given by name; any other is its own."""
        is_listed = (named := objects.name(value)) and named not in NAMED
        return self.find("/ColorSpace", value.unparse()) if is_listed else value

    def within(self, owner: Any) -> "Resources":
        """The resources of a form, pattern or font. One that has none borrows these."""
        own = entry(owner, "/Resources")
        return self if own is None else Resources(own)

    def get(self, category: str, name: bytes, read: Callable[[Any], T]) -> T:
        if (category, name) not in self._known:
            self._known[category, name] = read(self.find(category, name))
        found: T = self._known[category, name]
        return found
