"""One run of a sweep, as a job. On a cluster, all its files travel with it, in and back."""

import contextlib
import dataclasses
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import filelock

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_env.errors import InputError
from matclash_env.files.writing import write_whole
from matclash_training.ppo.learner import Start
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.loop import carry_out
from matclash_training.runs.plan import Run, fitted
from matclash_training.sweep.folder import Match, Result

_SCRATCH = "matclash-run-"
Files = dict[str, bytes]
"""By their paths within a run's folder."""


@dataclass(frozen=True)
class Job:
    """Nothing is left to read from the machine that started the sweep, unless `place` is a path."""

    run: Run
    start: Start
    opponent: Bot | str | None
    place: Path | Files
    """The run's own folder, or the files to make a copy of it."""
    resume: bool
    stop_flag: Path | None


@dataclass(frozen=True)
class Answer:
    result: Result | str
    """Or why the run did not finish. One that diverges must not stop the others."""
    files: Files = field(default_factory=dict)
    was_stopped: bool = False


def do_job(job: Job) -> Answer:
    if isinstance(job.place, Path):
        return _train(job, RunFolder(job.place))
    with _scratch_folder() as scratch:
        unpack_run(scratch / "run", job.place)
        answer = _train(job, RunFolder(scratch / "run"))
        if isinstance(answer.result, str):
            answer = dataclasses.replace(answer, result=answer.result.replace(f"{scratch}{os.sep}", ""))
        files = files_in(scratch / "run") if answer.was_stopped or isinstance(answer.result, Result) else {}
        return dataclasses.replace(
            answer, files={n: data for n, data in files.items() if data != job.place.get(n)}
        )


def _train(job: Job, folder: RunFolder) -> Answer:
    def should_stop() -> bool:
        return job.stop_flag is not None and job.stop_flag.exists()

    if should_stop():
        return Answer("was not started", was_stopped=True)
    run = dataclasses.replace(job.run, recipe=fitted(job.run.recipe, job.start), curve=[])
    try:
        if job.resume:
            run = _resumed(run, folder.read())
        else:
            _discard_dead_attempt(folder)
        opponent = None if job.opponent is None else load_for(run.game, job.opponent, run.seed)
        done = carry_out(run, folder, job.start, opponent, job.resume, should_stop=should_stop)
    except InputError as error:
        return Answer(str(error))
    except KeyboardInterrupt:
        return Answer("was stopped", was_stopped=True)
    evaluation = {
        rival: Match(**{key: match[key] for key in Match.model_fields})
        for rival, match in done["evaluation"].items()
    }
    return Answer(
        Result(steps=done["steps"], steps_per_second=done["steps_per_second"], evaluation=evaluation)
    )


def _resumed(planned: Run, saved: Run) -> Run:
    run = dataclasses.replace(saved, game=planned.game, recipe=planned.recipe, network=planned.network)
    changed = run.changes_from(saved)
    if saved.seed != planned.seed:
        changed.append("seed")
    if changed:
        raise InputError(f"the run in its folder differs from the sweep's in its {', '.join(changed)}")
    return run


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    """A killed worker cannot remove its own, so each job removes those whose lock nobody holds."""
    for run in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*/run"):
        with (
            contextlib.suppress(OSError),
            filelock.FileLock(run.with_name(RunFolder.lock_name), blocking=False),
        ):
            shutil.rmtree(run.parent, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, ignore_cleanup_errors=True) as scratch,
        filelock.FileLock(Path(scratch, RunFolder.lock_name)),
    ):
        yield Path(scratch)


def unpack_run(path: Path, files: Files) -> None:
    """A new run appears whole. In an older one, the state that resuming trusts is written last."""
    if not files:
        return
    target = path if path.exists() else path.with_name(f".{path.name}.arriving")
    if target != path:
        shutil.rmtree(target, ignore_errors=True)
    for name in sorted(files, key=lambda name: path / name == RunFolder(path).state):
        write_whole(target / name, files[name])
    if target != path:
        target.rename(path)


def _discard_dead_attempt(folder: RunFolder) -> None:
    """After a worker's death, a new run starts over: carried on, it would be dealt other games."""
    if folder.has_state():
        with folder.claimed(resume=True):
            for inner in filter(Path.is_dir, list(folder.path.iterdir())):
                shutil.rmtree(inner)
            folder.checkpoint.unlink(missing_ok=True)
            folder.state.unlink()


def files_in(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }
