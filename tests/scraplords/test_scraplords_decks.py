"""The draft, custom decks, and cards typed in by an owner."""

from collections import Counter

import numpy as np
import pytest

import matclash_agents
import matclash_env
from support import AGENTS, check_random_play, is_over, play, positions, random_actions, seen_by

CARDS = [
    {"name": "Big Ed", "type": "character", "attack": 7, "defense": 12, "value": 5},
    {"name": "Sniper Sue", "type": "Character", "attack": "3", "defense": 4, "value": 1, "range": 4},
    {"name": "Zoë", "type": "character", "attack": 4, "defense": 9, "value": 3, "First Strike": "yes"},
    {"name": "Gold Tooth", "type": "bounty item", "value": 4},
    {"name": "Ammo", "type": "ammo", "bonus": 3},
    {"name": "Quick Fix", "type": "quick fix", "bonus": 5},
    {"name": "Pit", "type": "defeating trap"},
    {"name": "Tele-Portal", "type": "Tele-Portal"},
]
DECKS = [
    {"Big Ed": 30, "Gold Tooth": 2, "Ammo": 30, "Pit": 10},
    {"Sniper Sue": 20, "Zoë": 20, "Quick Fix": 22, "Tele-Portal": 10},
]
CUSTOM = {"cards": CARDS, "decks": DECKS}


def own_cards(env, seat):
    places = env.game.places(env._record())
    return Counter(card for place in ("deck", "hand", "back-lot") for card in places[f"{place} {seat}"])


def test_the_draft_gives_each_player_half_of_both_piles():
    env, drafts = matclash_env.make("scraplords"), set()
    bounty_cards = {card["name"] for card in env.config["cards"] if "value" in card}
    for seed in range(20):
        env.reset(seed=seed)
        for seat in range(2):
            cards = own_cards(env, seat)
            assert cards.total() == 36
            assert sum(cards[name] for name in bounty_cards) == 16
        drafts.add(frozenset(cards.items()))
    assert len(drafts) == 20


def test_more_bounties_start_and_otherwise_a_coin_decides():
    env, after_a_tie = matclash_env.make("scraplords"), []
    for seed in range(300):
        env.reset(seed=seed)
        view = env.view("player_0")
        first, second = view["bounties"][view["first"]], view["bounties"][1 - view["first"]]
        assert first >= second
        if first == second:
            after_a_tie.append(view["first"])
    assert 0.38 < np.mean(after_a_tie) < 0.62


def test_two_different_custom_decks_play_whole_games():
    env, bot = (
        matclash_env.make("scraplords", CUSTOM),
        matclash_agents.load("heuristic", "scraplords", CUSTOM),
    )
    for seed in range(3):
        env.reset(seed=seed)
        assert [own_cards(env, seat) for seat in range(2)] == DECKS
        while not is_over(env):
            agent = env.agent_selection
            assert set(env.view(agent)["hand"]) <= set(DECKS[AGENTS.index(agent)])
            env.step(bot.act(env))
            assert env.game.violations(env._record()) == []
        view = env.view("player_0")
        assert view["result"]["how"] == "bounties"
        assert view["bounties"][view["result"]["winner"]] >= 8


def test_typed_numbers_are_the_ones_that_count():
    setup = {"first": 0, "hands": [["ammo"], ["quick fix"]], "board": [{"d3": "big ed"}, {"D4": "zoë"}]}
    env = play("scraplords", "d3 duel_forward spend_2 Ammo strike", setup, CUSTOM)
    env.step(env.action_names.index("Quick Fix"))
    attack = env.view("player_0")["attack"]
    assert (attack["total"], attack["defense"], attack["first_strike"]) == (2 * (7 + 3) + 1, 9 + 5, False)


def test_five_free_steps_reach_the_far_gate():
    env = play("scraplords", "", {"first": 0, "hands": [["Big Ed"], []]}, CUSTOM)
    for move in ["Big Ed", "d1", *["forward"] * 5]:
        env.step(env.action_names.index(move))
    view = env.view("player_0")
    assert (view["back_lots"][0], view["actions_left"], view["phase"]) == (["Big Ed"], 2, "turn")


def test_a_redeal_keeps_custom_decks_apart():
    for step, env in enumerate(positions(matclash_env.make("scraplords", CUSTOM), 300)):
        if step % 10 == 0:
            twin = env.redeal("player_0", seed=step)
            assert seen_by(twin, "player_0") == seen_by(env, "player_0")
            assert own_cards(twin, 0) == own_cards(env, 0)
            assert set(twin.view("player_1")["hand"]) <= set(DECKS[1])
            assert twin.game.violations(twin._record()) == []


def test_counts_and_decks_leave_the_spaces_alone():
    default = matclash_env.make("scraplords")
    for config in ({"deck": {"bolts": 0}}, {"decks": [{"tin_scout": 72}, ["bolts"] * 5]}):
        env = matclash_env.make("scraplords", config)
        assert (env.action_names, env.observation_fields) == (
            default.action_names,
            default.observation_fields,
        )


def test_the_full_config_of_typed_cards_reads_back():
    env = matclash_env.make("scraplords", CUSTOM)
    assert (matclash_env.make("scraplords", env.config)._tables == env._tables).all()


def test_a_thousand_upgrades_do_not_overflow():
    cards = [
        {"name": "giant", "type": "character", "attack": 99, "defense": 99, "value": 9},
        {"name": "shell", "type": "ammo", "bonus": 20},
    ]
    config = {"cards": cards, "decks": [{"giant": 1, "shell": 999}, {"giant": 1000}]}
    setup = {"first": 0, "hands": [["shell"] * 999, []], "board": [{"d3": "giant"}, {"d4": "giant"}]}
    env = play("scraplords", "d3 duel_forward spend_3" + " shell" * 999, setup, config)
    assert env.view("player_0")["attack"]["total"] == 3 * (99 + 20 * 999) + 1
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_the_longest_game_with_the_most_cards_ends_by_the_rules():
    numbers = {"type": "character", "attack": 99, "defense": 1, "value": 9}
    cards = [{"name": f"fighter {number}", **numbers} for number in range(150)]
    deck = {card["name"]: 6 for card in cards} | {"fighter 149": 106}
    config = {"cards": cards, "decks": [deck, deck], "rules": {"turn_limit": 1000, "bounties_to_win": 2000}}
    batch, rng = matclash_env.make_batch("scraplords", 1, config), np.random.default_rng(0)
    out = batch.reset()
    while out.how[0] < 0:
        out = batch.step(random_actions(out.action_mask, rng))
    assert batch.endings[out.how[0]] == "decision"


@pytest.mark.parametrize("seed", range(6))
def test_random_cards_and_options_keep_the_invariants(seed):
    rng = np.random.default_rng(seed)
    cards = matclash_env.make("scraplords").config["cards"]
    for card in cards:
        card["count"] = 2 * int(rng.integers(4))
        card |= {
            key: int(rng.integers(1, 6)) for key in ("attack", "defense", "value", "bonus") if key in card
        }
    rules = {"owner_may_claim": seed % 2, "scorer_counts": seed % 3 > 0, "turn_limit": 30}
    check_random_play("scraplords", {"cards": cards, "rules": rules}, steps=300, seed=seed)
