from collections.abc import Callable
from typing import Any

from weasyprint.formatting_structure.boxes import Box

from pipeline.galley.weasy.art import PictureLoader
from pipeline.galley.weasy.fonts import FontCache

class LayoutContext:
    font_config: Any
    style_for: Any
    get_image_from_uri: Callable[..., Any]
    target_collector: Any
    counter_style: Any
    footnotes: list[Box]
    rendered_notes: list[Box]
    excluded_shapes: list[Box]
    page_maker: list[Any]
    font_cache: FontCache  # ours
    picture_loader: PictureLoader  # ours
    def __init__(
        self,
        style_for: Any,
        get_image_from_uri: Callable[..., Any],
        font_config: Any,
        counter_style: Any,
        target_collector: Any,
    ) -> None: ...

def initialize_page_maker(context: LayoutContext, root_box: Box) -> None: ...
