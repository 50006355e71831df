# The games that you cover, by the codes that articles use: `games: [RC]` in front matter,
# and :game[RC] in text. These two are made up; put your own in their place.
RC: River Crossing
WM:
  title: Winter March
  aliases: [WMAR]
