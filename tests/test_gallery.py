import pytest
from PIL import ImageOps

from tests import gallery


@pytest.mark.parametrize("path", gallery.sources(), ids=lambda path: path.stem)
def test_each_source_builds_without_a_warning(path):
    edition, problems = gallery.print_strictly(path)
    assert problems == []
    picture = gallery.draw(edition).convert("L")
    ink = ImageOps.invert(picture).point(lambda level: level > 16).getbbox()
    assert max(ink[:2]) < 2 * gallery.MARGIN < ink[3]


def test_the_page_is_in_step_with_the_sources():
    assert gallery.PAGE.read_text("utf-8") == gallery.page(), "Run make gallery."
    pictures = set(gallery.PICTURES.glob("*.png"))
    assert pictures == set(map(gallery.picture_of, gallery.sources())), "Run make gallery."
