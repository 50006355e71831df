volume: 1
number: 1
date: Summer 2026
title: The siege issue

covers: {art: cover.svg}
fillers: [kriegsspiel.md, write-for-us.md, subscribe.md]
running_order: [cover, contents, masthead, zigzag.md, played.md, ratings.md, contest.md]
