"""Word files made from raw XML, and imports that are read back as a build would read them."""

from dataclasses import dataclass
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from pipeline import render, source
from pipeline.support.diagnostics import Report
from pipeline.support.files import create_all
from pipeline.tools.importer import Imported, import_file

OFFICE = "http://schemas.openxmlformats.org"
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
SPACES = {
    "w": f"{OFFICE}/wordprocessingml/2006/main",
    "r": LINKS,
    "m": f"{OFFICE}/officeDocument/2006/math",
    "a": f"{OFFICE}/drawingml/2006/main",
    "c": f"{OFFICE}/drawingml/2006/chart",
    "wp": f"{OFFICE}/drawingml/2006/wordprocessingDrawing",
    "pic": f"{OFFICE}/drawingml/2006/picture",
    "mc": f"{OFFICE}/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "dc": "http://purl.org/dc/elements/1.1/",
}


def style(key, name, more=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{more}</w:style>'


STYLES = "".join(
    style(name.title().replace(" ", ""), name)
    for name in ("Title", "Subtitle", "heading 1", "heading 2", "caption", "Quote", "toc 1")
)


def run(text, properties=""):
    text = f'<w:t xml:space="preserve">{escape(text)}</w:t>'
    text = text.replace("\t", "</w:t><w:tab/><w:t>").replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:r><w:rPr>{properties}</w:rPr>{text}</w:r>"


def bold(text):
    return run(text, "<w:b/>")


def para(*pieces, style="", properties=""):
    """A piece is text, unless it is XML."""
    runs = (piece if piece.startswith(("<w:", "<m:")) else run(piece) for piece in pieces)
    styled = f'<w:pStyle w:val="{style}"/>' * bool(style)
    return f"<w:p><w:pPr>{styled}{properties}</w:pPr>{''.join(runs)}</w:p>"


def item(text, listed, depth=0):
    numbers = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{listed}"/></w:numPr>'
    return para(text, properties=numbers)


def level(depth, form, pattern, start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def definition(key, *levels):
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>' + num(
        key, key
    )


def num(key, defined_by, more=""):
    return f'<w:num w:numId="{key}"><w:abstractNumId w:val="{defined_by}"/>{more}</w:num>'


def cell(content="", properties=""):
    blocks = content if content.startswith(("<w:p>", "<w:tbl>")) else para(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def table(*rows):
    cells = (
        "".join(c if c.startswith(("<w:tc>", "<w:trPr>")) else cell(c) for c in r) for r in rows
    )
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def call(key, kind="footnote"):
    return f'<w:r><w:{kind}Reference w:id="{key}"/></w:r>'


def note(key, *blocks, kind="footnote"):
    return f'<w:{kind} w:id="{key}">{"".join(blocks)}</w:{kind}>'


def drawing(content, description="", points=200):
    return (
        f'<w:r><w:drawing><wp:inline><wp:extent cx="1" cy="{points * 12700}"/>'
        f'<wp:docPr id="1" name="Picture 1" descr="{escape(description)}"/><a:graphic>'
        f"<a:graphicData>{content}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def photo(link="photo", description="", points=200, how="embed"):
    blip = f'<pic:pic><pic:blipFill><a:blip r:{how}="{link}"/></pic:blipFill></pic:pic>'
    return drawing(blip, description, points)


def _links(links):
    listed = "".join(
        f'<Relationship Id="{key}" Type="{LINKS}/{kind}" Target="{escape(target)}"'
        + ' TargetMode="External"' * (":" in target)
        + "/>"
        for key, kind, target in links
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'


def _part(root, content):
    spaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in SPACES.items())
    return f'<?xml version="1.0" encoding="UTF-8"?><w:{root} {spaces}>{content}</w:{root}>'


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def parts(*blocks, media=None, links=(), properties="", styles="", **others):
    """`others` are parts such as `footnotes` and `numbering`; `media` are pictures by link."""
    others["styles"], media = STYLES + styles, media or {}
    links = [*links, *((name, name, f"{name}.xml") for name in others)]
    links += [(name, "image", f"media/{name}.bin") for name in media]
    outer = [("1", "officeDocument", "word/document.xml"), ("2", "core-properties", "core.xml")]
    return {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": _links(outer),
        "core.xml": _part("properties", properties),
        "word/document.xml": _part("document", f"<w:body>{''.join(blocks)}</w:body>"),
        "word/_rels/document.xml.rels": _links(links),
        **{f"word/{name}.xml": _part(name, content) for name, content in others.items()},
        **{f"word/media/{name}.bin": data for name, data in media.items()},
    }


def docx(*blocks, **more):
    return zipped(parts(*blocks, **more))


@dataclass
class Taken:
    imported: Imported
    article: source.Article

    @property
    def front(self):
        return self.imported.article.split("---\n", 2)[1].strip()

    @property
    def body(self):
        return self.imported.article.split("---\n", 2)[2].strip()

    def remarks(self, kind):
        return "\n".join(remark.text for remark in self.imported.remarks if remark.kind == kind)


def take(folder, content, name="piece.docx", encoding=None):
    """Imports a file, which must lose no word and draw no warning."""
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    imported = import_file(folder / name, encoding)
    out = folder / f"out{len(list(folder.glob('out*')))}"
    create_all(imported.files(out))
    job = source.read(out / imported.name, report := Report())
    assert job, (report.diagnostics, imported.article)
    render.prepare(render.RenderContext.of(job, report))
    faults = [found for found in report.diagnostics if found.code != "no-description"]
    assert (faults, imported.missing) == ([], []), imported.article
    (article,) = job.articles.values()
    return Taken(imported, article)
