"""The queues of audits, balancings and searches. Each runs one job at a time, in a process of its own."""

import asyncio
import contextlib
import dataclasses
import json
import logging
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from matclash_app.web import background
from matclash_app.web.own_decks.deck_store import StoredDeck
from matclash_app.web.own_decks.decks import OwnDecks
from matclash_app.web.own_decks.job_store import JobStore, StoredJob
from matclash_app.web.own_decks.mends import mended_version
from matclash_app.web.refusal import Refusal
from matclash_app.web.table import Message
from matclash_env.errors import InputError, printable
from matclash_env.files.writing import UNFINISHED_SUFFIX, make_folder, write_whole, writing_to
from matclash_env.jit.threads import available_cores

MAX_JOBS = 10
"""That wait or run, in each queue."""
PROCESS = "matclash_app.web.own_decks.job_process"
_PUT_OFF = "it goes on when the server is next started with uploads on"
_LOG_BYTES = 4000


@dataclass
class _Job:
    stored: StoredJob
    process: "subprocess.Popen[bytes] | None" = None
    done: float = 0
    doing: str = "starting"


@dataclass
class _Queue:
    folder: Path
    """Beside the store, whose lock covers it, so that a job that was cut finds its work again."""
    jobs: dict[str, _Job] = field(default_factory=dict)
    """The first is running."""
    has_work: asyncio.Event = field(default_factory=asyncio.Event)

    def append(self, stored: StoredJob) -> None:
        self.jobs[stored.id] = _Job(stored)
        self.has_work.set()

    def drop(self, job_id: str) -> None:
        job = self.jobs.pop(job_id, None)
        if job and job.process:
            job.process.kill()


class Jobs:
    def __init__(self, decks: OwnDecks, store: JobStore) -> None:
        self.store, self._decks = store, decks
        self._long, self._short = (
            _Queue(store.folder / f".{n}{UNFINISHED_SUFFIX}") for n in ("job", "search")
        )
        for job in store.unfinished() if decks.takes_uploads else ():
            self._queue_of(job).append(job)

    def add(self, deck_id: str, browser: str, request: dict[str, Any], build: str | None = None) -> None:
        stored = StoredJob(deck_id, browser, request, build=build)
        others = [job.stored for job in self._queue_of(stored).jobs.values()]
        if any((job.deck, job.build, job.request) == (deck_id, build, request) for job in others):
            raise Refusal(409, "that job is already under way for this deck")
        if len(others) >= MAX_JOBS:
            raise Refusal(429, f"the limit of {MAX_JOBS} unfinished jobs is reached; wait, or cancel one")
        self.store.add(stored)
        self._queue_of(stored).append(stored)

    def delete(self, job_id: str, browser: str) -> None:
        """Cancel a job, or delete its report."""
        self.store.delete(job_id, browser)
        self.cancel_the_deleted()

    def cancel_the_deleted(self) -> None:
        """Those that the store no longer has, as when their deck has gone."""
        kept = {job.id for job in self.store.unfinished()}
        for queue in (self._long, self._short):
            for job_id in queue.jobs.keys() - kept:
                queue.drop(job_id)

    def listed(self, deck: StoredDeck, browser: str, build: str | None = None) -> list[Message]:
        return [
            {"id": job.id, "created": job.created, "can_delete": browser in (deck.browser, job.browser)}
            | job.request
            | self._standing(job)
            for job in self.store.of_deck(deck.id, build)
        ]

    async def run(self) -> None:
        """Until the server closes. A job that is running then keeps its folder, and its place."""
        await asyncio.gather(self._work_off(self._long), self._work_off(self._short), return_exceptions=True)

    def _queue_of(self, job: StoredJob) -> _Queue:
        """A player waits at the page for a build's search, so that need not wait for an audit."""
        return self._short if job.build else self._long

    async def _work_off(self, queue: _Queue) -> None:
        while await queue.has_work.wait():
            if not queue.jobs:
                queue.has_work.clear()
                continue
            job = next(iter(queue.jobs.values()))
            try:
                await self._run(job, queue)
            except Exception as error:  # No job may stop the queue.
                if job.stored.id in queue.jobs:
                    self._fail(job, error, queue.folder)
            finally:
                queue.drop(job.stored.id)
                await asyncio.to_thread(_wait_for, job)
            await asyncio.to_thread(shutil.rmtree, queue.folder, ignore_errors=True)

    def _standing(self, stored: StoredJob) -> Message:
        queued = self._queue_of(stored).jobs
        if job := queued.get(stored.id):
            ahead = list(queued).index(stored.id)
            state = "waiting" if ahead else "running"
            return {"state": state, "ahead": ahead, "done": job.done, "doing": job.doing}
        if stored.state == "waiting":
            return {"state": "failed", "error": _PUT_OFF}
        standing = {"state": stored.state, **stored.outcome}
        if "mended" in standing and self._decks.store.find(standing["mended"]) is None:
            standing["mended"] = None
        return standing

    async def _run(self, job: _Job, queue: _Queue) -> None:
        deck, folder = self._decks.store.deck(job.stored.deck), queue.folder
        order = self._order(job.stored, deck)
        await asyncio.to_thread(_lay_out, folder, order, self._decks.store.file(deck.id))
        if job.stored.id not in queue.jobs:
            return
        with writing_to(folder), (folder / "log").open("wb") as log:
            job.process = background.start(PROCESS, str(folder), errors=log)
        answer = await asyncio.to_thread(_follow, job)
        if answer is None:
            raise RuntimeError((folder / "log").read_bytes()[-_LOG_BYTES:].decode(errors="replace"))
        if "error" in answer:
            raise InputError(answer["error"])
        done, mended = dataclasses.replace(job.stored, outcome=answer["outcome"]), None
        files = {name: Path(path).read_bytes() for name, path in answer["files"].items()}
        if data := files.pop("mended", None):
            version = await mended_version(self._decks, done, 0, done.browser, data)
            twin = self._decks.store.twin_of(version, data)
            done.outcome["mended"], mended = twin or version.id, None if twin else (version, data)
        if done.id not in queue.jobs:
            return
        self.store.finish(done.id, "done", done.outcome, files, mended)
        if mended:
            with contextlib.suppress(Refusal):  # With no room, the new version waits for its verdict.
                audit = {"kind": "audit", "goals": done.request["goals"], "quick": True}
                self.add(mended[0].id, done.browser, audit)

    def _order(self, job: StoredJob, deck: StoredDeck) -> Message:
        return job.request | {
            "id": job.id,
            "game": deck.game,
            "name": deck.name,
            "config": deck.config,
            "answers": dataclasses.asdict(deck.answers),
            # One core is left to the tables: under a container's quota, a low priority alone would not help.
            "workers": max(available_cores() - 1, 1),
        }

    def _fail(self, job: _Job, error: Exception, folder: Path) -> None:
        reason = str(error).replace(str(folder.absolute()), "the job's folder")
        if not isinstance(error, InputError):
            logging.getLogger(__name__).error(
                "A job has failed: %s", printable(str(error)) or "it was killed"
            )
            reason = "its process ended without a report, perhaps for lack of memory; see the server's output"
        try:
            self.store.finish(job.stored.id, "failed", {"error": reason})
        except Refusal as refusal:
            logging.getLogger(__name__).error("%s", refusal)


def _lay_out(folder: Path, order: Message, file: bytes) -> None:
    mark = folder / f"job-{order['id']}"
    if not mark.exists():
        shutil.rmtree(folder, ignore_errors=True)
    make_folder(folder)
    write_whole(folder / "order.json", json.dumps(order).encode())
    write_whole(folder / "upload", file)
    write_whole(mark, b"")


def _wait_for(job: _Job) -> None:
    if job.process:
        with job.process:  # It closes the pipes, and waits.
            pass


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
