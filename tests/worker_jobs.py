"""Jobs for tests of workers."""

import contextlib
import os
import threading
import time
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from threadpoolctl import threadpool_info

import matclash_env


def square(number, folder=None, deaths=0):
    """Leaves a mark for each attempt, and dies in the first `deaths` of them."""
    if folder is not None:
        attempts = len(list(Path(folder).glob(f"{number}-*")))
        (Path(folder) / f"{number}-{attempts}").write_text(str(os.getpid()))
        if attempts < deaths:
            os._exit(9)
    return number**2


def where():
    return os.getpid(), {pool["num_threads"] for pool in threadpool_info()}


def complain(kind):
    print("chatter")
    if kind == "warning":
        warnings.warn("take care", RuntimeWarning, stacklevel=1)
    elif kind == "input":
        raise matclash_env.IllegalAction("not now")
    else:
        raise KeyError("a fault")


def linger(beat):
    """Writes to the file for a minute."""
    for count in range(1200):
        Path(beat).write_text(str(count))
        time.sleep(0.05)


class _DiesOnce:
    """Plays at random. The first to be asked a 70th time kills its process, and leaves a file."""

    def __init__(self, last_words):
        self._last_words, self._asked = Path(last_words), 0

    def probabilities(self, observation, action_mask):
        self._asked += 1
        if self._asked == 70:
            with contextlib.suppress(FileExistsError):
                self._last_words.touch(exist_ok=False)
                os._exit(9)
        return action_mask


def dies_once(game, config, seed):
    return _DiesOnce(os.environ["LAST_WORDS"])


def tells_when_asked(game, config, seed):
    def probabilities(observation, action_mask):
        Path(os.environ["LAST_WORDS"]).with_name("asked").touch()
        return action_mask

    return SimpleNamespace(probabilities=probabilities)


class Restless:
    """Its moves depend on how often it has been asked, and it cannot be pickled."""

    def __init__(self, *_game_config_and_seed):
        self.asked, self._lock = 0, threading.Lock()

    def probabilities(self, observation, action_mask):
        self.asked += 1
        return action_mask * (1 + (np.arange(action_mask.shape[1]) * self.asked) % 7)


def only_in_the_driver(game, config, seed):
    if os.environ["DRIVER"] != str(os.getpid()):
        raise FileNotFoundError("its weights are on another machine")
    return Restless()


def slow_square(number):
    time.sleep(1)
    return number**2


def _wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def meet_another(folder, name, others_name):
    """Ends only if the other job runs at the same time. Returns its Ray node."""
    import ray

    (folder / name).touch()
    _wait_for(folder / others_name)
    return ray.get_runtime_context().get_node_id()


def linger_or_complain(beat, complains):
    if complains:
        _wait_for(beat)
        complain("input")
    beat.with_suffix(".pid").write_text(str(os.getpid()))
    linger(beat)
