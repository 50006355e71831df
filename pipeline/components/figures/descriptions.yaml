Article:
  figures: Pictures by name, each shown with ::figure[name].
Wrappable:
  wrap: The side of the column at which it stands, with the next paragraphs running round it.
Figure:
  contour: Whether the text that runs round it follows the outline of a cut-out.
