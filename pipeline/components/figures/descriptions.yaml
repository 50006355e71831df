Article:
  figures: Pictures by name, each shown with ::figure[name].
Wrappable:
  wrap: The side of the column at which it stands, with the next paragraphs running round it.
Figure:
  bleed: Whether it runs off the edges of the page that it stands at.
  contour: Whether the text that runs round it follows the outline of a cut-out.
