"""The queue of audits and balancings. They run one at a time, each in a process of its own."""

import asyncio
import json
import logging
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from matclash_app.web import background
from matclash_app.web.own_decks.deck_store import DeckStore, StoredDeck, StoredJob
from matclash_app.web.own_decks.decks import label_of
from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Message
from matclash_env.errors import InputError, printable
from matclash_env.files.writing import UNFINISHED_SUFFIX, make_folder, writing_to
from matclash_env.jit.threads import available_cores

MAX_JOBS = 10
"""That wait or run."""
PROCESS = "matclash_app.web.own_decks.job_process"
_INTERRUPTED = "the server stopped before it was done, or could not keep its report"
_LOG_BYTES = 4000


@dataclass
class _Job:
    stored: StoredJob
    process: "subprocess.Popen[bytes] | None" = None
    done: float = 0
    doing: str = "starting"


class Jobs:
    def __init__(self, store: DeckStore) -> None:
        self._store = store
        # Beside the store, whose lock covers it, so that the next job clears what a kill has left.
        self._folder = store.folder / f".job{UNFINISHED_SUFFIX}"
        self._queue: dict[str, _Job] = {}
        """The first is running."""
        self._has_work = asyncio.Event()

    def add(self, deck_id: str, browser: str, request: dict[str, Any]) -> None:
        if any((job.stored.deck, job.stored.request) == (deck_id, request) for job in self._queue.values()):
            raise Refusal(409, "that job is already under way for this deck")
        if len(self._queue) >= MAX_JOBS:
            raise Refusal(429, f"the limit of {MAX_JOBS} unfinished jobs is reached; wait, or cancel one")
        stored = StoredJob(deck_id, browser, request)
        self._store.add_job(stored)
        self._queue[stored.id] = _Job(stored)
        self._has_work.set()

    def delete(self, job_id: str, browser: str) -> None:
        """Cancel a job, or delete its report."""
        self._store.delete_job(job_id, browser)
        self._drop(job_id)

    def cancel_those_of(self, deck_id: str) -> None:
        for job in [job for job in self._queue.values() if job.stored.deck == deck_id]:
            self._drop(job.stored.id)

    def listed(self, deck_id: str, browser: str) -> list[Message]:
        owner = self._store.deck(deck_id).browser
        return [
            {"id": job.id, "created": job.created, "can_delete": browser in (owner, job.browser)}
            | job.request
            | self._standing(job)
            for job in self._store.jobs(deck_id)
        ]

    async def run(self) -> None:
        """Until the server closes."""
        while await self._has_work.wait():
            if not self._queue:
                self._has_work.clear()
                continue
            job = next(iter(self._queue.values()))
            try:
                await self._run(job)
            except Exception as error:  # No job may stop the queue.
                self._fail(job, error)
            finally:
                self._drop(job.stored.id)
                await asyncio.to_thread(self._clear_up, job)

    def _standing(self, stored: StoredJob) -> Message:
        if job := self._queue.get(stored.id):
            ahead = list(self._queue).index(stored.id)
            state = "waiting" if ahead else "running"
            return {"state": state, "ahead": ahead, "done": job.done, "doing": job.doing}
        if stored.state == "waiting":
            return {"state": "failed", "error": _INTERRUPTED}
        standing = {"state": stored.state, **stored.outcome}
        if "mended" in standing and self._store.deck_name(standing["mended"]) is None:
            standing["mended"] = None
        return standing

    def _drop(self, job_id: str) -> None:
        job = self._queue.pop(job_id, None)
        if job and job.process:
            job.process.kill()

    async def _run(self, job: _Job) -> None:
        deck = self._store.deck(job.stored.deck)
        await asyncio.to_thread(self._lay_out, job.stored, deck, self._store.deck_file(deck.id))
        if job.stored.id not in self._queue:
            return
        with writing_to(self._folder), (self._folder / "log").open("wb") as log:
            job.process = background.start(PROCESS, str(self._folder), errors=log)
        answer = await asyncio.to_thread(_follow, job)
        if job.stored.id not in self._queue:
            return
        if answer is None:
            raise RuntimeError((self._folder / "log").read_bytes()[-_LOG_BYTES:].decode(errors="replace"))
        if "error" in answer:
            raise InputError(answer["error"])
        outcome, mended = answer["outcome"], None
        files = {name: Path(path).read_bytes() for name, path in answer["files"].items()}
        if found := answer.get("mended"):
            path = Path(found["path"])
            name = f"{label_of(PurePosixPath(deck.name).stem).removesuffix('-mended')}-mended{path.suffix}"
            mended = (
                StoredDeck(job.stored.browser, deck.game, name, found["config"], [], deck.id),
                path.read_bytes(),
            )
            outcome["mended"] = mended[0].id
        self._store.finish_job(job.stored.id, "done", outcome, files, mended)

    def _lay_out(self, job: StoredJob, deck: StoredDeck, file: bytes) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        make_folder(self._folder)
        # A core is left to the tables: under a container's quota, a low priority alone would not help them.
        workers = max(available_cores() - 1, 1)
        order = {"game": deck.game, "name": deck.name, "config": deck.config, "workers": workers}
        with writing_to(self._folder):
            (self._folder / "order.json").write_text(json.dumps(order | job.request))
            (self._folder / "upload").write_bytes(file)

    def _fail(self, job: _Job, error: Exception) -> None:
        reason = str(error).replace(str(self._folder.absolute()), "the job's folder")
        if not isinstance(error, InputError):
            logging.getLogger(__name__).error(
                "A job has failed: %s", printable(str(error)) or "it was killed"
            )
            reason = "its process ended without a report, perhaps for lack of memory; see the server's output"
        try:
            self._store.finish_job(job.stored.id, "failed", {"error": reason})
        except Refusal as refusal:
            logging.getLogger(__name__).error("%s", refusal)

    def _clear_up(self, job: _Job) -> None:
        if job.process:
            with job.process:  # It closes the pipes, and waits.
                pass
        shutil.rmtree(self._folder, ignore_errors=True)


def _follow(job: _Job) -> Message | None:
    """Note the progress that the process tells of, and return its answer, if it lives to give one."""
    assert job.process
    assert job.process.stdout
    for line in job.process.stdout:
        if not line.endswith(b"\n"):
            break
        message: Message = json.loads(line)
        if "doing" not in message:
            return message
        job.done, job.doing = message["done"], message["doing"]
    return None
