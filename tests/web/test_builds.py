"""Building a deck, having it searched for, and playing it."""

import json

import pytest

from matclash_app.web.building import pools
from matclash_env.files.writing import write_whole
from matclash_env.registry import load_game
from web.opponents import HEURISTIC
from web.own_decks import own_deck, under_way, until, use_process

SMALL = {"crane_queen": 4, "rivet_rat": 4, "bolts": 2}
POOL = """cards:
  Ōkami: {like: crane_queen, count: 2, limit: 1}
  magnet: {limit: 0}
  patch: {count: 0}
"""
RECORD = {"win_rate": 0.9, "interval": [0.85, 0.95], "games": 200}


def new_build(client, **wanted):
    source = {} if {"pool", "like"} & wanted.keys() else {"game": "scraplords", "pool": "default"}
    return client.ask(f"builds/{client.ask('builds', source | wanted)['id']}")


def small_build(client, **more):
    return new_build(client, **{"name": "Queens", "counts": SMALL, "size": 10} | more)


def save(client, build, **changes):
    fields = {key: build[key] for key in ("version", "name", "counts", "size", "copies")}
    return client.post(f"builds/{build['id']}", json=fields | changes)


def refusal(reply, status=400):
    assert reply.status_code == status, reply.text
    return reply.json()["error"]


def search(client, build, kind, is_ready):
    def look():
        job = client.ask(f"builds/{build['id']}/searches")["searches"][kind]
        return is_ready(job) and job

    return until(look)


def answer_the_search(client, **outcome):
    message = {"outcome": {"record": RECORD, "before": None} | outcome, "files": {}}
    write_whole(client.data / ".search.unfinished" / "answer", json.dumps(message).encode())


def test_a_build_is_saved_outlasts_a_restart_and_loses_nothing_to_a_stale_tab(client):
    build = new_build(client)
    assert (build["size"], build["copies"], build["counts"]) == (72, 4, {})
    assert save(client, build, name=" Two\n words ", counts={"bolts": 9, "rust": 0}).json() == {"version": 1}
    assert "another tab" in refusal(save(client, build, counts={}), 409)
    client.restart()
    kept = client.ask(f"builds/{build['id']}")
    assert (kept["name"], kept["counts"]) == ("Two words", {"bolts": 9})
    assert [(each["name"], each["cards"]) for each in client.ask("builds")["builds"]] == [("Two words", 9)]
    assert "no card 'boltz'" in refusal(save(client, kept, counts={"boltz": 1}))
    assert "limit of 1,000" in refusal(save(client, kept, counts={"bolts": 10**30}))
    assert "one shared deck" in refusal(client.post("builds", json={"game": "scuffle", "pool": "default"}))


def test_an_upload_is_a_pool_with_its_limits_and_its_builds_outlast_it(client):
    upload = own_deck(client, POOL, game="scraplords")
    build = new_build(client, pool=upload["id"], counts="starter")
    assert {card["key"]: card["limit"] for card in build["cards"] if card["limit"] is not None} == {
        "Ōkami": 1,
        "magnet": 0,
    }
    assert "patch" in [card["key"] for card in build["cards"]]
    counts = build["counts"]
    assert (sum(counts.values()), max(counts.values()), counts["Ōkami"], "magnet" in counts) == (
        72,
        4,
        1,
        False,
    )
    with client.another_browser() as other:
        seen = other.get(f"builds/{build['id']}")
        assert (seen.json()["is_yours"], upload["id"] in seen.text) == (False, False)
        assert save(other, build, counts={}).status_code == 403
        assert other.delete(f"builds/{build['id']}").status_code == 403
        copy = other.post("builds", json={"like": build["id"], "counts": counts}).json()
        client.delete(f"decks/{upload['id']}")
        client.delete(f"builds/{build['id']}")
        assert other.get(f"builds/{copy['id']}").json()["counts"] == counts
        other.delete(f"builds/{copy['id']}")
    with client.manager.store.transaction("") as db:
        assert db.execute("SELECT count(*) FROM decks").fetchone() == (0,)


def test_a_list_is_read_as_it_was_pasted_or_refused_by_its_line(client):
    path = f"builds/{new_build(client)['id']}/reading"
    for text in (
        "Queens, again\r\nCharacters (8)\r\n4x Crane Queen\r\n• rivet rat x4\r\n\r\nItems:\r\nBolts\t2\r\n",
        "4 Crane Queen, 4 Rivet Rat, 2 Bolts",
        "{crane_queen: 4, rivet_rat: 4, bolts: 2}",
        "4 Crane Queen\n4 Rivet Rat\n2 Bolts\n" + "# A long story.\n" * 1000,
    ):
        assert client.ask(path, {"text": text})["counts"] == SMALL
    notes = client.ask(path, {"text": "4 Rust\nSideboard\n4 Bolts"})["notes"]
    assert notes == ["the sideboard stays out: lines 3 to 3"]
    problem = refusal(client.post(path, json={"text": "4 Rust\n2 Crane Quen"}))
    assert problem == "line 2: unknown card 'Crane Quen'; the nearest is 'Crane queen'"
    assert "names no card" in refusal(client.post(path, json={"text": "# Nothing"}))


@pytest.mark.slow
def test_a_game_has_both_decks_names_them_stays_off_the_ladder_and_replays(client):
    build = small_build(client)
    other = small_build(client, name="Hulks", counts={"boiler_hulk": 4, "rust": 4, "patch": 2})
    short = small_build(client, counts={"bolts": 5})
    assert "too many copies of Bolts" in refusal(client.post(f"builds/{short['id']}/tables", json={}))
    save(client, short, counts={"bolts": 1})
    assert "has 1 card, and needs 10" in refusal(client.post(f"builds/{short['id']}/tables", json={}))
    rivals = client.ask(f"builds/{build['id']}/searches")["rivals"]
    assert [rival["name"] for rival in rivals] == ["Starter", "Hulks"]
    assert rivals[0]["counts"] == load_game("scraplords").deck()

    path = f"builds/{build['id']}/tables"
    table = client.ask(path, {"against": other["id"], "opponent": "level:1", "seat": 1})
    client.restart()
    deck = client.ask(f"tables/{table['id']}")["about"]["deck"]
    assert (deck["label"], deck["build"]) == ("Queens against Hulks", build["id"])
    assert [{card: n for card, n in each.items() if n} for each in deck["lists"]] == [other["counts"], SMALL]
    finished = client.manager.tables[table["id"]]
    while not finished.session.over:
        session = finished.session
        session.step() if session.needs_no_person else session.play(session.legal[-1])
    assert finished.stored().for_record is None
    assert [game["id"] for game in client.ask(path)["games"]] == [table["id"]]
    replay = client.open_replay(client.ask(f"tables/{table['id']}/save", {})["text"])
    assert replay["about"]["deck"]["lists"] == deck["lists"]


def test_a_search_passes_an_audit_goes_on_after_a_restart_and_its_deck_is_played(client, monkeypatch):
    use_process(monkeypatch, "scripted_job")
    upload, build = own_deck(client), small_build(client)
    client.ask(f"decks/{upload['id']}/audit", {})
    client.ask(f"builds/{build['id']}/counter", {})
    search(client, build, "counter", lambda job: job.get("done"))
    assert under_way(client, upload)["state"] == "running"
    client.restart()
    search(client, build, "counter", lambda job: job.get("done"))
    order = json.loads((client.data / ".search.unfinished" / "order.json").read_text())
    assert (order["against"], order["size"], order["copies"]) == (SMALL, 10, 4)
    found = {"boiler_hulk": 4, "nail_gunner": 4, "rust": 2}
    answer_the_search(client, deck=found)
    job = search(client, build, "counter", lambda job: job["state"] == "done")
    table = client.ask(f"builds/{build['id']}/tables", {"against": job["id"], "opponent": HEURISTIC})
    assert table["about"]["deck"]["lists"] == [SMALL, found]

    client.ask(f"builds/{build['id']}/suggest", {"against": job["id"]})
    search(client, build, "suggest", lambda job: job.get("done"))
    client.delete(f"builds/{build['id']}")
    until(lambda: not (client.data / ".search.unfinished").exists())


def test_beyond_loopback_a_deck_is_built_but_not_searched_for(serve):
    client = serve(hosts=["0.0.0.0"])
    build = small_build(client)
    for kind in ("suggest", "counter", "meta"):
        assert "--allow-uploads" in refusal(client.post(f"builds/{build['id']}/{kind}", json={}), 403)


@pytest.mark.slow
def test_real_searches_fill_a_short_deck_and_swap_in_a_whole_one(client, monkeypatch):
    use_process(monkeypatch, "small_job")
    build = small_build(client, size=30)
    client.ask(f"builds/{build['id']}/suggest", {})
    filled = search(client, build, "suggest", lambda job: job["state"] in ("done", "failed"))["deck"]
    assert (sum(filled.values()), max(filled.values())) == (30, 4)
    assert all(filled[card] >= count for card, count in SMALL.items())
    save(client, build, counts=filled)
    client.ask(f"builds/{build['id']}/suggest", {})
    job = search(client, build, "suggest", lambda job: job["state"] in ("done", "failed"))
    assert sum(max(count - job["deck"].get(card, 0), 0) for card, count in filled.items()) <= 5
    assert job["before"]["games"] == job["record"]["games"] == 100


def test_our_own_pool_offers_its_known_equilibrium_under_the_usual_limits_alone(client, monkeypatch):
    known = [{"name": "Hulks", "counts": {"boiler_hulk": 72}, "share": 1.0}]
    monkeypatch.setattr(pools, "shipped_decks", lambda game: known)
    for limits, names in (({}, ["Starter", "Hulks"]), ({"copies": 5}, ["Starter"])):
        rivals = client.ask(f"builds/{new_build(client, **limits)['id']}/searches")["rivals"]
        assert [rival["name"] for rival in rivals] == names
