from typing import TYPE_CHECKING, Any

from pipeline.components.display import Display
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.text import Text


def named(text: "Text", node: Node, thing: Any) -> Display | None:
    raise NotImplementedError
