"""The house deck, counts by name, and the messages for mistakes."""

import re
from collections import Counter

import pytest

import matclash_env
from support import check_random_play, play

BLUE = {"name": "blue", "type": "action", "colour": "blue", "count": 20}
SHOT = {"name": "shot", "type": "scoring", "position": "neutral", "attack": "blue", "defend": "green"}


def counts(config, name):
    return [
        card["count"] for card in matclash_env.make("scuffle", config).config["cards"] if card["name"] == name
    ]


def test_the_house_deck():
    deck = Counter()
    for card in matclash_env.make("scuffle").config["cards"]:
        deck[card["name"]] += card["count"]
    assert deck == {
        **{"blue": 14, "yellow": 14, "green": 14},
        **{"takedown": 12, "escape": 6, "reversal": 6, "near_fall_2": 12, "near_fall_3": 6, "fall": 1},
        **{"penalty": 4, "stalling": 5, "conduct": 4, "end_of_period": 3},
    }


def test_a_count_for_a_shared_name_is_spread_and_one_card_overrides_it():
    assert counts({"deck": {"Takedown": 8}}, "takedown") == [2, 2, 1, 1, 1, 1]
    assert counts({"deck": {"takedown_blue_yellow": 5, "takedown": 0}}, "takedown") == [5, 0, 0, 0, 0, 0]


def test_counts_and_options_leave_the_spaces_alone():
    house = matclash_env.make("scuffle")
    changed = matclash_env.make("scuffle", {"deck": {"fall": 0, "blue": 500}, "rules": {"period_turns": 5}})
    assert changed.action_names == house.action_names
    assert changed.observation_space("player_0") == house.observation_space("player_0")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"cards": [BLUE, SHOT]}, "the scoring card 'shot' needs 'points'"),
        ({"cards": [BLUE, SHOT | {"points": 21}]}, "(card 'shot'): expected points from 0 to 20, or 'fall'"),
        ({"cards": [BLUE | {"points": 2}]}, "the action card 'blue' takes no 'points'"),
        ({"cards": [BLUE | {"colour": "red"}]}, "unknown colour 'red'"),
        ({"cards": [BLUE | {"cuont": 2}]}, "the nearest is 'count'"),
        ({"cards": [BLUE, BLUE]}, "would be typed alike"),
        ({"cards": [BLUE | {"name": "Ready!"}]}, "the actions 'Ready!' and 'ready' would be typed alike"),
        ({"cards": [BLUE, BLUE | {"name": "discard blue"}]}, "'discard blue' and 'discard_blue'"),
        ({"cards": [BLUE | {"name": f"c{n}", "count": 1} for n in range(129)]}, "the limit of 128"),
        ({"cards": [BLUE | {"count": 13}]}, "13 cards cannot deal two hands of 7"),
        ({"deck": {"blue": 914}}, "1,001 cards are more than the limit of 1,000"),
        ({"deck": {"takedwon": 3}}, "deck: unknown card 'takedwon'; the nearest is 'takedown'"),
        ({"charts": {"penalty": []}}, "charts.penalty: a chart has 1 to 16 steps"),
        ({"charts": {"stalling": ["dq", 1]}}, "no step can follow a disqualification"),
        ({"rules": {"period_turns": 0}}, "rules.period_turns: expected a whole number from 1 to 500"),
    ],
)
def test_a_bad_config_names_its_cause(config, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        matclash_env.make("scuffle", config)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"hands": [["blue"] * 8, []]}, "hands: player_0 has 8 cards, but the limit is 7"),
        ({"rows": [[], ["blue"] * 4]}, "rows: player_1 has 4 cards, but the limit is 3"),
        ({"rows": [["fall"], []]}, "rows: 'fall' is not an action card"),
        ({"draws": ["fall"], "discards": ["fall"]}, "uses 2 of 'fall', but the deck has 1"),
        ({"draws": ["takedown"]}, "unknown card 'takedown'; the nearest is 'takedown_"),
        ({"score": [15, 0]}, "a lead of 15 has already ended the match"),
        ({"period": "overtime", "score": [1, 0]}, "overtime needs a level score"),
        ({"period": 5}, "period: expected a whole number from 1 to 4"),
        ({"phase": "choice"}, "only periods 2 and 3"),
        ({"phase": "lay", "position": "top"}, "position: needs 'phase: turn'"),
        ({"rows": [[None], []]}, "rows: null is not an action card"),
        (
            {"hands": [None, []], "discards": [None] * 95},
            "lists 102 cards, but the deck has 101",
        ),
        ({"turns": 150}, "a period is over after 150"),
        ({"infractions": [{"penalty": 4}, {}]}, "4 on the penalty chart disqualify player_0"),
    ],
)
def test_a_bad_setup_names_its_cause(setup, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        play("scuffle", "", setup)


def test_a_setup_without_hands_deals_around_the_cards_that_it_names():
    env = play("scuffle", "", {"rows": [["blue"], []], "draws": ["fall"], "discards": ["conduct"] * 4})
    view = env.view("player_0")
    assert (view["hand_sizes"], view["pile_size"]) == ([7, 7], 101 - 14 - 1 - 4)
    assert env.game.violations(env.get_state().record(0)) == []


def test_null_is_dealt_at_random_and_an_empty_list_is_empty():
    def dealt(setup, agent, key="hand", moves=""):
        envs = [play("scuffle", moves, {"to_move": 0, **setup}, seed=seed) for seed in range(8)]
        assert all(env.game.violations(env.get_state().record(0)) == [] for env in envs)
        return {tuple(env.view(agent)[key]) for env in envs}

    assert dealt({"hands": [["fall"], []]}, "player_1") == {()}
    whole = dealt({"hands": [["fall"], None]}, "player_1")
    assert len(whole) == 8
    assert all(len(hand) == 7 and "fall" not in hand for hand in whole)
    for hands in (
        dealt({"hands": [[], [None, "fall"]]}, "player_1"),
        dealt({"discards": ["fall", None]}, "player_0", "discards"),
        dealt({"hands": [["conduct"] * 2, []], "draws": [None, "fall"]}, "player_0", moves="conduct conduct"),
    ):
        assert len(hands) > 3
        assert all(len(hand) == 2 and "fall" in hand for hand in hands)


def test_a_card_named_unknown_is_a_card():
    config = {"cards": {"unknown": {"like": "blue", "count": 1}}}
    env = play("scuffle", "unknown", {"to_move": 0, "hands": [["unknown", None], None]}, config)
    assert env.view("player_1")["rows"] == [["unknown"], []]


def test_a_mapping_changes_only_what_it_names():
    changes = {"Takedown": {"points": 3}, "takedown_blue_green": {"points": 5}, "cradle": {"like": "fall"}}
    house, changed = (matclash_env.make("scuffle", c).game.cards for c in (None, {"cards": changes}))
    assert [card.points for card in changed.values() if card.name == "takedown"] == [3, 3, 3, 5, 3, 3]
    assert changed.pop("cradle") == house["fall"].model_copy(update={"name": "cradle"})
    assert all(card == house[name] for name, card in changed.items() if card.name != "takedown")


def test_a_coin_picks_the_first_dealer():
    env, dealt_by_player_1 = matclash_env.make("scuffle"), 0
    for seed in range(400):
        env.reset(seed=seed)
        dealt_by_player_1 += env.view("player_0")["dealer"]
    assert 160 < dealt_by_player_1 < 240


@pytest.mark.parametrize("size", [1, 20])
def test_any_hand_size_plays_within_the_same_encoding(size):
    config = {"rules": {"hand_size": size, "period_turns": 20}}
    env = play("scuffle", "", config=config)
    assert env.view("player_0")["hand_sizes"] == [size, size]
    assert env.observation_fields == matclash_env.make("scuffle").observation_fields
    check_random_play("scuffle", config, 100)
