"""Win rates, their intervals, and the arena."""

import itertools
import shutil

import numpy as np
import pytest

import matclash_agents
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.evaluation.intervals import interval
from matclash_agents.evaluation.ratings import _ratings, bradley_terry
from matclash_env import InputError
from matclash_env.registry import load_game


def test_each_deal_is_played_from_both_seats():
    """A bot with no chance in it wins exactly one game of each deal against itself."""
    result = matclash_agents.evaluate(
        "folkstyle", "user_bots:first_legal", "user_bots:first_legal", games=5001
    )
    assert (result["games"], result["wins"], result["losses"], result["win_rate"]) == (5002, 2501, 2501, 0.5)
    assert result["interval"] == pytest.approx([0.5, 0.5], abs=0.001)


def test_a_seed_fixes_a_match():
    one, same, other = (
        matclash_agents.evaluate("folkstyle", "random", "heuristic", 400, seed) for seed in (1, 1, 2)
    )
    assert one == same
    assert one["endings"] != other["endings"]
    assert one["win_rate"] < 0.25


def test_the_starters_record():
    """With nothing but pins, whoever starts wins."""
    deck = dict.fromkeys(load_game("folkstyle").config.deck, 0) | {"pin": 20}
    config = {"deck": deck, "rules": {"pin_after": 0}}
    result = matclash_agents.evaluate("folkstyle", "heuristic", "heuristic", 100, config=config)
    assert (result["starter"]["win_rate"], result["endings"], result["mean_steps"]) == (1, {"fall": 100}, 2)


@pytest.mark.parametrize(("deals", "chances"), [(20, [0.02, 0.1, 0.88]), (200, [0.2, 0.5, 0.3])])
def test_the_interval_covers_the_truth_about_95_times_in_100(deals, chances):
    rng, truth = np.random.default_rng(0), np.dot(chances, [0, 0.5, 1])
    intervals = [interval(rng.choice([0, 0.5, 1], deals, p=chances)) for _ in range(2000)]
    assert 0.935 < np.mean([low <= truth <= high for low, high in intervals]) < 0.995


def test_a_sweep_of_few_games_is_not_certain():
    assert interval(np.ones(5))[0] < 0.7


def test_bradley_terry_recovers_known_strengths():
    # Odds of 10 to 1 are 400 Elo points.
    ratings = bradley_terry(3, {(0, 1): 10 / 11, (1, 2): 10 / 11, (0, 2): 100 / 101}, games=10**7)
    assert ratings == pytest.approx([400, 0, -400], abs=0.1)


def test_the_arena_ranks_bots_and_sets_faulty_ones_apart():
    bots = ["random", "user_bots:raises", "heuristic", "user_bots:ignores_masks", "random"]
    result = matclash_agents.arena("folkstyle", bots, games=400)
    best, *rest = result["ratings"]
    assert best["bot"] == "heuristic"
    assert {row["bot"] for row in rest} == {"random", "random #5"}
    assert all(row["interval"][0] < row["rating"] < row["interval"][1] < best["interval"][0] for row in rest)
    faults = [(fault["bot"], fault["kind"]) for fault in result["faults"]]
    assert faults == [("user_bots:raises", "error"), ("user_bots:ignores_masks", "illegal_move")]
    assert len(result["matches"]) == 3
    [match] = [match for match in result["matches"] if match["bots"] == ["random", "heuristic"]]
    assert match["win_rate"] == matclash_agents.evaluate("folkstyle", "random", "heuristic", 400)["win_rate"]


def test_a_folder_is_a_list_of_bots(tmp_path):
    with pytest.raises(InputError, match="holds no checkpoints"):
        matclash_agents.arena("folkstyle", [tmp_path, "random"])
    for name in "ab":
        shutil.copy(shipped_checkpoint(load_game("folkstyle")), tmp_path / f"{name}.safetensors")
    rated = {row["bot"] for row in matclash_agents.arena("folkstyle", [tmp_path], games=20)["ratings"]}
    assert rated == {str(tmp_path / "a.safetensors"), str(tmp_path / "b.safetensors")}


@pytest.mark.parametrize("deals", [1, 10, 5000])
@pytest.mark.parametrize("count", [2, 4])
def test_a_bot_that_wins_every_game_is_rated_within_its_interval(count, deals):
    sweeps = {pair: np.ones(deals) for pair in itertools.combinations(range(count), 2)}
    rows = _ratings(list("abcd")[:count], sweeps, 0)
    assert rows[0]["bot"] == "a"
    assert all(row["interval"][0] < row["rating"] < row["interval"][1] for row in rows)
