"""docs/weasyprint.md and the stubs tell the truth, and a program that calls us sees no patch."""

import ast
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from inspect import signature
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from pipeline.galley.weasy.loader import load_weasyprint
from tests.support import CHECKOUT, Magazine, article, prose

PAGE = (CHECKOUT / "docs/weasyprint.md").read_text("utf-8")
CODE = [ast.parse(path.read_bytes()) for path in (CHECKOUT / "pipeline/galley").rglob("*.py")]
NODES = [node for tree in CODE for node in ast.walk(tree)]


def patches(lasting):
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", PAGE.partition("## Stand-ins")[0], re.MULTILINE)
    listed = (names for names, lasts in rows if lasting in lasts.lower())
    return {name for names in listed for name in re.findall("`(.*?)`", names)}


def names_after(words):
    return set(re.findall("`(.*?)`", PAGE.partition(words)[2].split("\n\n")[1]))


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What the bystander reports, by when it imports WeasyPrint."""
    magazine = Magazine(tmp_path_factory.mktemp("contact") / "magazine")
    Image.radial_gradient("L").save(photo := BytesIO(), "JPEG")
    (magazine.folder / "half.jpg").write_bytes(photo.getvalue()[:-500])
    magazine.write("a.md", article("Alpha", prose(50) + "\n\n![Half](half.jpg)"))
    css = "p { --m: red; margin-top: var(--m); font-family: monospace !important }"
    magazine.write("../../templates/styles/90-own.css", css)
    command = [sys.executable, Path(__file__).with_name("bystander.py"), magazine.root]
    env = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    return {
        when: json.loads(subprocess.check_output([*command, when], env=env, timeout=300))
        for when in ("before", "after")
    }


def test_the_patches_are_those_listed(seen):
    # Only a program that has imported WeasyPrint has Pillow's switch on, to be turned off.
    assert {*seen["before"]["import"], *seen["after"]["import"]} == patches("import")
    assert set(seen["before"]["take"]) == patches("take")


def test_no_patch_outlasts_a_build(seen):
    assert seen["before"]["afterwards"] == []
    assert seen["after"]["afterwards"] == ["PIL.EpsImagePlugin.gs_binary"]  # WeasyPrint's doing


def test_a_program_s_own_weasyprint_and_pillow_work_as_they_did(seen):
    pdf, logged, loads_half = stock = seen["before"]["own work before"]
    assert "TJ" in pdf and "colour" in logged[0] and loads_half
    assert seen["before"]["own work after"] == stock
    assert seen["after"]["own work after"] == [pdf, logged, False]


def test_a_program_s_own_settings_change_no_font_and_hide_no_problem(seen):
    assert seen["before"]["pdf"] == seen["after"]["pdf"]
    assert seen["before"]["codes"] == seen["after"]["codes"]
    assert {"style-ignored", "bad-picture"} <= set(seen["after"]["codes"])


def test_the_modules_imported_are_those_listed():
    load_weasyprint()
    names = [a.name for node in NODES if isinstance(node, ast.Import) for a in node.names]
    for node in (node for node in NODES if isinstance(node, ast.ImportFrom)):
        inner = (f"{node.module}.{alias.name}" for alias in node.names)
        names += [name if name in sys.modules else node.module for name in inner]
    used = {name.removeprefix("weasyprint.") for name in names if name.startswith("weasyprint.")}
    assert used == names_after("We import from these modules:")


def test_the_underscored_names_are_those_listed():
    load_weasyprint()
    from weasyprint.pdf.stream import Stream

    inherited = vars(Stream({}, None, {}, {}, None, {}, None))
    ours = {node.name for node in NODES if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    ours.add("_fonts")  # a Stream has one too, which we leave alone
    used = {node.name for node in NODES if isinstance(node, ast.alias)}
    used |= {node.arg or "" for node in NODES if isinstance(node, ast.keyword)}
    for node in (node for node in NODES if isinstance(node, ast.Attribute)):
        is_own = ast.unparse(node.value) == "self" and node.attr not in inherited
        (ours if is_own else used).add(node.attr)
    private = {name for name in used - ours if re.match("_[a-z]", name)} - {"_exit", "_replace"}
    assert private == names_after("We use these names that begin with an underscore:")


def stubbed_classes():
    for path in (CHECKOUT / "stubs").rglob("*.pyi"):
        parts = path.relative_to(CHECKOUT / "stubs").with_suffix("").parts
        module = import_module(".".join(parts).removesuffix(".__init__"))
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                yield getattr(module, node.name), node


def is_a(value, annotation):
    """Whether the value is of a class that the annotation names, apart from its items."""
    names = (
        {kind.__name__ for kind in type(value).__mro__}
        | {"Any"}
        | ({"None"} if value is None else set())
    )
    for real, claimed in (("int", "float"), ("list", "Sequence"), ("tuple", "Sequence")):
        names |= {claimed} if real in names else set()
    names |= {"Callable"} if callable(value) else set()
    return bool(names & set(re.sub(r"\[.*\]", "", ast.unparse(annotation)).split(" | ")))


def test_real_objects_have_what_the_stubs_claim(magazine, monkeypatch):
    load_weasyprint()
    from pipeline.galley.weasy.slugs import SlugPainter

    objects, paint = [], SlugPainter.blocks

    def blocks(self, *arguments):
        boxes = list(self.page.children[0].descendants())
        objects.extend([self.context, self.stream, self.stream.ctm, *boxes])
        objects.extend(box.style for box in boxes)
        self.context.create_block_formatting_context(boxes[0])  # as it is during layout
        return paint(self, *arguments)

    monkeypatch.setattr(SlugPainter, "blocks", blocks)
    table = "| a | b |\n|---|---|\n| c | d |"
    magazine.write("a.md", article("Alpha", f"{prose(90)}\n\n{table}", "layout: feature"))
    magazine.write("../../templates/styles/90-own.css", "table { border-collapse: collapse }")
    magazine.build()
    untrue, classes = [], list(stubbed_classes())
    for real, stub in classes:
        bases = {ast.unparse(base).partition("[")[0] for base in stub.bases}
        assert bases <= {base.__name__ for base in real.__mro__}
        for member in stub.body:
            if isinstance(member, ast.FunctionDef):
                claimed = [argument.arg for argument in member.args.args]
                taken = list(signature(getattr(real, member.name)).parameters)
                assert claimed == taken[: len(claimed)], (real, member.name)
            elif isinstance(member, ast.AnnAssign):
                name = member.target.id
                having = [o for o in objects if isinstance(o, real) and hasattr(o, name)]
                wrong = [o for o in having if not is_a(getattr(o, name), member.annotation)]
                untrue += [(real, name)] if wrong or not having else []
    assert classes and untrue == []
