Results:
  data: Files of results, or the rows themselves. By default, the article's data.
  sides: The names of the two sides.
  min_games: Leaves out scenarios, or players, with fewer games.
  distinct: Players whose names are nearly another's, but are not slips.
RatedResults:
  start: Every player's first Elo rating. By default, 1500.
  k: The most that one game moves an Elo rating. By default, 32.
  until: The last day, month or year whose games are rated.
  top: How many of the highest rated players are shown.
WinLossTable:
  type: With win-loss, the table is worked out from results.
  view: Every scenario, the most played, or the players with their ratings.
  by: Any column of the results, such as event, year or round, by which to split them.
  sort: The order of the scenarios or players.
  show: Some of bar, interval, games and verdict.
  totals: Whether it has a row of totals.
  key: Whether its marks are explained under it.
CardRecord:
  scenario: This scenario, as the results name it.
