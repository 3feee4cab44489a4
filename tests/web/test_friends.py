"""Two people at a table: by a link, or at one screen."""

import json
import random
import socket
from types import SimpleNamespace

import pytest

from web.opponents import HEURISTIC
from web.own_decks import own_deck


@pytest.fixture
def friend(client):
    with client.another_browser() as browser:
        yield browser


def look(browser, table):
    return browser.get(f"tables/{table['id']}").raise_for_status().json()


def send(browser, table, route, **more):
    version = browser.get(f"tables/{table['id']}/version").json()["version"]
    return browser.post(f"tables/{table['id']}/{route}", json={"version": version, **more})


def seated(client, friend, game="folkstyle", path="tables"):
    table = client.ask(path, {"company": "link"} | ({"game": game} if path == "tables" else {}))
    friend.post(f"tables/{table['id']}/join").raise_for_status()
    return table


def play(browsers, table, moves, rng=None):
    """Up to that many moves, each by the browser whose turn it is."""
    for _ in range(moves):
        seat = look(browsers[0], table)["scene"]["view"]["to_move"]
        if seat is None:
            break
        legal = look(browsers[seat], table)["scene"]["view"]["legal"]
        send(browsers[seat], table, "move", move=rng.choice(legal) if rng else legal[0]).raise_for_status()


def test_the_link_shows_no_card_and_its_seat_stays_with_the_first_browser_to_take_it(client, friend):
    table = client.ask("tables", {"game": "folkstyle", "company": "link", "seat": 1})
    assert list(look(friend, table)) == ["invitation"]
    assert friend.post(f"tables/{table['id']}/join").json()["about"]["names"] == ["Friend", "Host"]
    client.restart()
    assert [look(each, table)["about"]["person"] for each in (friend, client)] == [0, 1]
    assert [each.get("tables").json()["games"][0]["person"] for each in (friend, client)] == [0, 1]
    with client.another_browser() as third:
        path = f"tables/{table['id']}"
        replies = [third.get(path + part) for part in ("", "/events", "/hint", "/review/0")]
        replies += [third.post(f"{path}/{part}") for part in ("join", "save", "rematch")]
        replies += [send(third, table, kind) for kind in ("step", "undo", "cancel")]
        assert {reply.status_code for reply in replies} == {403}


def test_each_friend_gets_only_their_own_view_and_words(client, friend, game):
    table, rng = seated(client, friend, game), random.Random(0)
    session = client.manager.tables[table["id"]].session
    for _ in range(8):
        play((client, friend), table, 1, rng)
        for seat, browser in enumerate((client, friend)):
            seen = look(browser, table)
            assert (seen["scene"]["view"], seen["scene"]["rival"]) == (session.view(seat), None)
            assert seen["log"]["lines"][-1]["text"] == session.narrate([seat])
            assert session.to_move == seat or not (seen["automatic"] or seen["can_cancel"])
            assert not any(line["made_for_you"] for line in seen["log"]["lines"] if line["seat"] != seat)


def test_no_friend_gets_a_hint_the_seed_or_the_others_move(client, friend):
    table = seated(client, friend)
    mover, waiter = (client, friend) if table["scene"]["view"]["to_move"] == 0 else (friend, client)
    path = f"tables/{table['id']}"
    replies = [mover.get(f"{path}/hint"), mover.get(f"{path}/review/0"), mover.post(f"{path}/save")]
    replies.append(mover.post(f"{path}/play-on", json={"position": 0}))
    assert {reply.status_code for reply in replies} == {403}
    assert [
        send(waiter, table, "move", move="draw").status_code,
        send(waiter, table, "step").status_code,
    ] == [400] * 2


def test_an_undo_needs_the_others_consent_even_across_a_restart(client, friend):
    table = seated(client, friend)
    asker, other = (client, friend) if table["scene"]["view"]["to_move"] == 0 else (friend, client)
    before = look(asker, table)["scene"]
    send(asker, table, "move", move="draw").raise_for_status()
    assert send(asker, table, "undo").status_code == 403
    send(asker, table, "propose", kind="undo").raise_for_status()
    assert send(asker, table, "reply", agree=True).status_code == 403
    send(other, table, "reply", agree=False).raise_for_status()
    assert send(other, table, "reply", agree=True).status_code == 400
    assert look(asker, table)["scene"] != before
    send(asker, table, "propose", kind="undo").raise_for_status()
    client.restart()
    send(other, table, "reply", agree=True).raise_for_status()
    assert (look(asker, table)["scene"], look(other, table)["practice"]) == (before, True)


def test_a_bot_takes_over_if_both_agree_and_the_one_who_left_sees_no_more_than_before(client, friend):
    table = seated(client, friend)
    send(friend, table, "propose", kind="bot", seat=1, opponent=HEURISTIC).raise_for_status()
    assert send(client, table, "reply", agree=True).json()["names"] == ["Host", "heuristic"]
    client.restart()
    seen = look(friend, table)
    assert (seen["scene"]["view"]["seat"], seen["scene"]["rival"]) == (1, None)
    assert client.finish(look(client, table))["scene"]["view"]["result"]


def test_a_move_reaches_the_other_page_as_an_event_and_the_server_still_stops(client, friend, caplog):
    table = seated(client, friend)
    with friend.stream("GET", f"tables/{table['id']}/events") as stream:
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(events)["log"]["since"] == 0
        play((client, friend), table, 1)
        news = next(events)
        assert (news["scene"], news["log"]["since"]) == (look(friend, table)["scene"], 1)
        client.restart()
        assert list(events) == []
    assert caplog.text == ""


def test_a_finished_playtest_is_on_the_decks_page_has_one_rematch_and_stays_until_both_delete_it(
    client, friend
):
    path = f"decks/{own_deck(client)['id']}/tables"
    table = seated(client, friend, path=path)
    shown = look(friend, table)["about"]["deck"]
    assert shown == {"label": "mine.yaml", "id": None, "build": None, "lists": None}
    play((client, friend), table, 500)
    [listed] = client.ask(path)["games"]
    assert (listed["id"], listed["is_playtest"], listed["names"]) == (table["id"], True, ["Host", "Friend"])
    first, second = (each.post(f"tables/{table['id']}/rematch").json() for each in (friend, client))
    assert (first["id"], first["about"]["person"], second["about"]["person"]) == (second["id"], 1, 0)
    client.delete(f"tables/{table['id']}").raise_for_status()
    assert [len(each.get("tables").json()["games"]) for each in (client, friend)] == [1, 2]
    friend.delete(f"tables/{table['id']}").raise_for_status()
    assert client.get(f"tables/{table['id']}").status_code == 404


def test_at_one_screen_an_answer_stays_with_the_seat_that_moved(client):
    table = client.ask("tables", {"game": "folkstyle", "company": "screen"})
    seat = table["about"]["person"]
    while table["scene"]["view"]["to_move"] == seat:
        table = client.go_on(table, lambda legal: legal[-1])
    assert (table["scene"]["view"]["seat"], table["automatic"]) == (seat, False)
    assert look(client, table)["scene"]["view"]["seat"] == 1 - seat
    assert client.get(f"tables/{table['id']}/hint").status_code == 403


@pytest.mark.parametrize(("hosts", "named"), [((), []), (["127.0.0.1", "club.example"], ["club.example"])])
def test_the_page_is_told_by_which_names_another_device_can_come(serve, hosts, named):
    assert serve(hosts=hosts).ask("addresses") == {"hosts": named}


def test_a_server_on_every_address_names_those_of_the_network_to_this_machine_alone(serve, monkeypatch):
    found = [SimpleNamespace(family=socket.AF_INET, address=each) for each in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"card": found})
    client = serve(hosts=["0.0.0.0"])
    assert client.ask("addresses") == {"hosts": ["192.0.2.7"]}
    assert client.get("addresses", headers={"host": "192.0.2.7"}).json() == {"hosts": []}
