"""Ranks, shares and means, and what earlier issues add to them."""

import pytest

from tests.components.departments.support import checked, department, faults, read


def ladder(listing):
    players = listing.lists[0].players
    return [(p.name.text, p.standing.previous, p.standing.times) for p in players]


def issue(magazine, name, data, file="top.md", **more):
    return magazine.write(f"../{name}/{file}", department("player-ratings", data, **more))


@pytest.mark.parametrize(
    "data",
    [
        "[{player: Ann, rating: 1500}, {Name: Bob, Rating: '1,700'}]",
        "{Ann: 1500, Bob: 1700}",
        "[[Ann, 1500], [Bob, 1700]]",
        "{top: 5, players: [[Ann, 1500], [Bob, 1700]]}",
        "[ann.csv, bob.yaml]",
        "{file: [ann.csv, bob.yaml]}",
    ],
)
def test_the_shapes_of_data(magazine, data):
    magazine.write("ann.csv", "Club ladder;\n\nPLAYER;Rating\nAnn;1500\n")
    magazine.write("bob.yaml", "- player: Bob\n  rating: 1700\n")
    listing, printed = read(magazine, "player-ratings", data)
    assert faults(printed) == []
    assert ladder(listing) == [("Bob", None, 1), ("Ann", None, 1)]


def test_every_fault_of_a_rating_list_is_at_its_row(magazine):
    csv = """
        rank,player,rating,qualifer
        2,Ann Archer,1900,ABC
        ,Bob,high
        ,ann  archer,1800
        ,,1700
        ,Cy,-
        ,Ann Archr,1600
        ,Player 01,1500
        ,Player 02,1400
        ,𓀀,1300
        """
    _, printed = read(magazine, "player-ratings", csv=csv)
    assert faults(printed) == [
        "warning unknown-column d.csv:1",
        "warning stale-rank d.csv:2",
        "error bad-value d.csv:3",
        "error listed-twice d.csv:4",
        "error missing-key d.csv:5",
        "error missing-key d.csv:6",
        "warning near-match d.csv:7",
        "error missing-glyph d.csv:10",
    ]
    assert printed.only("unknown-column").hint == 'Did you mean "qualifier"?'


def test_slips_in_keys(magazine):
    _, printed = read(magazine, "player-ratings", "tpo: 3\nplyers:\n  - [Ann, 1500]")
    assert [found.hint for found in printed.report.diagnostics] == [
        'Did you mean "top"?',
        'Did you mean "players"?',
    ]
    assert faults(read(magazine, "player-ratings", csv="player,rating\n")[1]) == [
        "warning no-rows d.md:4"
    ]


def test_names_declared_distinct_are_not_queried(magazine):
    data = "{distinct: [Joan Smith], rows: [[John Smith, 2], [Joan Smith, 1]]}"
    assert faults(read(magazine, "player-ratings", data)[1]) == []


def test_each_game_has_a_history_of_its_own(magazine):
    magazine.write("../games.yaml", "RC: {title: River Crossing, aliases: [River]}")
    issue(magazine, "1-1", "{Ann: 2, Bob: 1}")
    issue(magazine, "1-1", "{Bob: 2, Cy: 1}", "river.md", front="games: [RC]")
    magazine.write("../1-2/other.md", department("news", "[No list this time]"))
    listing, printed = checked(issue(magazine, "1-3", "{River: {rows: [[Cy, 2], [Ann, 1]]}}"))
    assert faults(printed) == []
    assert listing.lists[0].game.text == "River Crossing"
    assert ladder(listing) == [("Cy", 2, 2), ("Ann", None, 1)]


def test_a_list_that_was_not_in_the_running_order_does_not_count(magazine):
    issue(magazine, "1-1", "{Ann: 2, Bob: 1}")
    issue(magazine, "1-2", "{Bob: 2}")
    magazine.write("../1-2/issue.yaml", "running_order: [contents]")
    issue(magazine, "drafts", "{Cy: 2}")
    assert ladder(checked(issue(magazine, "1-3", "{Bob: 1}"))[0]) == [("Bob", 2, 2)]


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        ("old.csv", "player,rating\nAnn,19o0\nBob,1\n", "error bad-value old.csv:2"),
        ("top.md", department("player-ratings", "gone.csv"), "error missing-file top.md:4"),
        ("top.md", department("player-rating", "old.csv"), "error unknown-layout top.md:3"),
        ("top.md", "Top Players\n", "error front-matter top.md:1"),
        ("top.md", "---\ntitle: Top\n---\nBy hand.", "warning no-history issues/1-2/top.md:4"),
        ("issue.yaml", "running_order: [tpo.md]", "error missing-file issue.yaml:1"),
    ],
)
def test_a_fault_in_an_old_list_is_never_passed_over(magazine, file, text, fault):
    magazine.write("old.csv", "player,rating\nAnn,2\nBob,1\n")
    issue(magazine, "1-1", "old.csv")
    magazine.write(file, text)
    assert faults(checked(issue(magazine, "1-2", "{Bob: 1}"))[1]) == [fault]
    stated = "[{player: Bob, rating: 1, previous: 2, times: 2}]"
    assert faults(checked(issue(magazine, "1-2", stated))[1]) == []


def test_an_old_issues_other_faults_do_not_matter(magazine):
    issue(magazine, "1-1", "{Ann: 2, Bob: 1}", body="![](gone.png)", front="dekc: [x")
    magazine.write("issue.yaml", "running_order: [top.md, gone.md]")
    listing, printed = checked(issue(magazine, "1-2", "{Bob: 1}"))
    assert (ladder(listing), faults(printed)) == ([("Bob", 2, 2)], [])


def test_stale_figures_and_respelt_names_are_queried(magazine):
    issue(magazine, "1-1", "{Ann: 2, Bob Barker: 1}")
    data = "- {player: Ann, rating: 2, previous: 4}\n- {player: Bob Baker, rating: 1}"
    _, printed = checked(issue(magazine, "1-2", data))
    assert printed.only("stale-rank").message.endswith("as 4, but the earlier issues make it 1")
    assert "issues/1-1/top.md:4" in printed.only("near-match").message


@pytest.mark.parametrize(
    "csv",
    [
        "Timestamp,Game 1,Game 2,Game 3\n1,Salt,RC,\n2,river crossing,Ice,salt\n3,River,,\n",
        "ballot,game\n1,Salt\n1,RC\n2,river crossing\n2,Ice\n2,salt\n3,River\n",
        'games\n"Salt, RC"\n"river crossing; Ice; salt"\nRiver\n',
    ],
)
def test_most_played_is_a_share_of_the_ballots(magazine, csv):
    magazine.write("../games.yaml", "RC: {title: River Crossing, aliases: River, publisher: Belt}")
    listing, printed = read(magazine, "most-played", "{file: d.csv, top: 2}", csv)
    assert faults(printed) == []
    assert [(game.title.text, game.publisher, str(game.frequency)) for game in listing.games] == [
        ("River Crossing", "Belt", "100.0"),
        ("Salt", "", "66.7"),
    ]
    assert (listing.titles, listing.responses) == (3, 3)


def test_a_ballot_names_three_games_once_each(magazine):
    listing, printed = read(magazine, "most-played", "- [A, B, C, D]\n- [E, e]")
    assert faults(printed) == ["error too-many-choices d.md:5", "warning voted-twice d.md:6"]
    assert {str(game.frequency) for game in listing.games} == {"50.0"}


def test_the_guide_is_of_means_and_needs_fifty_responses(magazine):
    rows = ["Ice,3,2,90"] * 49 + ["ice,4,,140"] + ["Salt,2,5,60"] * 50 + ["Rare,1,1,10"] * 49
    csv = "\n".join(["Game,Overall Value,Play Balance,Length (minutes)", *rows])
    listing, printed = read(magazine, "buyers-guide", "{file: d.csv, profile: Rare}", csv)
    assert faults(printed) == []
    assert [c.label.text for c in listing.categories] == ["Overall Value", "Play Balance", "Length"]
    assert [(g.title.text, *map(str, g.marks), g.sample) for g in listing.games] == [
        ("Salt", "2.00", "5.00", "6.00", 50),
        ("Ice", "3.02", "2.00", "9.10", 50),
    ]
    assert (listing.unlisted, listing.profile.rank, listing.profile.sample) == (1, None, 49)
    assert list(map(str, listing.averages)) == ["2.51", "3.50", "7.55"]


def test_ballots_on_one_game_make_its_profile(magazine):
    data = "categories: [Map]\nballots:\n  - {overall: 2, map: 1, box: 9}\n  - {overall: 3, map: 2}"
    listing, printed = read(magazine, "buyers-guide", data, front="games: [Ice]")
    assert (faults(printed), listing.games) == ([], [])
    assert (listing.profile.title.text, *map(str, listing.profile.marks)) == ("Ice", "2.50", "1.50")


def test_marks_must_be_on_the_scale(magazine):
    csv = "game,overall,map\nIce,0,2\nIce,3,10\nSalt,2,good\n"
    assert faults(read(magazine, "buyers-guide", csv=csv)[1]) == [
        "error off-scale d.csv:2",
        "error off-scale d.csv:3",
        "error bad-value d.csv:4",
        "warning too-few d.md:4",
    ]


def test_ready_made_means_need_their_game_and_overall_value(magazine):
    csv = "game,overall,sample,remarks\nIce,2.44E+00,20,checked\nSalt,n/a,60\n,3.1,70\n"
    listing, printed = read(magazine, "buyers-guide", csv=csv)
    assert str(listing.games[0].marks[0]) == "2.44"
    assert faults(printed) == [
        "warning unknown-column d.csv:2",
        "error missing-key d.csv:3",
        "error missing-key d.csv:4",
    ]
    _, printed = read(magazine, "buyers-guide", csv="overall,sample\n2.5,60\n3.5,70\n")
    assert faults(printed) == ["error missing-key d.csv:2", "error missing-key d.csv:3"]


def test_articles_score_three_two_and_one(magazine):
    csv = "1st,2nd,3rd,mark\nIce,Salt,Sea,2\nsalt,Sea,,3\nSea,Ice,Sea,\n"
    listing, printed = read(magazine, "article-ratings", csv=csv)
    (poll,) = listing.polls
    assert [(a.title.text, a.points) for a in poll.articles] == [
        ("Sea", 6),
        ("Ice", 5),
        ("Salt", 5),
    ]
    assert (poll.total, poll.ballots, str(poll.mean)) == (16, 3, "2.50")
    assert faults(printed) == ["warning voted-twice d.csv:4"]


def test_one_file_of_article_ratings_serves_many_issues(magazine):
    csv = "rated_issue,printed_in,article,points\n0-5,1-1,Ice,13\n0-6,1-2,Salt,6\n"
    listing, _ = read(magazine, "article-ratings", csv=csv)
    assert [poll.issue for poll in listing.polls] == ["0-5"]
    listing, _ = read(magazine, "article-ratings", "{file: d.csv, issue: 0-6}")
    assert [poll.total for poll in listing.polls] == [6]
    _, printed = read(magazine, "article-ratings", "{file: d.csv, ballots: 2}")
    assert printed.only("bad-total").message == "the points add up to 13, but 2 ballots give 12"


def test_figures_as_other_programs_and_countries_write_them(magazine):
    csv = 'player,rating\nAnn,"2 140,5"\nBob,"1 840"\nCy,1500½'
    listing, _ = read(magazine, "player-ratings", csv=csv)
    assert [player.rating for player in listing.lists[0].players] == [2140.5, 1840, 1500.5]
    listing, _ = read(magazine, "buyers-guide", csv="game,overall,year\nFerry,2.5,1981.0")
    assert listing.profile.year == "1981"
    listing, _ = read(magazine, "player-ratings", csv='player,rating\nAnn,2.567\nBob,"2.140,5"')
    ratings = [(player.rating, str(player.rating)) for player in listing.lists[0].players]
    assert ratings == [(2567, "2.567"), (2140.5, "2.140,5")]


def test_a_name_is_the_same_with_any_dash(magazine):
    _, printed = read(magazine, "player-ratings", csv="player,rating\nA. Vane-Li,9\nA. Vane–Li,8")
    assert printed.codes == ["listed-twice"]
