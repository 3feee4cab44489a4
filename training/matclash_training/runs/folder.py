"""A run on disk: its bot, all that resuming needs, and its TensorBoard logs."""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock

from matclash_agents.bots.checkpoint import Checkpoint, read_tensors, write_checkpoint, write_tensors
from matclash_agents.bots.loading import RUN_CHECKPOINT, RUN_SNAPSHOTS
from matclash_agents.bots.network import Network
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable
from matclash_env.files.schema import read_real, read_seed, read_whole
from matclash_env.files.writing import UNFINISHED_SUFFIX
from matclash_env.registry import load_game
from matclash_training.runs.recipe import MAX_STEPS, Recipe, default_recipe

_LOCK = ".lock"


@dataclass
class Run:
    game: Game
    recipe: Recipe
    seed: int
    steps: int = 0
    seconds: float = 0
    """Spent so far, from the first rollout of each stretch to its last save."""
    opponent: str | None = None
    start_from: str | None = None
    curve: list[dict[str, Any]] = field(default_factory=list)
    """`steps`, and the win rate against each bot, at each evaluation."""


class RunFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.checkpoint = self.path / RUN_CHECKPOINT
        self.logs = self.path / "tensorboard"
        self._state = self.path / "resume.safetensors"

    def _refusal(self, problem: str) -> InputError:
        return InputError(printable(f"{self.path}: {problem}"))

    @contextlib.contextmanager
    def claimed(self, *, resume: bool) -> Iterator[None]:
        """Hold the folder against other trainers. The system lets go of it if we are killed."""
        try:
            self._check(resume)
            self.path.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.path / _LOCK).acquire(blocking=False)
        except filelock.Timeout:
            raise self._refusal("another process is training in this folder") from None
        except OSError as error:
            raise self._refusal(f"cannot hold a run: {error.strerror}") from None
        with lock:
            self._check(resume)
            for leftover in self.path.glob(f".*{UNFINISHED_SUFFIX}"):
                leftover.unlink()
            yield

    def _check(self, resume: bool) -> None:
        if resume and not self._state.exists():
            raise self._refusal("holds no run to resume")
        if not resume and self._state.exists():
            raise self._refusal(
                "already holds a run; add --resume to carry on with it, or choose another folder"
            )
        if not resume and self.path.exists():
            if any(path.name != _LOCK and path.suffix != UNFINISHED_SUFFIX for path in self.path.iterdir()):
                raise self._refusal("is not empty; choose a new folder for the run")

    def save(self, run: Run, state: Mapping[str, Array], network: Network) -> None:
        """The state goes first, in one file: a kill between the two loses nothing."""
        details = vars(run) | {"config": run.game.full_config(), "recipe": run.recipe.model_dump(mode="json")}
        del details["game"]
        write_tensors(self._state, state, {"game": run.game.versioned_name(), "run": json.dumps(details)})
        _write_bot(self.checkpoint, run, network)

    def add_snapshot(self, run: Run, network: Network) -> None:
        _write_bot(self.path / RUN_SNAPSHOTS / f"{run.steps:012}.safetensors", run, network)

    def snapshots(self) -> list[Path]:
        """Oldest first."""
        return sorted((self.path / RUN_SNAPSHOTS).glob("[0-9]" * 12 + ".safetensors"))

    def withdraw_unsaved_snapshots(self, run: Run) -> None:
        """After a kill, those from beyond the last save belong to steps that will be taken again."""
        for path in self.snapshots():
            if int(path.stem) > run.steps:
                path.unlink()

    def load(self) -> tuple[Run, dict[str, Array]]:
        try:
            state, metadata = read_tensors(self._state)
            details = json.loads(metadata["run"])
            run = Run(
                load_game(metadata["game"], dict(details["config"])),
                default_recipe().with_changes(details["recipe"], "recipe"),
                read_seed(details["seed"]),
                read_whole(details["steps"], 0, 2 * MAX_STEPS),
                read_real(details["seconds"], 0, 1e12),
                _name_or_none(details.get("opponent")),
                _name_or_none(details.get("start_from")),
                curve=list(details.get("curve", [])),
            )
        except InputError as error:
            raise InputError(printable(f"{self._state}: {error}")) from None
        except (KeyError, TypeError, ValueError, RecursionError):
            raise InputError(printable(f"{self._state}: is damaged: it does not describe a run")) from None
        return run, state


def _write_bot(path: Path, run: Run, network: Network) -> None:
    # Checkpoints are passed around, so they name a file without saying where it lay.
    origins = {
        name: Path(value).name
        for name in ("opponent", "start_from")
        if (value := getattr(run, name)) is not None
    }
    recipe = run.recipe.model_dump(mode="json") | origins
    write_checkpoint(path, run.game, Checkpoint(network, run.game.full_config(), recipe, run.steps, run.seed))


def _name_or_none(value: object) -> str | None:
    return None if value is None else str(value)
