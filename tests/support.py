"""Builds a small magazine in a temporary folder, and reads its PDF back."""

import os
import random
import subprocess
import sys
import textwrap
from collections import namedtuple
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pikepdf
import pypdfium2 as pdfium
from PIL import Image
from typer.testing import CliRunner

from pipeline.builder import build
from pipeline.cli import app
from pipeline.support.diagnostics import Report
from tests.measuring import measure_pdf
from tests.measuring.measure_pdf import Word

CHECKOUT = Path(__file__).resolve().parents[1]
GALLERY = CHECKOUT / "docs" / "gallery"
FACTS = CHECKOUT / "tests" / "facts"

VOCABULARY = """the a of to and in on with for by from each every one two no his their must may
can will then when after before across behind along river bridge ridge village road forest marsh
flank line turn move attack defend retreat advance supply infantry armor cavalry artillery
division regiment battalion reinforcements commander headquarters opportunity concentration
position weather victory counterattack reserves garrison objective encirclement player""".split()  # noqa: SIM905


def seeds(usual):
    """The seeds of a test with random input. `make test SEEDS=60` asks for more."""
    return range(max(usual, int(os.environ.get("SEEDS", 0))))


def prose(words, seed=0):
    """Seeded paragraphs that read like nothing but set like English."""
    chance = random.Random(seed)
    paragraphs = []
    while words > 0:
        length = min(words, chance.randint(35, 130))
        chosen = [
            word + chance.choice(["", "", "", "", "", "", "", ","])
            for word in chance.choices(VOCABULARY, k=length)
        ]
        paragraphs.append(" ".join(chosen).capitalize().rstrip(",") + ".")
        words -= length
    return "\n\n".join(paragraphs)


def article(title, body="", front=""):
    return f"---\ntitle: {title}\n{textwrap.dedent(front).strip()}\n---\n\n{body}\n"


def saved(made, *arguments, **options):
    """The bytes of a Pillow image or a pikepdf file."""
    made.save(data := BytesIO(), *arguments, **options)
    return data.getvalue()


@cache
def picture(size=(900, 600), colour="#3060c0", kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def hexpress(*arguments, cwd=None, **variables):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "pipeline", *map(str, arguments)]
    env = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300, check=False
    )


def run(*arguments):
    """The command, in this process."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def _rejoined(text):
    return text.replace("\x02 ", "").replace("\ufffe ", "")


Area = namedtuple("Area", "page left top width height")


@dataclass
class Printed:
    """What a build gave. Pages are counted from 1, and heights from the top of the page."""

    edition: build.Edition | None
    report: Report
    folder: Path

    @property
    def codes(self):
        return [found.code for found in self.report.diagnostics]

    def only(self, code):
        (found,) = (found for found in self.report.diagnostics if found.code == code)
        return found

    @property
    def pdf(self):
        assert self.edition, self.report.diagnostics
        return self.edition.pdf

    @cached_property
    def document(self):
        return pdfium.PdfDocument(self.pdf)

    @cached_property
    def objects(self):
        return pikepdf.open(BytesIO(self.pdf))

    @property
    def first_page(self):
        """As a PDF of its own, such as an advertiser would send."""
        with pikepdf.open(BytesIO(self.pdf)) as pdf:
            del pdf.pages[1:]
            return saved(pdf)

    @cached_property
    def fonts(self):
        dictionaries = (
            found for found in self.objects.objects if isinstance(found, pikepdf.Dictionary)
        )
        return [found for found in dictionaries if found.get("/Subtype") == "/Type0"]

    @cached_property
    def _pages(self):
        return list(self.document)

    @cached_property
    def _words(self):
        """As the PDF has them, with heights from the foot of the page."""
        return list(map(measure_pdf.read_words, self._pages))

    @cached_property
    def words(self):
        """Each page's words, with their left, right, baseline and size."""
        heights = (page.get_height() for page in self._pages)
        return [
            [Word(w.text, w.left, w.right, height - w.baseline, w.size, w.upright) for w in words]
            for height, words in zip(heights, self._words, strict=True)
        ]

    @cached_property
    def texts(self):
        """Each page's text, with words that were hyphenated made whole."""
        texts = (page.get_textpage().get_text_range() for page in self._pages)
        return [" ".join(text.replace("\ufffe", "").split()) for text in texts]

    @property
    def text(self):
        return " ".join(self.texts)

    def body(self, page):
        """The words of a page's running text."""
        frames = self.edition.flatplan.pages[page - 1].frames
        boxes = (frame.box for frame in frames if frame.role == "text")
        edges = [(box.x - 6, box.right, box.y, box.bottom) for box in boxes]
        return [
            word
            for word in self.words[page - 1]
            if word.size == 9
            and any(x0 < word.left < x1 and y0 < word.baseline < y1 for x0, x1, y0, y1 in edges)
        ]

    def columns(self, page):
        """The running text of a three-column page, as columns of lines of words."""
        columns = {}
        for word in self.body(page):
            lines = columns.setdefault((word.left - 35) // 181, {})
            lines.setdefault(round(word.baseline), []).append(word)
        return [list(lines.values()) for _, lines in sorted(columns.items())]

    @cached_property
    def running_text(self):
        pages = range(1, len(self.words) + 1)
        return _rejoined(" ".join(word.text for page in pages for word in self.body(page)))

    @cached_property
    def pictures(self):
        """Where each photograph is, in the order of the pages."""
        found = []
        for number, page in enumerate(self._pages, 1):
            for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
                left, bottom, right, top = image.get_bounds()
                found.append(
                    Area(number, left, page.get_height() - top, right - left, top - bottom)
                )
        return found

    def pages_with(self, phrase):
        return [n for n, text in enumerate(self.texts, 1) if phrase.casefold() in text.casefold()]

    def find(self, word):
        """The page number and the first word that starts so."""
        found = (
            (n, w) for n, page in enumerate(self.words, 1) for w in page if w.text.startswith(word)
        )
        return next(found)

    def image(self, page, scale=1):
        return self.document[page - 1].render(scale=scale).to_pil().convert("RGB")

    @cached_property
    def faults(self):
        return measure_pdf.faults(self._pages, self._words, sorted(self.folder.glob("*.md")))

    @cached_property
    def typography(self):
        return measure_pdf.typography(self._words)

    @cached_property
    def hole_percent(self):
        return measure_pdf.hole_percent(self._pages)

    def assert_clean(self):
        """Nothing is off the page or overprinted."""
        assert self.faults["off_page_words"] == self.faults["overprinted"] == 0, self.faults

    def assert_sound(self):
        """Nor is anything lost."""
        self.assert_clean()
        assert self.faults["lost_sample"] == [], self.faults


def read_pdf(data):
    """A PDF that came from no build of the test's own."""
    return Printed(SimpleNamespace(pdf=data), Report(), None)


class Magazine:
    """A magazine with one issue, 1-1."""

    def __init__(self, root):
        self.root, self.folder = root, root / "issues" / "1-1"
        self.settings("")

    def write(self, name, content):
        """`name` is relative to the issue's folder."""
        path = self.folder / name
        self.folder.mkdir(parents=True, exist_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def settings(self, yaml):
        self.write("../magazine.yaml", f"title: Test Quarterly\n{textwrap.dedent(yaml)}\n")

    def order(self, *entries, more=""):
        listed = "".join(f"  - {entry}\n" for entry in entries)
        self.write("issue.yaml", f"running_order:\n{listed}{textwrap.dedent(more)}\n")

    def build(self, path=None, jobs=1, cache=False, draft=False, **edition):
        report = Report(draft=draft)
        built = build.build(path or self.folder, report, build.BuildOptions(jobs, cache, **edition))
        return Printed(built, report, self.folder)

    def print(self, body, front="", title="Trial", **edition):
        """Build one article alone."""
        return self.build(self.write("trial.md", article(title, body, front)), **edition)
