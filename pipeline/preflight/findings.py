"""What preflight reports: each rule's severity and hint, and the worst case of each fault."""

from dataclasses import dataclass, field

from pipeline.support.diagnostics import Severity

RULES: dict[str, tuple[Severity, str]] = {
    "damaged": ("error", "Export the PDF again from the program that made it."),
    "encrypted": ("error", "Export it without a password or restrictions."),
    "boxes": ("error", "Export every page at one size, with the printer's bleed, as PDF/X."),
    "annotation": ("error", "Export without links, comments and form fields."),
    "font": ("error", "Embed every font, or turn the text into outlines."),
    "rgb": ("error", "Convert all colour to CMYK, through the printer's profile."),
    "colour": ("error", "Convert all colour to greyscale."),
    "transparency": ("error", "Flatten it, or use a printer who takes PDF/X-4."),
    "total-ink": ("error", "Use a lighter mix, or separate it through the printer's profile."),
    "not-pdfx": ("error", "Export it with the PDF/X preset that the printer asks for."),
    "white-overprint": ("error", "Set it to knock out."),
    "resolution": ("warning", "Supply a picture with more pixels, or print it smaller."),
    "safe-margin": ("warning", "Move it in from the edge: the knife may wander."),
    "short-bleed": ("warning", "Run it out to the bleed, or keep it clear of the edge."),
    "hairline": ("warning", "Make the line heavier: it may break up or vanish on the press."),
    "reversed-type": ("warning", "Set it larger, or dark on light: small letters fill in."),
    "rich-black-text": ("warning", "Set it in black ink alone, which cannot fall out of register."),
    "spot-colour": ("warning", "Convert it to CMYK, unless the extra ink has been ordered."),
    "page-count": ("warning", "Add or remove pages, or the printer will add blank ones."),
    "standard": ("warning", "Export it with the PDF/X preset that the printer asks for."),
}
# A build excuses these in its counters, maps and drawings, whose lines were made thick enough when
# painted. So a case in a form must not hide the page's own.
FINE_DETAIL = ("reversed-type", "rich-black-text", "hairline")


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    code: str
    page: int  # from 1; 0 for the whole file
    message: str
    hint: str
    mark: str = ""  # the tag of the page's last marked-content point
    in_form: bool = False


@dataclass(frozen=True, slots=True)
class Location:
    """Where in the file a fault lies."""

    page: int = 0
    mark: str = ""
    in_form: bool = False


@dataclass
class Findings:
    """Collects the worst finding for each rule, page and mark."""

    _worst: dict[tuple[int, str, str], tuple[float, Finding]] = field(default_factory=dict)

    def is_worst(self, code: str, location: Location, badness: float = 0) -> bool:
        """Whether a finding would replace the one that is kept for its rule, page and mark."""
        known = self._worst.get((location.page, location.mark, code))
        if known and code in FINE_DETAIL and location.in_form != known[1].in_form:
            return known[1].in_form
        return known is None or badness > known[0]

    def note(
        self,
        code: str,
        location: Location,
        message: str,
        badness: float = 0,
        instead: tuple[Severity, str] | None = None,
    ) -> None:
        if self.is_worst(code, location, badness):
            severity, hint = instead or RULES[code]
            found = Finding(
                severity, code, location.page, message, hint, location.mark, location.in_form
            )
            self._worst[location.page, location.mark, code] = badness, found

    @property
    def listed(self) -> list[Finding]:
        """The findings by page, with errors first."""
        listed = (found for _, found in self._worst.values())
        return sorted(listed, key=lambda found: (found.page, found.severity))


def points(length: float) -> str:
    return f"{round(length, 2) + 0:g} pt"
