"""Reviews, the notes on authors, and an article's accent."""

import pytest

from tests.support import article, picture, prose

SIGNAL, OLIVE = (0xB8, 0x28, 0x1C), (0x7D, 0x8B, 0x55)


def colours(printed, page=1):
    return {colour for _, colour in printed.image(page, 3).getcolors(10**6)}


@pytest.mark.parametrize("theme", ["default", "seventies"])
@pytest.mark.parametrize("columns", [1, 3])
def test_facts_open_a_review_and_the_verdict_closes_it(magazine, theme, columns):
    magazine.settings(f"theme: {theme}\ncolumns: {columns}")
    magazine.write("box.png", picture())
    data = "{facts: {Designer: [Cy, Di], Players: 2}, score: 8/10, verdict: Buy., box: box.png}"
    printed = magazine.print(f"Alpha {prose(200)} Omega.", f"layout: review\ndata: {data}")
    assert printed.codes == []
    order = [printed.text.index(words) for words in ("Cy, Di", "Alpha", "Omega", "8/10", "Buy.")]
    assert order == sorted(order)
    (box,) = printed.pictures
    assert box.top + box.height < printed.find("Alpha")[1].baseline
    assert box.width / box.height == pytest.approx(1.5, abs=0.01)


@pytest.mark.parametrize("score", ["4/5", "3.5/5", "85%", "B+", "0/10", "7", "★★★☆☆"])
def test_a_score_prints_as_it_is_typed(magazine, score):
    printed = magazine.print("Words.", f"layout: review\ndata:\n  score: {score}")
    assert printed.codes == []
    assert score in printed.text.replace(" ", "")


def test_the_gauge_is_filled_in_proportion(magazine):
    def inked(score):
        printed = magazine.print("Words.", f"layout: review\ndata: {{score: {score}}}")
        _, word = printed.find("VERDICT")
        image = printed.image(1, 4)
        rows = range(round(4 * word.baseline) + 8, round(4 * word.baseline) + 70)
        counts = ([image.getpixel((x, y)) for x in range(image.width)].count(SIGNAL) for y in rows)
        inked = sorted(count for count in counts if count > 60)
        return inked[len(inked) // 2]

    assert inked("3.5/5") / inked("5/5") == pytest.approx(0.7, abs=0.04)


@pytest.mark.parametrize("score", ["11/10", "120%", "3/0", "splendid"])
def test_an_impossible_score_is_refused(magazine, score):
    printed = magazine.print("Words.", f"layout: review\ndata:\n  score: {score}")
    assert printed.only("bad-value").place.line == 5


def test_a_magazine_keeps_a_review_layout_of_its_own(magazine):
    layout = '{% extends "layouts/department.html" %}{% block body %}<p>Got {{ rows[0].stars }}</p>'
    magazine.write("../../templates/layouts/review.html", layout + "{% endblock %}")
    printed = magazine.print("", "layout: review\ndata: [{stars: four}]")
    assert (printed.codes, "Got four" in printed.text) == ([], True)


@pytest.mark.parametrize(
    "contributors",
    [
        "{Ann B. Able: {photo: ann.png, bio: Edits us.}}",
        "[{name: ann b able, photo: ann.png, bio: Edits us.}]",
    ],
)
def test_each_author_has_a_portrait_and_a_note_at_the_end(magazine, contributors):
    magazine.settings(f"authors: {{Ann B. Able: [Ann Able]}}\ncontributors: {contributors}")
    magazine.write("../ann.png", picture())
    magazine.write("bo.png", picture((600, 900)))
    front = (
        "columns: 1\nauthors: [Ann Able, Cy Cole, {name: Bo Baker, photo: bo.png, bio: Bo draws.}]"
    )
    printed = magazine.print(f"{prose(80)} Omega.", front)
    assert printed.codes == []
    assert printed.text.count("Ann Able Edits us. Bo draws.") == 1
    assert len(printed.pictures) == 2
    end, edits, draws = (printed.find(word)[1] for word in ("Omega", "Edits", "draws"))
    assert end.baseline < edits.baseline < draws.baseline - 30
    assert edits.left > 40.5 + 42
    assert "Edits" not in magazine.print("Words.", f"{front}\nauthor_notes: no").text


def test_a_note_that_a_template_loses_is_reported_where_it_was_typed(magazine):
    magazine.settings("contributors:\n  Ann: Edits us.")
    magazine.write("../../templates/components/author-notes.html", "")
    place = magazine.print("Words.", "author: Ann").only("lost-text").place
    assert (place.file, place.line) == ("issues/magazine.yaml", 3)


def test_a_filler_has_no_note_and_says_so(magazine):
    printed = magazine.print("Words.", "layout: filler\nauthor: {name: Ann, bio: Edits.}")
    assert printed.codes == ["not-honoured"]


def test_an_accent_colours_its_own_article_alone(magazine):
    text = "## Head\n\nWords.\n\n::: sidebar\nBoxed.\n:::"
    magazine.write("a.md", article("One", text, "accent: olive"))
    magazine.write("b.md", article("Two", text))
    magazine.order("a.md", "{file: b.md, start: new-page}")
    printed = magazine.build()
    assert [OLIVE in colours(printed, page) for page in (1, 2)] == [True, False]
    assert SIGNAL in colours(printed, 2)


def test_a_pale_accent_is_deepened_to_a_shade_that_passes(magazine):
    hint = magazine.print("## Head\n\nWords.", "accent: yellow").only("low-contrast").hint
    shade = hint.split('"')[1]
    printed = magazine.print("## Head\n\nWords.", f'accent: "{shade}"')
    assert printed.codes == []
    assert tuple(bytes.fromhex(shade[1:])) in colours(printed)
    assert magazine.print("Words.", "accent: olvie").only("unknown-colour").place.line == 3
