"""The bundled words are complete, and nothing prints a word that is not among them."""

import re
import shutil
from base64 import b64decode

import lxml.html
import pypdfium2 as pdfium
import pytest
import yaml
from jinja2 import Environment, nodes

from pipeline import render, source
from pipeline.components.departments.model import regions
from pipeline.source import phrasebook
from pipeline.source.context import Source
from pipeline.source.phrasebook import placeholders, read_phrases
from pipeline.source.words import PLACEHOLDER, english, parsed
from pipeline.support.diagnostics import Report
from tests.gallery import draw as gallery
from tests.measuring import measure_pdf
from tests.support import CHECKOUT, article, picture, run

TEMPLATES = CHECKOUT / "templates"
LANGUAGES = ("de", "fr", "es", "it", "pl")
WORD = re.compile(r"[^\W\d_]{2,}")
SAID = ("alt", "aria-label", "data-outline", "placeholder", "title")
# The same in every language, or a picture of something.
UNIVERSAL = {"issn", "mm", "pt", "kb", "mb", "xx", "xxx", "xxxx", "hq", "qq"}
# These are for the editor, as messages are, and are on no page of the magazine or its site.
UNPRINTED = ("furniture/flatplan.html", "web/preview/window.html", "web/site/settings.html")


def forms(phrase):
    return [phrase] if isinstance(phrase, str) else list(phrase.values())


@pytest.mark.parametrize("path", sorted(TEMPLATES.glob("words/*.yaml")), ids=lambda path: path.stem)
def test_a_bundled_file_passes_the_checks_on_a_magazines_own(path):
    phrases = read_phrases(path, Source(path.name, report := Report()), [])
    assert report.diagnostics == []
    assert phrases == parsed(path.read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_key_placeholder_and_stress(language):
    own = parsed((TEMPLATES / f"words/{language}.yaml").read_text("utf-8"))
    assert own.keys() == english().keys() - {"quotes"}
    for key, phrase in own.items():
        model = forms(english()[key])[-1]
        for form in forms(phrase):
            assert sorted(PLACEHOLDER.findall(form)) == sorted(PLACEHOLDER.findall(model)), key
            assert form.count("*") == model.count("*"), key


def printing_templates():
    paths = (path for path in sorted(TEMPLATES.rglob("*.*")) if path.suffix in (".html", ".xml"))
    return [path for path in paths if path.relative_to(TEMPLATES).as_posix() not in UNPRINTED]


def test_every_key_that_is_asked_for_exists_and_is_given_its_placeholders():
    asked = 0
    for path in printing_templates():
        if not re.search(r"\bsay\b", text := path.read_text("utf-8")):
            continue
        for call in Environment().parse(text).find_all(nodes.Call):
            called = call.node.node if getattr(call.node, "attr", "") == "stressed" else call.node
            if getattr(called, "name", "") == "say" and isinstance(call.args[0], nodes.Const):
                given, asked = {word.key for word in call.kwargs}, asked + 1
                wanted = placeholders(english()[call.args[0].value])
                assert call.dyn_kwargs or wanted <= given, (path, call.args[0].value)
    assert asked > 300


def literal_words(text):
    """The words that a template spells out, in its text and in the attributes that are spoken."""
    text = re.sub(r"(?s)\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}|<style.*?</style>|&\w+;", " ", text)
    spoken = re.findall(rf'\s(?:{"|".join(SAID)})="([^"]*)"', text)
    between = [run for run in re.findall(r">([^<>]*)(?=<|$)", text) if '="' not in run]
    return {
        word for word in WORD.findall(" ".join(spoken + between)) if word.lower() not in UNIVERSAL
    }


def test_no_template_spells_out_a_word():
    assert literal_words('<p title="Big">{{ a }} of{% if b %} them{% endif %}</p>') == {
        "Big",
        "of",
        "them",
    }
    texts = {path: path.read_text("utf-8") for path in printing_templates()}
    drawings = ("ornaments", "counters", "maps")  # their text is the data of paths
    found = {
        str(path.relative_to(TEMPLATES)): words
        for path, text in texts.items()
        if (words := literal_words(text)) and path.parent.name not in drawings
    }
    assert found == {}


def speak_nonsense(root):
    """Make every built-in word "qq", so that any other must have come from the sources."""

    def garbled(phrase):
        if not isinstance(phrase, str):
            return {form: garbled(text) for form, text in phrase.items()}
        return re.sub(r"\{\w+\}|([^\W\d_]+)", lambda found: "qq" if found[1] else found[0], phrase)

    own = {key: garbled(phrase) for key, phrase in english().items() if key != "alphabet"}
    (root / "templates/words").mkdir(parents=True, exist_ok=True)
    for name in ("words.yaml", "words/de.yaml"):  # the second for an article in German
        (root / "templates" / name).write_text(
            yaml.safe_dump(own, width=999, allow_unicode=True), "utf-8"
        )


def words_in(text):
    return {word.casefold() for word in WORD.findall(text)}


def shown_by(markup):
    """The words that some HTML shows or says, with those of the drawings within it."""
    tree = lxml.html.fromstring(markup.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    texts = tree.xpath("//text()[not(parent::style or parent::script)]")
    texts += [text for name in SAID for text in tree.xpath(f"//@{name}")]
    drawn = (b64decode(data).decode() for data in re.findall(r"svg\+xml;base64,([\w+/=]+)", markup))
    return words_in(" ".join(texts)).union(*(shown_by(svg) for svg in drawn if "<text" in svg))


def strangers(shown, sources):
    """The words that are not typed. A piece of one may be, as after a drop cap."""
    typed = " ".join(path.read_text("utf-8") for path in sources).casefold()
    known = words_in(typed) | UNIVERSAL
    pieces = {piece for word in known for piece in (word[1:], f"{word}s")}
    return {word for word in shown - known - pieces if word.strip("q")}


@pytest.fixture(scope="module")
def garbled_checkout(tmp_path_factory):
    root = tmp_path_factory.mktemp("garbled")
    shutil.copytree(CHECKOUT / "issues", root / "issues")
    shutil.copytree(gallery.FOLDER, root / "gallery", ignore=shutil.ignore_patterns("pictures"))
    speak_nonsense(root)
    with pytest.MonkeyPatch.context() as patch:  # every example would parse the same long file
        trees, parse = {}, phrasebook.parse_yaml

        def parse_once(text, *more):
            return trees.get(text) or trees.setdefault(text, parse(text, *more))

        patch.setattr(phrasebook, "parse_yaml", parse_once)
        yield root


@pytest.mark.parametrize("name", [path.name for path in gallery.sources()])
def test_a_gallery_example_has_no_word_but_its_own_and_the_catalogues(name, garbled_checkout):
    path, report = garbled_checkout / "gallery" / name, Report()
    job = source.read(path, report)
    takes = render.prepare(render.RenderContext.of(job, report)).takes.values()
    assert not report.failed, report.diagnostics
    shown = set().union(*(shown_by(spec.markup) for take in takes for spec in take.specs[:2]))
    text = path.read_text("utf-8")
    sources = [path, garbled_checkout / "issues/games.yaml"]
    sources += [data for data in path.parent.glob("*.csv") if data.name in text]
    names = words_in(f"{job.magazine.title.plain} {regions._STATES}")
    assert strangers(shown - names, sources) == set()


FRONT = """
authors: [Ulla Vrell, Bo Tesk]
deck: Zwölf Boxkämpfer
games: ZZ
types: [S, DN]
series: Quer
part: 2
scenarios:
  eins: {title: Deich, id: G7, style: card, introduction: Nebel, turns: 4, moves_first: German}
"""
BODY = "Jagen Viktor quer über den großen Sylter Deich. " * 12 + "\n\n"


@pytest.fixture(params=["default", "seventies"])
def garbled_issue(magazine, request):
    magazine.settings(f"language: de\ntheme: {request.param}\nmasthead: {{Chef: Ulla Vrell}}")
    magazine.write("../games.yaml", "ZZ: Zwischenzug\n")
    magazine.write(
        "a.md", article("Sylt", BODY * 14 + "Ende[^a]\n\n::scenario[eins]\n\n[^a]: Fuß", FRONT)
    )
    magazine.write("b.md", article("Amrum", BODY + "Siehe :ref[a.md].", "author: Bo Tesk"))
    magazine.write("c.md", article("Register", "", "layout: volume-index"))
    magazine.write("d.md", article("Lager", "", "layout: back-issues"))
    magazine.write("e.png", picture((612, 792)))
    magazine.order(
        "cover", "contents", "a.md", "ad: e.png", "b.md", "c.md", "d.md", more="date: 2027-03"
    )
    speak_nonsense(magazine.root)
    return magazine


def values_typed(magazine):
    """What the sources say, without the keys that say where."""
    files = [*magazine.root.glob("issues/*.yaml"), *magazine.folder.glob("*.md")]
    text = " ".join(path.read_text("utf-8") for path in files)
    return [magazine.write("../../typed.txt", re.sub(r"\w+:|layout: \S+", " ", text))]


def test_an_issue_its_index_and_its_site_have_no_other_word(garbled_issue, tmp_path):
    printed = garbled_issue.build(cache=True)
    with printed.objects.open_outline() as outline:
        said = [item.title for item in outline.root]
    said += [
        str(link.Contents) for page in printed.objects.pages for link in page.get("/Annots", ())
    ]
    shown = words_in(" ".join([printed.text, *said]))
    assert "qq" in shown

    assert run("publish", garbled_issue.folder, "-j", 1).exit_code == 0
    for kind, made in (("pdf", tmp_path / "index.pdf"), ("html", tmp_path / "site")):
        done = run("index", garbled_issue.root, "--format", kind, "-o", made, "-j", 1)
        assert done.exit_code == 0, done.stderr
    for page in pdfium.PdfDocument(tmp_path / "index.pdf"):
        shown |= words_in(" ".join(word.text for word in measure_pdf.read_words(page)))
    pages = list((tmp_path / "site").rglob("*.html"))
    assert len(pages) > 10
    shown = shown.union(*(shown_by(page.read_text("utf-8")) for page in pages))
    assert strangers(shown, values_typed(garbled_issue)) == set()
