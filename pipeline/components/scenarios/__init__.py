"""Scenarios, as tactical cards or in the manner of a rulebook, and the rules that they share."""

from pipeline.components.scenarios.rules import rule, shared_rule
from pipeline.components.scenarios.showing import named

__all__ = ["named", "rule", "shared_rule"]
