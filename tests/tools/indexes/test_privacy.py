"""What is kept off the web: addresses, and whatever a withheld article lends another."""

import gzip
from types import SimpleNamespace

import pikepdf
import pytest

from pipeline.components.departments.model import letters, news, private_of
from pipeline.components.departments.model.registry import DEPARTMENTS
from pipeline.components.departments.model.signatures import split_signature
from pipeline.source import Prose, parse_inline, plain_text
from pipeline.source.privacy import Private, whole
from pipeline.support.diagnostics import Place, Report
from tests.support import Magazine, article, picture, read_pdf, run

LENDER = """
web: false
figures:
  plan: {file: plan.png, caption: Secretfigure}
tables:
  crt: {caption: Secrettable, columns: [Side, Men], rows: [[Secretrow, 3], [Secretother, 5]]}
  wl:
    type: win-loss
    rows: [{scenario: Dawn, sides: [Red, Blue], wins: 7351, losses: 12}]
counters:
  spy: {symbol: infantry, factors: 5-3, alt: Secretcounter}
maps:
  ford: {grid: {from: 0101, to: 0403}, labels: {0202: Secretford}}
rules:
  fog: {title: Secretrule, text: "Secretfog lifts.[^n]"}
scenarios:
  card: {title: Dusk, style: card, introduction: Secretcard.}
replays:
  game:
    voices: {red: {name: Secretplayer}}
    turns: [{label: Secretturn, text: Secretmove.}]
"""
BORROWER = """
maps:
  detail: {of: lender.md/ford, caption: Near}
  closer: {of: detail, caption: Nearer}
  own: {grid: {from: 0101, to: 0302}, caption: Ownmap}
charts:
  men: {type: bar, table: lender.md/crt, caption: Strengths}
"""
BORROWING = """Ownfirst :counter[lender.md/spy] won :record[Dawn]{from=lender.md/wl show=wins}, as
:ref[lender.md/secrethead] says.

::figure[lender.md/plan]

::table[lender.md/crt]

::map[detail]

::map[closer]

::map[own]

::chart[men]

::rule[lender.md/fog]

::scenario[lender.md/card]

::replay[lender.md/game]

::: voice {who=red}
Ownspeech.
:::

::: sidebar {title=Ownbox}
::table[lender.md/crt]
:::

Ownlast.
"""
LETTERS = """
layout: letters
data:
  - {name: "Ola Tesk, 14 Secretelm Street", place: Secrettown, text: More maps.}
  - {name: "Una Vell (Secretsalina, Kansas)", text: Fewer maps.}
  - {name: "*[Ivo Wren](mailto:secretmail@example.org) - Secretville*", text: No maps.}
"""
CLUBS = """{% extends "layouts/department.html" %}PRIVATE
{% block body %}{% for row in rows %}<p>{{ row.who }} {{ row.COLUMN }}</p>{% endfor %}{% endblock %}
"""
OWN_LAYOUTS = {
    "stated": ('{% set private = ["home"] %}', "home", "home"),
    "unstated": ("", "home_phone", "home_phone"),
    "stripped": ("", "email", "email | striptags"),
}


def held_in(site):
    everything = []
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        data = path.read_bytes()
        if path.suffix == ".pdf":
            everything.append(read_pdf(data).text.encode())
            for found in pikepdf.open(path).objects:
                is_stream = isinstance(found, pikepdf.Stream)
                everything.append(repr(found.stream_dict if is_stream else found).encode())
        elif path.suffix not in (".js", ".woff2"):
            everything.append(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    return b" ".join(everything).decode(errors="replace").lower()


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("private") / "magazine")
    contest = "layout: contest\ndata: {form: no, solution: %s, winners: [%s]}"
    ladder = "layout: player-ratings\ndata: [{player: Ann, rating: 9%s}]"
    stated = ", previous: 1, times: 6172"
    for issue, front, listed in (
        (
            "1-1",
            f"web: false\n{contest % ('Secretmove', 'Secretwinner')}",
            f"web: no\n{ladder % stated}",
        ),
        ("1-2", contest % ("Ownsolution", "Nobody"), ladder % ""),
    ):
        magazine.write(f"../{issue}/contest.md", article("Contest", "Find it.", front))
        magazine.write(f"../{issue}/ladder.md", article("Ladder", "", listed))
    magazine.folder = magazine.root / "issues/1-3"
    magazine.write("contest.md", article("Contest", "Again.", contest % ("Later", "Nobody")))
    magazine.write("plan.png", picture())
    shown = "## Secrethead\n\n::table[wl]\n\n[^n]: Secretnote."
    magazine.write("lender.md", article("Lender", shown, LENDER))
    magazine.write("borrower.md", article("Borrower", BORROWING, BORROWER))
    magazine.write("letters.md", article("Letters", front=LETTERS))
    for name, (private, column, printed) in OWN_LAYOUTS.items():
        template = CLUBS.replace("PRIVATE", private).replace("COLUMN", printed)
        magazine.write(f"../../templates/layouts/{name}.html", template)
        front = f"layout: {name}\ndata: [{{who: Own{name}, {column}: Secret{name}}}]"
        magazine.write(f"{name}.md", article("Clubs", front=front))
    for issue in ("1-1", "1-2", "1-3"):
        done = run("publish", magazine.root / "issues" / issue, "-j", 1)
        assert done.exit_code == 0, done.stderr
    done = run("index", magazine.root, "--format", "html", "-j", 1)
    assert (done.exit_code, "warning" in done.stderr) == (0, False), done.stderr
    return SimpleNamespace(magazine=magazine, site=magazine.root / "build/site")


def test_no_address_and_nothing_lent_is_in_any_byte_of_the_site(archive):
    words = held_in(archive.site).split("secret")[1:]
    assert [word[:12] for word in words] == []
    for path in (archive.site / "issues").rglob("*.*"):
        text = (
            read_pdf(path.read_bytes()).text if path.suffix == ".pdf" else path.read_text("utf-8")
        )
        assert "7,351" not in text
        assert "6173" not in text


def test_all_of_it_is_in_print_and_the_rest_stays_where_it_was(archive):
    second = archive.magazine.build(archive.magazine.root / "issues/1-2", cache=True).text
    assert "Secretmove" in second
    assert "6173" in second
    printed = archive.magazine.build(cache=True)
    for word in ("Secretwinner", "Secretelm", "Secretnote", "Secretstated", "7,351"):
        assert word.lower() in printed.text.lower()
    offered = read_pdf(next((archive.site / "issues/1-3").glob("*.pdf")).read_bytes())
    own = ("Ownfirst", "Ownmap", "Ownspeech", "Ownlast", "Ownsolution", "Ownbox")
    for word in (*own[:-1], "TESK", "VELL", "WREN", "Ownstated", "Ownunstated"):
        (page, was), (same, now) = printed.find(word), offered.find(word)
        assert (same, now.left, now.baseline) == pytest.approx((page, was.left, was.baseline))
    assert (len(printed.pictures), len(offered.pictures)) == (1, 0)
    pages = "".join(p.read_text("utf-8") for p in (archive.site / "issues/1-3").glob("*.html"))
    assert [
        word for word in (*own, "Ola Tesk<", "Una Vell<", "[In print only]") if word not in pages
    ] == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *(
            (f"Ola Tesk{address}", "Ola Tesk")
            for address in (
                *("", ", 14 Elm Street", " (Salina, Kansas)", " [Salina]", "; Salina", ": Salina"),
                *(" - Salina", "—Salina", " -- Salina", " / Salina", " | Salina", "，Salina"),
                *(" of Salina", " from Salina, KS", ". Salina", " c/o Elm House", " · Salina"),
                *("\nSalina", "  \nSalina", "<br>Salina", " *(Salina)*"),
                *(" 14 Elm Street", " PO Box 14", " P.O. Box 14", " Hauptstraße 14", " Elm Street"),
                *(" Salina Kansas", " Salina KS", " Albany New York", " 555-0142", " +44 20 7946"),
                *(" ola@example.org", " ola.tesk@example.org", " <ola@example.org>"),
                *(" www.example.org", " https://example.org"),
            )
        ),
        ("**Ola Tesk, Salina**", "Ola Tesk"),
        ("14 Elm Street", ""),
        ("Ola Tesk, Jr., Salina", "Ola Tesk, Jr."),
        *(
            (name, name)
            for name in (
                *("Lt. Col. J.R. O’Neil-Smith III", "Mary Ann van der Berg", "Ann & Bo Lane"),
                *("Robert (Bob) Washington", "Name and address supplied", "Łucja St. John"),
                *("Ola “Ace” Tesk", "Grognard42", "J.-P. Éluard", "अनिल शर्मा"),
            )
        ),
    ],
)
def test_a_signature_gives_its_name_alone(typed, name):
    place = Place("letters.md", 1)
    signature = Prose(typed, place, parse_inline(typed, place, Report(), ()))
    kept, rest = split_signature(signature)
    assert plain_text(kept) == name
    assert plain_text([*kept, *rest]) == signature.plain


def test_every_department_says_what_is_private():
    withheld = [layout for layout in DEPARTMENTS if private_of(layout).everything]
    assert withheld == ["opponents-wanted", "directory"]
    with pytest.raises(TypeError, match="no field adress"):
        Private({letters.Letter: {"adress": whole}})


def test_a_department_that_has_not_said_cannot_be_used(magazine, monkeypatch):
    monkeypatch.delattr(news, "PRIVATE")
    with pytest.raises(TypeError, match='"news" must declare PRIVATE'):
        magazine.print("", "layout: news\ndata: [Ola has moved.]")
