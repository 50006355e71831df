"""`:todo[...]`. It is reported and then taken out, so that it takes no room in any edition."""

from pipeline.source.context import Source, excerpt
from pipeline.source.tree import Node

TODO = "todo"
LONGEST = 300  # characters
CLOSING = tuple(" .,;:!?)]")


def report_todo(text: str, line: int, source: Source) -> None:
    message = f"to do: {excerpt(text, LONGEST) or 'this'}"
    source.warning(TODO, line, message, "See to it, then take out the :todo.")


def close_up(leaves: list[Node]) -> None:
    """Take out the space that set each todo off from its sentence."""
    before: list[Node] = []
    pending = False
    for leaf in leaves:
        if leaf.kind == "text" and leaf.name == TODO:
            leaf.name, pending = "", True
            continue
        if pending and leaf.kind == "text":
            if not before:
                leaf.text = leaf.text.lstrip(" ")
            elif leaf.text.startswith(CLOSING):
                _trim(before)
        if leaf.kind != "text" or leaf.text:
            before.append(leaf)
            pending = pending and leaf.kind == "text" and not leaf.text.strip(" ")
    if pending:
        _trim(before)


def _trim(leaves: list[Node]) -> None:
    while leaves and leaves[-1].kind == "text":
        leaves[-1].text = leaves[-1].text.rstrip(" ")
        if leaves[-1].text:
            return
        leaves.pop()
