"""Stage 2: turns source models into takes of HTML, through the Jinja layouts in templates/.

`issue.prepare` is the way in. It walks the running order, and has `story` render each article,
`ads` each ad, and `furniture` the cover and contents. An article's Markdown goes through `text`
(blocks) and `inline` (phrases), which call on the components; `floats` makes takes of the displays
that they return. `wording` and `exhibits` list what must be printed, for the proofs. Once pages are
planned, `page_numbers`, `furniture.running_heads` and `page_marks` make the takes that depend on
them.
"""

from pipeline.render.context import RenderContext
from pipeline.render.flatplan_summary import flatplan_in_brief, flatplan_picture
from pipeline.render.furniture import running_heads
from pipeline.render.issue import Prepared, prepare
from pipeline.render.page_numbers import likely_folios, widen_fields, with_likely_fields
from pipeline.render.template_variables import title_of

__all__ = [
    "Prepared",
    "RenderContext",
    "flatplan_in_brief",
    "flatplan_picture",
    "likely_folios",
    "prepare",
    "running_heads",
    "title_of",
    "widen_fields",
    "with_likely_fields",
]
