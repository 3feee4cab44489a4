"""`auto` suits the run's steps and the game, and is settled once."""

import json

import pytest

from matclash_env.registry import load_game
from matclash_training import train
from matclash_training.auto import game_size
from matclash_training.recipe import Recipe, default_recipe, read_recipe, scheduled
from matclash_training.runs.folder import RunFolder
from matclash_training.sweep import sweep
from matclash_training.sweep.plan import value_text

QUICK = {"evaluation_games": 2, "threads": 1}


@pytest.mark.parametrize(
    ("name", "config", "size"),
    [("freestyle", "small", "tiny"), ("freestyle", None, "short"), ("freestyle_dual", None, "long")],
)
def test_a_games_size_is_judged_from_play(name, config, size):
    assert game_size(load_game(name, config)) == size


def test_a_shorter_run_gets_smaller_updates_but_a_given_value_stays():
    short, long = (read_recipe({"steps": steps, "epochs": 7}, default_recipe()) for steps in (10**5, 10**8))
    assert short.games < long.games
    assert short.minibatch < long.minibatch
    assert short.epochs == long.epochs == 7
    assert (short.focus, long.focus) == (1, 0.5)


def test_trained_weights_get_no_shaping(tmp_path):
    for start, shaped in ((None, True), ("ppo", False)):
        train("freestyle_dual", 1, tmp_path / str(start), recipe=QUICK, start_from=start)
        recipe = RunFolder(tmp_path / str(start)).read().recipe
        assert (any(recipe.lead_reward), min(recipe.gamma) < 1) == (shaped, shaped)


def test_a_resumed_run_keeps_the_values_that_auto_chose(tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    train("folkstyle", 1, tmp_path, recipe=QUICK)
    before = RunFolder(tmp_path).read().recipe
    with pytest.raises(KeyboardInterrupt):
        train(
            "folkstyle",
            10**9,
            tmp_path,
            recipe={"games": "Auto", "epochs": "auto"},
            resume=True,
            on_progress=stop,
        )
    assert RunFolder(tmp_path).read().recipe.model_dump() == before.model_dump() | {"steps": 10**9}


def test_a_sweep_over_steps_leaves_auto_to_each_run(tmp_path):
    sweep("folkstyle", out=tmp_path, vary={"steps": [1], "gamma": [0.9]}, recipe=QUICK, workers=1)
    assert json.loads((tmp_path / "sweep.json").read_text())["plan"]["recipe"]["games"] == "auto"
    result = sweep("folkstyle", out=tmp_path, vary={"gamma": [[0.9, 1]]}, resume=True, workers=1)
    assert [run["folder"] for run in result["runs"]] == [
        f"steps=1,gamma={g},seed=0" for g in (0.9, "0.9-to-1.0")
    ]


def test_from_trained_weights_auto_still_follows_the_steps():
    trained = default_recipe(load_game("freestyle_dual")).from_trained_weights()
    short, long = (trained.with_changes({"steps": steps, "focus": 0.7}, "test") for steps in (10**5, 10**7))
    assert short.minibatch < long.minibatch
    assert (short.focus, short.lead_reward, short.warm_up > 0) == (0.7, (0, 0), True)


def test_a_stored_recipe_gets_none_of_the_settings_that_are_newer_than_it():
    newer = {"focus": 1, "soap_block": 4096, "warm_up": 0}
    stored = default_recipe().model_dump(mode="json", exclude=set(newer))
    assert Recipe.read(stored, "stored").from_trained_weights().model_dump(include=set(newer)) == newer


def test_a_sweeps_run_resumes_with_what_auto_meant_when_it_began(tmp_path, monkeypatch):
    sweep("folkstyle", out=tmp_path, vary={"steps": [1]}, recipe=QUICK, workers=1)
    folder = RunFolder(tmp_path / "steps=1,seed=0")
    before = folder.read().recipe
    folder.checkpoint.unlink()
    monkeypatch.setattr("matclash_training.auto._power_of_two", lambda _: 256)
    sweep("folkstyle", out=tmp_path, resume=True, workers=1)
    assert folder.checkpoint.exists()
    assert folder.read().recipe.minibatch == before.minibatch != 256


def test_a_schedule_with_a_middle_bends_halfway():
    recipe = read_recipe({"entropy": [1, 0.2, 0], "gamma": [1, 1, 0.5]}, default_recipe())
    along = [scheduled(recipe.entropy, progress) for progress in (0, 0.25, 0.5, 0.75, 1, 1.1)]
    assert along == pytest.approx([1, 0.6, 0.2, 0.1, 0, 0])
    assert recipe.as_typed()["gamma"] == [1, 1, 0.5]
    assert [value_text("entropy", each) for each in ([1, 0, 0], [1, 0], [1, 1])] == [
        "1-to-0-to-0",
        "1-to-0",
        "1",
    ]
