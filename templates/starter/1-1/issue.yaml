# To start the next issue, run: hexpress new issue
volume: 1
number: 1
date: Spring 2027

covers:
  # art: cover.jpg
  lines:
    - Holding the river line
    - What the odds really mean

# The issue from front to back. Page numbers and the contents follow from it.
running_order:
  - cover
  - contents
  - masthead
  - welcome.md
  - file: river.md
    start: new-page  # or right, left, run-on
  # - {ad: shop.pdf, size: third, near: river.md}
