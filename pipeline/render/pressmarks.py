"""What only the print edition has: the slug line outside the bleed, and the cover's spine."""

from pipeline.model.copy import Spec, Take
from pipeline.model.printer import Printer
from pipeline.render.context import RenderContext
from pipeline.render.fields import field
from pipeline.render.views import title_of

SLUG_DEPTH = 18


def slug_line(context: RenderContext, printer: Printer, part: str = "") -> Take:
    """`part` names a side of the cover. Any other page is known by its folio."""
    values = {"title": title_of(context.job), "printer": printer, "part": part}
    markup = context.markup("furniture/slug.html", folio=field("folio", "I-000"), **values)
    spec = Spec(markup, 0.75 * context.grid.page_width, SLUG_DEPTH)
    return Take(f"slug:{part}", context.job.magazine.place, (spec,), whole=True)


def spine(context: RenderContext, printer: Printer, width: float) -> Take:
    markup = context.markup("furniture/spine.html", title=title_of(context.job), width=width)
    spec = Spec(markup, max(width, 1), context.grid.page_height)
    return Take("spine", printer.place or context.job.magazine.place, (spec,), whole=True)
