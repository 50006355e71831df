"""Makes PDFs like those of a scanner with OCR: a picture of each page, and unseen text over it."""

import gzip
from types import SimpleNamespace

import pikepdf
import pypdfium2
from pikepdf import Dictionary, Name

from tests.support import run
from tests.tools.preview.driving import until

SIZE = 612, 792
ANSWER = r"""() => {
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((e) => e.textContent.replace(/\s+/g, " ").trim());
  const [status] = texts("[role=status]"), isDone = status && !texts("#results[aria-busy]").length;
  return isDone && { status, titles: texts("#results h2"), excerpts: texts("#results .excerpt") };
}"""


def lines_at(lines, x=40, y=740, leading=11, mode=3):
    """Type in Helvetica. Mode 3 is unseen."""
    shown = b" ".join(pikepdf.String(line.encode("cp1252")).unparse() + b" '" for line in lines)
    return b"BT /F 9 Tf %d Tr %d TL %d %d Td %s ET\n" % (mode, leading, x, y + leading, shown)


def scan(*pages, picture=lambda sheet: bytes([200 - sheet % 100]) * 100, side=10):
    """A page is its text or its content stream. All share one list of resources, as many do."""
    pdf = pikepdf.new()
    font = Dictionary(
        Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding
    )
    shared = pdf.make_indirect(Dictionary(Font=Dictionary(F=font), XObject=Dictionary()))
    grey = {"ColorSpace": Name.DeviceGray, "BitsPerComponent": 8, "Width": side, "Height": side}
    for sheet, text in enumerate(pages):
        shared.XObject[f"/Im{sheet}"] = pdf.make_stream(picture(sheet), Subtype=Name.Image, **grey)
        typed = text if isinstance(text, bytes) else lines_at(text.splitlines())
        page = pdf.add_blank_page(page_size=SIZE)
        page.Contents = pdf.make_stream(b"q %d 0 0 %d 0 0 cm /Im%d Do Q\n" % (*SIZE, sheet) + typed)
        page.Resources = shared
    return pdf


def texts_of(data):
    with pypdfium2.PdfDocument(data) as document:
        return [page.get_textpage().get_text_range() for page in document]


def everything_in(folder):
    """Every byte of every file, in small letters, with all that is compressed opened out."""
    found = []
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        data = path.read_bytes()
        found.append(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
        if path.suffix == ".pdf":
            found += (text.encode() for text in texts_of(data))
            with pikepdf.open(path) as pdf:
                for one in pdf.objects:
                    is_stream = isinstance(one, pikepdf.Stream)
                    found.append(one.read_bytes() if is_stream else repr(one).encode())
    return b"\n".join(found).lower()


def make_site(root, *options):
    return run("index", root, "--format", "html", *options)


def answer_in(tab):
    """The `status`, `titles` and `excerpts` of a search page that has just opened, once it is done.

    A locator would first load Playwright's own script, which costs as much as the search.
    """
    return SimpleNamespace(**until(lambda: tab.evaluate(ANSWER)))
