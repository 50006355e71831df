"""Win-loss records."""
