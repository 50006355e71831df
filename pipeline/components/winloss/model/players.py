"""Makes a ledger fit for ratings: every result one game, between two players, with a date."""

from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.winloss import Result


def rateable(results: list[Result], asked: Place, report: Report) -> list[Result]:
    """The results that name both players. One without a date takes that of the row before."""
    played = [result for result in results if result.record.games]
    games = [result for result in played if result.players and all(result.players)]
    if not games and not report.failed:
        hint = 'Give each game a row, with "player 1", "player 2" and "winner".'
        place = results[0].place if results else asked
        report.error("missing-column", place, "no game names its two players", hint)
    elif games and len(games) < len(played):
        nameless = [result for result in played if not (result.players and all(result.players))]
        count = sum(result.record.games for result in nameless)
        message = f"games without two players are not rated: {count:,}, the first here"
        report.warning("left-out", nameless[0].place, message, "Name both players of each.")
    for game in games:
        if game.players[0] == game.players[1]:
            message = f'"{excerpt(game.players[0])}" is both players'
            report.error("bad-sides", game.place, message, "Name the opponent.")
        elif game.record.games > 1:
            message = f"the row holds {game.record.games:,} games, whose order is not known"
            report.error("bad-count", game.place, message, "For ratings, give each game a row.")
    undated = [n for n, game in enumerate(games) if not game.date]
    if 0 < len(undated) < len(games):
        message = f"games with no date are rated after the row before: {len(undated):,}"
        place = games[undated[0]].place
        report.warning("undated-game", place, f"{message}, the first here", "Give each its date.")
        for n in filter(None, undated):
            games[n] = games[n]._replace(date=games[n - 1].date)
    return games
