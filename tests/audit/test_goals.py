import pytest

from matclash_audit.estimates import Estimate, share
from matclash_audit.goals import goal_names, judge, read_goals
from matclash_env import InputError
from matclash_env.registry import load_game

FOLKSTYLE = load_game("folkstyle", {"deck": {"clone": 0}})


def goal(text, game=FOLKSTYLE):
    [only] = read_goals(game, [text])
    return only


@pytest.mark.parametrize(
    ("typed", "name", "low", "high"),
    [
        ("starter=48%..52%", "starter", 0.48, 0.52),
        (" Starter = 48 % .. 52 % ", "starter", 0.48, 0.52),
        ("starter=48..52%", "starter", 0.48, 0.52),
        ("starter=48..52", "starter", 0.48, 0.52),
        ("starter=0.48..0.52", "starter", 0.48, 0.52),
        ("ending.fall=0.5..1", "ending.fall", 0.5, 1),
        ("draws=0..0.5%", "draws", 0, 0.005),
        ("ending.Tech Fall=..20%", "ending.tech_fall", None, 0.2),
        ("length=20..", "length", 20, None),
        ("worth=-5..20", "worth", -0.05, 0.2),
        ("worth.Mat Beast=..20 points", "worth.mat_beast", None, 0.2),
    ],
)
def test_a_goal_is_read_as_people_type_it(typed, name, low, high):
    read = goal(typed)
    assert (read.name, read.low, read.high) == (name, low, high)
    assert goal(str(read)) == read


def test_goals_may_be_one_text_or_a_mapping():
    expected = [goal("starter=48%..52%")]
    for typed in ("starter=48%..52%", {"starter": "48%..52%"}, {"starter": (0.48, 0.52)}):
        assert read_goals(FOLKSTYLE, typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["starter"], "NAME=LOW..HIGH"),
        (["starter=50%"], "NAME=LOW..HIGH"),
        (["starter=.."], "NAME=LOW..HIGH"),
        (["starter=...52"], "NAME=LOW..HIGH"),
        (7, "NAME=LOW..HIGH"),
        (["startr=..52%"], "the nearest is 'starter'"),
        (["starter.x=..52%"], "nothing after a dot"),
        (["starter=52%..48%"], "low bound comes first"),
        (["starter=50%..50%"], "needs room"),
        (["draws=..0%"], "needs room"),
        (["draws=..1"], "1% or 100%"),
        (["starter=0.48..52%"], "0.48% or 48%"),
        (["starter=..120%"], "from 0 to 100"),
        (["starter=..nan"], "expected a number"),
        (["starter=47,5%.."], "with a dot"),
        (["length=..20%"], "plain number"),
        (["ending=..20%"], "choose from"),
        (["ending.fal=..20%"], "the nearest is 'fall'"),
        (["worth.mat_best=..20%"], "the nearest is 'mat_beast'"),
        (["worth.clone=..20%"], "no copy of 'clone'"),
        (["length=20..", "Length=..30"], "both bounds in one"),
    ],
)
def test_a_bad_goal_is_refused_with_its_cause(typed, message):
    with pytest.raises(InputError, match=message):
        read_goals(FOLKSTYLE, typed)


def test_a_shared_name_stands_for_all_of_its_cards():
    scuffle = load_game("scuffle")
    assert len(goal("worth.takedown=..5%", scuffle).figures) == 6
    assert [goal(f"{name}=..5", scuffle).unit for name in goal_names(scuffle)] == [
        *goal_names(scuffle).values()
    ]


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [(5000, 10_000, "met"), (500, 1000, "unclear"), (5250, 10_000, "unclear"), (5400, 10_000, "missed")],
)
def test_only_a_whole_interval_meets_or_misses_a_goal(wins, games, verdict):
    assert judge(goal("starter=48%..52%"), {"starter": share(wins, games)}).verdict == verdict


def test_worth_is_judged_by_its_worst_card():
    worths = {"worth.pin": 0.1, "worth.mat_beast": 0.29, "worth.wild": 0.195}
    figures = {name: Estimate(value, 0.005, 9000, "points") for name, value in worths.items()}
    judged = judge(goal("worth=..20%"), figures)
    assert (judged.verdict, judged.figure) == ("missed", "worth.mat_beast")
    assert judge(goal("worth.pin=..20%"), figures).verdict == "met"
    assert judge(goal("worth.escape=..20%"), figures).verdict == "unmeasured"
