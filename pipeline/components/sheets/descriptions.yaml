Article:
  sheets: Sheets of things to cut out by name, each shown with ::sheet[name].
Sheet:
  counters: Counters by name, each with how many.
  data: A spreadsheet of counters, one to a row.
  cards: Playing cards by name, each with how many.
  tracks: Tracks by name, each with how many.
  tables: Tables whose style is form, by name, each with how many.
  card_size: The size of each card that has none of its own.
  card_back: The back of each card that has none of its own.
  defaults: Keys for every row of the spreadsheet that lacks them.
  size: The edge of each counter that has no size of its own.
  columns: The most counters in a row.
  bleed: How far each colour runs past its outer cuts.
  backs: Whether the backs are printed overleaf.
