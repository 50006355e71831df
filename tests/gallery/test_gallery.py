import re
import shutil
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops, ImageOps

from tests.gallery import draw as gallery
from tests.gallery.likeness import assert_alike, differences
from tests.manual.examples import FENCE

FAILURES = gallery.FOLDER.parents[1] / "build" / "gallery"
print_once = cache(gallery.print_strictly)


def reference(name):
    with Image.open(gallery.PICTURES / f"{name}.png") as picture:
        return picture.convert("RGB")


@pytest.mark.parametrize("path", gallery.sources(), ids=lambda path: path.stem)
def test_each_source_prints_as_its_picture_without_a_warning(path):
    edition, problems = print_once(path)
    assert problems == []
    picture = gallery.draw(edition)
    ink = ImageOps.invert(picture.convert("L")).point(lambda level: level > 16).getbbox()
    assert max(ink[:2]) < 2 * gallery.MARGIN < ink[3]
    assert_alike(gallery.picture_of(path), picture, FAILURES)


def test_the_page_shows_each_picture_with_its_source_and_quotes_it_truly():
    shown = []
    for entry in gallery.FOLDER.with_suffix(".md").read_text("utf-8").split("\n### ")[1:]:
        picture, source, *data = re.findall(r"\]\(gallery/(.+?)\)", entry)
        shown.append(source)
        assert gallery.FOLDER / picture == gallery.picture_of(Path(source))
        text = "".join((gallery.FOLDER / name).read_text("utf-8") for name in (source, *data))
        for *_, excerpt in FENCE.findall(entry):
            lines = iter(text.splitlines())  # it may skip lines, but keeps their order
            assert [line for line in excerpt.splitlines() if line and line not in lines] == []
    assert sorted(shown) == sorted(path.name for path in gallery.sources())
    pictures = set(gallery.PICTURES.glob("*.png"))
    assert pictures == set(map(gallery.picture_of, gallery.sources())), "Run make gallery."


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        pytest.param("tables-forms", "Halved", "Halted", id="a letter in a table"),
        pytest.param("tables-forms", "[Marsh, 3,", "[Marsh, 8,", id="a digit in a table"),
        pytest.param("maps", "      0805: [guards]\n", "", id="a lost counter"),
        pytest.param("replay", "0602, 0802]]", "0602, 0803]]", id="a road"),
        pytest.param("sheets", "colour: khaki", "colour: tan", id="a counter's colour"),
    ],
)
def test_a_small_change_in_print_is_caught(name, old, new, tmp_path):
    for file in gallery.FOLDER.glob("*.*"):
        shutil.copy(file, tmp_path)
    path = tmp_path / f"{name}.md"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    changed = gallery.draw(gallery.print_strictly(path)[0])
    assert differences(reference(name), changed).getbbox()
    assert differences(changed, reference(name)).getbbox()  # what was gained is now lost


def test_a_line_of_text_that_moves_by_two_points_is_caught():
    moved = (picture := reference("departments-letters")).copy()
    line = (0, picture.height // 2, picture.width // 3, picture.height // 2 + 19)
    moved.paste("white", line)
    moved.paste(picture.crop(line), (0, line[1] + 3))
    assert differences(picture, moved).getbbox()


def test_a_tint_that_changes_by_a_tenth_is_caught():
    picture = reference("maps")
    tinted = ImageChops.multiply(picture, Image.new("RGB", picture.size, (255, 255, 230)))
    changed = picture.copy()
    changed.paste(tinted.crop((300, 300, 360, 360)), (300, 300))
    assert differences(picture, changed).getbbox()


@pytest.mark.parametrize("name", ["tables-forms", "replay", "charts", "departments-letters"])
def test_other_smoothing_is_forgiven(name, monkeypatch):
    render = pdfium.PdfPage.render

    def resampled(page, scale):
        bitmap = render(page, scale=scale)
        image = bitmap.to_pil().convert("RGB")
        shift = (1, 0, 0.25, 0, 1, 0.25)
        image = image.transform(
            image.size, Image.Transform.AFFINE, shift, Image.Resampling.BILINEAR, fillcolor="white"
        )
        bitmap.to_pil = lambda: image.point(lambda level: round(255 * (level / 255) ** 1.05))
        return bitmap

    monkeypatch.setattr(pdfium.PdfPage, "render", resampled)
    noisy = gallery.draw(print_once(gallery.FOLDER / f"{name}.md")[0]).convert("RGB")
    assert noisy != reference(name)
    assert differences(reference(name), noisy).getbbox() is None


def test_a_failure_says_where_to_look_and_what_to_run(tmp_path):
    picture = reference("charts")
    picture.paste("magenta", (100, 200, 140, 240))
    said = r"\(9\d, 19\d\) and \(1[45]\d, 2[45]\d\)(?s:.*)make gallery ONLY=charts"
    with pytest.raises(pytest.fail.Exception, match=said):
        assert_alike(gallery.PICTURES / "charts.png", picture, tmp_path)
    with Image.open(tmp_path / "charts.png") as saved:
        assert saved.tobytes() == picture.tobytes()
    with Image.open(tmp_path / "charts-difference.png") as marked:
        assert marked.getpixel((120, 220)) == (255, 0, 0) != marked.getpixel((400, 220))
