"""Runs the five stages in order, for a finished build or a draft, in any edition."""
