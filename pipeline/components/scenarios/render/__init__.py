"""Scenarios, as tactical cards or in the manner of a rulebook, and the rules that they share."""

from pipeline.components.scenarios.render.display import named
from pipeline.components.scenarios.render.rules import rule, shared_rule

__all__ = ["named", "rule", "shared_rule"]
