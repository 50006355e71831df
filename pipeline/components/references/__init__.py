"""References and other phrases that every article may use."""
