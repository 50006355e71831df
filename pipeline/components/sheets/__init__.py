"""Sheets of counters."""
