"""Scenarios, and the rules that they share."""
