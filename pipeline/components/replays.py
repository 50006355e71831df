from typing import TYPE_CHECKING, Any

from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.text import Text


def named(text: "Text", node: Node, thing: Any) -> str:
    raise NotImplementedError


def voice(text: "Text", node: Node) -> str:
    raise NotImplementedError
