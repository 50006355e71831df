"""Sheets of counters, cards and the like at true size, with their backs in register overleaf."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, product
from math import ceil, inf, isqrt
from typing import Any, NamedTuple

from pipeline.components.cards import render as cards
from pipeline.components.counters.model.counter import MOST_COPIES
from pipeline.components.counters.model.roster import distinct
from pipeline.components.counters.render import CounterView, at_home, find, view_of
from pipeline.components.cutouts.model import Size
from pipeline.components.cutouts.render import Cutout
from pipeline.components.sheets.model import LISTS, Lot, Sheet
from pipeline.components.tracks import render as tracks
from pipeline.model.copy import Exhibit
from pipeline.model.grid import HAIR
from pipeline.render import exhibits, wording
from pipeline.render.context import RenderContext
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.render.inline import Inline
from pipeline.render.text import Text
from pipeline.source import Article, Magazine, Node, plain_text

Cell = tuple[int, int]  # row and column
KINDS = ("counters", "cards", "tracks", "tables")  # the keys of the things that a sheet may hold


class SheetCounter(NamedTuple):
    """One piece on a sheet. `size` and `depth` are the room that it takes across and down."""

    counter: CounterView | Cutout
    size: float
    depth: float
    cell: Cell | None = None  # where the author has put it
    turned: bool = False  # it lies on its side

    @property
    def extent(self) -> Size:
        return self.size, self.depth

    @property
    def kind(self) -> str:
        return self.counter.kind if isinstance(self.counter, Cutout) else "counter"


def pieces_of(text: Inline, sheet: Sheet) -> list[SheetCounter]:
    """List a sheet's pieces, one for each copy. Empty after an error in the sheet as a whole."""
    lots = list(_lots(text, sheet))
    report, total = text.context.report, sum(count for _, count, _ in lots)
    if not total and not sheet.unread:
        hint = 'List them, as in "counters: {panzer: 4}".'
        report.error("no-counters", sheet.place, "the sheet has no counters", hint)
    if total > MOST_COPIES:
        message = f"a sheet may have {MOST_COPIES} counters at most, and this has {total}"
        report.error("too-large", sheet.place, message, "Make several sheets of them.")
        return []
    pieces, taken = [], dict[Cell, CounterView | Cutout]()
    for counter, count, first in lots:
        if counter is None:
            continue
        if isinstance(counter, CounterView):
            counter = counter.resized(text, sheet.size) if sheet.size else counter
            counter.check_type(text.context, counter.size, sheet.backs)
        for copy in range(count):
            cell = first and (first[0], first[1] + copy)
            if cell and cell in taken:
                message = f'row {cell[0] + 1}, col {cell[1] + 1} holds "{taken[cell].name}" already'
                report.error("cell-taken", counter.place, message, "Give each a place of its own.")
                break
            taken |= {cell: counter} if cell else {}
            pieces.append(SheetCounter(counter, *counter.extent, cell))
    return pieces


def _lots(
    text: Inline, sheet: Sheet
) -> Iterator[tuple[CounterView | Cutout | None, int, Cell | None]]:
    names: set[str] = set()
    for row in sheet.data:
        if row.keyed and set(row.counter.places) <= {"count"}:  # described elsewhere
            counter = find(text, row.name, row.counter.place)
        else:
            counter = view_of(text, distinct(row.name, names), row.counter.over(sheet.defaults))
        yield counter, row.counter.over(sheet.defaults).count, row.cell
    for key in KINDS:
        lots: list[Lot] = getattr(sheet, key)
        if text.article and not set(LISTS) & set(sheet.places):
            lots = [Lot(place=sheet.place, counter=name) for name in _to_cut(text.article, key)]
        for lot in lots:
            view = _view(text, key, lot, sheet)
            yield view, (view.count if view else 1) if lot.count is None else lot.count, None


def _view(text: Inline, key: str, lot: Lot, sheet: Sheet) -> CounterView | Cutout | None:
    """Draw what a lot names among the things of this `key`."""
    if key == "counters":
        return find(text, lot.counter, lot.place)
    if not (thing := text.thing(key, lot.counter, lot.place)):
        return None
    if key == "cards":
        return cards.view_of(text, lot.counter, thing, sheet.card_size, sheet.card_back)
    grid = text.context.grid
    room = grid.measure(grid.columns, grid.columns) - 2 * (sheet.bleed + MARK)
    if key == "tracks":
        return tracks.view_of(text, lot.counter, thing, room)
    if thing.style != "form":
        message = f'the table "{lot.counter}" is not a record sheet'
        text.context.report.error("bad-value", lot.place, message, 'Give it "style: form".')
        return None
    from pipeline.components.tables.render import form  # loads all that tables need

    return form.view_of(text, lot.counter, thing, room)


def _to_cut(holder: Article | Magazine, key: str) -> dict[str, Any]:
    """Its things of this `key`. Of tables, only record sheets are cut out."""
    things = holder.things(key).items()
    return {name: thing for name, thing in things if key != "tables" or thing.style == "form"}


MARK = 6  # the room for a cut mark, outside the bleed
BLOCK_COST, EMPTY_COST = 30, 3  # in points of depth, for a block and for a gap in one


class SheetArea(NamedTuple):
    """The space on a page for counters, and the sheet's settings, in points."""

    width: float
    depth: float
    bleed: float
    backs: bool
    columns: int | None  # the most counters in a row of a block

    @property
    def margin(self) -> float:
        """The distance from a block's outer cuts to the edge of the sheet."""
        return self.bleed + MARK

    @property
    def gap(self) -> float:
        """The distance between two blocks' cuts. They share the room for their marks."""
        return 2 * self.bleed + MARK + 2

    def holds(self, length: float, size: float) -> int:
        """How many counters of a size fit along a length, within the margins."""
        return int((length - 2 * self.margin + HAIR) // size)

    def capacity(self, width: float, depth: float) -> int:
        """How many pieces of a size fit on a leaf."""
        across = min(self.holds(self.width, width), self.columns or MOST_COPIES)
        return max(across, 0) * max(self.holds(self.depth, depth), 0)

    def look(self, piece: SheetCounter) -> Hashable:
        """A counter's size and colours. Only counters that agree in these may abut."""
        front, back = piece.counter.front, piece.counter.back if self.backs else None
        return piece.extent, front.colour, (back or front).colour


class Scheme(NamedTuple):
    """One way to make blocks of the runs of counters that may abut."""

    rows: int  # the most in a block
    squat: bool  # no block is deeper than it would be wide
    whole: bool  # a run starts a new shelf, rather than be divided at the end of one


class ImposedCounter(NamedTuple):
    piece: SheetCounter
    x: float
    y: float


@dataclass(frozen=True)
class CutBlock:
    """Counters that are parted by cuts straight across. Its corner is at `x` and `y`."""

    size: float  # the width of each
    height: float  # and its depth
    cells: tuple[ImposedCounter, ...]  # from its corner
    x: float = 0
    y: float = 0

    @property
    def columns(self) -> list[float]:
        """Its cuts from top to bottom, by their distance from its corner."""
        return _cuts((cell.x for cell in self.cells), self.size)

    @property
    def rows(self) -> list[float]:
        return _cuts((cell.y for cell in self.cells), self.height)

    @property
    def width(self) -> float:
        return max(cell.x for cell in self.cells) + self.size

    @property
    def depth(self) -> float:
        return max(cell.y for cell in self.cells) + self.height


@dataclass(frozen=True)
class Leaf:
    """One page of blocks."""

    width: float
    depth: float
    blocks: tuple[CutBlock, ...]

    def overleaf(self) -> "Leaf":
        """The leaf as it is seen from behind, for printing the backs."""
        blocks = []
        for block in self.blocks:
            last = block.width - block.size
            cells = tuple(cell._replace(x=last - cell.x) for cell in block.cells)
            blocks.append(replace(block, cells=cells, x=self.width - block.x - block.width))
        return replace(self, blocks=tuple(blocks))


def _cuts(edges: Iterable[float], size: float) -> list[float]:
    return sorted({round(edge + far, 4) for edge in edges for far in (0, size)})


def impose(pieces: list[SheetCounter], area: SheetArea) -> list[Leaf] | None:
    """Lay counters out on the fewest and shallowest leaves. Return None if they cannot fit.

    Counters of one size and colour abut in a block, so that one cut parts them. Between colours
    there is a gutter, into which each bleeds. Blocks are packed left to right on shelves, and
    shelves down the leaves. Every `Scheme` for shaping the blocks is tried, and the cheapest by
    `_cost` is kept. Counters that the author has placed by row and column come first.
    """
    pieces = _turned(pieces, area)
    if not all(area.capacity(*piece.extent) for piece in pieces):
        return None
    fixed = list(_as_placed([piece for piece in pieces if piece.cell], area))
    if any(block.width + 2 * area.margin > area.width + HAIR for block in fixed):
        return None
    runs: dict[Hashable, list[SheetCounter]] = {}
    for piece in (piece for piece in pieces if not piece.cell):
        runs.setdefault(area.look(piece), []).append(piece)
    most = area.holds(area.depth, min(piece.depth for piece in pieces))
    deepest = min(most, max(map(len, runs.values()), default=1))
    schemes = map(Scheme._make, product(range(1, deepest + 1), (True, False), (True, False)))
    trials = (
        _leaves([[block] for block in fixed] + _shelves(runs.values(), scheme, area), area)
        for scheme in schemes
    )
    return min(trials, key=_cost)


def _turned(pieces: list[SheetCounter], area: SheetArea) -> list[SheetCounter]:
    """Lay cards and the like on their sides, where those of a size then need fewer leaves."""
    counts = Counter(piece.extent for piece in pieces if piece.kind != "counter")

    def leaves(count: int, width: float, depth: float) -> float:
        return ceil(count / held) if (held := area.capacity(width, depth)) else inf

    turn = {size for size, n in counts.items() if leaves(n, *size[::-1]) < leaves(n, *size)}
    return [
        piece._replace(size=piece.depth, depth=piece.size, turned=True)
        if piece.extent in turn and piece.kind != "counter"
        else piece
        for piece in pieces
    ]


def _cost(leaves: list[Leaf]) -> tuple[int, int]:
    """Rank a layout: by leaves, then by depth, with a penalty for more or emptier blocks."""
    blocks = [block for leaf in leaves for block in leaf.blocks]
    empty = sum(b.width * b.depth / (b.size * b.height) - len(b.cells) for b in blocks)
    depth = sum(leaf.depth for leaf in leaves)
    return len(leaves), round(depth + BLOCK_COST * len(blocks) + EMPTY_COST * empty)


def _shelves(
    runs: Iterable[list[SheetCounter]], scheme: Scheme, area: SheetArea
) -> list[list[CutBlock]]:
    shelves: list[list[CutBlock]] = [[]]
    free = area.width
    for run in runs:
        size, height = run[0].extent
        deep = min(scheme.rows, area.holds(area.depth, height))
        deep = min(deep, isqrt(len(run))) if scheme.squat and not area.columns else deep
        while run:
            even = ceil(len(run) / deep) if run[0].kind == "counter" else len(run)
            across = min(len(run), area.columns or even)
            across = min(across, area.holds(area.width, size))
            if area.holds(free, size) < (across if scheme.whole or area.columns else 1):
                shelves.append([])
                free = area.width
            across = min(across, area.holds(free, size))
            held, run = run[: across * deep], run[across * deep :]
            cells = (
                ImposedCounter(p, n % across * size, n // across * height)
                for n, p in enumerate(held)
            )
            shelves[-1].append(CutBlock(size, height, tuple(cells)))
            free -= across * size + area.gap
            free = 0 if area.columns and run else free
    return [shelf for shelf in shelves if shelf]


def _as_placed(pieces: list[SheetCounter], area: SheetArea) -> Iterator[CutBlock]:
    """The author's rows and columns, as one block for each size and leaf."""
    for size in dict.fromkeys(piece.extent for piece in pieces):
        grid = {piece.cell: piece for piece in pieces if piece.cell and piece.extent == size}
        ys, xs = (_offsets(grid, axis, size[1 - axis], area) for axis in (0, 1))
        cells = [
            ImposedCounter(piece, xs[col], ys[row]) for (row, col), piece in sorted(grid.items())
        ]
        while cells:
            top = cells[0].y
            held = [c for c in cells if area.holds(area.depth - (c.y - top), size[1]) >= 1]
            left = min(cell.x for cell in held)
            yield CutBlock(
                *size, tuple(ImposedCounter(piece, x - left, y - top) for piece, x, y in held)
            )
            cells = cells[len(held) :]


def _offsets(
    grid: dict[Cell, SheetCounter], axis: int, size: float, area: SheetArea
) -> dict[int, float]:
    """Where each row or column starts: there is a gutter wherever two colours would touch."""
    lines: dict[int, dict[int, Hashable]] = {}
    for cell, piece in sorted(grid.items(), key=lambda entry: entry[0][axis]):
        lines.setdefault(cell[axis], {})[cell[1 - axis]] = area.look(piece)
    offsets = {min(lines): 0.0}
    for before, after in pairwise(lines):
        clash = after == before + 1 and any(
            lines[after].get(at + step, look) != look
            for at, look in lines[before].items()
            # Those that meet only at a corner are parted by the gutter between their rows.
            for step in ((0,) if axis else (-1, 0, 1))
        )
        offsets[after] = offsets[before] + (after - before) * size + 2 * area.bleed * clash
    return offsets


def _leaves(shelves: list[list[CutBlock]], area: SheetArea) -> list[Leaf]:
    pages: list[list[CutBlock]] = [[]]
    y = area.margin
    for shelf in shelves:
        depth = max(block.depth for block in shelf)
        if y + depth + area.margin > area.depth + HAIR:
            pages.append([])
            y = area.margin
        x = 0.0
        for block in shelf:
            pages[-1].append(replace(block, x=x, y=y))
            x += block.width + area.gap
        y += depth + area.gap
    return [_centred(blocks, area) for blocks in pages]


def _centred(blocks: list[CutBlock], area: SheetArea) -> Leaf:
    indent = (area.width - max(block.x + block.width for block in blocks)) / 2
    depth = max(block.y + block.depth for block in blocks) + area.margin
    return Leaf(area.width, depth, tuple(replace(block, x=block.x + indent) for block in blocks))


SQUAT = 1.3  # a sheet takes more columns until its depth is no more than this times its width
HEAD_LINES = 3  # kept for the heading and the line of advice, besides those of a long caption
ALT_DESIGNS = 12


def named(text: Text, node: Node, sheet: Sheet) -> str:
    check_options(text, node, PLACING)
    context, wishes = text.context, placing(text, node, sheet)
    owner = at_home(text, "sheets", node.text.strip())
    if not (pieces := pieces_of(owner, sheet)):
        return ""
    if not text.set_apart:
        message, hint = "a counter sheet cannot go in a box or a note", "Put it in the text."
        context.report.error("misplaced-sheet", text.at(node), message, hint)
        return ""
    if not (imposed := _imposed(text, node, sheet, pieces, wishes["span"])):
        message = "the sheet cannot be printed at its true size on this page"
        hint = "Use smaller pieces, or fewer in a row."
        context.report.error("sheet-too-wide", sheet.place, message, hint)
        return ""
    span, leaves = imposed
    # A number of columns has been seen to, and may have been overruled.
    wishes["span"] = wishes["span"] if wishes["span"] in ("full-page", "spread") else None
    return "".join(
        text.show(node, partial(_display, node, sheet, leaves, index, span, wishes))
        for index in range(len(leaves))
    )


def _has_backs(sheet: Sheet, pieces: list[SheetCounter]) -> bool:
    return sheet.backs and any(piece.counter.back for piece in pieces)


def _imposed(
    text: Text, node: Node, sheet: Sheet, pieces: list[SheetCounter], asked: str | None
) -> tuple[int, list[Leaf]] | None:
    """Choose the span and impose the leaves. Backs need the full width, which alone mirrors."""
    grid, columns = text.context.grid, text.columns
    least = min(int(asked), columns) if asked and asked.isdigit() else columns if asked else 1
    backs = _has_backs(sheet, pieces)
    for span in range(columns if backs else least, columns + 1):
        width = grid.measure(columns, span)
        depth = grid.depth - _head_depth(text, sheet, width)
        area = SheetArea(width, depth, sheet.bleed, sheet.backs, sheet.columns)
        if not text.is_paged:  # a web page must hold whatever the printed one does
            width = max(width, *(piece.size + 2 * area.margin for piece in pieces))
            depth = max(depth, *(piece.depth + 2 * area.margin for piece in pieces))
            area = area._replace(width=width, depth=depth)
        if not (leaves := impose(pieces, area)):
            continue
        sizes = Counter(c.piece.size for leaf in leaves for b in leaf.blocks for c in b.cells)
        needed = max(min(sheet.columns or 1, count) * size for size, count in sizes.items())
        fits = needed + 2 * area.margin <= width
        if span < columns and not (fits and len(leaves) == 1):
            continue
        if span < columns and not asked and leaves[0].depth > SQUAT * width:
            continue
        if not fits:
            message = f"{sheet.columns} counters do not fit in a row, so the rows are shorter"
            place = sheet.place_of("columns")
            text.context.report.warning("sheet-columns", place, message, "Ask for fewer.")
        if asked and span > least:
            why = "its backs can register" if backs else "its counters keep their size"
            message = f"the sheet spans {span} columns, not {least}, so that {why}"
            text.context.report.warning("span", text.at(node), message, "Leave out its span.")
        return span, leaves
    return None


def _head_depth(text: Text, sheet: Sheet, width: float) -> float:
    """The depth to keep for the caption, credit and notes, measured as if all were bold."""
    context, prose = text.context, list(filter(None, (sheet.caption, sheet.credit)))
    calls = (n.text for p in prose for top in p.nodes for n in top.walk() if n.kind == "note_call")
    notes = [plain_text(text.article.notes[call]) for call in calls if text.article]
    head = " ".join(["Figure 00 (leaf 00 of 00)", *(part.plain for part in prose)])
    size = context.job.magazine.text_size * 1.2
    lines = [ceil(context.theme.text_width(w, "text", 700) * size / width) for w in (head, *notes)]
    return (HEAD_LINES + sum(lines)) * context.grid.leading


def _display(
    node: Node,
    sheet: Sheet,
    leaves: list[Leaf],
    index: int,
    span: int,
    wishes: dict[str, Any],
    text: Text,
) -> Display:
    leaf, label = leaves[index], text.context.labels.of(node)
    pieces = [cell.piece for block in leaf.blocks for cell in block.cells]
    values = {
        "front": leaf,
        "back": leaf.overleaf(),
        "counter_bleed": sheet.bleed,
        "caption": text.prose(sheet.caption),
        "credit": text.prose(sheet.credit),
        "number": index + 1,
        "leaves": len(leaves),
        "total": len(pieces),
        "sizes": sorted({piece.size for piece in pieces}),
        "shapes": sorted({p.extent[::-1] if p.turned else p.extent for p in pieces}),
        "kinds": sorted({piece.kind for piece in pieces}),
        "alt": sheet.alt or _alt(text, pieces),
    }

    def wanted(trial: Trial, half: str | None) -> list[Exhibit]:
        faces = (piece.counter.back if half == "back" else piece.counter.front for piece in pieces)
        inner, words = tuple(face.key for face in faces if face), exhibits.caption(sheet.caption)
        return [Exhibit("the counter sheet", text.at(node), caption=words, inner=inner)]

    return Display(
        "components/sheet.html",
        values,
        lambda asked, columns: [Trial(span, {})],
        passages=list(wording.of_prose(sheet.caption, sheet.credit)),
        whole=True,
        exhibits=wanted,
        leaf=_has_backs(sheet, pieces),
        label=replace(label, anchor="") if index else label,
        **wishes,
    )


def _alt(text: Text, pieces: list[SheetCounter]) -> str:
    counts = Counter(piece.counter.alt for piece in pieces)
    listed = [f"{count} × {alt}" for alt, count in counts.items()]
    rest = sum(list(counts.values())[ALT_DESIGNS:])
    return "; ".join(
        listed[:ALT_DESIGNS] + [text.context.say("sheet-more", count=str(rest))] * bool(rest)
    )


def every_piece(context: RenderContext) -> Iterator[tuple[str, CounterView | Cutout, Size]]:
    """Everything to cut out, with its article's stem and its size, once for each sheet it is on."""
    shown = set()
    for article in context.job.articles.values():
        text = Inline(context, article.file, article)
        for sheet in article.things("sheets").values():
            for piece in pieces_of(text, sheet):
                shown.add((piece.counter.place, piece.counter.name.rpartition(".md/")[2]))
                yield article.stem, piece.counter, piece.extent
    for owner in (*context.job.articles.values(), None):
        holder, stem = owner or context.job.magazine, owner.stem if owner else ""
        text = Inline(context, holder.place.file, owner)
        for name, described in holder.things("counters").items():
            if (described.place, name) not in shown:
                counter = view_of(text, name, described)
                yield stem, counter, counter.extent
        for key in KINDS[1:]:
            for name, thing in _to_cut(holder, key).items():
                if (thing.place, name) not in shown:
                    cutout = _view(text, key, Lot(place=thing.place, counter=name), Sheet())
                    assert isinstance(cutout, Cutout)
                    yield stem, cutout, cutout.extent
