"""What the tests of uploads and jobs share."""

import json
import os
import time

import psutil

from matclash_app.web.own_decks import jobs
from matclash_env.files.writing import write_whole
from support import ROOT

SUPLEX = "cards: {suplex: {like: takedown, points: 4, count: 2}}"
REPLAY = """
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, momentum, near_fall_4], [escape]]}
moves: [takedown, end_turn, escape]
"""


def upload(client, data, name="mine.yaml", game="folkstyle", path="decks", after=None, **answers):
    more = {key: json.dumps(said) for key, said in answers.items()} | (
        {"after": after["id"]} if after else {}
    )
    return client.post(path, params={"game": game, "name": name, **more}, content=data)


def own_deck(client, data=SUPLEX, name="mine.yaml", game="folkstyle", **more):
    reply = upload(client, data, name, game, **more)
    assert reply.status_code == 200, reply.text
    return reply.json()


def use_process(monkeypatch, module):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
    monkeypatch.setattr(jobs, "PROCESS", f"web.{module}")


def until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def newest_job(client, deck, is_ready):
    def look():
        listed = client.ask(f"decks/{deck['id']}/jobs")["jobs"]  # Empty while a page's request is on its way.
        return listed and is_ready(listed[0]) and listed[0]

    return until(look)


def under_way(client, deck):
    return newest_job(client, deck, lambda job: job.get("done"))


def ended(client, deck):
    return newest_job(client, deck, lambda job: job["state"] in ("done", "failed"))


def job_processes():
    def is_job(process):
        try:
            return "web.scripted_job" in process.cmdline()
        except psutil.Error:
            return False

    return list(filter(is_job, psutil.Process().children()))


def answer(client, message):
    """Let the scripted job end."""
    write_whole(client.data / ".job.unfinished" / "answer", json.dumps(message).encode())


def audit_answer(folder, summary="Suplex wins too often."):
    (folder / "report.html").write_text("<style>h1 {color: teal}</style><h1>The report</h1>")
    (folder / "replay.yaml").write_text(REPLAY)
    finding = {
        "severity": "warning",
        "title": summary,
        "summary": summary,
        "advice": None,
        "move": 2,
        "seat": 1,
    }
    return {
        "outcome": {"verdict": {"headline": "One warning.", "level": "warning"}, "findings": [finding]},
        "files": {"report": str(folder / "report.html"), "replay-1": str(folder / "replay.yaml")},
    }
