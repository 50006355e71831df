"""Counters, and the sides that they belong to."""
