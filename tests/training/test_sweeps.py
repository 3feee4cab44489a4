"""Sweeps over seeds and recipe values."""

import csv
import dataclasses
import json
import shutil

import pytest
from PIL import Image

import matclash_agents
import matclash_training
from matclash_agents.evaluation.seeds import seeds_interval
from matclash_app.cli import main
from matclash_app.sweep_text import read_seeds, read_varied
from matclash_env import InputError
from matclash_training.sweep import sweep
from matclash_training.sweep.folder import SweepFolder
from matclash_training.sweep.job import Job, do_job
from sweeps import GAME, TINY, timeless, weights

GRID = {"seeds": [3, 1], "vary": {"Learning Rate": [0, [0.01, 0.001]]}, "recipe": TINY}
NAMES = [f"learning_rate={rate},seed={seed}" for rate in ("0.0", "0.01-to-0.001") for seed in (3, 1)]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    out = tmp_path_factory.mktemp("sweep")
    return out, sweep(GAME, 1024, out, workers=1, **GRID)


@pytest.fixture
def copied(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "copy")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def test_each_run_is_the_one_that_train_makes_alone(finished, tmp_path):
    out, result = finished
    assert [run["folder"] for run in result["runs"]] == NAMES
    recipe = TINY | {"learning_rate": [0.01, 0.001], "threads": 1}
    alone = matclash_training.train(GAME, 1024, tmp_path, recipe=recipe, seed=1)
    assert weights(alone["checkpoint"]) == weights(result["runs"][3]["checkpoint"])
    assert weights(alone["checkpoint"]) != weights(result["runs"][2]["checkpoint"])
    assert result["runs"][3]["evaluation"]["random"]["interval"] == alone["evaluation"]["random"]["interval"]
    assert len(matclash_agents.arena(GAME, out, games=2)["ratings"]) == 4


def test_settings_are_ranked_by_their_mean_against_the_heuristic(finished):
    out, result = finished
    rates = {run["folder"]: run["evaluation"]["heuristic"]["win_rate"] for run in result["runs"]}
    means = [group["mean_win_rate"]["heuristic"] for group in result["settings"]]
    expected = [(rates[first] + rates[second]) / 2 for first, second in (NAMES[:2], NAMES[2:])]
    assert means == pytest.approx(sorted(expected, reverse=True))
    assert rates[result["best"]] == max(rates[name] for name in result["settings"][0]["runs"])
    stored = json.loads((out / "sweep.json").read_text())
    assert (stored["format"], stored["settings"]) == (1, result["settings"])


def test_a_mean_has_its_interval_and_the_table_and_curves_are_written(finished):
    out, result = finished
    rows = list(csv.DictReader((out / "results.csv").read_text().splitlines()))
    assert [row["run"] for row in rows] == [name for group in result["settings"] for name in group["runs"]]
    rates, best = [float(row["heuristic_win_rate"]) for row in rows[:2]], result["settings"][0]
    cells = [float(rows[0][f"heuristic_{name}"]) for name in ("mean", "mean_low", "mean_high")]
    assert cells == pytest.approx([sum(rates) / 2, *best["interval"]["heuristic"]], abs=1e-6)
    assert Image.open(result["curves"]).info["format"] == "1"


def test_the_interval_over_seeds_is_students():
    # A mean of 0.55, a standard error of 0.01 / sqrt(3), and the tables' 4.303 for two degrees of freedom.
    assert seeds_interval([0.54, 0.55, 0.56]) == pytest.approx([0.52516, 0.57484], abs=1e-5)
    assert seeds_interval([0.5]) is None


@pytest.mark.slow
def test_workers_give_the_same_sweep_though_one_dies_midway(tmp_path, monkeypatch):
    monkeypatch.setenv("LAST_WORDS", str(tmp_path / "died"))
    settings = {"seeds": 2, "recipe": TINY | {"save_seconds": 0}, "opponent": "worker_jobs:dies_once"}
    spread = sweep(GAME, 2048, tmp_path / "spread", workers=2, **settings)
    assert (tmp_path / "died").exists()
    assert timeless(spread) == timeless(sweep(GAME, 2048, tmp_path / "here", workers=1, **settings))
    with pytest.raises(InputError, match="give it again"):
        sweep(GAME, out=tmp_path / "here", resume=True)


def test_an_interrupted_sweep_carries_on_and_may_grow(finished, tmp_path):
    def stop_after_one(done, _total):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="--resume"):
        sweep(GAME, 1024, tmp_path, workers=1, on_progress=stop_after_one, **GRID | {"seeds": [3]})
    first, progress = contents(tmp_path / NAMES[0]), []
    resumed = sweep(
        GAME, out=tmp_path, seeds=[1], resume=True, workers=1, on_progress=lambda *at: progress.append(at)
    )
    assert timeless(resumed) == timeless(finished[1])
    assert contents(tmp_path / NAMES[0]) == first
    assert progress == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_the_command_resumes_a_sweep_to_more_steps(copied, capsys):
    assert main(["train", GAME, "--out", str(copied), "--resume", "--steps", "1536", "--workers", "1"]) == 0
    table = capsys.readouterr().out
    assert table.count("1,536") == 4
    assert table.count("mean of 2 seeds") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "already holds a sweep; add --resume"),
        ({"resume": True, "steps": 512}, "no fewer"),
        ({"resume": True, "recipe": {"clip": 1}}, "cannot change its recipe's clip"),
        ({"resume": True, "vary": {"clip": [1]}}, "cannot change its settings to vary"),
        ({"resume": True, "opponent": "random"}, "cannot change its opponent"),
        ({"resume": True, "config": {"rules": {"draws": 0}}}, "cannot change its config"),
    ],
)
def test_a_sweep_is_never_overwritten(copied, arguments, message):
    before = contents(copied)
    with pytest.raises(InputError, match=message):
        sweep(GAME, out=copied, **arguments)
    assert contents(copied) == before


def test_a_run_that_fails_stops_no_other(copied, capsys):
    (copied / "learning_rate=0.0,seed=7").mkdir()
    (copied / "learning_rate=0.0,seed=7" / "notes.txt").write_text("mine")
    assert main(["train", GAME, "--out", str(copied), "--resume", "--seed", "7", "--workers", "1"]) == 1
    printed = capsys.readouterr()
    assert "learning_rate=0.0,seed=7 failed" in printed.err
    assert "learning_rate=0.01-to-0.001,seed=7" in printed.out
    assert (copied / "learning_rate=0.0,seed=7" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("text", ["{}", '{"game": "folkstyle", "plan": 3}', "[", '{"format": 2}'])
def test_a_damaged_record_is_named(text, tmp_path):
    (tmp_path / "sweep.json").write_text(text)
    with pytest.raises(InputError, match=r"sweep\.json: "):
        sweep(GAME, out=tmp_path, resume=True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary entrpy=1", "the nearest is 'entropy'"),
        ("--vary entropy=1,lots", "entropy: expected a number"),
        ("--vary entropy", "expected KEY=A,B"),
        ("--vary trunk=[64,64", "expected KEY=A,B"),
        ("--vary games=1,000", "write 1000"),
        ("--vary steps=1,2 --steps 5", "both given and varied"),
        ("--vary games=65536 --vary rollout=2,64", "games x rollout"),
        ("--vary trunk=[8],[9] --start-from ppo", "fixes the shape"),
        ("--vary network=builtin,nowhere:Net", "nowhere"),
        ("--vary network=builtin --start-from ppo", "start_from fixes the network"),
        ("--seeds 2 --decks random --opponent random", "takes no opponent"),
        ("--vary pool_share=0,0.5 --opponent random", "not both"),
        ("--seeds 0", "--seeds: expected a whole number from 1"),
        ("--seeds 5-2", "--seeds: expected a whole number from 5"),
        ("--seeds 0-1e18", "--seeds: expected"),
        ("--seeds 1 2 --seed 3", "only with a count"),
        ("--seeds 501 --vary clip=1,2", "1,002 runs"),
        ("--seeds 2 --opponent nobody", "bot 'nobody'"),
        ("--seeds 2 --start-from nothing", "nothing: is not a file"),
        ("--seeds 2 --device cuda:99", "finds no cuda:99"),
        ("--seeds 2 --workers 0", "workers: expected"),
        ("--seeds 2 --resume", "holds no sweep"),
        ("--workers 2", "add --seeds or --vary"),
    ],
)
def test_a_mistake_is_refused_before_any_folder_is_made(flags, message, tmp_path, capsys):
    assert main(["train", GAME, "--out", str(tmp_path / "out"), *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_seeds_and_values_are_read_as_typed():
    assert read_seeds(["3"], None) == [0, 1, 2]
    assert read_seeds(["2"], "10") == [10, 11]
    assert read_seeds(["1,2", "7-9", "4"], None) == [1, 2, 7, 8, 9, 4]
    typed = ["entropy=0.1, [0.2,0]", "trunk=[64, 64],[]", "entropy=1e-2"]
    assert read_varied(typed) == {"entropy": ["0.1", ["0.2", "0"], "1e-2"], "trunk": [["64", "64"], []]}


def test_a_run_whose_worker_died_midway_is_made_again_as_if_it_had_not(finished, tmp_path):
    out, result = finished
    plan = SweepFolder(out).read()[0]
    point = plan.grid()[3]
    shorter = dataclasses.replace(point.run, recipe=point.run.recipe.with_changes({"steps": 512}, "test"))
    for run in (shorter, point.run):
        answer = do_job(Job(run, None, None, tmp_path / "run", resume=False, stop_flag=None))
    assert answer.result.steps == 1024
    assert weights(tmp_path / "run" / "bot.safetensors") == weights(result["runs"][3]["checkpoint"])
