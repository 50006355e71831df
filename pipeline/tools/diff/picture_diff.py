"""The picture diff: finds the pictures on each page, and pairs the old with the new by digest."""

from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal, NamedTuple

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Rectangle, Stream
from pikepdf import parse_content_stream as parse

from pipeline.preflight.geometry import Box

FIGURE = 50  # points each way. Anything smaller is set in the text, and moves with it
_OPERATORS = "q Q cm re W W* m Do BMC BDC EMC"
_NOT_DRAWN = ("/Length", "/Parent", "/Metadata", "/StructParent", "/StructParents", "/PieceInfo")


class PlacedPicture(NamedTuple):
    digest: bytes
    page: int
    box: Box


class PictureChange(NamedTuple):
    kind: Literal["added", "removed", "changed", "moved"]
    old: PlacedPicture | None
    new: PlacedPicture | None


@dataclass
class Digests:
    """Digests of a file's objects. A font counts only by name, since its subset varies."""

    _known: dict[tuple[int, int], bytes] = field(default_factory=dict)

    def of(self, item: object) -> bytes:
        if not isinstance(item, Array | Dictionary | Stream):
            return repr(item).encode()
        if item.objgen in self._known:
            return self._known[item.objgen]
        if item.is_indirect:
            self._known[item.objgen] = b""  # should it hold itself
        digest = blake2b(b"\0".join(self._parts(item)), digest_size=16).digest()
        if item.is_indirect:
            self._known[item.objgen] = digest
        return digest

    def _parts(self, item: Object) -> list[bytes]:
        if isinstance(item, Array):
            return [self.of(member) for member in item]
        if item.get("/Type") == Name.Font:
            return [bytes(item.get("/BaseFont", Name.Font)).rpartition(b"+")[2]]
        keys = sorted(set(item.keys()).difference(_NOT_DRAWN))
        parts = [key.encode("utf-8", "replace") + self.of(item.get(key)) for key in keys]
        return parts + ([item.read_raw_bytes()] if isinstance(item, Stream) else [])


def pictures_on(page: Page, number: int, digests: Digests) -> list[PlacedPicture]:
    """List the pictures that a page draws, but not artifacts such as ornaments or proof marks.

    The content stream is followed just far enough to know each picture's matrix and clip.
    """
    if not (pictures := page.obj.get("/Resources", Dictionary()).get("/XObject")):
        return []
    placed, artifacts = [], [False]
    states: list[tuple[Matrix, Box]] = [(Matrix(), _box(Rectangle(page.mediabox)))]
    path: Box | None = None
    for instruction in parse(page, _OPERATORS):
        operands, (matrix, clip) = instruction.operands, states[-1]
        match str(instruction.operator):
            case "q":
                states.append(states[-1])
            case "Q" if states[1:]:
                states.pop()
            case "cm":
                states[-1] = (Matrix(*map(float, operands)) @ matrix, clip)
            case "re":
                x, y, width, height = map(float, operands)
                path = _box(matrix.transform(Rectangle(x, y, x + width, y + height)))
            case "m":
                path = None
            case "W" | "W*" if path:
                states[-1] = (matrix, _intersection(clip, path))
            case "BMC" | "BDC":
                artifacts.append(artifacts[-1] or operands[0] == Name.Artifact)
            case "EMC" if artifacts[1:]:
                artifacts.pop()
            case "Do" if not artifacts[-1]:
                picture = pictures[str(operands[0])]
                own = Matrix(*map(float, picture.get("/Matrix", ()))) @ matrix
                area = Rectangle(*map(float, picture.get("/BBox", (0, 0, 1, 1))))
                box = _intersection(clip, _box(own.transform(area)))
                placed.append(PlacedPicture(digests.of(picture), number, box))
    return placed


def _box(area: Rectangle) -> Box:
    (left, right), (bottom, top) = sorted((area.llx, area.urx)), sorted((area.lly, area.ury))
    return round(left, 1), round(bottom, 1), round(right, 1), round(top, 1)


def _intersection(one: Box, other: Box) -> Box:
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    return left, bottom, max(left, min(one[2], other[2])), max(bottom, min(one[3], other[3]))


def _sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def picture_changes(
    old: list[PlacedPicture], new: list[PlacedPicture], old_folios: list[str], folios: list[str]
) -> list[PictureChange]:
    """Pair the old pictures with the new, and list those that are not as they were.

    Five passes pair what is left by ever weaker likeness: the same picture in the same place, on
    the same page, or anywhere; then another picture in the same box, or on the same page. What is
    still unpaired was added or removed.
    """
    changes = []
    kind: Literal["changed", "moved"] | None
    for kind, key in (
        (None, lambda placed, folio: (placed.digest, folio, placed.box)),
        ("moved", lambda placed, folio: (placed.digest, folio)),
        ("moved", lambda placed, folio: placed.digest),
        ("changed", lambda placed, folio: (folio, placed.box)),
        ("changed", lambda placed, folio: (folio, min(_sides(placed.box)) >= FIGURE)),
    ):
        waiting = defaultdict(list)
        for placed in reversed(old):
            waiting[key(placed, old_folios[placed.page])].append(placed)
        unpaired = []
        for placed in new:
            if not (alike := waiting[key(placed, folios[placed.page])]):
                unpaired.append(placed)
                continue
            earlier = alike.pop()
            if kind == "changed" or (kind and min(_sides(placed.box)) >= FIGURE):
                changes.append(PictureChange(kind, earlier, placed))
        old, new = [placed for alike in waiting.values() for placed in reversed(alike)], unpaired
    changes += [PictureChange("added", None, placed) for placed in new]
    changes.sort(key=lambda change: change.new.page if change.new else 0)
    old.sort(key=lambda placed: placed.page)
    return changes + [PictureChange("removed", placed, None) for placed in old]
