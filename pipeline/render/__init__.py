"""Stage 2: turns source models into takes of HTML, through the Jinja layouts in templates/."""

from pipeline.render.context import RenderContext
from pipeline.render.flatplan_summary import flatplan_in_brief, flatplan_picture
from pipeline.render.furniture import running_heads
from pipeline.render.issue import Prepared, prepare
from pipeline.render.page_numbers import widen_fields
from pipeline.render.template_variables import title_of

__all__ = [
    "Prepared",
    "RenderContext",
    "flatplan_in_brief",
    "flatplan_picture",
    "prepare",
    "running_heads",
    "title_of",
    "widen_fields",
]
