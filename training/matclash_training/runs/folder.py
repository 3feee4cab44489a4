"""A run on disk: its bot, all that resuming needs, and its TensorBoard logs."""

import contextlib
import json
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from matclash_agents.bots.checkpoint import (
    Checkpoint,
    Weights,
    read_metadata,
    read_tensors,
    write_checkpoint,
    write_tensors,
)
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import RUN_CHECKPOINT, RUN_SNAPSHOTS
from matclash_agents.bots.module import ModuleNetwork
from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable
from matclash_env.files.folders import OutputFolder
from matclash_env.files.schema import read_real, read_seed, read_whole
from matclash_env.files.writing import UNFINISHED_SUFFIX
from matclash_env.registry import load_game
from matclash_training.decks import stored_decks
from matclash_training.ppo.loop import PpoLoop
from matclash_training.ppo.state import import_state
from matclash_training.recipe import MAX_STEPS, Recipe
from matclash_training.runs.plan import Run


class ResumableFolder(OutputFolder):
    """Work never starts over other files. `state` is what resuming reads."""

    state_name: str

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        super().__init__(path)
        self.state = self.path / self.state_name

    def has_state(self) -> bool:
        return os.path.exists(self.state)  # noqa: PTH110

    def read(self) -> Any:
        """What `state` describes, or an error that says what is left of the work."""
        if not self.has_state():
            self.check(resume=True)
        try:
            return self._read()
        except InputError as error:
            raise self._damage(str(error)) from None
        except (KeyError, TypeError, ValueError, OSError, RecursionError):
            raise self._damage(f"is damaged: it does not describe a {self.noun}") from None

    def _read(self) -> Any:
        raise NotImplementedError

    def _salvage(self) -> str:
        """What can be saved when `state` is lost, and how."""
        raise NotImplementedError

    def _damage(self, problem: str) -> InputError:
        return InputError(printable(f"{self.state}: {problem}. {self._salvage()}"))

    @contextlib.contextmanager
    def claimed(self, resume: bool) -> Iterator[None]:
        with self.held(lambda: self.check(resume)):
            for leftover in self.path.glob(f"**/.*{UNFINISHED_SUFFIX}"):
                leftover.unlink()
            yield

    def check(self, resume: bool) -> None:
        try:
            entries = list(self.path.iterdir()) if self.path.exists() else []
        except OSError as error:
            raise self.refusal(f"cannot hold a {self.noun}: {error.strerror}") from None
        if self.has_state() and not resume:
            self.read()
            raise self.refusal(
                f"already holds a {self.noun}; add --resume to carry on with it, or choose another folder"
            )
        if resume and not self.has_state():
            left = f". {self._salvage()}" if self.path / RUN_CHECKPOINT in entries else ""
            raise self.refusal(f"holds no {self.noun} to resume{left}")
        if not resume and any(
            entry.name != self.lock_name and entry.suffix != UNFINISHED_SUFFIX for entry in entries
        ):
            raise self.refusal(f"is not empty; choose a new folder for the {self.noun}")


class RunFolder(ResumableFolder):
    noun, state_name = "run", "resume.safetensors"

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        super().__init__(path)
        self.checkpoint, self.logs = self.path / RUN_CHECKPOINT, self.path / "tensorboard"

    def save(self, run: Run, state: Mapping[str, Array], network: Weights) -> None:
        """The state goes first, in one file: a kill between the two loses nothing."""
        details = vars(run) | {"config": run.game.full_config(), "recipe": run.recipe.model_dump(mode="json")}
        del details["game"]
        metadata = {"game": run.game.versioned_name(), "run": json.dumps(details)}
        if isinstance(network, GeneralNetwork):
            metadata["general"] = json.dumps(network.description())
        elif isinstance(network, ModuleNetwork):
            metadata["module"] = json.dumps(network.description())
        try:
            write_tensors(self.state, state, metadata)
            _write_bot(self.checkpoint, run, network)
        except InputError as error:
            left = ". The last save is whole; add --resume to carry on from it" if self.has_state() else ""
            raise InputError(f"{error}{left}") from None

    def add_snapshot(self, run: Run, network: Weights) -> None:
        _write_bot(self.path / RUN_SNAPSHOTS / f"{run.steps:012}.safetensors", run, network)

    def snapshots(self) -> list[Path]:
        """Oldest first."""
        return sorted((self.path / RUN_SNAPSHOTS).glob("[0-9]" * 12 + ".safetensors"))

    def withdraw_unsaved_snapshots(self, run: Run) -> None:
        """After a kill, those from beyond the last save belong to steps that will be taken again."""
        for path in self.snapshots():
            if int(path.stem) > run.steps:
                path.unlink()

    def _read(self) -> Run:
        metadata = read_metadata(self.state)
        details = json.loads(metadata["run"])
        keys = "opponent", "start_from", "network"
        opponent, start_from, network = (str(details[key]) if details.get(key) else None for key in keys)
        return Run(
            load_game(metadata["game"], dict(details["config"])),
            Recipe.read(details["recipe"], "recipe"),
            opponent,
            start_from,
            network,
            seed=read_seed(details["seed"]),
            steps=read_whole(details["steps"], 0, 2 * MAX_STEPS),
            seconds=read_real(details["seconds"], 0, 1e12),
            curve=[{str(key): point[key] + 0 for key in point} for point in details.get("curve", [])],
            decks=stored_decks(details.get("decks")),
        )

    def resumed_start(self, run: Run, kind: type | None) -> GeneralNetwork | ModuleNetwork | None:
        """What the learner is built on, where the recipe does not say all. `restore` then fills it in."""
        if not (run.decks or kind):
            return None
        try:
            tensors, metadata = read_tensors(self.state, limit=math.inf)
            weights = _under("average/", tensors) or _under("weights/", tensors)
            if kind is None:
                return GeneralNetwork.checked(json.loads(metadata.get("general", "{}")), weights)
            stored = json.loads(metadata["module"]) if "module" in metadata else {"name": run.network}
        except ValueError as error:
            raise self._damage(str(error)) from None
        try:
            return ModuleNetwork.restored(kind, run.game, weights, stored)
        except InputError as error:
            raise self.refusal(f"the run's network has changed since it was saved: {error}") from None

    def restore(self, run: Run, learner: PpoLoop) -> None:
        if self.read().steps != run.steps:
            raise self.refusal("another process has trained in this folder meanwhile; try again")
        try:
            import_state(learner, read_tensors(self.state, limit=math.inf)[0])
        except InputError as error:
            if run.network:
                raise self.refusal(f"the run's network has changed since it was saved: {error}") from None
            raise self._damage(f"is damaged: {error}") from None

    def _salvage(self) -> str:
        for path in (self.checkpoint, *reversed(self.snapshots())):
            with contextlib.suppress(InputError):
                read_metadata(path)
                return (
                    f"The optimiser's state is lost, but {path} is whole. It plays as it is, and a new run "
                    f"can carry on from it: --start-from {path} with another --out"
                )
        return "No bot of this run is left either; train again in another folder"


def _under(prefix: str, tensors: Mapping[str, Array]) -> dict[str, Array]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _write_bot(path: Path, run: Run, network: Weights) -> None:
    # Checkpoints are passed around, so they name a file without saying where it lay.
    origins = {
        name: Path(value).name
        for name in ("opponent", "start_from")
        if (value := getattr(run, name)) is not None
    }
    recipe = run.recipe.model_dump(mode="json") | origins
    if run.decks:
        recipe["decks"] = run.decks if isinstance(run.decks, str) else len(run.decks)
    write_checkpoint(path, run.game, Checkpoint(network, run.game.full_config(), recipe, run.steps, run.seed))
