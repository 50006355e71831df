"""A scenario and its rules as the sources describe them."""
