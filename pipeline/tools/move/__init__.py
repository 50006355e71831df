"""`hexpress move`: takes an article, with its art and data, to another issue or to the pool."""

from pipeline.source.editing import RefusedError
from pipeline.tools.move.plan import Plan
from pipeline.tools.move.planning import plan_move
from pipeline.tools.move.transaction import RollbackError, carry_out

__all__ = ["Plan", "RefusedError", "RollbackError", "carry_out", "plan_move"]
