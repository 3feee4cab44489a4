"""The examples that need no other trainer."""

import runpy

import pytest

import matclash_agents
from support import ROOT, play


def example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))


def test_monte_carlo_beats_the_policy_that_it_plays_out_with():
    names = example("monte_carlo")
    player = names["MonteCarlo"]("folkstyle", redeals=16, policy="random")
    assert names["points"]("folkstyle", player, "random", 15).mean() > 0.7


def test_monte_carlo_does_not_look_at_hidden_cards():
    make = example("monte_carlo")["MonteCarlo"]
    for seed in range(10):
        env = play("folkstyle", "", seed=seed)
        twin = env.redeal(env.agent_selection, seed)
        assert make("folkstyle", 2).act(env) == make("folkstyle", 2).act(twin)


@pytest.mark.slow
def test_a_clone_of_the_heuristic_plays_nearly_as_well(tmp_path):
    games, clone = tmp_path / "games.parquet", tmp_path / "clone.onnx"
    matclash_agents.evaluate("folkstyle", "heuristic", "random", 4000, save_games=games)
    example("clone_bot")["clone"](games, clone, "heuristic")
    assert matclash_agents.evaluate("folkstyle", clone, "heuristic", seed=1)["interval"][0] > 0.44
    with pytest.raises(ValueError, match="was made for 'folkstyle-v0'"):
        matclash_agents.load(clone, "freestyle")


@pytest.mark.slow
def test_psro_answers_the_equilibrium_of_its_population(tmp_path):
    settings = {"config": "small", "recipe": {"threads": 1, "evaluation_games": 2}}
    rounds = example("psro")["psro"]("freestyle", tmp_path, 2, 100_000, 400, **settings)
    (first, match), (second, _) = rounds
    assert match["interval"][0] > 0.6
    assert (first, second) == ("mix:random=1", f"mix:{tmp_path / 'round_0' / 'bot.safetensors'}=1.0000")
