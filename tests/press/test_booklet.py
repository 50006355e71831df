"""Saddle-stitch imposition."""

import pytest

from tests.support import article


def numbered(magazine, pages, *more):
    for n in range(1, pages + 1):
        magazine.write(f"{n}.md", article("A", f"Leaf{n}x"))
    magazine.order(*(f"{{file: {n}.md, start: new-page}}" for n in range(1, pages + 1)), *more)
    return magazine.build(purpose="booklet")


def sides(printed):
    """What is on the left and the right of each side of each sheet."""
    found = []
    for words in printed.words:
        marked = {
            word.left > 612: word.text[4:-1] for word in words if word.text.startswith("Leaf")
        }
        found.append((marked.get(False), marked.get(True)))
    return found


def folded(printed):
    """Nest the sheets, fold them, and turn the pages."""
    spreads = sides(printed)
    fronts, backs = spreads[::2], spreads[1::2]
    first = [
        page for front, back in zip(fronts, backs, strict=True) for page in (front[1], back[0])
    ]
    last = [page for front, back in zip(fronts, backs, strict=True) for page in (front[0], back[1])]
    return first + last[::-1]


@pytest.mark.parametrize("pages", [4, 8, 64])
def test_the_folded_sheets_read_in_order(magazine, pages):
    printed = numbered(magazine, pages)
    assert sides(printed)[:2] == [(str(pages), "1"), ("2", str(pages - 1))]
    assert folded(printed) == [str(n) for n in range(1, pages + 1)]
    assert printed.document[0].get_size() == (1224, 792) and printed.codes == []


def test_the_insert_is_the_innermost_sheet_and_blanks_make_up_the_rest(magazine):
    magazine.write("card.md", article("Card", "LeafCx"))
    printed = numbered(magazine, 6, "{insert: [card.md]}")
    assert folded(printed) == [*"1234", "C", None, None, None, *"56", None, None]
    assert set(printed.codes) == {"blank-page"}


def test_inner_sheets_creep_towards_the_fold(magazine):
    magazine.settings("printers: {x4: {caliper: 1pt}}")
    printed = numbered(magazine, 12)
    lefts = {n: printed.find(f"Leaf{n}x")[1].left for n in range(1, 13)}
    assert [lefts[n] - lefts[1] for n in (3, 5, 7, 9, 11)] == pytest.approx(
        [-1, -2, -2, -1, 0], abs=0.01
    )
    assert [lefts[n] - lefts[2] for n in (4, 6, 8, 10, 12)] == pytest.approx(
        [1, 2, 2, 1, 0], abs=0.01
    )
