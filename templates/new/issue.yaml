$numbers
# date: Spring 2027  # or 2027-01, January 2027, Jan-Feb 2027
# title: The Eastern Front  # the issue's theme
# extent: 48  # the page count wanted

# covers:
#   art: cover.jpg
#   lines: [Holding the river line, What the odds really mean]
#   back: shop.pdf  # also inside_front and inside_back

# The issue from front to back. Page numbers and the contents follow from it.
running_order:
  - cover
  - contents
  - editorial.md
  # - letters.md
  # - {file: lead.md, start: right}  # or left, new-page, run-on
  # - {ad: shop.pdf, size: third, near: lead.md}
  # - {insert: [cards.md]}
