"""Changes a source file as a careful person would, keeping its comments and form."""


class RefusedError(Exception):
    """Its arguments are a message and a hint. Nothing has been changed."""
