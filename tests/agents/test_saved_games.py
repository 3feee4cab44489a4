"""A match's decisions in a Parquet file."""

import json
import sys

import numpy as np
import pyarrow.parquet
import pytest

import matclash_agents
import matclash_env
from matclash_agents.bots.bot import Bot
from matclash_env import InputError
from support import AGENTS, is_over


@pytest.mark.parametrize(
    "second", ["heuristic", pytest.param("user_bots:FirstLegal", marks=pytest.mark.slow)]
)
def test_the_file_holds_every_decision_of_the_same_match(second, tmp_path, monkeypatch):
    monkeypatch.setattr(Bot, "deals_at_once", 4)
    monkeypatch.setattr("matclash_agents.evaluation.saved_games._ROW_GROUP_BYTES", 50_000)
    path, env = tmp_path / "games.parquet", matclash_env.make("folkstyle")
    result = matclash_agents.evaluate("folkstyle", "ppo", second, 20, save_games=path)
    assert result == matclash_agents.evaluate("folkstyle", "ppo", second, 20)
    assert list(tmp_path.iterdir()) == [path]
    file = pyarrow.parquet.ParquetFile(path)
    assert file.num_row_groups > 3
    assert json.loads(file.schema_arrow.metadata[b"actions"]) == list(env.action_names)

    rows, wins = file.read().to_pylist(), 0
    bots = {name: matclash_agents.load(name, "folkstyle") for name in ("ppo", second)}
    for game in range(20):
        decisions = [row for row in rows if row["game"] == game]
        env.reset(seed=decisions[0]["seed"])
        for step, row in enumerate(decisions):
            assert (row["deal"], row["step"], AGENTS[row["seat"]]) == (game // 2, step, env.agent_selection)
            assert row["bot"] == ("ppo" if row["seat"] == game % 2 else second)
            seen, policy = env.last()[0], bots[row["bot"]].policy(env)
            assert (row["observation"], row["mask"]) == (
                seen["observation"].tolist(),
                seen["action_mask"].tolist(),
            )
            expected = [policy.get(name, 0) for name in env.action_names]
            np.testing.assert_allclose(row["probabilities"], expected, atol=1e-4)
            env.step(row["action"])
        assert is_over(env)
        assert all(row["result"] == env.rewards[AGENTS[row["seat"]]] for row in decisions)
        wins += env.rewards["player_0"] == 1
    assert result["by_seat"][0]["win_rate"] == wins / 20


def test_a_match_that_fails_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match="ZeroDivisionError"):
        matclash_agents.evaluate(
            "folkstyle", "ppo", "user_bots:raises", 20, save_games=tmp_path / "a.parquet"
        )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("old.parquet", "already exists"),
        ("a.csv", "ends in .parquet"),
        ("old.parquet/a.parquet", "cannot be written"),
    ],
)
def test_a_bad_name_is_refused(name, message, tmp_path):
    (tmp_path / "old.parquet").write_text("mine")
    with pytest.raises(InputError, match=message):
        matclash_agents.evaluate("folkstyle", "ppo", "random", 2, save_games=tmp_path / name)


def test_a_missing_library_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match="extra 'parquet'"):
        matclash_agents.evaluate("folkstyle", "ppo", "random", 2, save_games=tmp_path / "a.parquet")


def test_of_two_matches_that_race_for_a_name_the_first_to_finish_keeps_it(tmp_path):
    path = tmp_path / "games.parquet"

    class Overtaken:
        def probabilities(self, observation, action_mask):
            path.write_text("the other match's")
            return action_mask

    with pytest.raises(InputError, match="already exists"):
        matclash_agents.evaluate("folkstyle", Overtaken(), "random", 2, save_games=path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the other match's"]
    matclash_agents.evaluate("folkstyle", "random", "random", 2, save_games=path, force=True)
    assert pyarrow.parquet.read_table(path).num_rows > 0
