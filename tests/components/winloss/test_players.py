"""Standings, splits and disagreements, as `hexpress stats` gives them."""

import csv
import json
import re
from collections import defaultdict
from random import Random

import pytest
import scipy

from tests.components.winloss.test_pages import RESULTS, stats


def reckoned(games, start=1500, k=32):
    """Ratings from (player, opponent, score), by the textbook's formula."""
    ratings = defaultdict(lambda: start)
    for one, other, score in games:
        own, theirs = 10 ** (ratings[one] / 400), 10 ** (ratings[other] / 400)
        ratings[one] += k * (score - own / (own + theirs))
        ratings[other] += k * (1 - score - theirs / (own + theirs))
    return dict(ratings)


@pytest.fixture
def run(tmp_path):
    def run(text, *more):
        (path := tmp_path / "r.csv").write_text(text)
        return stats(path, "--format", "json", *more)

    return run


@pytest.mark.parametrize(("start", "k"), [(1500, 32), (0, 10)])
def test_standings_are_a_plain_reckoning_in_order_of_date_then_of_row(run, start, k):
    chance, lines, games = Random(1), ["scenario,date,side 1,side 2,player 1,player 2,winner"], []
    for _ in range(300):
        players = chance.sample(["Ann", "Bo", "Cy", "Di", "Ed"], 2)
        sides = chance.sample(["Red", "Blue"], 2)
        score, day = chance.choice([0, 0.5, 1]), chance.randint(1, 28)
        winner = "draw" if score == 0.5 else chance.choice([players, sides])[not score]
        lines.append(",".join([chance.choice("AB"), f"{day} May 2026", *sides, *players, winner]))
        games.append((day, (*players, score)))
    games = [game for _, game in sorted(games, key=lambda game: game[0])]
    both = games + [(other, one, 1 - score) for one, other, score in games]
    expected = []
    for player, rating in sorted(reckoned(games, start, k).items(), key=lambda pair: -pair[1]):
        own = [score for name, _, score in both if name == player]
        counts = {"wins": own.count(1), "losses": own.count(0), "draws": own.count(0.5)}
        expected.append(
            {"player": player, **counts, "games": len(own), "rating": pytest.approx(rating)}
        )
    options = ["--start", start, "--k", k] * (k != 32)
    assert json.loads(run("\n".join(lines), "--players", *options).stdout) == expected


@pytest.mark.parametrize(
    "log",
    [
        "player 1,player 2,winner\nAnn,Bo,Ann\nann,Cy,Cy\nBo,Cy,draw",
        "players,result\nAnn vs Bo,1-0\nAnn vs Cy,0-1\nBo vs Cy,½-½",
        "player,side,opponent,result\nAnn,Red,Bo,W\nAnn,Blue,Cy,L\nBo,Red,Cy,D",
        "winner,loser,draw\nAnn,Bo,\nCy,Ann,no\nBo,Cy,yes",
        "scenario,winner,loser,result\nA,Ann,Bo,\nA,Cy,Ann,\nA,Bo,Cy,draw",
        "scenario,winner,loser,winning side\nA,Ann,Bo,Red\nA,Cy,Ann,Blue\nA,Bo,Cy,draw",
        "id,sides,winner,loser,winning side\nA,X v Y,Ann,Bo,Y\nA,Y v X,Cy,Ann,Y\nA,X v Y,Bo,Cy,tie",
        "scenario,Red player,Blue player,winner\nA,Bo,Ann,Blue\nA,Cy,Ann,Red\nA,Bo,Cy,tie",
        "date,winner,loser,draw\n1/2/2026,Cy,Ann,\n13/2/2026,Bo,Cy,x\n2/1/2026,Ann,Bo,",
        "year,winner,loser,draw\n1992,Cy,Ann,\n1993,Bo,Cy,x\n1991,Ann,Bo,",
    ],
)
def test_every_shape_of_log_gives_the_same_ratings(run, log):
    done = run(log, "--players", "--strict")
    assert done.exit_code == 0, done.stderr
    ratings = {row["player"]: row["rating"] for row in json.loads(done.stdout)}
    games = ("Ann", "Bo", 1), ("Cy", "Ann", 1), ("Bo", "Cy", 0.5)
    assert ratings == pytest.approx(reckoned(games))


@pytest.mark.parametrize(
    ("sides", "record"), [("", (2, 1)), ("Red,Blue", (2, 1)), ("Blue,Red", (1, 2))]
)
def test_a_winning_player_counts_for_the_side_that_heads_their_column(run, sides, record):
    log = "scenario,Red player,Blue player,winner\nA,Ann,Bo,Bo\nA,Bo,Ann,Bo\nA,Cy,Bo,Cy"
    (row,) = json.loads(run(log, "--strict", *["--sides", sides] * bool(sides)).stdout)
    assert (row["wins"], row["losses"]) == record


def test_a_player_is_found_under_a_side_s_head_though_every_winner_is_a_side(run):
    log = "scenario,Red player,Blue player,winner\nA,Ann,Bo,Red\nA,Bo,ann,Blue\nA,Cy,Bo,Red"
    (row,) = json.loads(run(log, "--strict", "--where", "player=Ann").stdout)
    assert (row["wins"], row["losses"]) == (1, 1)


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ("scenario,record\nA,3-1", "2: error: no game names its two players"),
        ("players,winner\nAnn v Bo,Anne", '2: error: the winner "Anne" is neither player'),
        ("scenario,players,winner\nA,Ann v Bo,Red", "neither player, nor the side of one"),
        ("players,winner\nAnn v ann,Ann", '2: error: "Ann" is both players'),
        ("players,record\nAnn v Bo,3-1", "2: error: the row holds 4 games"),
        ("date,winner,loser\n3/4/2026,Ann,Bo", "may be 3 April or 4 March"),
        ("date,winner,loser\n2026-01-02,Ann,Bo\n,Bo,Cy", "3: warning: games with no date"),
        ("players,result\nAnn v Bo,1-0\n,1-0", "3: warning: games without two players"),
        ("winner,loser\nJon Smith,Bo\nJohn Smith,Bo", '3: warning: the player "John Smith"'),
    ],
)
def test_what_would_falsify_a_rating_is_reported(run, log, said):
    assert said in run(log, "--players").stderr


def test_players_may_be_distinct_and_options_that_do_nothing_are_refused(run):
    log = "scenario,players,result\nA,Jon Smith v Bo,1-0\nA,John Smith v Bo,1-0"
    assert run(log, "--players", "--distinct", "jon smith").stderr == ""
    assert [
        row["player"] for row in json.loads(run(log, "--players", "--min-games", 2).stdout)
    ] == ["Bo"]
    for idle in (["--k", 16], ["--players", "--details"], ["--by", "player"], ["--by", "round"]):
        assert run(log, *idle).exit_code


ROUNDS = """scenario,round,Balance,side 1,side 2,player 1,player 2,winner
A,10,Red,Red,Blue,Ann,Bo,Red
A,Final,,Blue,Red,Ann,Bo,Blue
A,2,red,Red,Blue,Bo,Ann,Blue
A,2,Blue,Red,Blue,Bo,Ann,draw
"""


def test_a_split_by_any_column(run):
    def split(column, *more):
        rows = json.loads(run(ROUNDS, "--by", column, *more).stdout)
        return [(row[column], "{wins}-{losses}-{draws}".format(**row)) for row in rows]

    assert split("round") == [("2", "0-1-1"), ("10", "1-0-0"), ("Final", "0-1-0")]
    assert split("balance") == [("Red", "1-1-0"), ("Blue", "0-0-1"), ("", "0-1-0")]
    assert split("balance", "--where", "round=2") == [("red", "0-1-0"), ("Blue", "0-0-1")]
    assert split("side", "--players")[:2] == [("Red", "1-0-0"), ("Blue", "2-0-1")]


def test_the_events_of_1992_disagree_where_scipy_says_so():
    events = defaultdict(list)
    for row in csv.DictReader(RESULTS.read_text().splitlines()):
        events[row["scenario"]].append((int(row["wins"]), int(row["losses"])))
    test = scipy.stats.fisher_exact
    expected = [name for name, own in events.items() if own[1:] and test(own)[1] <= 0.05]
    assert expected == ["Guryev's Headquarters"]
    rows = json.loads(stats(RESULTS, "--format", "json", "--details").stdout)
    marked = {row["scenario"]: row["differs_by"] for row in rows if row["differs_by"]}
    assert marked == dict.fromkeys(expected, "event")
    (line,) = (line for line in stats(RESULTS).stdout.splitlines() if "† differs" in line)
    assert expected[0] in line


def test_years_may_disagree_where_no_events_are_named(run):
    done = run("scenario,year,record\nA,1990,9-1\nA,1991,5-5\nA,1992,1-9\nA,,0-50", "--details")
    assert json.loads(done.stdout)[0]["differs_by"] == "year"


def test_standings_by_wins_rank_the_winner_first_whatever_the_ratings(magazine):
    games = "Ann,Bo Ann,Bo Ann,Bo Cy,Ann Di,Ann Cy,Ann Bo,Ann".replace(" ", "\n")
    magazine.write("g.csv", f"winner,loser\n{games}")
    front = "tables: {t: {view: players, sort: wins, top: 3, data: g.csv}}"
    printed = magazine.print("::table[t]", front)
    assert printed.codes == []
    ranks = re.findall(r"(\d) (\w+) (\d-\d)", printed.text)
    assert ranks == [("1", "Ann", "3-4"), ("2", "Cy", "2-0"), ("3", "Di", "1-0")]
