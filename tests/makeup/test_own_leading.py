"""An article with a text size and leading of its own."""

import pytest

from tests.support import article, picture, prose


def baselines(printed, page, size):
    frames = printed.edition.flatplan.pages[page - 1].frames
    boxes = [frame.box for frame in frames if frame.role == "text"]
    words = (word for word in printed.words[page - 1] if word.size == size)
    return sorted({w.baseline for w in words if any(b.y < w.baseline < b.bottom for b in boxes)})


def are_on_grid(lines, leading, origin):
    steps = [(line - origin) / leading for line in lines]
    return bool(steps) and all(abs(step - round(step)) < 0.01 for step in steps)


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    ("front", "size", "leading"),
    [
        ("text_size: 8\nleading: 9.5", 8, 9.5),
        ("text_size: 10", 10, 11),
        ("text_size: 12", 12, 14.5),
    ],
)
def test_its_lines_are_level_and_the_next_story_is_on_the_grid(
    magazine, paper, front, size, leading
):
    magazine.settings(f"paper: {paper}")
    magazine.write("p.png", picture((700, 650)))
    text = f"{prose(150)}\n\n![A ford](p.png)\n\n## Head\n\n{prose(1100, 1)}"
    magazine.write("a.md", article("One", text, f"layout: department\n{front}"))
    magazine.write("b.md", article("Two", f"Omega {prose(120, 2)}"))
    magazine.order("a.md", "{file: b.md, start: run-on}")
    printed = magazine.build()
    assert printed.codes == []
    printed.assert_sound()
    own = baselines(printed, 1, size)
    assert are_on_grid(own, leading, own[0])
    assert own[-1] > printed.document[0].get_height() - 56 - 11 - 2 * leading
    page, _ = printed.find("Omega")
    assert are_on_grid(baselines(printed, page, 9), 11, 54 + 0.75 * 11)


@pytest.mark.parametrize("front", ["leading: 8", "leading: 60", "text_size: 70"])
def test_type_that_cannot_be_set_is_refused_at_its_line(magazine, front):
    assert magazine.print("Words.", front).only("page-geometry").place.line == 3
