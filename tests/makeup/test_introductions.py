"""A subhead or a lead-in stays with the table or list that it introduces, even if that floats."""

import pytest

from tests.support import prose

NARROW = "| Firsthead | Turn |\n|-|-|\n" + "| Rifles | 2 |\n" * 5
WIDE = (
    "| Firsthead " + "| Reinforcements " * 6 + "|\n" + "|-" * 7 + "|\n" + ("| 1 " * 7 + "|\n") * 5
)
LIST = "- Firsthead of the list\n- The next\n- The last\n"
LEAD_IN = f"{prose(12, 5)} The losses were as Introduced:"


def together(printed):
    found = (
        (n, word)
        for n, page in enumerate(printed.words, 1)
        for word in page
        if word.text.casefold().startswith(("introduced", "firsthead"))
    )
    (page, lead), (other, head), *_ = found
    return printed.codes == [] and page == other and 0 < head.baseline - lead.baseline < 50


@pytest.mark.parametrize("lead", [LEAD_IN, "## Introduced"], ids=["colon", "subhead"])
@pytest.mark.parametrize(
    "thing",
    [LIST, NARROW, WIDE, f"Table: Losses {{at=bottom}}\n\n{NARROW}"],
    ids=["list", "narrow", "wide", "sent"],
)
def test_they_are_together_wherever_the_column_ends(magazine, lead, thing):
    for lines in (52, 54, 56, 165):
        before, after = "A line.\n\n" * lines, "A line.\\\n" * 129 + "The last."
        printed = magazine.print(f"{before}{lead}\n\n{thing}\n{after}", "layout: department")
        assert together(printed), lines


def test_a_wide_table_stands_in_its_place_in_the_story_and_keeps_its_bookmark(magazine):
    printed = magazine.print(f"{prose(200)} Before\n\n## Introduced\n\n{WIDE}\nAfter {prose(300)}")
    depths = [printed.find(word)[1].baseline for word in ("Before", "Firsthead")]
    assert depths == sorted(depths) and together(printed)
    with printed.objects.open_outline() as outline:
        assert [item.title for item in outline.root[0].children] == ["Introduced"]


def test_a_lead_in_keeps_its_footnote_in_the_text(magazine):
    printed = magazine.print(
        f"{prose(200)}\n\nSee[^a] these:\n\n{WIDE}\n{prose(99)}\n\n[^a]: Noted."
    )
    assert printed.codes == [] and "these:" in printed.running_text
    assert printed.find("these:")[1].baseline < printed.find("Firsthead")[1].baseline
