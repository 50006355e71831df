"""What only the print edition has: the slug line outside the bleed, and the cover's spine."""

from pipeline.model.copy import Spec, Take
from pipeline.model.printer import Printer
from pipeline.render.context import Desk
from pipeline.render.fields import field
from pipeline.render.views import title_of

SLUG_DEPTH = 18


def slug_line(desk: Desk, printer: Printer, part: str = "") -> Take:
    """`part` names a side of the cover. Any other page is known by its folio."""
    values = {"title": title_of(desk.job), "printer": printer, "part": part}
    markup = desk.markup("furniture/slug.html", folio=field("folio", "I-000"), **values)
    spec = Spec(markup, 0.75 * desk.grid.page_width, SLUG_DEPTH)
    return Take(f"slug:{part}", desk.job.magazine.place, (spec,), whole=True)


def spine(desk: Desk, printer: Printer, width: float) -> Take:
    markup = desk.markup("furniture/spine.html", title=title_of(desk.job), width=width)
    spec = Spec(markup, max(width, 1), desk.grid.page_height)
    return Take("spine", printer.place or desk.job.magazine.place, (spec,), whole=True)
