"""A counter and a side as the sources describe them."""
