import os

import pytest

import matclash_agents
from matclash_agents.evaluation import round_robin
from matclash_agents.parallel.local_pool import LocalPool
from worker_jobs import Restless


def test_an_arena_is_the_same_on_workers_with_every_kind_of_bot(monkeypatch):
    monkeypatch.setenv("DRIVER", str(os.getpid()))
    named = ["worker_jobs:Restless", "worker_jobs:only_in_the_driver", "user_bots:raises", "user_bots:raises"]
    results, objects, progress = [], [Restless(), Restless()], []
    for workers, own_object in zip((1, 2), objects, strict=True):
        bots = ["ppo", own_object, "heuristic", *named]
        results.append(
            matclash_agents.arena(
                "folkstyle", bots, 40, on_progress=lambda *at: progress.append(at), workers=workers
            )
        )
    assert results[0] == results[1]
    assert len(results[1]["ratings"]) == 5
    assert [fault["bot"] for fault in results[1]["faults"]] == ["user_bots:raises", "user_bots:raises #7"]
    assert objects[0].asked == objects[1].asked > 0
    assert progress == [(done, 21) for done in range(1, 22)] * 2


@pytest.mark.slow
def test_by_default_workers_start_only_for_an_arena_that_is_worth_it(monkeypatch):
    sent, start = [], LocalPool.start
    monkeypatch.setattr(LocalPool, "start", lambda pool, job: sent.append(job) or start(pool, job))
    monkeypatch.setattr("matclash_agents.parallel.jobs.available_cores", lambda: 2)
    small = matclash_agents.arena("folkstyle", ["random"] * 4, games=20)
    assert len(sent) == 0
    monkeypatch.setattr(round_robin, "_SECONDS_WORTH_SHARING", 0)
    assert matclash_agents.arena("folkstyle", ["random"] * 4, games=20) == small
    assert len(sent) == 3
