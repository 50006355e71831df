"""Holds an article over: takes it, with its art and data, to another issue or to the pool."""

from pipeline.holdover.carrying import StrandedError, carry_out
from pipeline.holdover.plan import Plan, RefusedError
from pipeline.holdover.planning import plan_move

__all__ = ["Plan", "RefusedError", "StrandedError", "carry_out", "plan_move"]
