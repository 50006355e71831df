"""A long, narrow table is set side by side in the width that it is given."""

from itertools import pairwise

import pytest

from tests.support import prose


def table(rows, options="", row="| R{0}x | {0} |"):
    lines = "\n".join(row.format(n) for n in range(rows))
    return f"Table: Arrivals {options}\n\n| Unit | Turn |\n|-|-|\n{lines}\n\n{prose(300)}"


def places(printed, rows):
    """Each row's page, left edge and baseline."""
    found = {w.text: (n, w) for n, page in enumerate(printed.words, 1) for w in page}
    return [(n, round(w.left), w.baseline) for n, w in (found[f"R{y}x"] for y in range(rows))]


@pytest.mark.parametrize("theme", ["default", "seventies"])
@pytest.mark.parametrize(
    ("rows", "options", "panels"),
    [
        (19, "{span=full-width}", 1),
        (30, "", 2),
        (41, "{span=2}", 4),
        (100, "{span=full-width}", 6),
        (400, "{span=full-width}", 12),
        (40, "{span=2 side-by-side=never}", 1),
    ],
)
def test_rows_read_down_then_across_under_their_heads(magazine, theme, rows, options, panels):
    magazine.settings(f"theme: {theme}")
    printed = magazine.print(table(rows, options))
    assert printed.codes == []
    printed.assert_clean()
    found = places(printed, rows)
    assert found == sorted(found)
    assert len({place[:2] for place in found}) == printed.text.count("Unit Turn") == panels
    assert ("continued" in printed.text) == (rows == 400)


def test_each_panel_is_tagged_as_a_table_with_its_head(magazine):
    galley = magazine.print(table(40, "{span=2}")).edition.galleys["issues/1-1/trial.md:float-1"]
    roles = [tag.role for tag in galley.tags if tag.role in ("Table", "THead", "TBody", "TR")]
    assert roles == ["Table", "THead", "TR", "TBody", *["TR"] * 10] * 4


def test_merged_cells_are_not_parted(magazine):
    rows = "\n".join(f"| R{n}x | {'^^' if n % 3 else n} |" for n in range(39))
    found = places(magazine.print(f"Table: A {{span=2}}\n\n| Unit | Turn |\n|-|-|\n{rows}"), 39)
    starts = [n for n, (one, other) in enumerate(pairwise(found), 1) if one[1] != other[1]]
    assert starts and all(n % 3 == 0 for n in starts)


def test_a_table_that_needs_its_width_keeps_it(magazine):
    row = "| R{0}x | The division arrives by road from the east, unless the bridge is down |"
    found = places(magazine.print(table(30, "{span=2}", row)), 30)
    assert len({left for _, left, _ in found}) == 1
