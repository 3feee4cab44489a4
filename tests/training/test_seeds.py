"""A 64-bit seed that became a float has lost digits, so it would deal another game."""

import gymnasium
import numpy as np
import pytest

import matclash_agents
from matclash_app.cli import main
from matclash_env import InputError
from matclash_training import exploit, make_vec_env, train
from matclash_training.sweep import sweep

SEED = 2**63 + 12345
NAME = "matclash/folkstyle-v0"
CALLS = {
    "load": lambda seed: matclash_agents.load("random", "folkstyle", seed=seed),
    "evaluate": lambda seed: matclash_agents.evaluate("folkstyle", "random", "random", 2, seed),
    "arena": lambda seed: matclash_agents.arena("folkstyle", ["random", "heuristic"], 2, seed),
    "env": lambda seed: gymnasium.make(NAME).reset(seed=seed),
    "vector": lambda seed: gymnasium.make_vec(NAME, 2).reset(seed=seed),
    "vector's list": lambda seed: gymnasium.make_vec(NAME, 2).reset(seed=[1, seed]),
    "vector's array": lambda seed: gymnasium.make_vec(NAME, 2).reset(seed=np.array([seed, seed])),
    "vec_env": lambda seed: make_vec_env("folkstyle", 2, seed=seed),
    "train": lambda seed: train("folkstyle", 1, "run", seed=seed),
    "sweep": lambda seed: sweep("folkstyle", 1, "run", seeds=[seed]),
    "exploit": lambda seed: exploit("folkstyle", "random", 1, "run", seed=seed),
}


@pytest.mark.parametrize("call", CALLS)
def test_it_is_refused_wherever_a_seed_enters(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="float"):
        CALLS[call](float(SEED))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("flags", ["--seed", "--seeds 1"])
def test_it_is_refused_as_text(flags, tmp_path, capsys):
    assert main(["train", "folkstyle", "--out", str(tmp_path), *flags.split(), repr(float(SEED))]) == 2
    assert "float" in capsys.readouterr().err


def test_a_seed_from_an_array_of_integers_deals_its_game():
    env = gymnasium.make(NAME, seat=0)
    assert (env.reset(seed=np.uint64(SEED))[0] == env.reset(seed=SEED)[0]).all()
