"""Whole duals, from the first deal to the reward."""

import pytest

import matclash_env
from support import AGENTS, is_over, play, positions

DUALS = ["folkstyle_dual", "freestyle_dual"]
TEAM_POINTS = {"fall": 6, "tech_fall": 5, "major_decision": 4, "decision": 3}


def team_score(bouts):
    return [sum(TEAM_POINTS[bout["how"]] for bout in bouts if bout["winner"] == seat) for seat in range(2)]


def ending_on_points(game, margin):
    if game == "freestyle_dual":
        return "tech_fall" if margin >= 10 else "decision"
    return "tech_fall" if margin >= 15 else "major_decision" if margin >= 8 else "decision"


@pytest.mark.parametrize("game", DUALS)
def test_random_duals_are_scored_by_the_book(game):
    lengths = set()
    for env in positions(matclash_env.make(game), 15_000):
        if not is_over(env):
            assert env.rewards == {"player_0": 0, "player_1": 0}
            continue
        view = env.view("player_0")
        bouts, total = view["bouts"], view["team_score"]
        after_five = team_score(bouts[:5])
        assert total == team_score(bouts)
        assert len(bouts) == (6 if after_five[0] == after_five[1] else 5)
        assert view["result"] == {"winner": total.index(max(total)), "how": "decision"}
        assert env.rewards[AGENTS[view["result"]["winner"]]] == 1
        for bout in bouts:
            margin = bout["score"][bout["winner"]] - bout["score"][1 - bout["winner"]]
            assert bout["how"] == "fall" or (margin >= 0 and bout["how"] == ending_on_points(game, margin))
        lengths.add(len(bouts))
    assert lengths == {5, 6}


@pytest.mark.parametrize("game", DUALS)
def test_each_bout_has_its_own_deal_however_the_last_one_went(game):
    hands = {tuple(play(game, "pass pass " * bouts).view("player_0")["hand"]) for bouts in range(5)}
    assert len(hands) == 5
    quick, slow = play(game, "pass pass"), play(game, "draw draw pass draw pass")
    assert [quick.view(agent)["hand"] for agent in AGENTS] == [slow.view(agent)["hand"] for agent in AGENTS]


@pytest.mark.parametrize("game", DUALS)
def test_a_setup_holds_for_one_bout_only(game):
    env = play(game, "pass pass", {"hands": [[], []], "draws": ["pin", "takedown"]})
    assert env.view("player_0")["hand"] == play(game, "pass pass").view("player_0")["hand"]


def test_a_duals_words_speak_of_the_dual_and_its_team_score():
    bouts = [{"winner": 0, "how": "decision"}] * 3 + [{"winner": 1, "how": "fall"}]
    env = play("freestyle_dual", "throw pass", {"first": 0, "hands": [["throw"], []], "bouts": bouts})
    guide = env.game.guide
    assert [guide.verdict(env.view(agent)) for agent in AGENTS] == [
        "You win the dual, 15-6 in team points.",
        "You lose the dual, 6-15 in team points.",
    ]
    assert guide.rules()[0].startswith("Win the dual with the higher team score")
