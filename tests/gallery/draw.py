"""Draws the pictures of docs/gallery.md from the articles in docs/gallery/.

python -m tests.gallery.draw [NAME...] draws the pictures of those names, or all of them.
"""

import sys
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from pipeline.builder import build
from pipeline.support.diagnostics import Report

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "gallery"
PICTURES = FOLDER / "pictures"
SCALE = 1.75  # pixels to the point
COLOURS = 96
MARGIN = 14  # pixels


def sources():
    return sorted(FOLDER.glob("*.md"), key=lambda path: path.stem)


def picture_of(path):
    return PICTURES / f"{path.stem}.png"


def print_strictly(path):
    """The edition, or None; and every problem, since a warning counts as an error."""
    report = Report(strict=True)
    return build.build(path, report, build.BuildOptions(cache=False)), report.diagnostics


def draw(edition):
    """Its pages one over another, without running heads, folios or empty paper."""
    strips = []
    for sheet, planned in zip(pdfium.PdfDocument(edition.pdf), edition.flatplan.pages, strict=True):
        boxes = [frame.box for frame in planned.frames if frame.role != "furniture"]
        if boxes:
            left, top = min(box.x for box in boxes), min(box.y for box in boxes)
            right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
            area = [round(SCALE * edge) for edge in (left - 4, top - 2, right + 4, bottom + 2)]
            image = sheet.render(scale=SCALE).to_pil().convert("RGB")
            area[:2] = max(area[0], 0), max(area[1], 0)
            area[2:] = min(area[2], image.width), min(area[3], image.height)
            strips += _inked_strips(image.crop(area))
    size = max(strip.width for strip in strips), sum(strip.height for strip in strips)
    picture, y = Image.new("RGB", size, "white"), 0
    for strip in strips:
        picture.paste(strip, (0, y))
        y += strip.height
    picture = ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), MARGIN, "white")
    picture = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    # Averaging leaves the paper a shade off white.
    picture.putpalette([255 if level > 251 else level for level in picture.getpalette()])
    return picture


def _inked_strips(image):
    """The page in bands, where no blank band is deeper than two margins."""
    strips, y = [], 0
    for is_inked, rows in groupby(ImageOps.invert(image).getprojection()[1]):
        depth = len(list(rows))
        kept = depth if is_inked else min(depth, 2 * MARGIN)
        strips.append(image.crop((0, y, image.width, y + kept)))
        y += depth
    return [*strips, Image.new("RGB", (1, MARGIN), "white")]


def main(names):
    if unknown := set(names) - {path.stem for path in sources()}:
        return f"docs/gallery has no {', '.join(sorted(unknown))}"
    PICTURES.mkdir(exist_ok=True)
    problems = []
    for path in (path for path in sources() if path.stem in names or not names):
        edition, found = print_strictly(path)
        problems += (f"{problem.place}: {problem.message}" for problem in found)
        if edition:
            draw(edition).save(picture_of(path), optimize=True)
    if problems:
        return "\n".join(problems)
    for stale in set(PICTURES.glob("*.png")) - set(map(picture_of, sources())):
        stale.unlink()
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
