"""Stage 4: cuts galleys into columns and pages. It sees only numbers, and does no I/O."""

from pipeline.makeup.art_proofs import prove_art
from pipeline.makeup.pages import pasted_whole, with_blank_pages
from pipeline.makeup.planner import add_furniture, plan
from pipeline.makeup.proofs import prove_layout, prove_text

__all__ = [
    "add_furniture",
    "pasted_whole",
    "plan",
    "prove_art",
    "prove_layout",
    "prove_text",
    "with_blank_pages",
]
