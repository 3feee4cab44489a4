import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_agents.bots.belief import Beliefs
from matclash_agents.bots.network import Network, NetworkBot
from matclash_agents.bots.search import SearchBot
from matclash_env.registry import load_game
from support import AGENTS, is_over, play, positions


def test_games_that_look_alike_get_the_same_policy(game):
    (bot, other), compared = (matclash_agents.load("search:96", game, seed=3) for _ in range(2)), 0
    for step, env in enumerate(positions(matclash_env.make(game), 60)):
        if compared == 6:
            break
        if step % 3 == 0 and not is_over(env) and len(env.view(env.agent_selection)["legal"]) > 1:
            before, twin = env.state(), env.redeal(env.agent_selection, seed=step)
            assert other.policy(twin) == bot.policy(env)
            assert (env.state() == before).all()
            compared += 1
    assert compared > 3


def test_search_leans_toward_a_win_that_its_policy_does_not_know():
    """Player 0 leads, and the other has passed: a pass wins, and anything else gives a turn away."""
    game = load_game("folkstyle")
    actions, size = len(game.action_names), game.layout.size
    heads = ([(np.zeros((n, size), "f4"), np.zeros(n, "f4"))] for n in (actions, 1))
    env = play(
        "folkstyle", "takedown end_turn pass", {"first": 0, "hands": [["takedown", "pin"], ["escape"] * 6]}
    )
    policy = SearchBot("search", NetworkBot("blank", game, 0, Network([], *heads)), 0, 2000).policy(env)
    assert policy.pop("pass") > 2 * max(policy.values())


def belief_in(env, holds):
    """How much likelier than a plain redeal the seat to move thinks it that the other hand is such."""
    agent, other = env.agent_selection, AGENTS[env.agent_selection == "player_0"]
    twins = [env.redeal(agent, seed) for seed in range(300)]
    is_such = np.array([holds(twin.view(other)["hand"]) for twin in twins])
    belief = Beliefs(matclash_agents.load("ppo", env.game.name, env.config)).of(env)
    weights = belief.weights(np.array([twin.observe(other)["observation"] for twin in twins]))
    return weights[is_such].sum() / is_such.mean()


@pytest.mark.parametrize(
    "config", [None, {"cards": {"suplex": {"like": "takedown", "points": 4, "count": 2}}}]
)
def test_an_opponent_who_passes_on_the_bottom_is_thought_to_lack_an_answer(config):
    setup = {"first": 0, "hands": [["takedown"] * 3 + ["near_fall_2"] * 2, ["takedown"] * 2]}
    env = play("folkstyle", "takedown end_turn draw draw pass", setup | {"draws": ["takedown"] * 2}, config)
    assert belief_in(env, lambda hand: "reversal" in hand or "escape" in hand or "defense" in hand) < 0.8


def test_beliefs_favour_the_true_hand():
    bot, env, gains = matclash_agents.load("ppo", "folkstyle"), matclash_env.make("folkstyle"), []
    beliefs, batch = Beliefs(bot), matclash_env.make_batch("folkstyle", 1)
    for seed in range(25):
        env.reset(seed=seed)
        for _ in range(14):
            if not is_over(env):
                env.step(bot.act(env))
        if not is_over(env):
            seat = AGENTS.index(env.agent_selection)
            batch.set_state(env.get_state()[[0] * 500])
            batch.redeal(seat, np.arange(500))
            true = env.observe(AGENTS[1 - seat])["observation"]
            weights = beliefs.of(env).weights(np.vstack([true, batch.observe(1 - seat)]))
            gains.append(np.log(weights[0] / weights[1:].mean()))
    assert np.mean(gains) > 2 * np.std(gains) / len(gains) ** 0.5


def test_the_true_cards_of_earlier_positions_do_not_change_the_policy():
    moves, mine = "takedown end_turn pass", ["takedown"] * 3 + ["near_fall_2", "pin"]
    first, second = (
        matclash_agents.load("search:64", "folkstyle").policy(
            play("folkstyle", moves, {"first": 0, "hands": [mine, theirs]}, seed=seed)
        )
        for seed, theirs in enumerate([["takedown"] * 4, ["reversal", "escape", "defense", "wild"]])
    )
    assert first == second


def test_a_match_and_an_env_get_the_same_policy():
    bot, batch = matclash_agents.load("search:32", "folkstyle"), matclash_env.make_batch("folkstyle", 1)
    player, out, env, row = bot.player(1), batch.reset([5]), play("folkstyle", "", seed=5), np.arange(1)
    player.follow(batch, out)
    believed = 0
    while not is_over(env):
        if out.action_mask.sum() > 1:
            weights = player.weigh(batch, out, row, row, bot.rng)[out.action_mask > 0]
            np.testing.assert_allclose(list(bot.policy(env).values()), weights / weights.sum(), atol=1e-5)
            believed += len(bot.beliefs.of(env).entries)
        actions = np.array([bot.base.act(env)])
        env.step(actions[0])
        out = batch.step(actions)
        player.follow(batch, out, actions)
    assert believed > 0
