"""Observations worked out by hand, in cards and points."""

from collections import Counter

import pytest

from support import play

SHARED = "takedown reversal defense momentum {} wild pin mat_beast feet_to_back"
CARDS = {
    "folkstyle": "escape near_fall_2 near_fall_3 near_fall_4 comeback cut_em scramble clone "
    + SHARED.format("stalling"),
    "freestyle": SHARED.format("passivity") + " chest_wrap throw leg_lace gut_wrench push_out",
}


def fields(env, seat):
    observation = env.observe(f"player_{seat}")["observation"]
    return {
        field.name: (observation[env.observation_fields[field.name]] * field.unit).tolist()
        for field in env.game.layout.fields
    }


def check(env, seat, **expected):
    found = fields(env, seat)
    assert {name: found[name] for name in expected} == expected


def cards(style, **counts):
    return [counts.get(card, 0) for card in CARDS[style].split()]


def test_every_folkstyle_field():
    setup = {
        "first": 0,
        "hands": [["takedown", "defense", "defense", "pin"], ["wild", "escape", "clone"]],
        "shown": [["pin"], ["escape"]],
        "draws": ["momentum"],
    }
    env = play("folkstyle", "takedown end_turn draw wild_as_reversal end_turn", setup)
    unseen = Counter(env.config["deck"]) - Counter(takedown=1, defense=2, pin=1, wild=1, escape=1)
    assert fields(env, 0) == {
        "hand": cards("folkstyle", defense=2, pin=1),
        "my_shown": cards("folkstyle", pin=1),
        "their_shown": cards("folkstyle", escape=1),
        "my_played": cards("folkstyle", takedown=1),
        "their_played": cards("folkstyle", wild=1),
        "unseen": cards("folkstyle", **unseen),
        "attack": [0, 1, 0, 0, 0],
        "my_attack": [0],
        "my_move": [1],
        "phase": [1, 0, 0],
        "position": [0, 0, 1],
        "score": [3, 2],
        "lead": [1],
        "ahead": [1],
        "hand_sizes": [3, 3],
        "pile_size": [47],
        "draws_left": [2, 1],
        "passed": [0],
        "pin_wait": [0],
        "pin_banned": [0, 0],
        "started": [1],
        "their_declined": [0, 0, 0, 1, 1],
        "their_drawn_since": [0, 0, 0, 0, 0],
        "my_declined": [0, 0, 0, 0, 1],
        "my_drawn_since": [0, 0, 0, 0, 0],
        "transition_running": [0, 0],
    }
    check(env, 1, score=[2, 3], lead=[-1], ahead=[-1], position=[0, 1, 0], my_attack=[1], my_move=[0])


def test_a_threat_and_its_transition():
    env = play("folkstyle", "feet_to_back", {"first": 0, "hands": [["feet_to_back"], []]})
    check(env, 1, phase=[0, 1, 0], attack=[0, 0, 0, 0, 1], transition_running=[0, 1], pin_wait=[1], lead=[-7])


def test_a_pass_and_the_draws_since():
    setup = {"first": 0, "hands": [["stalling"], ["takedown"]]}
    env = play("folkstyle", "pass", setup)
    check(env, 1, passed=[1], their_declined=[1, 0, 0, 0, 0], their_drawn_since=[0] * 5)
    env = play("folkstyle", "pass takedown end_turn draw stalling", setup)
    check(env, 1, passed=[0], pin_banned=[0, 1])
    check(env, 1, their_declined=[1, 0, 0, 1, 0], their_drawn_since=[2, 0, 0, 1, 0])


def test_freestyles_tiebreak_counts_only_moves_that_stood():
    setup = {"first": 0, "hands": [["push_out"], ["takedown"]]}
    check(play("freestyle", "", setup), 1, biggest_move=[0, 0], last_scorer=[0, 0], wins_tie=[1])
    env = play("freestyle", "push_out end_turn takedown end_turn", setup)
    check(env, 1, biggest_move=[0, 1], last_scorer=[0, 1], wins_tie=[0], score=[2, 1])
    check(env, 1, their_played=cards("freestyle", push_out=1), attack=[1, 0, 0, 0, 0, 0, 0])
    env.step(env.action_names.index("pass"))
    check(env, 1, biggest_move=[2, 1], last_scorer=[1, 0], wins_tie=[1], passed=[0])


@pytest.mark.parametrize("game", ["folkstyle_dual", "freestyle_dual"])
def test_a_dual_shows_the_team_score_and_the_bouts_number(game):
    check(play(game, ""), 0, team_score=[0, 0], bout_number=[1, 0, 0, 0, 0, 0], pin_wait=[2])
    env = play(game, "feet_to_back pass", {"first": 0, "hands": [["feet_to_back"], []]})
    check(env, 0, team_score=[6, 0], team_lead=[6], bout_number=[0, 1, 0, 0, 0, 0])
    check(env, 1, team_score=[0, 6], team_lead=[-6], their_declined=[0] * 5, their_played=cards(game[:9]))
    bouts = [{"winner": 0, "how": "decision"}] * 2 + [{"winner": n, "how": "fall"} for n in (0, 1, 1)]
    check(play(game, "", {"bouts": bouts}), 0, team_score=[12, 12], bout_number=[0, 0, 0, 0, 0, 1])


@pytest.mark.parametrize("style", CARDS)
def test_a_redeal_draws_the_hidden_hand_from_the_unseen_cards(style):
    setup = {
        "first": 0,
        "hands": [["pin", "takedown"], ["mat_beast", "wild", "wild"]],
        "shown": [[], ["wild"]],
    }
    env = play(style, "takedown", setup)
    hidden = Counter()
    for seed in range(300):
        hand = env.redeal("player_0", seed=seed).view("player_1")["hand"]
        hand.remove("wild")
        assert len(hand) == 2
        hidden.update(hand)
    assert set(hidden) == set(CARDS[style].split()) - {"pin"}
    assert hidden["defense"] == pytest.approx(600 * 9 / 52, abs=37)  # Four standard deviations.
    assert env.view("player_1")["hand"] == ["mat_beast", "wild", "wild"]
