"""The parts of WeasyPrint whose use mypy checks. Whatever is not declared is `Any`.

Attributes marked "ours" are those that Hexpress adds, to some instances only.
tests/galley/weasy/test_contact.py compares these stubs with real objects.
"""

from typing import Any

def __getattr__(name: str) -> Any: ...
