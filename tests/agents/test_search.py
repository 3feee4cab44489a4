import numpy as np

import matclash_agents
import matclash_env
from matclash_agents.bots.belief import shipped_belief
from matclash_agents.bots.network import Network, NetworkBot
from matclash_agents.bots.search import SearchBot
from matclash_env.registry import load_game
from support import is_over, play, positions


def test_games_that_look_alike_get_the_same_policy(game):
    bot, compared = matclash_agents.load("search:96", game, seed=3), 0
    for step, env in enumerate(positions(matclash_env.make(game), 60)):
        if (
            step % 3 == 0
            and compared < 12
            and not is_over(env)
            and len(env.view(env.agent_selection)["legal"]) > 1
        ):
            before, twin = env.state(), env.redeal(env.agent_selection, seed=step)
            assert matclash_agents.load("search:96", game, seed=3).policy(twin) == bot.policy(env)
            assert (env.state() == before).all()
            compared += 1
    assert compared > 3


def test_search_finds_a_win_that_its_policy_does_not_know():
    """Player 0 leads, and the other has passed: a pass wins, and anything else gives a turn away."""
    game = load_game("folkstyle")
    actions, size = len(game.action_names), game.layout.size
    heads = ([(np.zeros((n, size), "f4"), np.zeros(n, "f4"))] for n in (actions, 1))
    env = play(
        "folkstyle", "takedown end_turn pass", {"first": 0, "hands": [["takedown", "pin"], ["escape"] * 6]}
    )
    policy = SearchBot("search", NetworkBot("blank", game, 0, Network([], *heads)), 0, 2000).policy(env)
    assert policy["pass"] > 0.9


def test_the_belief_doubts_a_mat_beast_that_was_not_played():
    moves = "draw draw takedown end_turn escape end_turn takedown end_turn"
    hands = [["takedown"] * 5 + ["reversal"] * 5, ["escape"] * 3 + ["defense"] * 4 + ["momentum"] * 3]
    env = play("folkstyle", moves, {"first": 0, "hands": hands, "draws": ["escape", "escape"]})
    twins = [env.redeal("player_1", seed) for seed in range(300)]
    has_beast = np.array(["mat_beast" in twin.view("player_0")["hand"] for twin in twins])
    theirs = np.array([twin.observe("player_0")["observation"] for twin in twins])
    weights = shipped_belief(env.game).weights(env.observe("player_1")["observation"], theirs)
    assert weights[has_beast].mean() < 0.5 * weights[~has_beast].mean()
