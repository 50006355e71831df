"""The table of message codes agrees with the source, the manual and what the product says."""

import ast
from pathlib import Path

import pytest

import pipeline
from pipeline.source.house_rules import code_of
from pipeline.source.inspection import RULES
from pipeline.support.codes import CODES, TOPICS
from pipeline.support.interpreter import uncollected
from tests.codes import write_docs
from tests.codes.examples import EXAMPLES

WORDING = {"message", "hint", "fault", "doubt"}
KINDS = {ast.FunctionDef, ast.ClassDef, ast.Assign, ast.Call}


def takers(nodes):
    """The functions and classes that take a message's code: its position, and its default."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            names = [arg.arg for arg in node.args.args if arg.arg != "self"]
            defaults = dict(zip(names[::-1], node.args.defaults[::-1], strict=False))
        elif isinstance(node, ast.ClassDef):
            fields = (line for line in node.body if isinstance(line, ast.AnnAssign))
            names = list(defaults := {line.target.id: line.value for line in fields})
        else:
            continue
        if WORDING & set(names):
            yield node.name, names.index("code") if "code" in names else None, defaults.get("code")


@uncollected()
def codes_in(trees):
    """Each string that is passed as a code, directly or through a name in its module."""
    modules = [[node for node in ast.walk(tree) if type(node) in KINDS] for tree in trees]
    shared = {name: at for nodes in modules for name, at, _ in takers(nodes) if at is not None}
    found = set()
    for nodes in modules:
        own, assigned = list(takers(nodes)), {}
        for node in nodes:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                assigned.setdefault(node.targets[0].id, []).append(node.value)
        positions = shared | {name: at for name, at, _ in own}
        for name, values in assigned.items():  # say = report.error if firm else report.warning
            if any(
                getattr(getattr(v, "body", v), "attr", "") in ("error", "warning") for v in values
            ):
                positions[name] = 0
        positions["_replace"] = 0  # a named tuple's copy, which takes only keywords
        given = [default for _, _, default in own]
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            at = positions.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
            if at is not None and not ast.unparse(call.func).startswith("LOGGER"):
                given += [
                    *call.args[at : at + 1],
                    *(k.value for k in call.keywords if k.arg == "code"),
                ]
        while given:
            match given.pop():
                case ast.Constant(str(code)) if code and " " not in code:
                    found.add(code)
                case ast.IfExp(body=one, orelse=other):
                    given += [one, other]
                case ast.Name(name):
                    given += assigned.pop(name, [])
    return found


def test_the_table_has_the_codes_that_the_source_gives_and_no_others():
    files = Path(pipeline.__file__).parent.rglob("*.py")
    given = codes_in(ast.parse(file.read_text("utf-8")) for file in files)
    assert given | set(map(code_of, [*RULES, "unlisted_article"])) == set(CODES)


def test_each_code_is_listed_once_and_has_an_example():
    assert sum(map(len, TOPICS.values())) == len(CODES)
    assert set(EXAMPLES) == set(CODES)


def test_the_manual_is_in_step_with_the_table():
    assert write_docs.PAGE.read_text("utf-8") == write_docs.page(), "Run make messages."


@pytest.mark.parametrize("code", CODES)
def test_each_code_is_raised(code, magazine, monkeypatch):
    found = EXAMPLES[code](magazine, monkeypatch)
    assert code in [each.code for each in found], [(each.code, each.message) for each in found]
    for each in found:
        assert CODES[each.code][0] in (each.severity, "either"), each
        assert each.message and each.hint
