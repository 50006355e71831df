"""What a file says about itself: its title, its standard, and the colours it is meant for."""

from html import escape
from uuid import UUID

from pikepdf import Array, Dictionary, Name, Pdf, String

from pipeline import __version__
from pipeline.model.printer import PRESS_PROFILE, Printer
from pipeline.press import profiles
from pipeline.press.input import Imprint
from pipeline.support import reads

PRODUCER = f"Hexpress {__version__}"
NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfuaid": "http://www.aiim.org/pdfua/ns/id/",
    "pdfx": "http://ns.adobe.com/pdfx/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
}
PACKET = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" {}>
{}
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""
ALTERNATIVE = '<rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt>'
LISTS = {
    "dc:title": ALTERNATIVE,
    "dc:description": ALTERNATIVE,
    "dc:creator": "<rdf:Seq><rdf:li>{}</rdf:li></rdf:Seq>",
}
IDENTIFICATION = {
    "x4": {"pdfxid:GTS_PDFXVersion": "PDF/X-4"},
    "x1a": {"pdfx:GTS_PDFXVersion": "PDF/X-1:2001", "pdfx:GTS_PDFXConformance": "PDF/X-1a:2001"},
    "none": {},
}


def describe(pdf: Pdf, imprint: Imprint, printer: Printer, content: str) -> None:
    """Write the file's metadata. Its identifier is made from `content`, the pages' digest."""
    claims = IDENTIFICATION[printer.standard]
    info = {
        "Title": imprint.title,
        "Author": imprint.author,
        "Subject": imprint.subject,
        "Creator": PRODUCER,
        "Producer": PRODUCER,
        **dict.fromkeys(("CreationDate", "ModDate"), f"D:{imprint.date:%Y%m%d}000000Z"),
        **{key.partition(":")[2]: value for key, value in claims.items()},
    }
    for key, value in info.items():
        if value:
            pdf.docinfo[f"/{key}"] = String(value)
    dates = ("xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate")
    properties = {
        "dc:title": imprint.title,
        "dc:creator": imprint.author,
        "dc:description": imprint.subject,
        "pdf:Producer": PRODUCER,
        "xmp:CreatorTool": PRODUCER,
        **dict.fromkeys(dates, f"{imprint.date}T00:00:00Z"),
        **claims,
    }
    if claims:
        pdf.docinfo.Trapped = Name("/False")
        identifier = f"uuid:{UUID(content.ljust(32, '0'), version=4)}"
        properties |= dict.fromkeys(("xmpMM:DocumentID", "xmpMM:InstanceID"), identifier)
        properties |= {"pdf:Trapped": "False", "xmpMM:VersionID": "1"}
        properties["xmpMM:RenditionClass"] = "default"
    if "/StructTreeRoot" in pdf.Root:
        properties["pdfuaid:part"] = "1"
    pdf.Root.Metadata = pdf.make_stream(_packet(properties), Type=Name.Metadata, Subtype=Name.XML)
    pdf.Root.Lang = String(imprint.language)
    pdf.Root.OutputIntents = Array([_output_intent(pdf, printer)])


def _packet(properties: dict[str, str]) -> bytes:
    lines = [
        f"<{key}>{LISTS.get(key, '{}').format(escape(value))}</{key}>"
        for key, value in properties.items()
        if value
    ]
    used = sorted({key.partition(":")[0] for key in properties})
    declared = " ".join(f'xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in used)
    return PACKET.format(declared, "\n".join(lines)).encode()


def _output_intent(pdf: Pdf, printer: Printer) -> Dictionary:
    if printer.colour == "rgb":
        # The subtype is the usual one for sRGB; without its label in the XMP it claims no PDF/A.
        kind, profile, name, channels = Name.GTS_PDFA1, profiles.srgb(), "sRGB IEC61966-2.1", 3
    else:
        profiles.to_press(printer.profile, "RGB", None)  # proves it sound, even if nothing used it
        kind, profile, channels = Name.GTS_PDFX, reads.read_bytes(printer.profile), 4
        name = profiles.description(profile)
        if printer.standard == "x1a" and profile[8] > 2:
            raise profiles.ProfileError(
                f"PDF/X-1a takes only version 2 profiles, and {printer.profile.name} is version "
                f"{profile[8]}",
                "Ask the printer for a version 2 profile, or whether they take standard: x4.",
            )
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=kind,
        OutputConditionIdentifier=String(name),
        Info=String(name),
        DestOutputProfile=pdf.make_stream(profile, N=channels),
    )
    if channels == 4 and printer.profile == PRESS_PROFILE:
        intent.OutputConditionIdentifier = String("FOGRA39")
        intent.RegistryName = String("http://www.color.org")
    return intent
