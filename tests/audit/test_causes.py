"""The search for a simple policy, and the changes that are tried as causes."""

import numpy as np
import pytest

from matclash_audit.budget import QUICK, Plan
from matclash_audit.measures import causes, simple_policies
from matclash_audit.play.playing import shipped_weights
from matclash_env.registry import load_game


@pytest.mark.parametrize(
    ("game", "config", "keys"),
    [
        ("folkstyle", {"rules": {"draws": 5}, "deck": {"pin": 3}}, ["rules.draws", "cards.pin.count"]),
        ("freestyle", {"cards": {"throw": {"points": 9}}}, ["cards.throw.points"]),
        ("scuffle", {"charts": {"penalty": [3]}}, ["charts.penalty"]),
        ("grapple", {"fighters": [{}, {"skill": "low"}]}, ["fighters[1].skill"]),
        ("scraplords", {"deck": {"bolts": 12}}, ["cards.bolts.count"]),
        ("scraplords", {"cards": {"kite": {"like": "tin_scout", "count": 2}}}, ["cards.kite.count"]),
    ],
)
def test_each_change_from_the_default_is_undone_alone(game, config, keys):
    loaded = load_game(game, config)
    undone = [*causes.options_undone(loaded), *causes.cards_undone(loaded)]
    assert [variant.key for variant in undone] == keys
    for variant in undone:
        made = variant.made(loaded)
        left = [*causes.options_undone(made), *causes.cards_undone(made)]
        assert [other.key for other in left] == [key for key in keys if key != variant.key]


def test_a_card_is_taken_out_of_custom_decks():
    game = load_game("scraplords", {"decks": [{"bolts": 5, "magnet": 2}, {"rust": 5}]})
    made = causes.taken_out(game, "magnet").made(game)
    assert +made.deck() == {"bolts": 5, "rust": 5}


def test_an_order_is_told_with_its_exception():
    game = load_game("freestyle")
    names, ranks = ["wild_as_defense", "throw", "pass"], np.zeros((3, len(game.action_names)))
    actions = [game.action_names.index(name) for name in names]
    ranks[:, actions] = [[3, 2, 1], [3, 2, 1], [3, 2, 2.5]]
    policy = simple_policies.SimplePolicy.of(game, "searched order", "of preference", ranks)
    match = simple_policies.PolicyMatch(policy, None, None, None, np.isin(game.action_names, names))
    assert simple_policies.in_words(game, match) == (
        ["Wild as Defense", "Throw", "pass"],
        "When ahead, move pass up to just after Wild as Defense.",
    )


@pytest.mark.slow
def test_the_search_finds_an_order_that_holds_its_own_in_freestyle():
    game = load_game("freestyle")
    match, _ = simple_policies.searched_policy(Plan(game, QUICK, 0), shipped_weights(game), 20)
    assert simple_policies.passing([match]) == [match]
