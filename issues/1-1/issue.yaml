volume: 1
number: 1
date: Winter 2027
title: The winter issue
extent: 12

covers:
  art: art/cover.svg
  lines:
    - The army that rode on the sea
    - "**Thin Ice**<br>How much will it bear?"
    - "**The Sound**<br>Running the guns"
    - "**Two scenarios**<br>Six turns to the shore"
  back: art/back.svg

# Without this line, anything in the pool may be used to plug a hole.
fillers: [six-sides.md, write-for-us.md, subscribe.md, spares.md]

running_order:
  - cover
  - contents
  - masthead
  - orders.md
  - questions.md
  - belts.md
  - {file: sound.md, jump_after: 1}
  - load.md
  - scenarios.md
  - storm.md
