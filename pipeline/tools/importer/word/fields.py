"""Works out what Word's fields show: links, tick boxes, lists of choices and the rest."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.tools.importer.document import TICKED, UNTICKED, ImportedDocument
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.symbols import symbol
from pipeline.tools.importer.word.package import switch, value

# The switch \l names a bookmark in the same document.
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:\\l\s|"([^"]*)"|([^\\\s"]+))')
_SYMBOL = re.compile(r'(0x[\da-f]{1,4}|[1-9]\d{0,4})\b(?:.*?\\f\s*"([^"]*)")?', re.IGNORECASE)
# These show nothing, or have had their own remark.
_SILENT = ("", "XE", "TC", "TA", "RD", "SET", "ASK", "ADVANCE", "PRIVATE", "ADDIN", "TOC", "SEQ")
# What these show is true of the Word file, and may not be of the magazine.
_STALE = ("PAGE", "PAGEREF", "NUMPAGES", "SECTIONPAGES", "NOTEREF", "DATE", "TIME", "MERGEFIELD")


@dataclass
class Field:
    """A field that has begun and not yet ended.

    A field is an instruction, such as `HYPERLINK "..."`, then the result that Word last showed for
    it. The result is ordinary runs. Fields nest, and may go on over several paragraphs.
    """

    href: str = ""  # where its result links to, by its own instruction or by an outer field's
    instruction: list[str] = field(default_factory=list)
    form: Element | None = None  # the state of a form's field
    has_result: bool = False
    result: str = ""  # the first words of it

    def begin_result(self) -> None:
        self.has_result = True
        if link := _HYPERLINK.match("".join(self.instruction)):
            self.href, self.instruction = link[1] or link[2] or "", []

    def ending(self, document: ImportedDocument, near: str) -> str:
        """What the field shows that is not stored as its result. What is lost is reported."""
        typed = " ".join("".join(self.instruction)[:2000].split())
        name, _, rest = typed.partition(" ")
        match name.upper():
            case "FORMCHECKBOX":
                states = (switch(self.form, f"w_checkBox/{s}") for s in ("w_checked", "w_default"))
                return TICKED if next((s for s in states if s is not None), False) else UNTICKED
            case name if self.result:
                if name in _STALE:
                    document.check(f'"{excerpt(self.result)}", which was a {name} field', near)
            case "FORMDROPDOWN" if self.form is not None and (choice := _choice(self.form)):
                document.changed(f'a list of choices became the one shown, "{choice}"', near)
                return choice
            case "FORMTEXT":
                document.changed("a form's empty field became a line to write on", near)
                return "_" * 8
            case "SYMBOL" if found := _SYMBOL.match(rest):
                return symbol(f"{int(found[1], 0):x}", found[2] or "")
            case "MACROBUTTON" | "GOTOBUTTON":
                return rest.partition(" ")[2]
            case name if name not in _SILENT and not self.has_result:
                document.leave_out(f'a field whose text is not stored: "{excerpt(typed)}"', near)
        return ""


def _choice(form: Element) -> str:
    entries = [entry.get("w_val", "") for entry in form.iterfind("w_ddList/w_listEntry")]
    chosen = whole(value(form, "w_ddList/w_result") or value(form, "w_ddList/w_default"), 0)
    return "".join(entries[chosen : chosen + 1])
