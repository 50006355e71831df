volume: 1
number: 1
date: Winter 2027

running_order:
  - cover
  - contents
  - masthead
  - orders.md
