"""One run of a sweep, as a job. On a cluster, all its files travel with it, in and back."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import RUN_CHECKPOINT, is_path, load_for, load_network
from matclash_env.core.game import Game
from matclash_env.errors import InputError
from matclash_env.files.writing import write_whole
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.trainer import train
from matclash_training.sweep.folder import Match, Result
from matclash_training.sweep.plan import Plan, Trial

Files = dict[str, bytes]
"""By their paths within a run's folder."""


@dataclass(frozen=True)
class Inputs:
    """What all the runs share, with nothing left to read from this machine."""

    game: Game
    opponent: Bot | str | None
    start_from: tuple[str, bytes] | str | None
    """A checkpoint's name and contents, or `ppo`."""

    @classmethod
    def of(cls, plan: Plan) -> "Inputs":
        opponent: Bot | str | None = plan.opponent
        if plan.opponent is not None:
            loaded = load_for(plan.game, plan.opponent, 0)
            opponent = loaded if is_path(plan.opponent) else plan.opponent
        if plan.start_from is None:
            return cls(plan.game, opponent, None)
        load_network(plan.game, plan.start_from)
        if plan.start_from == "ppo":
            return cls(plan.game, opponent, "ppo")
        path = Path(plan.start_from)
        contents = (path / RUN_CHECKPOINT if path.is_dir() else path).read_bytes()
        return cls(plan.game, opponent, (path.name, contents))


@dataclass(frozen=True)
class Place:
    """Where a run is to be trained: in its own folder, or in a copy made of these files."""

    path_or_files: Path | Files
    resume: bool


@dataclass(frozen=True)
class Answer:
    result: Result | str
    """Or why the run failed. One that diverges must not stop the others."""
    files: Files


def pack_run(path: Path, *, away: bool) -> Place:
    return Place(_files_in(path) if away else path.absolute(), RunFolder(path)._state.exists())


def unpack_run(path: Path, files: Files) -> None:
    """A new run appears whole. In an older one, the state that resuming trusts is written last."""
    if not files:
        return
    target = path if path.exists() else path.with_name(f".{path.name}.arriving")
    if target != path:
        shutil.rmtree(target, ignore_errors=True)
    for name in sorted(files, key=lambda name: path / name == RunFolder(path)._state):
        write_whole(target / name, files[name])
    if target != path:
        target.rename(path)


def train_one(inputs: Inputs, trial: Trial, place: Place) -> Answer:
    given = place.path_or_files
    with tempfile.TemporaryDirectory(prefix="matclash-", ignore_cleanup_errors=True) as scratch:
        out = given if isinstance(given, Path) else Path(scratch, "run")
        try:
            if not isinstance(given, Path):
                unpack_run(out, given)
            elif not place.resume:
                _discard_dead_attempt(RunFolder(out))
            result = _train(inputs, trial, out, Path(scratch, "start"), place.resume)
        except InputError as error:
            return Answer(str(error).replace(f"{scratch}{os.sep}", ""), {})
        if isinstance(given, Path):
            return Answer(result, {})
        return Answer(
            result, {name: data for name, data in _files_in(out).items() if data != given.get(name)}
        )


def _train(inputs: Inputs, trial: Trial, out: Path, scratch: Path, resume: bool) -> Result:
    start: tuple[str, bytes] | str | Path | None = None if resume else inputs.start_from
    if isinstance(start, tuple):
        write_whole(scratch / start[0], start[1])
        start = scratch / start[0]
    run = train(
        inputs.game.versioned_name(),
        out=out,
        recipe=trial.recipe.model_dump(),
        config=inputs.game.full_config(),
        seed=trial.seed,
        opponent=inputs.opponent,
        start_from=start,
        resume=resume,
    )
    evaluation = {
        rival: Match(**{key: match[key] for key in Match.model_fields})
        for rival, match in run["evaluation"].items()
    }
    return Result(steps=run["steps"], steps_per_second=run["steps_per_second"], evaluation=evaluation)


def _discard_dead_attempt(folder: RunFolder) -> None:
    """After a worker's death, a new run starts over: carried on, it would be dealt other games."""
    if folder._state.exists():
        with folder.claimed(resume=True):
            for inner in filter(Path.is_dir, list(folder.path.iterdir())):
                shutil.rmtree(inner)
            folder.checkpoint.unlink(missing_ok=True)
            folder._state.unlink()


def _files_in(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }
