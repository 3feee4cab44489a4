"""Cards as data: what a config may say of them, and all that follows from a row."""

import re
import warnings

import numpy as np
import pytest

import matclash_env
from matclash_env import InputError
from matclash_env.errors import InputWarning
from matclash_env.games.mat_clash import Folkstyle
from matclash_env.registry import load_game
from support import AGENTS, is_over, play, positions


def folkstyle(**cards):
    return load_game("folkstyle", {"cards": cards})


def answers(game, attack):
    return set(game.table[attack].answered_by)


def test_a_count_may_stand_with_its_card_or_in_the_deck():
    config = {"cards": {"takedown": {"count": 3}, "suplex": {"like": "takedown"}}, "deck": {"suplex": 4}}
    deck = matclash_env.make("folkstyle", config).config["deck"]
    assert (deck["takedown"], deck["suplex"], deck["escape"]) == (3, 4, 6)


def test_the_full_config_names_the_cards_only_where_they_are_not_the_standard_ones():
    assert set(load_game("folkstyle", "wave1").full_config()) == {"deck", "rules"}
    game = folkstyle(suplex={"like": "takedown"}, block={"like": "defense", "answers": ["reversal"]})
    config = game.full_config()
    assert load_game("folkstyle", config).identity == game.identity
    config["deck"]["suplex"] = 7
    assert load_game("folkstyle", config).deck()["suplex"] == 7


def test_answers_pass_to_copies_on_both_sides_unless_a_copy_has_its_own():
    game = folkstyle(
        suplex={"like": "takedown"},
        slam={"like": "suplex", "answered_by": ["sprawl"]},
        block={"like": "defense"},
        sprawl={"like": "defense", "answers": ["takedown"]},
    )
    assert answers(game, "suplex") == {"scramble", "clone", "defense", "block", "sprawl"}
    assert answers(game, "slam") == {"sprawl"}
    assert answers(game, "pin") == {"defense", "block"}


def test_a_list_may_leave_out_and_respell_the_standard_cards_that_others_name():
    cards = [
        {"name": "Shot", "like": "takedown", "count": 9},
        {"name": "DEFENSE", "like": "defense", "count": 9},
    ]
    game = load_game("folkstyle", {"cards": cards})
    assert game.action_names == ("Shot", "DEFENSE", "draw", "pass", "end_turn")
    assert answers(game, "Shot") == {"DEFENSE"}


def test_a_rank_follows_the_points_unless_it_is_given():
    game = folkstyle(takedown={"points": 2}, escape={"rank": 9})
    assert [game.card_face(card)["rank"] for card in ("takedown", "escape", "stalling")] == [2, 9, -1]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ({"takedown": {"points": 100}}, "cards.takedown.points: expected a whole number from 0 to 99"),
        ({"takedown": {"answered_by": ["defence"]}}, "answered_by: unknown card 'defence'; the nearest is"),
        ({"takedown": {"answered_by": ["momentum"]}}, "'momentum' is a follow-up, so it cannot answer"),
        ({"takedown": {"follows": ["reversal"]}}, "cards.takedown.follows: only a follow-up follows a card"),
        ({"takedown": {"scoring": "steal"}}, "cards.takedown.scoring: only an answer can steal"),
        ({"pin": {"turn": "skip"}}, "cards.pin.turn: a threat is answered at once"),
        ({"wild": {"points": 1}}, "cards.wild.points: a card with 'plays_as' does only"),
        ({"joker": {"count": 1, "plays_as": "wild"}}, "'wild' is itself played as other cards"),
        ({"wild": {"ability": "on scoring: draw 1"}}, "cards.wild.ability: 'on scoring' does not fit"),
        ({"escape": {"ability": "on play: drwa 2"}}, "cards.escape.ability: .*'drwa'.*draw"),
        ({"Pass": {"like": "escape"}}, "two actions would be named 'pass'"),
        ({"escape": {"label": "Pin"}}, "another card is shown as 'Pin'"),
        ({"takedown": {"points": 99, "count": 900}}, "they could score 89,.*the limit is 30,000"),
        ({f"c{n}": {"like": "pin"} for n in range(48)}, "1 to 64 kinds of card, but this one has 65"),
        ({f"c{n}": {"like": "wild"} for n in range(28)}, "they need 193 actions; the limit is 192"),
    ],
)
def test_a_mistake_is_named(cards, message):
    with pytest.raises(InputError, match=message):
        folkstyle(**cards)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ({"escape": {"ability": "on being stopped: draw 1"}}, "on being stopped never fires"),
        ({"pin": {"ability": "on scoring: draw 1"}}, "on scoring never fires"),
        ({"escape": {"if_stopped": "top"}}, "'if_stopped' changes nothing"),
        ({"takedown": {"turn": "keep"}}, "nothing can stop it"),
    ],
)
def test_what_can_never_happen_is_warned_of(cards, message):
    with pytest.warns(InputWarning, match=message):
        folkstyle(**cards)


def test_a_new_card_has_its_own_text_and_face():
    face = folkstyle(suplex={"like": "feet_to_back", "points": 9, "ability": "on play: draw 2"}).card_face(
        "suplex"
    )
    assert (
        face["text"]
        == "From neutral: score 9 and take top. You win by fall unless they stop it. On play: draw 2."
    )
    assert (face["title"], face["kind"], face["badge"], face["points"]) == ("Suplex", "fall", "+9", 9)


def test_an_ability_that_needs_no_new_entries_keeps_the_encoding():
    plain, changed = folkstyle(), folkstyle(takedown={"ability": "on play: draw 1, score 1"})
    assert (changed.action_names, changed.layout.slices) == (plain.action_names, plain.layout.slices)


def test_bigger_scores_stay_within_the_space():
    config = {"cards": {"near_fall_4": {"points": 99, "count": 99}}}
    setup = {"first": 0, "hands": [["takedown", *["near_fall_4"] * 99], []]}
    env = play("folkstyle", "takedown end_turn pass " + "near_fall_4 end_turn pass " * 99, setup, config)
    assert env.view(AGENTS[0])["score"] == [3 + 99 * 99, 0]
    assert all(env.observation_space(agent).contains(env.observe(agent)) for agent in AGENTS)


def fullest_deck():
    origins = ["takedown", "reversal", "feet_to_back", "takedown", "pin", "wild", "escape", "reversal"]
    cards = {f"c{n}": {"like": origins[n % 8], "count": 1 + n % 2} for n in range(47)}
    cards["c0"]["ability"] = cards["c46"]["ability"] = "on play: discard 1, opponent discards 1, skip"
    return {"cards": cards}


def check_observation(env, agent):
    """Each field by kind, and those that abilities add, against the view."""
    game, view, observation = env.game, env.view(agent), env.observe(agent)["observation"]
    seat, rival = view["seat"], 1 - view["seat"]
    found = {f.name: (observation[game.layout.slices[f.name]] * f.unit).tolist() for f in game.layout.fields}
    pile, unshown = game.hidden(env.get_state().record(), seat)[0].values()
    lists = {"hand": view["hand"], "unseen": pile + unshown}
    for key in {"shown", "played", "discarded"} & set(view):
        lists |= {f"my_{key}": view[key][seat], f"their_{key}": view[key][rival]}
    for field, cards in lists.items():
        assert found[field] == [cards.count(name) for name in game.deck()]
    attack = (view["attack"] or {}).get("card")
    assert found["attack"] == [card.name == attack for card in game.table.attacks]
    for key in {"score", "hand_sizes", "to_discard", "loses_turn", "plays_again"} & set(view):
        assert found[key] == [view[key][seat], view[key][rival]]


def check_words(env):
    """A card has a reason if, and only if, the mask forbids it."""
    guide, view = env.game.guide, env.view(env.agent_selection)
    texts = [guide.prompt(view), *(guide.action_text(action, view) for action in view["legal"])]
    for card in set(view["hand"]):
        texts.append(reason := guide.why_not(card, view))
        assert bool(reason) != any(map(env.game.played_as, guide.card_actions(card, view)))
    assert all(re.fullmatch(r"([A-Z](?!.*(None|  |\.\.)).*\.)?", text) for text in texts), texts


def check_deck(name, config, steps):
    env = matclash_env.make(name, config)
    assert load_game(name, env.config).identity == env.game.identity
    for _ in positions(env, steps):
        assert env.game.violations(env.get_state().record()) == []
        assert not env.truncations[AGENTS[0]]
        for agent in AGENTS:
            check_observation(env, agent)
        if is_over(env):
            assert not any(re.search(r"None|[{}]|  | \.", event.text) for event in env.history(AGENTS[0]))
        else:
            check_words(env)


def test_64_kinds_play_and_are_observed():
    game = load_game("folkstyle_dual", fullest_deck())
    assert (len(game.deck()), len(game.action_names) > 128, len(game.table.attacks) > 32) == (64, True, True)
    check_deck("folkstyle_dual", fullest_deck(), 100)


@pytest.mark.parametrize("name", ["folkstyle", "freestyle"])
def test_random_decks_are_observed_and_explained(name):
    with warnings.catch_warnings(action="error", category=InputWarning):
        for seed in range(6):
            check_deck(name, matclash_env.random_config(name, seed), 30)


def test_random_configs_range_from_small_edits_to_new_lists_and_half_have_abilities():
    decks = [Folkstyle.random_config(np.random.default_rng(n))["cards"] for n in range(100)]
    assert sum(any("ability" in card for card in cards) for cards in decks) == pytest.approx(50, abs=15)
    assert 20 < sum(all(card["name"] != "takedown" for card in cards) for cards in decks) < 50
    assert sum(len(cards) == 17 for cards in decks) > 15
