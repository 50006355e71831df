"""A component that is added as docs/architecture.md says, with its very code, needs no more."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import namedtuple
from contextlib import contextmanager

import pytest
from jsonschema import Draft7Validator
from pypdfium2 import PdfDocument

from pipeline.components import registry
from pipeline.components.declaration import Block, Phrase, Things
from pipeline.source import Article, Magazine
from tests.manual.examples import of_kind
from tests.support import CHECKOUT, article, prose

REGISTRY = "pipeline/components/registry.py"
PATH = re.compile(r"\{?# (\S+)")
MANUSCRIPT, *STEPS = (example.text for example in of_kind("component"))
WORDS = "Enemy armour is at the ford."
# Runs each command that it is sent, since starting takes longer than any of them.
COMMANDS = """
import gc, json, os, sys

gc.disable()
from typer.testing import CliRunner
from pipeline.cli import app

for folder, *arguments in map(json.loads, sys.stdin):
    os.chdir(folder)
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    print(json.dumps([done.exit_code, done.stdout, done.stderr, list(sys.modules)]), flush=True)
"""
Done = namedtuple("Done", "status stdout stderr modules")


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A copy of the program with the documented files, and the documented line."""
    copy = tmp_path_factory.mktemp("extended")
    for folder in ("pipeline", "templates", "fonts"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    files = {PATH.match(step)[1]: step for step in STEPS}
    (line,) = files.pop(REGISTRY).splitlines(keepends=True)[1:]
    listed = (copy / REGISTRY).read_text("utf-8")
    *_, last = re.finditer(r"(?m)^from pipeline\.components\..*\n", listed)
    (copy / REGISTRY).write_text(listed[: last.end()] + line + listed[last.end() :], "utf-8")
    for name, text in files.items():
        assert name.startswith(("pipeline/components/despatches/", "templates/"))
        assert not (copy / name).exists()
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text, "utf-8")
    # Code that has only just been saved has another fingerprint than it has a little later.
    for name in (*files, REGISTRY):
        os.utime(copy / name, (earlier := time.time() - 60, earlier))
    return copy


@contextmanager
def started(copy):
    """Gives a function that runs a command in a folder, with that copy of the program."""

    def run(*request):
        print(json.dumps(list(map(str, request))), file=process.stdin, flush=True)
        return Done(*json.loads(process.stdout.readline()))

    env = os.environ | {"PYTHONPATH": str(copy)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", COMMANDS], env=env, **pipes) as process:
        yield run


@pytest.fixture(scope="module")
def program(extended):
    with started(extended) as run:
        yield run


class Trial:
    """A magazine whose first article has a despatch, and the extended program to run on it."""

    def __init__(self, program, root):
        self.program, self.root = program, root
        self.write("../magazine.yaml", "title: Trial")
        self.write("issue.yaml", "date: 2027-01\nrunning_order: [a.md, b.md]")
        self.write("a.md", f"{MANUSCRIPT}\nSee :ref[dawn]. {prose(80)}")
        self.write("b.md", article("Beta", prose(80, 1)))
        self.write("dawn.txt", WORDS)

    def write(self, name, text):
        (self.root / "issues/1-1").mkdir(parents=True, exist_ok=True)
        (self.root / "issues/1-1" / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        self.write(name, (self.root / "issues/1-1" / name).read_text("utf-8").replace(old, new))

    def run(self, *arguments, program=None):
        done = (program or self.program)(self.root, *arguments)
        assert done.status == 0, done.stdout + done.stderr
        return done

    def build(self, program=None):
        """The words that were printed, and whether the process has rendered a despatch."""
        done = self.run("build", "-j", 1, "-o", "out.pdf", program=program)
        pages = PdfDocument((self.root / "out.pdf").read_bytes())
        text = " ".join(page.get_textpage().get_text_range() for page in pages)
        return " ".join(
            text.lower().split()
        ), "pipeline.components.despatches.render" in done.modules


@pytest.fixture
def trial(program, tmp_path):
    return Trial(program, tmp_path)


def test_it_is_printed_and_cached(trial, extended):
    text, rendered = trial.build()
    assert rendered and WORDS.lower() in text
    assert "figure 1 the first report" in text and "see figure 1" in text

    trial.edit("b.md", prose(80, 1), f"Nothing to do with it. {prose(80, 1)}")
    with started(extended) as afresh:
        text, rendered = trial.build(afresh)
    assert not rendered and "nothing to do with it" in text and WORDS.lower() in text

    trial.write("dawn.txt", "The ford is clear.")
    text, _ = trial.build()
    assert "the ford is clear" in text and WORDS.lower() not in text

    trial.edit("a.md", "first report", "last report")
    assert "figure 1 the last report" in trial.build()[0]


def test_it_has_a_schema(trial):
    schema = json.loads(trial.run("schema", "article").stdout)
    assert "::despatch[name]" in schema["properties"]["despatches"]["description"]
    assert "text file" in schema["definitions"]["Despatch"]["properties"]["file"]["description"]
    is_valid = Draft7Validator(schema).is_valid
    assert is_valid({"title": "T", "despatches": {"a": {"file": "a.txt", "span": 2}}})
    assert not is_valid({"title": "T", "despatches": {"a": {"file": "a.txt", "spam": 2}}})


def test_it_is_on_the_web_page(trial):
    trial.run("publish", "issues/1-1", "-j", 1)
    trial.run("index", "--format", "html", "-j", 1, "-o", "site")
    pages = [path.read_text("utf-8") for path in (trial.root / "site").rglob("*.html")]
    (page,) = (page for page in pages if WORDS in page)
    assert "The first report" in page


def test_one_that_is_never_shown_is_reported(trial):
    trial.write("a.md", MANUSCRIPT.replace("::despatch[dawn]", prose(80)))
    done = trial.run("check")
    assert "Put ::despatch[dawn] in the text" in done.stdout + done.stderr


def test_no_two_declarations_claim_one_name():
    parts = [part for component in registry.COMPONENTS for part in component.parts]
    things = [part for part in parts if isinstance(part, Things)]
    blocks = [part for part in parts if isinstance(part, Block)]
    names = [
        *(("key", key) for each in things for key in (each.key, *each.synonyms)),
        *(("block_directive", each.name) for each in things),
        *((block.kind, block.name) for block in blocks),
        *(("phrase", part.name) for part in parts if isinstance(part, Phrase)),
    ]
    assert len(names) == len(set(names))
    assert all(bool(block.display) != bool(block.html) for block in blocks)
    for model in (Article, Magazine):
        own = {name for base in (model, model.__bases__[-1]) for name in base.__annotations__}
        assert own.isdisjoint(registry.THINGS)
