Results:
  data: Files of results, or the rows themselves. By default, the article's data.
  sides: The names of the two sides.
  min_games: Leaves out scenarios with fewer games.
WinLossTable:
  type: With win-loss, the table is worked out from results.
  view: Every scenario, or the most played.
  by: Gives each event or year a column.
  sort: The order of the scenarios.
  show: Some of bar, interval, games and verdict.
  totals: Whether it has a row of totals.
  key: Whether its marks are explained under it.
CardRecord:
  scenario: This scenario, as the results name it.
