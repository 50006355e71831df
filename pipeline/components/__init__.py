"""Stage 2: turns source models into takes of HTML, through the Jinja layouts in templates/."""

from pipeline.components.desk import Desk
from pipeline.components.fields import widen_fields
from pipeline.components.flatplan import flatplan_in_brief, flatplan_picture
from pipeline.components.furniture import running_heads
from pipeline.components.issue import prepare
from pipeline.components.views import title_of

__all__ = [
    "Desk",
    "flatplan_in_brief",
    "flatplan_picture",
    "prepare",
    "running_heads",
    "title_of",
    "widen_fields",
]
