volume: 1
number: 2
date: Autumn 2026
title: The sailing issue

covers: {art: cover.svg}
fillers: [little-wars.md, spares.md, subscribe.md]
running_order: [cover, contents, masthead, pip.md, post.md, played.md, ratings.md, contest.md]
