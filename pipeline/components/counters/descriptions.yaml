Magazine:
  counters: Counters that every article may use, by name or from a spreadsheet.
  sides: Sides that every article may use, by name.
Article:
  counters: Counters by name or from a spreadsheet, each shown with :counter[name].
  sides: Sides by name, each with the colour of its counters.
Side:
  ink: The colour of the type on its counters.
  name: As it is printed.
  mark: Its national mark, by name or as a picture.
Face:
  style: How the face is laid out. By default, as its symbol suggests.
  symbol: A unit symbol or silhouette, "mark" for the side's mark, or a picture.
  echelon: The unit's size, as a word or as a mark such as XX.
  id: The designation to the left of the symbol.
  parent: The designation to the right of the symbol.
  name: A unit's name, or a marker's words.
  factors: Such as 8-6, (3)-4 or [4, 6, 7].
  top_left: A value in that corner.
  top_right: A value in that corner.
  bottom_left: A value in that corner.
  bottom_right: A value in that corner.
  ink: The colour of its type.
  fill: The colour inside its symbol.
  stripe: Whether a band runs behind the factors.
Counter:
  back: The keys in which the back differs, or just its factors.
  size: Its edge, such as 0.5in, 5/8in or 15mm; or its width and depth, such as 1in x 0.5in.
  shape: round makes it a disc, whose size is its diameter.
  points: Its cost, which scenarios add up.
  count: Its copies on a sheet that does not say.
Unit:
  text: Words in place of a counter.
  at: Its hexes.
  points: The cost of one.
  enters: The turns on which it enters.
