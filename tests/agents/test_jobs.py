import os
import signal
import subprocess
import sys
import time

import pytest

import worker_jobs
from matclash_agents.parallel.jobs import Workers
from matclash_env import IllegalAction, InputError
from support import ROOT


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as shared:
        yield shared


def test_one_worker_is_this_process_and_more_are_others_each_on_one_thread(workers):
    with Workers(1) as alone:
        assert alone.map(worker_jobs.where, [(), ()]) == [(os.getpid(), {1})] * 2
    places = workers.map(worker_jobs.where, [()] * 4)
    assert len({process for process, _ in places} - {os.getpid()}) == 2
    assert all(threads == {1} for _, threads in places)


def test_a_dead_workers_job_alone_is_run_again_and_each_counts_once(workers, tmp_path):
    done = []
    jobs = [(number, tmp_path, number == 2) for number in range(5)]
    assert workers.map(worker_jobs.square, jobs, lambda *call: done.append(call)) == [0, 1, 4, 9, 16]
    assert sorted(done) == [(number, number**2) for number in range(5)]
    assert sorted(mark.name for mark in tmp_path.iterdir()) == ["0-0", "1-0", "2-0", "2-1", "3-0", "4-0"]


def test_warnings_and_errors_come_back_as_themselves(workers, capfd):
    with pytest.warns(RuntimeWarning, match="take care"):
        workers.map(worker_jobs.complain, [("warning",)])
    with pytest.raises(IllegalAction, match=r"^not now$"):
        workers.map(worker_jobs.complain, [("input",)])
    with pytest.raises(KeyError) as fault:
        workers.map(worker_jobs.complain, [("fault",)])
    assert "worker_jobs.py" in fault.value.__notes__[0]
    printed = capfd.readouterr()
    assert "chatter" in printed.err
    assert not printed.out


@pytest.mark.slow
def test_a_job_that_kills_every_worker_is_given_up(workers, tmp_path):
    with pytest.raises(InputError, match="died 3 times"):
        workers.map(worker_jobs.square, [(1, tmp_path, 99)])


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_no_worker_outlives_a_script_with_no_main_guard(stop, tmp_path):
    beat, script = tmp_path / "beat", tmp_path / "script.py"
    script.write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.path.append(sys.argv[1])\n"
        "import worker_jobs\n"
        "from matclash_agents.parallel.jobs import Workers\n"
        "with Workers(2) as workers:\n"
        "    workers.map(worker_jobs.linger, [(sys.argv[2],)])\n"
    )
    with subprocess.Popen([sys.executable, script, ROOT / "tests", beat], stderr=subprocess.PIPE) as driver:
        while not beat.exists() and driver.poll() is None:
            time.sleep(0.05)
        driver.send_signal(getattr(signal, stop))
        # The worker holds this pipe too, so it closes only when both have gone.
        _, errors = driver.communicate(timeout=40)
    assert beat.exists()
    assert (b"KeyboardInterrupt" in errors) == (stop == "SIGINT")


@pytest.mark.parametrize("count", [0, -1, "two", 1.5, 10**6])
def test_a_bad_count_is_refused(count):
    with pytest.raises(InputError, match="workers: "):
        Workers(count)


@pytest.mark.parametrize("address", ["", "local", "6379", "127.0.0.1:port", "127.0.0.1:99999", "a\x1b:"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(InputError, match="expected HOST:PORT"), Workers(ray=address):
        pass
