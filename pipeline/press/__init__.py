"""Stage 5: pastes painted fragments where the flatplan says, and writes one PDF."""

from pipeline.press.assembly import Imprint, print_issue

__all__ = ["Imprint", "print_issue"]
