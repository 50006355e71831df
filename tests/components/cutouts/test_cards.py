"""Playing cards, measured in the PDF, and their export as pictures."""

import pytest
from PIL import Image, ImageChops

from tests.components.counters.support import prepared, problems
from tests.support import article, picture, prose, run

RED, BLUE = (255, 0, 0), (0, 0, 255)


def inked(printed, page, colour):
    """The box round all of one colour on a page, in points."""
    image = printed.image(page, 2).convert("RGB")
    apart = ImageChops.difference(image, Image.new("RGB", image.size, colour)).convert("L")
    return [edge / 2 for edge in apart.point(lambda level: 255 * (level < 3)).getbbox()]


def halved():
    """A picture of a card's shape, whose head is red and whose foot is blue."""
    image = Image.new("RGB", (750, 1050), RED)
    image.paste(BLUE, (0, 525, 750, 1050))
    return image


@pytest.mark.parametrize("theme", ["", "theme: seventies"])
def test_a_card_prints_all_its_text_within_its_border(magazine, theme):
    magazine.settings(theme)
    front = f"""cards:
  a:
    title: Fish & <Chips>
    corner: 12
    kind: Event
    picture: tank
    text: |
      {prose(30)}

      1. **Bold** first
      2. *Then* more
    flavour: Quietly
    footer: Seventh
    back: Fortune"""
    printed = magazine.print("::card[a]{face=front}", front)
    assert printed.codes == []
    top, foot = (printed.find(word)[1].baseline for word in ("Fish", "Seventh"))
    words = [word for word in printed.words[0] if top <= word.baseline <= foot]
    assert {"<Chips>", "Event", "Bold", "2.", "Quietly"} <= {word.text for word in words}
    assert max(w.right for w in words) - min(w.left for w in words) < 180 - 18
    assert "Fortune" not in printed.text


@pytest.mark.parametrize(
    ("size", "wanted"), [("poker", (180, 252)), ("2 x 3in", (144, 216)), ('3½" × 2"', (252, 144))]
)
def test_a_card_is_true_to_size(magazine, size, wanted):
    magazine.write("red.png", picture((1500, 1500), "#ff0000"))
    printed = magazine.print("::card[a]", f"cards:\n  a: {{picture: red.png, size: '{size}'}}")
    left, top, right, bottom = inked(printed, 1, RED)
    assert (right - left, bottom - top) == pytest.approx(wanted, abs=1.1)


@pytest.mark.parametrize(("count", "turned"), [(2, False), (6, True)])
def test_the_head_of_a_back_is_behind_the_head_of_its_front(magazine, count, turned):
    halved().save(magazine.write("card.png", b""))
    front = "cards:\n  a: {picture: card.png}\n"
    front += f"sheets:\n  s: {{cards: {{a: {count}}}, card_back: card.png}}"
    printed = magazine.print("::sheet[s]", front)
    (page,) = printed.pages_with(f"{count} cards")
    assert page % 2
    for colour in (RED, BLUE):
        left, top, right, bottom = inked(printed, page, colour)
        assert bottom - top == pytest.approx(540 if turned else 126, abs=1.5)
        behind = [612 - right, top, 612 - left, bottom]
        assert inked(printed, page + 1, colour) == pytest.approx(behind, abs=1.1)


@pytest.mark.parametrize(
    ("card", "body", "code"),
    [
        (f"text: {'word ' * 390}", "", "too-large"),
        (f"title: {'W' * 60}", "", "too-large"),
        ("corner: 1234567890123", "", "too-large"),
        (f"text: {'word ' * 500}", "", "bad-value"),
        ("text: '> Quoted'", "", "bad-value"),
        ("title: A, size: 20 x 30in", "", "bad-value"),
        ("title: A, size: pokr", "", "bad-value"),
        ("count: 2", "", "bad-value"),
        ("picture: tnak", "", "unknown-symbol"),
        ("title: A", "::card[a]{face=back}", "no-back"),
        ("title: A", "::card[a]{face=edge}", "bad-option"),
        ("title: A", "::card[a]{span=1}", "span"),
    ],
)
def test_a_bad_card_is_reported_at_its_line(magazine, card, body, code):
    text = prepared(magazine, f"cards:\n  a: {{{card}}}", body or "::card[a]")
    ((found, line),) = [(each.code, each.place.line) for each in problems(text)]
    assert (found, line > 4) == (code, bool(body))


def test_export_writes_both_faces_of_a_card_at_its_size(magazine, tmp_path):
    halved().save(magazine.write("card.png", b""))
    front = "counters: {m: Marker}\ncards:\n  a: {picture: card.png, back: Events}"
    path = magazine.write("one.md", article("One", ":counter[m]\n\n::card[a]", front))
    done = run("counters", path, "-o", tmp_path / "out")
    assert done.exit_code == 0, done.stderr
    pictures = {path.stem: Image.open(path) for path in (tmp_path / "out").iterdir()}
    sizes = {name: image.size for name, image in pictures.items()}
    assert sizes == {"m": (150, 150), "a": (750, 1050), "a_back": (750, 1050)}
    assert [pictures["a"].getpixel(at) for at in ((2, 2), (747, 1047))] == [RED, BLUE]


def test_a_deck_may_run_to_several_leaves(magazine):
    front = "cards: {a: {title: Rain, back: Events, count: 18}}\nsheets: {s: {caption: Deck}}"
    printed = magazine.print("Text.\n\n::sheet[s]", front)
    assert set(printed.codes) <= {"blank-page"}  # a leaf may wait for a right-hand page
    assert (printed.text.count("Rain"), printed.text.count("Events")) == (18, 18)
    assert len(printed.pages_with("6 cards")) == 3
