"""The audit and the balancer as jobs. But for the slow tests, a script stands in for a job's process."""

import os
import subprocess

import pytest

from matclash_app.web import background
from matclash_app.web.own_decks import jobs
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game
from web.own_decks import answer, audit_answer, ended, job_processes, own_deck, under_way, until, use_process

FOLLOWER = """
import os, sys, time
from matclash_app.web import background
background.follow_the_server(lambda line: os.write(1, f"heard {line}\\n".encode()))
os.write(1, f"read {sys.stdin.read()!r}\\n".encode())
time.sleep(60)
"""


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    use_process(monkeypatch, "scripted_job")


def start(client, deck, kind="audit", **request):
    return client.ask(f"decks/{deck['id']}/{kind}", request)["jobs"][0]


def test_a_job_shows_progress_and_its_report_and_replays_outlast_a_restart(client, tmp_path):
    deck = own_deck(client)
    start(client, deck)
    job = under_way(client, deck)
    assert (job["state"], job["done"], job["doing"]) == ("running", 0.25, "waiting for the test")
    [process] = job_processes()
    assert process.nice() >= 10
    answer(client, audit_answer(tmp_path))
    job = ended(client, deck)
    until(lambda: not (client.data / ".job.unfinished").exists())
    client.restart()
    assert (ended(client, deck), job["findings"][0]["summary"]) == (job, "Suplex wins too often.")
    report = client.get(f"jobs/{job['id']}/report")
    assert "<h1>The report</h1>" in report.text
    assert report.headers["content-security-policy"].startswith("sandbox; default-src 'none';")
    assert client.ask(f"jobs/{job['id']}/replays/1", {})["about"]["is_replay"]
    assert client.post(f"jobs/{job['id']}/replays/2").status_code == 404
    client.delete(f"decks/{deck['id']}")
    assert client.get(f"jobs/{job['id']}/report").status_code == 404


def test_jobs_run_one_at_a_time_and_a_cancelled_one_gives_way(client, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_JOBS", 3)
    decks = [own_deck(client) for _ in range(4)]
    first, second, third = (start(client, deck) for deck in decks[:3])
    assert [(job["state"], job["ahead"]) for job in (second, third)] == [("waiting", 1), ("waiting", 2)]
    assert [client.post(f"decks/{decks[n]['id']}/audit", json={}).status_code for n in (0, 3)] == [409, 429]
    under_way(client, decks[0])
    [process] = job_processes()
    for job in (second, first):
        assert client.delete(f"jobs/{job['id']}").status_code == 200
    assert under_way(client, decks[2])["state"] == "running"
    assert (process.is_running(), len(job_processes())) == (False, 1)
    assert client.ask(f"decks/{decks[0]['id']}/jobs")["jobs"] == []
    client.delete(f"decks/{decks[2]['id']}")
    until(lambda: not job_processes())


def test_a_job_that_fails_or_dies_says_so_and_the_next_one_runs(client, caplog):
    deck = own_deck(client)

    def reason_after(event):
        start(client, deck)
        under_way(client, deck)
        event()
        job = ended(client, deck)
        assert job["state"] == "failed"
        return job["error"]

    full = {"error": f"{client.data / '.job.unfinished'}: no space left"}
    assert reason_after(lambda: answer(client, full)) == "the job's folder: no space left"
    assert "ended without a report" in reason_after(lambda: job_processes()[0].kill())
    assert "A job has failed" in caplog.text
    until(lambda: not job_processes())


def test_jobs_that_were_cut_carry_on_after_a_restart_in_order_and_with_their_work(client, tmp_path):
    first, second = own_deck(client), own_deck(client)
    start(client, first, "balance")
    start(client, second)
    under_way(client, first)
    work = client.data / ".job.unfinished" / "half_done"
    work.touch()
    client.restart(hosts=["club.example"])
    assert (job_processes(), "uploads on" in ended(client, first)["error"]) == ([], True)
    client.restart()
    under_way(client, first)
    assert (work.exists(), len(job_processes())) == (True, 1)
    answer(client, {"outcome": {}, "files": {}})
    under_way(client, second)
    assert (ended(client, first)["state"], work.exists()) == ("done", False)


def mend(client, deck, path, text):
    start(client, deck, "balance")
    under_way(client, deck)
    path.write_text(text)
    told = {"changed": "Drag: copies from 19 to 9", "alternatives": [{"summary": "Another way."}]}
    outcome = {"is_rewritten": False, "suffix": path.suffix, **told}
    answer(client, {"outcome": outcome, "files": {"mended": str(path), "mend-1": str(path)}})
    return ended(client, deck)["mended"]


def test_a_mend_becomes_the_next_version_and_is_read_with_the_decks_answers(client, tmp_path):
    sheet = "name,Duplication,like\nDrag,{},takedown\nStand Up,12,escape\n"
    deck = own_deck(client, sheet.format(19), "mine.csv", answers={"columns": {"Duplication": "count"}})
    mended = client.ask(f"decks/{mend(client, deck, tmp_path / 'balanced.csv', sheet.format(9))}")
    assert (mended["name"], mended["number"], mended["origin"]["id"]) == ("mine.csv", 2, deck["id"])
    assert {card["key"]: card["copies"] for card in mended["cards"]} == {"Drag": 9, "Stand Up": 12}
    assert client.get(f"decks/{mended['id']}/file").text == sheet.format(9)
    assert under_way(client, mended)["kind"] == "audit"
    client.delete(f"decks/{mended['id']}")
    job = ended(client, deck)
    assert job["mended"] is None
    assert mended["comment"] == "A mend of version 1. Drag: copies from 19 to 9"
    for _ in range(2):
        other = client.ask(f"jobs/{job['id']}/mends/1", {})
        assert (other["number"], other["comment"]) == (3, "A mend of version 1. Another way.")
    assert mend(client, deck, tmp_path / "balanced.csv", sheet.format(9)) == other["id"]
    assert client.post(f"jobs/{job['id']}/mends/2").status_code == 404


def test_a_visitors_mend_is_their_own_deck_and_no_version_of_the_owners(client, tmp_path):
    deck, owner = own_deck(client), dict(client.cookies)
    client.cookies.clear()
    mended = mend(client, deck, tmp_path / "balanced.yaml", "deck: {mat_beast: 3}")
    assert [each["id"] for each in client.ask("decks")["decks"]] == [mended]
    client.cookies = owner
    assert len(client.ask(f"decks/{deck['id']}")["versions"]) == 1


@pytest.mark.parametrize(
    ("kind", "request_", "reason"),
    [
        ("audit", {"goals": ["starter=60%..40%"]}, "the low bound comes first"),
        ("balance", {"goals": ["ending.fal=..20%"]}, "the nearest is 'fall'"),
        ("balance", {"keep": ["deck.nothing"]}, "nothing"),
        ("balance", {"out": "elsewhere"}, "bad request: 'out'"),
        ("audit", {"keep": ["rules"]}, "bad request: 'keep'"),
    ],
)
def test_a_bad_request_is_refused_before_it_waits_its_turn(client, kind, request_, reason):
    deck = own_deck(client)
    reply = client.post(f"decks/{deck['id']}/{kind}", json=request_)
    assert (reply.status_code, reason in reply.json()["error"]) == (400, True), reply.text
    assert client.ask(f"decks/{deck['id']}/jobs")["jobs"] == []


@pytest.mark.slow
def test_a_real_audit_finds_a_planted_fault_and_the_real_balancer_mends_it(client, monkeypatch):
    use_process(monkeypatch, "small_job")
    sheet = client.get(f"decks/{own_deck(client, 'deck: {mat_beast: 7}')['id']}/file?form=csv").content
    deck, goals = own_deck(client, sheet, "beasts.csv"), ["ending.fall=..60%"]

    start(client, deck, goals=goals)
    audit = ended(client, deck)
    assert (audit["state"], audit["verdict"]["level"]) == ("done", "warning"), audit
    shown = [(n, finding) for n, finding in enumerate(audit["findings"], 1) if finding["move"] is not None]
    assert shown
    for number, finding in shown:
        assert len(client.ask(f"jobs/{audit['id']}/replays/{number}", {})["log"]["lines"]) > finding["move"]

    start(client, deck, "balance", goals=goals, keep=["cards", "rules"])
    mend = ended(client, deck)
    assert (mend["state"], mend["met"]) == ("done", True), mend
    assert [goal["verdict"] for goal in audit["judged_goals"]] == ["missed"]
    assert "Mat Beast: copies from 7 to " in client.ask(f"decks/{mend['mended']}")["comment"]
    [falls] = mend["measures"]
    assert falls["after"]["value"] < 0.6 < falls["before"]["value"]
    file = FileContents("beasts.csv", client.get(f"decks/{mend['mended']}/file").content)
    assert client.ask(f"decks/{mend['mended']}")["name"] == file.name
    assert load_game("folkstyle", file).deck()["mat_beast"] < 7
    for job in (audit, mend):
        assert str(client.data) not in client.get(f"jobs/{job['id']}/report").text + str(job)


def test_a_visitor_can_stop_and_delete_only_the_jobs_that_they_started(client, tmp_path):
    deck = own_deck(client)
    owners = start(client, deck)
    under_way(client, deck)
    with client.another_browser() as visitor:
        assert visitor.delete(f"jobs/{owners['id']}").status_code == 403
        assert job_processes()
        answer(client, audit_answer(tmp_path))
        assert ended(client, deck)["state"] == "done"
        assert visitor.delete(f"jobs/{owners['id']}").status_code == 403
        assert visitor.get(f"jobs/{owners['id']}/report").status_code == 200
        for deleter in (visitor, client):
            jobs = visitor.post(f"decks/{deck['id']}/audit", json={}).json()["jobs"]
            assert [job["can_delete"] for job in jobs] == [True, False]
            assert deleter.delete(f"jobs/{jobs[0]['id']}").status_code == 200
    assert client.delete(f"jobs/{owners['id']}").status_code == 200


def test_a_process_follows_the_server_on_a_pipe_that_is_not_its_standard_input(tmp_path, monkeypatch):
    """On Windows, a library or a worker that touched the pipe would wait for as long as it is being read."""
    (tmp_path / "follower.py").write_text(FOLLOWER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with background.start("follower", errors=subprocess.DEVNULL) as process:
        process.stdin.write(b"grapple\n")
        process.stdin.flush()
        assert {process.stdout.readline().strip() for _ in range(2)} == {b"heard grapple", b"read ''"}
        process.stdin.close()
        assert process.wait(60) == 1
