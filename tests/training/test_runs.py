"""A run's folder, its recipe, and carrying on after a stop."""

import signal

import filelock
import numpy as np
import pytest
from safetensors.numpy import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import matclash_agents
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.openspiel import SmallGame
from matclash_env import InputError
from matclash_env.files.shipped import shipped_configs
from matclash_env.registry import load_game
from matclash_training import exploit, train
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.self_play import SelfPlayEnv
from matclash_training.ppo.state import export_state, import_state
from matclash_training.recipe import Recipe, default_recipe, read_recipe
from matclash_training.runs.folder import RunFolder

ROLLOUT = 512
TINY = {"games": 32, "rollout": 16, "minibatch": 128, "trunk": [16], "evaluation_games": 20, "threads": 1}


def tiny(out, rollouts, changes=None, **options):
    return train("folkstyle", rollouts * ROLLOUT, out, recipe=TINY | (changes or {}), **options)


def logged(out, tag):
    events = EventAccumulator(str(out / "tensorboard")).Reload()
    return [(event.step, event.value) for event in events.Scalars(tag)]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stop_after(rollouts):
    return lambda steps, *_: steps == rollouts * ROLLOUT and signal.raise_signal(signal.SIGINT)


def test_a_short_run_beats_random(tmp_path):
    result = train("folkstyle", 400_000, tmp_path, recipe={"games": 512, "minibatch": 1024, "threads": 1})
    assert matclash_agents.evaluate("folkstyle", result["checkpoint"], "random")["interval"][0] > 0.75


def test_the_checkpoint_and_the_logs_describe_the_run(tmp_path):
    result = tiny(tmp_path, 2, config="wave1", seed=7)
    checkpoint = read_checkpoint(result["checkpoint"], load_game("folkstyle"))
    assert (checkpoint.steps, checkpoint.seed, checkpoint.recipe["trunk"]) == (1024, 7, [16])
    assert checkpoint.config == load_game("folkstyle", "wave1").full_config()
    for tag in (
        "train/value_loss",
        "train/entropy",
        "time/steps_per_second",
        "win_rate/random",
        "win_rate/heuristic",
    ):
        assert [step for step, _ in logged(tmp_path, tag)] == [512, 1024]


def test_the_bot_can_be_the_mean_of_the_runs_weights(tmp_path):
    latest, name = [], "policy.0.weight"

    def note(*_):
        latest.append(load_file(RunFolder(tmp_path).state)[f"weights/{name}"])

    result = tiny(tmp_path, 3, {"average": 1, "save_seconds": 0}, on_progress=note)
    np.testing.assert_allclose(load_file(result["checkpoint"])[name], np.mean(latest, axis=0), atol=1e-6)
    assert (latest[0] != latest[2]).any()


def test_one_seed_gives_one_bot(tmp_path):
    weights = [RunFolder(tmp_path / name) for name in "abc"]
    for folder, seed in zip(weights, (1, 1, 2), strict=True):
        tiny(folder.path, 2, seed=seed)
    a, b, c = (load_file(folder.checkpoint)["policy.0.weight"] for folder in weights)
    assert (a == b).all()
    assert (a != c).any()


def test_ctrl_c_saves_and_resuming_keeps_the_schedule_and_the_curves(tmp_path):
    with pytest.raises(KeyboardInterrupt, match="Saved at step 1,024"):
        tiny(tmp_path, 4, {"learning_rate": [0.004, 0]}, on_progress=stop_after(2))
    assert train("folkstyle", out=tmp_path, resume=True)["steps"] == 2048
    steps, rates = zip(*logged(tmp_path, "train/learning_rate"), strict=True)
    assert steps == (512, 1024, 1536, 2048)
    assert rates == pytest.approx([0.004, 0.003, 0.002, 0.001])


@pytest.mark.parametrize("optimizer", ["adam", "soap"])
def test_resuming_restores_weights_and_optimiser(optimizer, tmp_path):
    tiny(tmp_path, 3, {"epochs": 1, "anchor": 0.1, "average": 0.5, "optimizer": optimizer})
    run, saved = RunFolder(tmp_path).read(), load_file(RunFolder(tmp_path).state)
    learner = Learner(run.game, run.recipe, run.seed, run.steps)
    import_state(learner, saved)
    restored = export_state(learner)
    assert restored.keys() == saved.keys()
    assert all((restored[name] == saved[name]).all() for name in saved)
    assert saved["exp_avg_sq/policy.0.weight"].any()
    assert (saved["anchor/policy.0.weight"] != saved["weights/policy.0.weight"]).any()

    train("folkstyle", 4 * ROLLOUT, tmp_path, resume=True)
    later = load_file(RunFolder(tmp_path).state)
    assert 0 < later["step/policy.0.weight"] - saved["step/policy.0.weight"] <= ROLLOUT / 128
    assert 0 < np.abs(later["weights/value.0.weight"] - saved["weights/value.0.weight"]).max() < 0.02


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    tiny(out, 1)
    return out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "already holds a run"),
        ({"resume": True, "game": "freestyle"}, "trains folkstyle, not freestyle"),
        ({"resume": True, "config": "wave1"}, "cannot change its config"),
        ({"resume": True, "steps": 100}, "steps is the run's total"),
        ({"resume": True, "seed": 5}, "cannot change its seed"),
        ({"resume": True, "opponent": "random"}, "cannot change its opponent"),
        ({"resume": True, "recipe": {"gamma": 0.5}}, "cannot change its recipe's gamma"),
    ],
)
def test_a_run_is_never_overwritten_or_changed_by_accident(finished, options, message):
    before = contents(finished)
    with pytest.raises(InputError, match=message):
        train(**{"game": "folkstyle", "steps": 5000, "out": finished} | options)
    assert contents(finished) == before


def test_two_trainers_cannot_share_a_folder(finished):
    with filelock.FileLock(finished / ".lock"), pytest.raises(InputError, match="another process"):
        train("folkstyle", out=finished, resume=True)


def test_other_folders_are_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="is not empty"):
        tiny(tmp_path, 1)
    with pytest.raises(InputError, match="cannot hold a run"):
        tiny(tmp_path / "notes.txt", 1)
    with pytest.raises(InputError, match="no run to resume"):
        tiny(tmp_path, 1, resume=True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("typed", ["1e7", "10_000_000", '"10000000"', "10,000,000", "1.0E+7"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recipe_reads_as_typed(typed, encoding, tmp_path):
    path = tmp_path / "recipe.yaml"
    path.write_bytes(f"Steps: {typed}\r\nLearning Rate: 3e-4\r\n".encode(encoding))
    recipe = read_recipe(path, default_recipe())
    assert (recipe.steps, recipe.learning_rate) == (10_000_000, (0.0003, 0.0003))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entropie: 0.1", "unknown key 'entropie'; the nearest is 'entropy'"),
        ("steps: -5", "steps: expected a whole number"),
        ("games: 2.5", "games: expected a whole number"),
        ("gamma: 2", "gamma: expected a number from 0 to 1"),
        ("entropy: [1, 2, 3, 4]", r"entropy: expected a number or \[first, last\]"),
        ("device: abacus", "device: expected auto"),
        ("{games: 65536, rollout: 4096}", "more than the limit"),
        ("{pool_share: 0.5, snapshot_every: 0}", "needs snapshots"),
    ],
)
def test_a_bad_recipe_is_named_and_makes_no_folder(text, message, tmp_path):
    (tmp_path / "recipe.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"recipe\.yaml: .*{message}"):
        train("folkstyle", out=tmp_path / "run", recipe=tmp_path / "recipe.yaml")
    assert not (tmp_path / "run").exists()


def test_each_shipped_bot_was_made_by_its_recipe(game):
    made_by = read_checkpoint(shipped_checkpoint(load_game(game)), load_game(game))
    recipes = shipped_configs("recipes")
    last_name = next(name for name in (f"{game}_third", f"{game}_second", game) if name in recipes)
    last_stage = read_recipe(last_name, default_recipe()).model_dump()
    settings = {key: value for key, value in made_by.recipe.items() if key != "start_from"}
    unnamed = {"optimizer": "adam", "symmetric": False}  # The oldest bots had no such settings.
    assert Recipe.read(unnamed | settings, "stored").model_dump() == last_stage
    assert made_by.steps >= last_stage["steps"]
    assert shipped_checkpoint(load_game(game)).stat().st_size < 3_000_000


def test_a_run_can_start_from_a_checkpoint(finished, tmp_path):
    result = tiny(tmp_path, 1, {"learning_rate": 0, "trunk": [99]}, start_from=finished)
    start, end = (
        read_checkpoint(path, load_game("folkstyle"))
        for path in (finished / "bot.safetensors", result["checkpoint"])
    )
    assert (start.network.trunk[0][0] == end.network.trunk[0][0]).all()


def test_resuming_restores_the_pool(tmp_path, monkeypatch):
    pools, set_rivals = [], SelfPlayEnv.set_rivals

    def spy(env, rivals, games):
        pools.append((games, [int(rival.name) // ROLLOUT for rival in rivals]))
        set_rivals(env, rivals, games)

    monkeypatch.setattr(SelfPlayEnv, "set_rivals", spy)
    with pytest.raises(KeyboardInterrupt):
        tiny(
            tmp_path,
            4,
            {"pool_share": 0.25, "pool_size": 2, "snapshot_every": ROLLOUT},
            on_progress=stop_after(2),
        )
    train("folkstyle", out=tmp_path, resume=True)
    assert pools == [(8, pool) for pool in ([0], [0, 1], [1, 2], [1, 2], [2, 3], [3, 4])]


def test_an_arena_takes_each_of_a_runs_snapshots_once(tmp_path):
    tiny(tmp_path, 3, {"snapshot_every": ROLLOUT})
    assert len(matclash_agents.arena("folkstyle", tmp_path, games=10)["ratings"]) == 3


def test_a_fixed_opponent_is_kept_on_resuming(tmp_path):
    tiny(tmp_path, 1, opponent="random")
    assert "opponent" in train("folkstyle", 2 * ROLLOUT, tmp_path, resume=True)["evaluation"]


def test_a_mixture_of_our_bots_is_kept_on_resuming(tmp_path):
    tiny(tmp_path, 1, opponent="mix:random=1,level:2=1")
    assert "opponent" in train("folkstyle", 2 * ROLLOUT, tmp_path, resume=True)["evaluation"]


@pytest.mark.parametrize("opponent", ["user_bots:first_legal", "mix:random=1, user_bots:first_legal =1"])
def test_a_run_does_not_import_code_that_only_its_folder_names(opponent, tmp_path):
    tiny(tmp_path, 1, opponent=opponent)
    with pytest.raises(InputError, match="give it again"):
        train("folkstyle", 2 * ROLLOUT, tmp_path, resume=True)
    assert train("folkstyle", 2 * ROLLOUT, tmp_path, resume=True, opponent=opponent)["steps"] == 1024


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:ppo was trained on another config")
def test_the_exploiter_recovers_most_of_the_exact_exploitability(tmp_path):
    recipe = {"threads": 1, "evaluation_games": 200}
    result = exploit(
        "freestyle", "heuristic", 1_000_000, tmp_path, config="small", recipe=recipe, games=20_000
    )
    exact = SmallGame().exploitability("heuristic")
    assert 0.8 * exact < 2 * result["win_rate"] - 1 < exact + 0.02
    assert set(result["starts"]) == {"fresh", "shipped"}
    assert "lower bound" in result["note"]
    again = matclash_agents.evaluate("freestyle", tmp_path, "heuristic", 20_000, config="small")
    assert again["win_rate"] == result["win_rate"]


@pytest.mark.parametrize(("typed", "rollout"), [({}, 128), ({"games": 8}, 32)])
def test_the_exploiter_of_a_long_game_has_long_rollouts_unless_its_games_are_typed(typed, rollout, tmp_path):
    result = exploit("grapple", "random", 1, tmp_path, games=2, recipe=typed | {"evaluation_games": 2})
    assert read_checkpoint(result["checkpoint"], load_game("grapple")).recipe["rollout"] == rollout


def test_the_exploiter_keeps_the_better_of_two_starts(tmp_path):
    result = exploit("folkstyle", "heuristic", ROLLOUT, tmp_path, recipe=TINY, games=200)
    assert (set(result["starts"]), result["start"]) == ({"fresh", "shipped"}, "shipped")
    assert matclash_agents.evaluate("folkstyle", tmp_path, "heuristic", 200)["win_rate"] == result["win_rate"]
