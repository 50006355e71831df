"""Boxes as they are after layout, when every length is a number of CSS pixels."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self
from xml.etree.ElementTree import Element

from weasyprint.css import Style

from pipeline.galley.hyphenation import BreakKind
from pipeline.galley.weasy.line_boxes import SetText
from pipeline.galley.weasy.paragraph import Paragraph

class Box:
    element_tag: str
    element: Element
    style: Style
    children: Sequence[Box]
    position_x: float
    position_y: float
    width: float
    height: float
    baseline: float  # on lines and what is in them
    margin_top: float
    margin_bottom: float
    border_top_width: float
    border_right_width: float
    border_bottom_width: float
    border_left_width: float
    background: Any
    viewport_overflow: str  # on the root
    rowspan: int
    is_column: bool
    is_leader: bool
    is_table_wrapper: bool
    def deepcopy(self) -> Self: ...
    def copy(self) -> Self: ...
    def descendants(self, placeholders: bool = False) -> Iterator[Box]: ...
    def translate(self, dx: float = 0, dy: float = 0) -> None: ...
    def content_box_x(self) -> float: ...
    def content_box_y(self) -> float: ...
    def padding_box_x(self) -> float: ...
    def padding_box_y(self) -> float: ...
    def padding_width(self) -> float: ...
    def padding_height(self) -> float: ...
    def border_box_y(self) -> float: ...
    def border_height(self) -> float: ...
    def margin_width(self) -> float: ...
    def margin_height(self) -> float: ...
    def is_floated(self) -> bool: ...
    def is_absolutely_positioned(self) -> bool: ...
    def is_in_normal_flow(self) -> bool: ...

class ParentBox(Box):
    def copy_with_children(self, new_children: Sequence[Box]) -> Self: ...

class BlockBox(ParentBox): ...
class InlineBox(ParentBox): ...
class InlineBlockBox(ParentBox): ...
class BlockReplacedBox(Box): ...
class InlineReplacedBox(Box): ...

class LineBox(ParentBox):
    text_indent: float
    paragraph: Paragraph  # ours
    alternatives: list[tuple[float, list[LineBox]]]  # ours: other settings, each with its strain
    set_beside: Callable[[list[Box], float], list[LineBox]]  # ours: sets its paragraph again
    ends_in: BreakKind | None  # ours

class TextBox(Box):
    text: str
    justification_spacing: float
    set_text: SetText  # ours
    painted_with_word: bool  # ours: a drop cap, which the first line of its paragraph paints
    def __init__(self, element_tag: str, style: Style, element: Element, text: str) -> None: ...

class TableCellBox(ParentBox): ...

class TableRowBox(ParentBox):
    children: Sequence[TableCellBox]

class TableRowGroupBox(ParentBox):
    children: Sequence[TableRowBox]
    is_header: bool
    is_footer: bool

class TableBox(ParentBox):
    children: Sequence[TableRowGroupBox]
    column_groups: Sequence[Box]
    skipped_rows: int
