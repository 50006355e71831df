"""Photographs whose size make-up chooses, read back from the pages."""

import random
from functools import cache
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from pipeline.makeup import castoff, picture_sizes
from pipeline.pictures.tone import is_photograph
from tests.support import article, picture, prose, run, saved

SHAPES = ((2400, 1600), (1600, 2400), (2400, 1800), (2400, 1350), (2000, 2000))
PLAIN = "layout: department"


def mottled(size=SHAPES[0], seed=0):
    cells = Image.frombytes("RGB", (30, 30), random.Random(seed).randbytes(2700))
    return cells.resize(size, Image.Resampling.BILINEAR)


@cache
def photograph(size, seed):
    return saved(mottled(size, seed), "JPEG")


def illustrated(magazine, count, words, options="", shapes=SHAPES):
    """So many paragraphs of so many words, each with a photograph."""
    for n, size in enumerate(shapes[:count]):
        magazine.write(f"p{n}.jpg", photograph(size, n))
    return "\n\n".join(
        f"{prose(words, n)} Cue{n:02}\n\n![Plate{n:02} words](p{n % len(shapes)}.jpg){options}"
        for n in range(count)
    )


def windows(printed):
    """The page of each photograph that make-up has sized, and what is seen of it there."""
    pages = enumerate(printed.edition.flatplan.pages, 1)
    return [(n, frame.box) for n, page in pages for frame in page.frames if frame.cropping]


def lags(printed, count):
    pages = ((printed.find(f"Cue{n:02}")[0], printed.find(f"Plate{n:02}")[0]) for n in range(count))
    return [plate // 2 - cue // 2 for cue, plate in pages]


def test_a_run_of_photographs_is_packed_by_its_mentions(magazine):
    printed = magazine.print(illustrated(magazine, 16, 35), PLAIN)
    assert printed.codes == []
    printed.assert_sound()
    assert len(printed.texts) <= 4 and printed.hole_percent < 3
    assert lags(printed, 16) == [0] * 16
    boxes = windows(printed)
    assert any((a.y, a.height) == (b.y, b.height) for (_, a), (_, b) in pairwise(boxes))


@pytest.mark.parametrize("settings", ["", "theme: seventies\npaper: A4"])
def test_sizes_and_places_vary_and_one_picture_leads_each_spread(magazine, settings):
    magazine.settings(settings)
    printed = magazine.print(illustrated(magazine, 12, 430), PLAIN)
    assert printed.codes == [] and sum(lags(printed, 12)) <= 1
    boxes = windows(printed)
    assert len({round(box.width) for _, box in boxes}) >= 3
    assert len({(box.x < 100, box.y < 100) for _, box in boxes}) >= 3
    for spread in {page // 2 for page, _ in boxes}:
        *others, largest = sorted(box.area.size for page, box in boxes if page // 2 == spread)
        assert max(others, default=0) < 0.85 * largest
    for (_, box), whole in zip(boxes, printed.pictures, strict=True):
        assert 0.849 < box.area.size / (whole.width * whole.height) < 1.001


@pytest.mark.parametrize("words", [330, 400, 470, 540])
def test_photographs_close_the_hole_at_the_end_of_a_story(magazine, words):
    printed = magazine.print(illustrated(magazine, 4, words), PLAIN)
    assert sum(hole.height for page in printed.edition.flatplan.pages for hole in page.holes) < 200


@pytest.mark.parametrize("pages", [3, 4])
def test_photographs_fit_a_story_to_its_pages(magazine, pages):
    magazine.write("a.md", article("A", illustrated(magazine, 6, 330), PLAIN))
    magazine.order(f"{{file: a.md, pages: {pages}}}")
    printed = magazine.build()
    assert printed.codes == [] and len(printed.texts) == pages


def test_a_photograph_is_never_too_large_for_its_pixels(magazine):
    body = illustrated(magazine, 4, 250, shapes=((1400, 900), (700, 1000), (1000, 700)))
    printed = magazine.print(body, PLAIN, purpose="print")
    assert len(windows(printed)) == 4 and "resolution" not in " ".join(printed.codes)


def test_a_crop_keeps_to_the_focus(magazine):
    printed = magazine.print(illustrated(magazine, 8, 150, "{focus=0,0}"), PLAIN)
    assert printed.codes == []
    pairs = list(zip(windows(printed), printed.pictures, strict=True))
    assert any(box.area.size < 0.97 * whole.width * whole.height for (_, box), whole in pairs)
    for (_, box), whole in pairs:
        assert (whole.left, whole.top) == pytest.approx(box[:2], abs=0.1)


@pytest.mark.parametrize("option", ["fixed", "span=2", "width=50mm", "at=here", "column=2"])
def test_a_size_or_place_that_is_given_is_kept(magazine, option):
    printed = magazine.print(illustrated(magazine, 2, 300, f"{{{option}}}", SHAPES[:1]), PLAIN)
    assert len(printed.pictures) == 2 and not windows(printed)
    assert all(p.width / p.height == pytest.approx(1.5, abs=0.01) for p in printed.pictures)


def test_an_edge_is_obeyed_and_an_authors_crop_is_not_cropped_again(magazine):
    printed = magazine.print(illustrated(magazine, 3, 700, "{at=bottom crop=1:1}"), PLAIN)
    boxes = windows(printed)
    assert len(boxes) == 3
    for _, box in boxes:
        assert box.width == pytest.approx(box.height, abs=0.1) and box.bottom > 700


def test_drawings_are_told_from_photographs():
    drawing = Image.new("RGB", SHAPES[0], "white")
    for n in range(0, 2400, 40):
        ImageDraw.Draw(drawing).line((n, 0, 2400 - n, 1600), (n % 255, 40, 90), 3)
    cut_out = mottled().convert("RGBA")
    cut_out.paste((0, 0, 0, 0), (0, 0, 300, 1600))
    assert is_photograph(saved(mottled(), "JPEG")) and is_photograph(
        saved(mottled().convert("L"), "JPEG")
    )
    lossless = (saved(image, "PNG", compress_level=0) for image in (drawing, cut_out))
    for data in (saved(drawing, "JPEG"), *lossless, picture(), b"junk"):
        assert not is_photograph(data)


def test_a_scanned_map_or_a_picture_in_a_border_is_left_whole(magazine):
    magazine.write("river-map.jpg", saved(mottled(), "JPEG"))
    assert not windows(magazine.print(f"{prose(300)}\n\n![A](river-map.jpg)", PLAIN))
    magazine.write("../../templates/styles/90-own.css", ".picture img { border: 2pt solid black }")
    printed = magazine.print(illustrated(magazine, 1, 300), PLAIN)
    assert len(printed.pictures) == 1 and not windows(printed)


def test_a_long_caption_is_set_to_the_width_of_its_picture(magazine):
    caption = prose(34, 99).replace("\n", " ")
    printed = magazine.print(illustrated(magazine, 7, 300).replace("words]", caption + "]"), PLAIN)
    assert printed.codes == []
    printed.assert_sound()
    assert len({round(box.width) for _, box in windows(printed)}) > 1
    for page, box in windows(printed):
        line = [w for w in printed.words[page - 1] if 0 < w.baseline - box.bottom < 13]
        right = max(w.right for w in line if box.x - 1 < w.left < box.right)
        assert box.x + 0.6 * box.width < right < box.right + 1


def test_a_lock_keeps_the_pictures_when_the_text_is_cut_and_takes_in_a_new_shape(magazine):
    body = illustrated(magazine, 6, 330)
    magazine.write("a.md", article("A", body, PLAIN))
    magazine.order("a.md")
    before = windows(magazine.build())
    assert run("lock", magazine.folder).exit_code == 0
    magazine.write("a.md", article("A", body.split(" ", 40)[-1], PLAIN))
    after = windows(magazine.build())  # the last may rise with the end of the text
    assert after[:-1] == before[:-1] and after[-1][1][2:] == before[-1][1][2:]
    magazine.write("p2.jpg", saved(mottled((2400, 1000)), "JPEG"))
    changed = magazine.build()
    assert changed.codes == [] and len(windows(changed)) == 6


def test_the_proofs_catch_a_crop_that_is_too_deep(magazine, monkeypatch):
    row = picture_sizes.PictureSizes._row

    def shallow(*arguments):
        found = row(*arguments)
        return found and found._replace(most_points=found.most_points * 0.7)

    monkeypatch.setattr(castoff, "_kept", {})
    monkeypatch.setattr(picture_sizes.PictureSizes, "_row", shallow)
    printed = magazine.print(illustrated(magazine, 1, 300), PLAIN)
    assert "of it cut off" in printed.only("misplaced-picture").message


def test_a_figure_far_from_its_mention_is_reported_unless_it_is_pinned(magazine):
    magazine.write("p.png", picture())
    plates = "![A](p.png){span=full-page}\n\n" * 3
    found = magazine.print(f"Words.\n\n{plates}", PLAIN).only("far-figure")
    assert "on page 4, 2 turns after" in found.message and found.place.line == 12
    pinned = plates.removesuffix("}\n\n") + " page=4}"
    assert magazine.print(f"Words.\n\n{pinned}", PLAIN).codes == []


def test_a_photograph_does_not_wait_behind_pages_of_tables(magazine):
    magazine.write("t.csv", "Unit,Orders\n" + f"Guards,{'hold the bridge ' * 7}\n" * 34)
    front = PLAIN + "\ntables:\n" + "".join(f"  t{n}: {{data: t.csv}}\n" for n in range(6))
    tables = "".join(f"::table[t{n}]{{span=full-width}}\n\nMore follows.\n\n" for n in range(6))
    body = f"{prose(200)}\n\n{tables}{illustrated(magazine, 1, 30)}\n\n{prose(3000, 1)}"
    printed = magazine.print(body, front)
    assert printed.codes == [] and lags(printed, 1)[0] <= 1
    assert printed.find("Plate00")[0] < printed.pages_with("Guards")[-1] - 1


def test_a_photograph_shrinks_to_share_a_page_with_a_wide_table_after_it(magazine):
    heads = "|" + "|".join(f"Heading{n}" for n in range(11)) + "|\n" + "|---" * 11 + "|\n"
    rows = ("|" + "|".join(["1234567"] * 11) + "|\n") * 18
    printed = magazine.print(f"{illustrated(magazine, 1, 400)}\n\n{heads}{rows}", PLAIN)
    assert len(printed.texts) == 1 and len(windows(printed)) == 1


def test_a_photograph_has_the_pixels_for_its_size_on_the_page_and_few_more(magazine):
    printed = magazine.print(illustrated(magazine, 5, 35, shapes=[(1800, 1200)] * 5), PLAIN)
    frames = [frame for page in printed.edition.flatplan.pages for frame in page.frames]
    assert min(frame.cropping.scale for frame in frames if frame.cropping) < 0.7
    images = [it for page in printed.document for it in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    assert len(images) == 5
    for image in images:
        left, _, right, _ = image.get_bounds()
        assert 170 <= image.get_px_size()[0] / (right - left) * 72 < 200
