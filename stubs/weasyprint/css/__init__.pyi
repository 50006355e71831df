from typing import Any

from pipeline.galley.weasy.fonts import SizedFont

class Style(dict[str, Any]):
    sized_font: SizedFont  # ours
    decorated: bool  # ours
    ink: str  # ours
    page_styles: dict[Any, Style]  # ours

def __getattr__(name: str) -> Any: ...
