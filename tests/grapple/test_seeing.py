"""What a seat sees of the cards, and what it never does."""

from collections import Counter

import numpy as np
import pytest

import matclash_env
from matclash_env.games.grapple.rules.cards import CARDS
from matclash_env.replay import Replay, play_back
from support import play, seen_by

PLAIN = {"skill": "high", "in_hand": "none", "kept": "none", "ally": False}
WITHDRAWAL = "versus wager_2 match raise_1 withdraw_e"


def table(theirs, river="3c"):
    deal = {"hidden": [["9s", "Ts"], theirs], "board": ["Js", "Qs", "9h", "2d", river]}
    return {"first": 0, "fighters": [PLAIN, PLAIN], "deals": [deal]}


def observed(env, agent):
    entries = env.observe(agent)["observation"] / env.game.layout.scale
    return {name: entries[part].tolist() for name, part in env.observation_fields.items()}


@pytest.mark.parametrize("length", range(1, 7))
def test_hidden_cards_stay_hidden_through_a_withdrawal_and_after(length):
    moves = " ".join(f"{WITHDRAWAL} step_e".split()[:length])
    one, two = play("grapple", moves, table(["Ac", "Ad"])), play("grapple", moves, table(["4c", "7d"], "Ks"))
    assert seen_by(one, "player_0") == seen_by(two, "player_0")
    assert one.view("player_1") != two.view("player_1")


def test_a_redeal_after_a_withdrawal_moves_the_hidden_cards():
    env = play("grapple", WITHDRAWAL, table(["Ac", "Ad"]))
    hands = {tuple(env.redeal("player_0", seed=seed).view("player_1")["hand"]) for seed in range(20)}
    assert len(hands) > 15


def test_a_redeal_forgets_the_cards_that_a_setup_names_for_later():
    env, hands = play("grapple", "", table(["Ac", "Ad"])), set()
    for seed in range(20):
        twin = env.redeal("player_0", seed=seed)
        twin.step(twin.action_names.index("versus"))
        hands.add(tuple(twin.view("player_1")["hand"]))
    assert len(hands) > 15


def test_chance_deals_a_null_card_and_the_named_ones_keep_their_places():
    deal = {"hidden": [[None, "As"], None], "face_up": None, "board": [None, "2c", None]}
    setup, moves = {"first": 0, "fighters": [PLAIN, PLAIN], "deals": [deal]}, "versus wager_1 match"
    views = [play("grapple", moves, setup, seed=seed).view("player_0") for seed in range(6)]
    assert all("As" in view["hand"] and view["versus"]["board"][1] == "2c" for view in views)
    assert all(view["versus"]["hidden_sizes"] == [2, 2] for view in views)
    assert len({tuple(view["hand"]) for view in views}) > 3
    assert len({view["versus"]["board"][0] for view in views}) > 3


def test_the_observation_shows_weapons_and_own_skills():
    fighters = [{"skill": "veteran", "in_hand": "knife", "kept": "none"}, {"skill": "mid", "blood": 12}]
    fighters[1] |= {"in_hand": "none", "kept": "club"}
    seen = observed(play("grapple", "", {"fighters": fighters}, "armed"), "player_0")
    knife, club = [5, 0, 0, 12, 0, 0, 23, 0, 2, 45, 0, 5], [0, 0, 3, 2, 0, 7, 5, 0, 13, 4, 0, 25]
    bare = [0, 0, 2, 0, 0, 5, 1, 0, 10, 4, 0, 25]
    assert (seen["hits"], seen["kept_hits"]) == (knife + bare, bare + club)
    assert seen["knockouts"] == [0, 0, 0, 1, 0, 1, 1, 1]
    assert (seen["skill"], seen["own_skill"]) == ([0, 0, 0, 0, 0, 1, 0, 0], [0, 0, 1, 0])


@pytest.mark.parametrize("rules", [{}, {"opening_limit": 1, "raise_limit": 0}])
def test_the_worked_round_of_the_rules_plays_out_as_told(rules):
    deal = {"hidden": [["Ad", "Jh"], ["Kd", "Jd"]], "board": ["Js", "7d", "2c", "9h", "3c"]}
    moves, wager, stage, hit = (
        ("versus wager_1 match hold hold hold hold hit", 1, "Put Over", 2)
        if rules
        else ("versus wager_2 match raise_1 match hold hold hold hit", 3, "Held", 5)
    )
    game = matclash_env.make("grapple", {"rules": rules}).game
    setup = {"first": 0, "fighters": [PLAIN, PLAIN], "deals": [deal]}
    told, guide = " ".join(play_back(Replay(game, 0, moves.split(), setup)).commentary), game.guide.rules()
    assert "a pair of jacks, so the highest card that differs decides: the ace beats the king." in told
    assert f"loses {wager} Sweat" in told
    assert f"Player 0 gains the advantage: {stage}" in told
    assert f"loses {hit} Tears" in told
    [result] = [step for step in guide if step.startswith("Step 6")]
    assert all(words in result for words in (f"{wager} Sweat", f"Neutral to {stage}", f"for {hit} Tears"))


def test_the_observation_sizes_up_the_hand():
    seen = observed(play("grapple", "versus wager_2 match hold raise_1", table(["Ac", "Ad"])), "player_0")
    assert np.reshape(seen["category"], (3, 9)).argmax(axis=1).tolist() == [1, 0, 0]
    assert seen["main_rank"] == [8, 11, 11]
    assert (seen["flush_draw"], seen["straight_outs"]) == ([1, 0, 0], [2, 0, 0])
    assert (seen["category_lead"], seen["overcards"]) == ([1], [2])
    assert (seen["wager"], seen["to_match"], seen["bets"]) == ([2], [1], [2, 0, 0, 0, 1, 0])
    places = {card: place for card, place in zip(CARDS, seen["cards"], strict=True) if place}
    assert places == {"9s": 1, "Ts": 1, "Js": 3, "Qs": 3, "9h": 3}


def test_every_card_is_dealt_equally_often():
    batch = matclash_env.make_batch("grapple", 26_000, {"fighters": [PLAIN, PLAIN]})
    batch.reset()
    for name in ("versus", "wager_1", "match"):
        out = batch.step(np.full(batch.size, batch.action_names.index(name)))
    cards = out.observation[:, batch.observation_fields["cards"]] > 0
    assert Counter(cards.sum(axis=1).tolist()) == {5: 26_000}
    assert np.abs(cards.sum(axis=0) - 2500).max() < 200  # Four standard deviations.


def test_a_showdown_is_told_in_full():
    moves = "versus wager_2 match hold hold hold hold pain_submission_3".split()
    told = play_back(
        Replay(matclash_env.make("grapple").game, 0, moves, table(["Ac", "Ad"], "Ks"))
    ).commentary
    assert told[-2] == (
        "Player 1 holds. The river is Ks. Player 0 shows Ts 9s: a straight flush to the king. "
        "Player 1 shows Ac Ad: a pair of aces. Player 0 wins, a standard result. "
        "Player 1 loses 2 Sweat (32 left). Player 0 gains the advantage: Held."
    )
    assert "Player 0 spends 3 Sweat (31 left). Player 1 loses 6 Tears (14 left)." in told[-1]


@pytest.mark.parametrize(
    ("progression", "words"),
    [
        (-3, "Player 1's advantage is cut from Pinned to Put Over."),
        (-2, "Player 1's advantage is wiped out: they are level."),
        (-1, "Player 0 gains the advantage: Put Over."),
        (1, "Player 0's advantage grows from Put Over to Pinned."),
    ],
)
def test_a_win_is_told_by_what_it_does_to_the_advantage(progression, words):
    setup = table(["Ac", "Ad"], "Ks") | {"progression": progression}
    moves = "versus wager_2 match hold hold hold hold".split()
    assert (
        play_back(Replay(matclash_env.make("grapple").game, 0, moves, setup)).commentary[-1].endswith(words)
    )


def test_the_rules_in_words_change_with_every_option():
    usual = matclash_env.make("grapple")
    for option, value in usual.config["rules"].items():
        changed = "basic" if isinstance(value, str) else not value if isinstance(value, bool) else value - 1
        game = matclash_env.make("grapple", {"rules": {option: changed}}).game
        assert game.guide.rules() != usual.game.guide.rules(), option
