"""Regular expressions that mean the same on every Python that Hexpress runs on."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "pipeline"
TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?>|\(|\)(?:(?:[*+?]|\{[\d,]+\})\+)?")


def patterns(statement):
    """Its strings in order and joined, since a pattern may be made of several."""
    found = (node for node in ast.walk(statement) if isinstance(node, ast.Constant))
    strings = [node for node in found if isinstance(node.value, str | bytes)]
    values = (node.value for node in sorted(strings, key=lambda n: (n.lineno, n.col_offset)))
    return "".join(v if isinstance(v, str) else v.decode("latin-1") for v in values)


def is_unsafe(pattern):
    """Before 3.11.5, as on Debian 12, `(?:ab)*+` loses its place if a turn fails part-way.

    `(?>ab)*+` means the same, and does not.
    """
    opened = []
    for token in TOKEN.findall(pattern.replace("()*+", "")):  # an empty group cannot fail part-way
        if token[0] == "(":
            opened.append(token)
        elif token[0] == ")" and opened and opened.pop() != "(?>" and token != ")":
            return True
    return False


@pytest.mark.parametrize(
    ("pattern", "unsafe"),
    [(r"(?:a(b)[)]c)*+", True), (r"(?>(?:ab){2}+)", True), (r"(?>a(b)c)*+\)*+(a++)+", False)],
)
def test_the_search_knows_the_kind(pattern, unsafe):
    assert is_unsafe(pattern) == unsafe


def test_a_group_that_is_repeated_possessively_is_atomic():
    unsafe = [
        f"{path}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if re.search(r"\)[*+?{][{\d,}]*\+", text := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Assign | ast.Return | ast.Call) and is_unsafe(patterns(node))
    ]
    assert unsafe == []
