"""The directives by which an editor steers make-up."""
