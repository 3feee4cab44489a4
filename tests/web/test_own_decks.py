"""Uploading a deck, playing it and downloading it."""

import httpx
import pytest

from matclash_app.web import store
from matclash_app.web.guards import is_local
from matclash_env.files.layering import FileContents
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.registry import load_game
from support import ROOT
from web.opponents import HEURISTIC
from web.own_decks import SUPLEX, own_deck, upload

SHEET = "name,count,like,points,art\ntakedown,9,takedown,,a.png\nSuplex,2,takedown,4,\nescape,9,escape,,\n"


@pytest.mark.parametrize(
    ("game", "form"), [("folkstyle", "xlsx"), ("scuffle", "csv"), ("scraplords", "csv"), ("grapple", "yaml")]
)
def test_a_games_own_file_comes_back_as_the_standard_deck(client, game, form):
    file = client.get(f"games/{game}/decks/default/file", params={"form": form})
    assert file.headers["content-disposition"] == f"attachment; filename*=UTF-8''{game}.{form}"
    deck = own_deck(client, file.content, f"{game}.{form}", game)
    assert {card["key"]: card["copies"] for card in deck["cards"]} == +load_game(game).deck()
    assert [card for card in deck["cards"] if card["novelty"] or card["copies"] != card["usual_copies"]] == []
    assert deck["notes"] == deck["options"] == deck["dropped"] == []


def test_a_deck_shows_what_differs_from_the_standard_one(client):
    config = """
    cards: {suplex: {like: takedown, points: 4}, escape: {points: 2}}
    deck: {mat_beast: 0, takedown: 12}
    rules: {draws: 1}
    """
    deck = own_deck(client, config)
    novelties = {card["key"]: card["novelty"] for card in deck["cards"] if card["novelty"]}
    # Cut 'Em follows a Suplex as it does a Takedown, which makes it no other card.
    assert novelties == {"suplex": "new", "escape": "changed"}
    assert deck["dropped"] == ["Mat Beast"]
    assert deck["options"] == [{"key": "rules.draws", "from": 2, "to": 1}]


def test_a_deck_is_played_with_hints_against_every_opponent_and_outlasts_a_restart(client):
    deck = own_deck(client)
    client.restart()
    assert client.ask(f"decks/{deck['id']}") == deck
    assert [(each["name"], each["game"]) for each in client.ask("decks")["decks"]] == [
        ("mine.yaml", "folkstyle")
    ]
    for opponent in deck["opponents"]:
        table = client.ask(f"decks/{deck['id']}/tables", {"opponent": opponent["key"]})
        assert table["about"]["names"][1] == opponent["name"]
        assert {card["key"]: card["copies"] for card in table["about"]["cards"]}["suplex"] == 2
    table = client.ask(f"decks/{deck['id']}/tables", {"opponent": HEURISTIC})
    while table["automatic"]:
        table = client.go_on(table)
    hint = client.ask(f"tables/{table['id']}/hint")
    assert {move["name"] for move in hint["moves"]} <= set(table["scene"]["view"]["legal"])

    assert client.delete(f"decks/{deck['id']}").status_code == 200
    assert client.post(f"decks/{deck['id']}/tables", json={"opponent": HEURISTIC}).status_code == 404
    client.restart()
    assert client.finish(table)["scene"]["view"]["result"]


def test_a_deck_downloads_as_it_came_and_in_each_form(client):
    deck = own_deck(client, SHEET, "Zoë's.csv")
    file = client.get(f"decks/{deck['id']}/file")
    assert (file.text, file.headers["content-type"]) == (SHEET, "application/octet-stream")
    assert file.headers["content-disposition"].endswith("Zo%C3%AB%27s.csv")
    for form in deck["forms"]:
        data = client.get(f"decks/{deck['id']}/file", params={"form": form}).content
        game = load_game("folkstyle", FileContents(f"a.{form}", data))
        assert +game.deck() == {"takedown": 9, "Suplex": 2, "escape": 9}
    assert client.get(f"decks/{deck['id']}/file", params={"form": "html"}).status_code == 400


def test_each_upload_is_told_of_its_own_warnings(client):
    for _ in range(2):
        [note] = own_deck(client, SHEET, "mine.csv")["notes"]
        assert "'art'" in note
    assert own_deck(client)["notes"] == []


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.csv", SHEET.replace("Suplex,2", "Suplex,five"), "a.csv: row 3, column B (count of 'Suplex')"),
        ("a.yaml", "cards:\n  suplex: {like: takedwon}", "a.yaml: cards.suplex.like (line 2): unknown card"),
        ("a.yaml", " \n", "a.yaml: is empty"),
        ("a.xlsx", b"PK\x03\x04 and no more", "a.xlsx: "),
        ("a.yaml", "#" * 2_000_001, "limit of 2,000,000 bytes"),
        ("a.yaml", "wave1", "expected lines of 'key: value'"),
        ("a.yaml", str(ROOT / "configs" / "folkstyle" / "wave1.yaml"), "expected lines of 'key: value'"),
        ("a.yaml", "deck: !!python/name:user_bots.Uniform", "are not read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_place_at_fault(client, name, data, reason):
    reply = upload(client, data, name)
    assert reply.status_code == 400
    assert reason in reply.json()["error"]
    assert client.ask("decks")["decks"] == []


@pytest.mark.parametrize(
    ("name", "label"),
    [
        (str(ROOT / "configs" / "folkstyle" / "wave1.yaml"), "wave1.yaml"),
        ("wave1", "wave1"),
        ("C:\\decks\\..\\mine.yaml", "mine.yaml"),
        ("", "deck"),
        ("a\r\nb\0.yaml", "a\\r b\\x00.yaml"),
        ("n" * 3000 + ".yaml", "n" * 60 + ".yaml"),
    ],
    ids=lambda value: value[-12:].replace("\0", ""),
)
def test_a_files_name_is_only_a_label(client, name, label):
    deck = own_deck(client, SUPLEX, name)
    assert (deck["name"], deck["dropped"]) == (label, [])
    assert client.get(f"decks/{deck['id']}/file").text == SUPLEX


def test_a_request_picks_its_game_and_opponent_from_the_lists(client):
    refused = [
        upload(client, SUPLEX, game="../folkstyle"),
        client.get("games/folkstyle/decks/nowhere/file", params={"form": "csv"}),
        client.post(f"decks/{own_deck(client)['id']}/tables", json={"opponent": "user_bots:Uniform"}),
    ]
    assert [(reply.status_code, "is on offer here" in reply.text) for reply in refused] == [(400, True)] * 3


def test_uploads_stop_at_their_limit_and_at_the_stores(client, monkeypatch):
    assert upload(client, iter([b" " * MAX_WORKBOOK_BYTES, b" "])).status_code == 413
    monkeypatch.setattr(store, "MAX_BYTES", 1)
    assert upload(client, SUPLEX).status_code == 507


def test_decks_are_listed_for_and_deleted_by_their_own_browser(client):
    deck = own_deck(client)
    with httpx.Client(base_url=client.base_url, trust_env=False) as other:
        assert other.get("decks").json()["decks"] == []
        assert other.delete(f"decks/{deck['id']}").status_code == 404
        assert other.get(f"decks/{deck['id']}").json() == deck | {"is_yours": False}
        edits = {"edits": [{"key": ["deck", "suplex"], "value": 1}]}
        refused = [
            other.post(f"decks/{deck['id']}/comment", json={"comment": "Mine now"}),
            other.post(f"decks/{deck['id']}/aims", json={"goals": ["draws=..1%"]}),
            other.post(f"decks/{deck['id']}/versions", json=edits),
            upload(other, SUPLEX, after=deck),
        ]
        assert [reply.status_code for reply in refused] == [403] * 4
    assert client.ask(f"decks/{deck['id']}") == deck


def test_only_loopbacks_names_are_local():
    assert is_local(["127.0.0.1", "LOCALHOST", "::1", "127.0.0.2"])
    assert not any(
        is_local(["127.0.0.1", host]) for host in ("0.0.0.0", "::", "", "192.0.2.1", "club.example")
    )


def test_beyond_loopback_uploads_and_jobs_need_the_flag_and_stored_decks_still_play(client):
    deck = own_deck(client)
    client.restart(hosts=["club.example"])
    refused = [
        upload(client, SUPLEX),
        *(client.post(f"decks/{deck['id']}/{k}", json={}) for k in ("audit", "balance")),
    ]
    assert [(reply.status_code, "--allow-uploads" in reply.text) for reply in refused] == [(403, True)] * 3
    assert "--allow-uploads" in client.ask("decks")["why_off"]
    assert client.ask(f"decks/{deck['id']}/tables", {"opponent": HEURISTIC})["version"] == 0
    client.restart(hosts=["club.example"], allow_uploads=True)
    assert own_deck(client)["why_off"] is None
