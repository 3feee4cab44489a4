"""Seeded random decks: they leak nothing, lose no card, end by the rules, and can all be put into words."""

import functools
import itertools
import re

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env.games.scraplords.rules.cards import MAX_CHAIN
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY
from matclash_env.registry import load_game
from support import AGENTS, is_over, play, seen_by

EAGER = {
    "end_turn": 0.03,
    "recall": 0.03,
    "back": 0.2,
    "stop": 0.2,
    "draw": 0.5,
    "forward": 5,
    "duel_forward": 9,
}
"""Weights of actions. Even play seldom fights or scores, and so sets little off."""
FEUD = "when an enemy is defeated: defeat a chosen enemy; when a friend is defeated: may defeat enemies"
ECHOES = {
    "cards": {
        "feuder": {"like": "rivet_rat", "count": 30, "ability": FEUD},
        "echo": {
            "type": "usable_item",
            "count": 20,
            "ability": "when a friend is defeated: draw 1, return this card to your hand, gain 1 action",
        },
    }
}
"""Every defeat sets off more defeats."""


@functools.cache
def random_config(seed):
    return matclash_env.random_config("scraplords", seed)


def has_abilities(config):
    return any("ability" in card for card in config["cards"])


def with_abilities(count, first=0):
    configs = filter(has_abilities, map(random_config, itertools.count(first)))
    return list(itertools.islice(configs, count))


def eager_actions(names, masks, rng):
    weights = np.array([EAGER.get(name, 1) for name in names])
    return ((rng.random(masks.shape) ** (1 / weights) + 1) * masks).argmax(axis=-1)


def check_words(env, action):
    game, view = env.game, env.view(env.agent_selection)
    texts = [game.guide.prompt(view), *(game.guide.action_text(each, view) for each in view["legal"])]
    texts += filter(None, (game.guide.why_not(card, view) for card in set(view["hand"])))
    assert all(re.fullmatch(r"[A-Z].*[.?]", text) and "None" not in text for text in texts), texts
    assert len({game.guide.action_label(each, view) for each in view["legal"]}) == len(view["legal"])
    before = env.get_state()
    env.step(action)
    slot = game.slots[env.action_names[action]]
    assert game.narrate(before.record(0), slot, env.get_state().record(0), (0, 1)).strip(".")
    env.set_state(before)


def check_a_game(config, seed, every):
    """Each decision that interrupts another is checked, and a share of the rest."""
    env, rng = play("scraplords", "", None, config, seed), np.random.default_rng(seed)
    bot, interruptions = matclash_agents.load("heuristic", "scraplords", config), 0
    for step in range(400):
        if is_over(env):
            break
        action = int(eager_actions(env.action_names, env.observe(env.agent_selection)["action_mask"], rng))
        s = env.get_state().record(0)
        interruptions += s.task_count > 1
        if step % every == 0 or (s.task_count > 1 and interruptions % max(every // 10, 1) == 0):
            assert env.game.violations(s) == []
            for agent in AGENTS:
                assert env.observation_space(agent).contains(env.observe(agent))
                assert seen_by(env.redeal(agent, seed=step), agent) == seen_by(env, agent)
            check_words(env, action)
        env.step(bot.act(env) if rng.random() < 0.5 else action)


def test_random_configs_vary_and_about_half_have_abilities():
    configs = [random_config(seed) for seed in range(20)]
    assert 5 <= sum(map(has_abilities, configs)) <= 15
    assert {config["cards"][0]["name"] == "rivet_rat" for config in configs} == {True, False}
    assert {"decks" in config for config in configs} == {True, False}


@pytest.mark.slow
def test_random_decks_use_nearly_every_word():
    abilities = (own for config in with_abilities(150) for own in load_game("scraplords", config).abilities)
    used = {repr(clause.code) for own in abilities for ability in own for clause in ability.clauses}
    words = {repr(word) for kind in VOCABULARY.words.values() for word in kind}
    assert len(words - used) <= 2, words - used


@pytest.mark.parametrize(("count", "every"), [(2, 100), pytest.param(40, 20, marks=pytest.mark.slow)])
def test_abilities_leak_nothing_lose_no_card_and_have_words(count, every):
    for seed, config in enumerate(["night_shift", ECHOES, *with_abilities(count)]):
        check_a_game(config, seed, every)


@pytest.mark.parametrize("count", [8, pytest.param(100, marks=pytest.mark.slow)])
def test_every_chain_and_every_game_ends_by_the_rules(count):
    rng, longest = np.random.default_rng(0), 0
    for config in [ECHOES, *with_abilities(count)]:
        names, batch = (
            load_game("scraplords", config).action_names,
            matclash_env.make_batch("scraplords", 16, config),
        )
        out = batch.reset()
        for _ in range(20_000):
            out = batch.step(eager_actions(names, out.action_mask, rng), restart=False)
            if config is ECHOES:
                longest = max(longest, *(batch.get_state().record(row).chain for row in range(4)))
            if out.terminated.all():
                break
        assert out.terminated.all()
    assert longest == MAX_CHAIN


def test_a_reaction_is_asked_for_whether_or_not_it_is_held():
    setup = {"first": 0, "board": [{"d5": "rivet_rat"}, {}], "back_lots": [[], ["crane_queen"]]}
    held, lacking = (
        play("scraplords", "d5 forward", setup | {"hands": [[], [card]]}, "night_shift")
        for card in ("alarm_bell", "patch")
    )
    assert seen_by(held, "player_0") == seen_by(lacking, "player_0")
    assert [env.view("player_1")["legal"] for env in (held, lacking)] == [
        ["alarm_bell", "decline"],
        ["decline"],
    ]


def test_a_cost_that_only_the_hand_shows_to_be_too_high_is_still_asked_for():
    cards = {"picky": {"like": "tin_scout", "count": 2, "ability": "on scoring, discard 1 trap: draw 2"}}
    setup = {"first": 0, "board": [{"d5": "picky"}, {}]}
    held, lacking = (
        play("scraplords", "d5 forward", setup | {"hands": [[card], []]}, {"cards": cards})
        for card in ("tar_pit", "patch")
    )
    assert seen_by(held, "player_1") == seen_by(lacking, "player_1")
    assert [env.view("player_0")["legal"] for env in (held, lacking)] == [
        ["use_ability", "decline"],
        ["decline"],
    ]


def test_which_of_the_traps_that_were_seen_is_set_stays_secret():
    cards = {"spy": {"like": "tin_scout", "count": 2, "ability": "at end of turn: opponent shows their hand"}}
    setup = {"first": 1, "board": [{"d3": "tin_scout"}, {"c6": "spy"}], "hands": [["crusher", "tar_pit"], []]}
    one, two = (
        play("scraplords", f"end_turn d3 {trap} forward", setup, {"cards": cards})
        for trap in ("crusher", "tar_pit")
    )
    assert seen_by(one, "player_1") == seen_by(two, "player_1")
