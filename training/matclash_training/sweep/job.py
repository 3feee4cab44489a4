"""One run of a sweep, as a job. On a cluster, its files travel with it, and each save travels back."""

import dataclasses
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import load_for
from matclash_agents.parallel.mailbox import Mailbox
from matclash_env.errors import InputError
from matclash_training.ppo.learner import Start
from matclash_training.runs.folder import RunFolder
from matclash_training.runs.loop import carry_out
from matclash_training.runs.plan import Run, fitted
from matclash_training.sweep.folder import Match, Result
from matclash_training.sweep.shipping import CopiedFolder, Files, FolderToSend, scratch_folder


@dataclass(frozen=True)
class Job:
    """Nothing is left to read from the machine that started the sweep, unless `place` is a path."""

    run: Run
    start: Start | GeneralNetwork
    opponent: Bot | str | None
    place: Path | FolderToSend | Files
    """The run's own folder, or the files to make a copy of it."""
    resume: bool
    stop_flag: Path | None
    mailbox: Mailbox | None = None
    """On a cluster: it says when to stop, and takes each save to the driver under `name`."""
    name: str = ""


@dataclass(frozen=True)
class Answer:
    result: Result | str
    """Or why the run did not finish. One that diverges must not stop the others."""
    was_stopped: bool = False


def do_job(job: Job) -> Answer:
    if isinstance(job.place, Path):
        return _train(job, RunFolder(job.place))
    assert not isinstance(job.place, FolderToSend), "it arrives as its files"

    def send(files: Files) -> None:
        assert job.mailbox is not None
        job.mailbox.post((job.name, files))

    with scratch_folder() as scratch:
        answer = _train(job, CopiedFolder(scratch / "run", job.place, send))
        if isinstance(answer.result, str):
            answer = dataclasses.replace(answer, result=answer.result.replace(f"{scratch}{os.sep}", ""))
        return answer


def _train(job: Job, folder: RunFolder) -> Answer:
    def should_stop() -> bool:
        if job.mailbox is not None:
            return job.mailbox.should_stop()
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
    # A sweep over steps leaves `auto` to each run, and the run keeps what it chose then.
    chosen = saved.recipe.model_dump(include=set(planned.recipe.automatic))
    recipe = planned.recipe.with_changes(chosen, "resume")
    run = dataclasses.replace(saved, game=planned.game, recipe=recipe, network=planned.network)
    changed = run.changes_from(saved)
    if saved.seed != planned.seed:
        changed.append("seed")
    if changed:
        raise InputError(f"the run in its folder differs from the sweep's in its {', '.join(changed)}")
    return run


def _discard_dead_attempt(folder: RunFolder) -> None:
    """After a worker's death, a new run starts over: carried on, it would be dealt other games."""
    if folder.has_state():
        with folder.claimed(resume=True):
            for inner in filter(Path.is_dir, list(folder.path.iterdir())):
                shutil.rmtree(inner)
            folder.checkpoint.unlink(missing_ok=True)
            folder.state.unlink()
