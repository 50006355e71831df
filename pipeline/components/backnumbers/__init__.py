"""What an issue prints from the catalogue of past issues."""
