"""Jobs on a real Ray cluster of two nodes, which this file starts on loopback and stops."""

import ipaddress
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import ray  # Its own copy of psutil can be imported after it.

import matclash_agents
import matclash_env
import worker_jobs
from army_game import Armies
from matclash_agents.bots.checkpoint import read_metadata
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.parallel.jobs import Workers
from matclash_agents.ray_cluster import local_cluster
from matclash_audit import audit, build, meta
from matclash_env import IllegalAction, InputError
from matclash_env.registry import load_game
from matclash_training import train
from matclash_training.runs.folder import RunFolder
from matclash_training.sweep import sweep
from support import ROOT
from sweeps import GAME, TINY, timeless, weights
from toy_game import Counting

import psutil  # isort: skip


@pytest.fixture(scope="module")
def last_words(tmp_path_factory):
    return tmp_path_factory.mktemp("death") / "died"


@pytest.fixture(scope="module")
def address(last_words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
        patch.setenv("LAST_WORDS", str(last_words))
        patch.setenv("DRIVER", str(os.getpid()))
        patch.setenv("RAY_worker_niceness", "0")  # On a busy machine, the default starves them.
        with local_cluster(nodes=2, cpus=1) as started:
            yield started


def our_processes():
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def matclash(*arguments):
    command = [sys.executable, "-m", "matclash_app", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_cluster_uses_loopback_alone_and_has_no_dashboard(address):
    with Workers(ray=address) as workers:
        workers.map(worker_jobs.square, [(1,), (2,)])
        processes = our_processes()
        sockets = [found for process in processes for found in process.net_connections("inet")]
        commands = [" ".join(process.cmdline()) for process in processes]
    assert sum(found.status == psutil.CONN_LISTEN for found in sockets) >= 5
    hosts = {ipaddress.ip_address(end.ip) for found in sockets for end in (found.laddr, found.raddr) if end}
    assert [host for host in hosts if not (getattr(host, "ipv4_mapped", None) or host).is_loopback] == []
    assert sum("raylet/raylet" in command for command in commands) == 2
    # That process is the one which reports usage and asks clouds for metadata.
    assert [command for command in commands if "dashboard/dashboard.py" in command] == []


def test_both_nodes_work_and_a_killed_workers_job_counts_once(address, tmp_path):
    done = []
    jobs = [(number, tmp_path, number == 3) for number in range(6)]
    with Workers(ray=address) as workers:
        places = workers.map(worker_jobs.meet_another, [(tmp_path, "a", "b"), (tmp_path, "b", "a")])
        assert workers.map(worker_jobs.square, jobs, lambda *call: done.append(call)) == [0, 1, 4, 9, 16, 25]
    assert len(set(places)) == 2
    assert sorted(done) == [(number, number**2) for number in range(6)]
    assert sorted(mark.name for mark in tmp_path.glob("*-*")) == "0-0 1-0 2-0 3-0 3-1 4-0 5-0".split()


def test_errors_and_warnings_come_back_and_an_error_stops_the_other_jobs(address, tmp_path):
    with Workers(ray=address) as workers:
        with pytest.warns(RuntimeWarning, match="take care"):
            workers.map(worker_jobs.complain, [("warning",)])
        with pytest.raises(InputError, match="died 3 times"):
            workers.map(worker_jobs.square, [(1, tmp_path, 99)])
        with pytest.raises(IllegalAction, match=r"^not now$"):
            workers.map(
                worker_jobs.linger_or_complain, [(tmp_path / "beat", False), (tmp_path / "beat", True)]
            )
    assert not ray.is_initialized()
    lingering = [p for p in our_processes() if p.pid == int((tmp_path / "beat.pid").read_text())]
    assert psutil.wait_procs(lingering, timeout=30)[1] == []


def test_a_sweep_is_the_same_on_the_cluster_though_a_worker_dies_midway(address, last_words, tmp_path):
    settings = {
        "seeds": 2,
        "vary": {"entropy": [0, 0.1]},
        "recipe": TINY,
        "opponent": "worker_jobs:dies_once",
    }
    spread = sweep(GAME, 2048, tmp_path / "spread", ray=address, **settings)
    assert last_words.exists()
    assert [run["steps"] for run in spread["runs"]] == [2048] * 4
    assert timeless(spread) == timeless(sweep(GAME, 2048, tmp_path / "here", workers=1, **settings))


def test_a_sweep_needs_no_shared_files_and_resumes_on_the_cluster(address, tmp_path):
    bot, config, results = tmp_path / "bot.safetensors", tmp_path / "config.yaml", []
    for place, where in (("spread", {"ray": address}), ("here", {"workers": 1})):
        out, arrived = tmp_path / place, []

        def take_the_files_away(done, _total, out=out, arrived=arrived):
            bot.unlink(missing_ok=True)
            config.unlink(missing_ok=True)
            arrived.append(len(list(out.glob("seed=*"))))

        for steps in (512, 1024):
            shutil.copy(shipped_checkpoint(load_game(GAME)), bot)
            config.write_text("rules: {draws: 1}")
            files = {"opponent": bot, "start_from": bot, "config": config, "resume": steps > 512}
            with pytest.warns(UserWarning, match="another config"):
                result = sweep(
                    GAME, steps, out, seeds=2, recipe=TINY, on_progress=take_the_files_away, **files, **where
                )
        assert (arrived[0], arrived[2]) == (0, 2)
        assert len(list((out / "seed=1" / "tensorboard").iterdir())) == 2
        results.append(timeless(result))
    assert results[0] == results[1]


@pytest.mark.parametrize("save_seconds", [0, 3600], ids=["each save arrives", "a stop saves"])
def test_a_stopped_run_keeps_what_it_learned(save_seconds, address, last_words, tmp_path):
    run, asked, is_over = RunFolder(tmp_path / "seed=0"), last_words.with_name("asked"), threading.Event()
    asked.unlink(missing_ok=True)

    def is_under_way():
        return asked.exists() if save_seconds else run.has_state() and run.read().steps > 0

    def stop_it():
        while not is_over.wait(0.2):
            if is_under_way():
                return signal.raise_signal(signal.SIGINT)

    settings = {"recipe": TINY | {"save_seconds": save_seconds}, "opponent": "worker_jobs:tells_when_asked"}
    threading.Thread(target=stop_it).start()
    try:
        with pytest.raises(KeyboardInterrupt, match="--resume"):
            sweep(GAME, 10**7, tmp_path, ray=address, **settings)
    finally:
        is_over.set()
    saved = run.read().steps
    assert 0 < saved < 10**7
    assert read_metadata(run.checkpoint)["steps"] == str(saved)
    resumed = train(GAME, saved + 512, run.path, opponent=settings["opponent"], resume=True)
    assert resumed["steps"] == saved + 512


def test_an_arena_is_the_same_on_the_cluster(address, tmp_path):
    bot = shutil.copy(shipped_checkpoint(load_game(GAME)), tmp_path / "bot.safetensors")

    def bots():
        named = ["worker_jobs:Restless", "worker_jobs:only_in_the_driver", "user_bots:raises"]
        return [bot, "heuristic", "search:8", worker_jobs.Restless(), *named]

    here = matclash_agents.arena(GAME, bots(), 20, workers=1)
    remove_the_checkpoint = lambda *_: Path(bot).unlink(missing_ok=True)  # noqa: E731
    assert matclash_agents.arena(GAME, bots(), 20, on_progress=remove_the_checkpoint, ray=address) == here


def test_an_audit_of_a_registered_game_is_the_same_on_the_cluster(address, tmp_path):
    name, documents = matclash_env.register(Counting).name, []
    for place, where in (("spread", {"ray": address}), ("here", {"workers": 1})):
        document = audit(name, tmp_path / place, quick=True, effort=0.01, **where)
        text = json.dumps(document).replace(json.dumps(str(tmp_path / place))[1:-1], "")
        documents.append((json.loads(text), weights(document["checkpoint"])))
    assert documents[0] == documents[1]


def test_a_metagame_and_a_built_deck_are_the_same_on_the_cluster(address, tmp_path):
    name, results = matclash_env.register(Armies).name, []
    for place, where in (("spread", {"ray": address}), ("here", {"workers": 1})):
        found = meta(name, tmp_path / place, config={"treasure": 30}, quick=True, effort=0.02, **where)
        built = build(name, found["paths"][:1], effort=0.02, games=100, **where)
        del found["files"]
        text = json.dumps([found, built]).replace(json.dumps(str(tmp_path / place))[1:-1], "")
        results.append(json.loads(text))
    assert results[0] == results[1]
    assert results[0][0]["pilots"]["tuning"]


def test_the_command_finds_the_cluster_and_prints_only_its_result(address, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", address)
    arena = ("arena", GAME, "user_bots:chatty", "heuristic", "ppo", "--games", 40, "--json")
    assert json.loads(matclash(*arena, "--ray", "auto").stdout) == json.loads(matclash(*arena).stdout)


def test_a_callers_own_connection_is_used_and_left_open(address):
    ray.init(address)
    try:
        with Workers(ray=address) as workers:
            assert workers.map(worker_jobs.square, [(3,)]) == [9]
        assert ray.is_initialized()
    finally:
        ray.shutdown()


@pytest.mark.parametrize(
    ("listens", "message"), [(False, "no Ray cluster answers at"), (True, "cannot join")]
)
def test_a_wrong_address_is_refused_before_any_folder_is_made(listens, message, tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        wrong = f"127.0.0.1:{ours.getsockname()[1]}"
        refused = matclash("train", GAME, "--seeds", 2, "--out", tmp_path / "out", "--ray", wrong)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert message in refused.stderr
    assert wrong in refused.stderr
    assert "Traceback" not in refused.stderr
    assert not (tmp_path / "out").exists()


def test_the_loss_of_a_whole_node_loses_no_job(address, tmp_path):
    """Last, because it leaves the cluster with one node."""
    _, second = sorted((p for p in our_processes() if p.name() == "raylet"), key=psutil.Process.create_time)
    done = []

    def kill_the_node_once_it_is_busy(index, _result):
        done.append(index)
        if len(done) == 2:
            time.sleep(0.3)
            for process in [second, *second.children(recursive=True)]:
                process.kill()

    with Workers(ray=address) as workers:
        results = workers.map(
            worker_jobs.slow_square, [(n,) for n in range(8)], kill_the_node_once_it_is_busy
        )
    assert results == [number**2 for number in range(8)]
    assert sorted(done) == list(range(8))
    assert not second.is_running() or second.status() == psutil.STATUS_ZOMBIE
