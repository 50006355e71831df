"""Makes a PDF that keeps every rule, for a test to break one."""

import zlib
from dataclasses import replace
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name, Object

from pipeline.model.printer import PRESS_PROFILE, PRINTERS
from pipeline.preflight import inspect

XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/" pdfxid:GTS_PDFXVersion="PDF/X-4"
 xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/">
<dc:title><rdf:Alt> <rdf:li xml:lang="x-default">Trial</rdf:li></rdf:Alt></dc:title>
<pdf:Trapped>False</pdf:Trapped></rdf:Description></rdf:RDF></x:xmpmeta>"""
SQUARE = "50 50 20 20 re f"


def parsed(value):
    return Object.parse(value.encode()) if isinstance(value, str) else value


def text(x=50, y=50, size=10, shown="(HHHH) Tj"):
    """Each glyph of /F is half an em wide."""
    return f"BT /F {size} Tf {x} {y} Td {shown} ET"


class Proof:
    """Pages trim to 200 × 300 points from the origin, with 9 of bleed and 30 of margin."""

    def __init__(self, pages=1):
        self.pdf = pdf = pikepdf.new()
        self.resources = pdf.make_indirect(Dictionary())
        self.descriptor = Dictionary(FontFile2=pdf.make_stream(b"outlines"))
        self.font("F", "/Subtype /TrueType /FirstChar 0 /Widths [" + "500 " * 256 + "]")
        for _ in range(pages):
            self.page = page = pdf.add_blank_page().obj
            page.TrimBox, page.BleedBox = [0, 0, 200, 300], [-9, -9, 209, 309]
            page.MediaBox, page.Resources = [-30, -30, 230, 330], self.resources
        self.intent = pdf.make_indirect(
            parsed("<< /S /GTS_PDFX /OutputConditionIdentifier (FOGRA39) >>")
        )
        self.intent.DestOutputProfile = pdf.make_stream(PRESS_PROFILE.read_bytes()[:128], N=4)
        pdf.Root.OutputIntents, pdf.Root.Metadata = [self.intent], pdf.make_stream(XMP)
        labels = "<< /GTS_PDFXVersion (PDF/X-1a:2003) /Title (Trial) /Trapped /False >>"
        pdf.trailer.Info = pdf.make_indirect(parsed(labels))

    def stream(self, data, keys="", **more):
        made = self.pdf.make_stream(data.encode() if isinstance(data, str) else data)
        for key, value in parsed(f"<< {keys} >>").items():
            made[key] = value
        for key, value in more.items():
            made[f"/{key}"] = value
        return made

    def add(self, category, name, value):
        if f"/{category}" not in self.resources:
            self.resources[f"/{category}"] = Dictionary()
        self.resources[f"/{category}"][f"/{name}"] = parsed(value)
        return self

    def font(self, name, keys, **more):
        font = parsed(f"<< /BaseFont /ABCDEF+Trial {keys} >>")
        for key, value in {"FontDescriptor": self.descriptor, **more}.items():
            font[f"/{key}"] = value
        return self.add("Font", name, font)

    def form(self, name, content, keys="", **more):
        keys = f"/Subtype /Form {'' if '/BBox' in keys else '/BBox [-999 -999 999 999]'} {keys}"
        return self.add(
            "XObject", name, self.stream(content, keys, Resources=self.resources, **more)
        )

    def picture(self, data, size, keys, **more):
        """It is called /P."""
        if "/Filter" not in keys:
            data, keys = zlib.compress(data), f"{keys} /Filter /FlateDecode"
        if "/BitsPerComponent" not in keys:
            keys += " /BitsPerComponent 8"
        made = self.stream(data, keys, Subtype=Name.Image, Width=size[0], Height=size[1], **more)
        return self.add("XObject", "P", made)

    def paint(self, content):
        self.page.Contents = self.stream(content)
        return self

    def findings(self, content="", printer="x4", **changes):
        return inspect(self.paint(content).pdf, replace(PRINTERS[printer], **changes))

    def codes(self, *arguments, **changes):
        return [found.code for found in self.findings(*arguments, **changes)]

    def only(self, code, *arguments, **changes):
        findings = self.findings(*arguments, **changes)
        assert [found.code for found in findings] == [code], findings
        return findings[0]

    def saved(self, **options):
        self.pdf.save(data := BytesIO(), **options)
        return data.getvalue()
