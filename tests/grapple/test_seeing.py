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
        "Player 1 loses 2 Sweat (32 left). The progression moves to Held for Player 0."
    )
    assert "Player 0 spends 3 Sweat (31 left). Player 1 loses 6 Tears (14 left)." in told[-1]
