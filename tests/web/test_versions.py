"""A deck's versions: edits on the page, what differs, what carries over, and the games on them."""

import pytest

from web.opponents import HEURISTIC
from web.own_decks import own_deck, upload

SHEET = "name;count;like;points;ability;Art\r\nDrag;12;takedown;3;;a.png\r\nStand Up;9;escape;1;;b.png\r\n"


def edit(client, deck, edits, **more):
    listed = [{"key": key, "value": value} for key, value in edits.items()]
    return client.post(f"decks/{deck['id']}/versions", json={"edits": listed, **more})


def test_an_edit_makes_a_version_whose_file_is_the_designers_own_with_those_cells_changed(client):
    first = own_deck(client, SHEET, "mine.csv")
    assert first["cards"][0]["counts"] == [12]
    assert first["cards"][0]["editable"] == {"points": 3, "ability": ""}
    edits = {
        ("cards", "Drag", "points"): 2,
        ("cards", "Drag", "ability"): "on play: draw 1",
        ("deck", "Stand Up"): 8,
    }
    second = edit(client, first, edits, comment="Less for a drag").raise_for_status().json()
    file = client.get(f"decks/{second['id']}/file")
    assert file.text == SHEET.replace("3;;", "2;on play: draw 1;").replace(";9;", ";8;")
    assert file.headers["content-disposition"].endswith("mine-v2.csv")
    assert client.get(f"decks/{first['id']}/file").text == SHEET
    assert own_deck(client, file.text, "mine-v2.csv", after=second)["name"] == "mine.csv"
    assert [(each["number"], each["comment"]) for each in second["versions"]] == [
        (1, ""),
        (2, "Less for a drag"),
    ]
    assert {
        (card["card"], *change.values()) for card in second["since"]["cards"] for change in card["changes"]
    } == {("Drag", "points", 3, 2), ("Drag", "ability", "", "on play: draw 1"), ("Stand Up", "count", 9, 8)}


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        (("cards", "Drag", "ability"), "on play: dance", "dance"),
        (("deck", "Drag"), "many", "cannot change from 12 to 'many'"),
        (("deck", "Drag"), 1, "cannot deal two hands"),
        (("cards", "Nobody", "points"), 1, "has no number or text"),
    ],
)
def test_a_bad_edit_says_why_and_makes_no_version(client, key, value, reason):
    deck = own_deck(client, SHEET, "mine.csv")
    reply = edit(client, deck, {key: value})
    assert (reply.status_code, reason in reply.json()["error"]) == (400, True), reply.text
    assert len(client.ask("decks")["decks"]) == 1


def test_a_change_in_any_key_marks_a_card_and_a_stand_in_is_told(client):
    config = "cards: {takedown: {answered_by: [defense]}, pin: {stand_in: true}}"
    cards = {card["key"]: card for card in own_deck(client, config)["cards"]}
    assert [key for key, card in cards.items() if card["novelty"]] == ["takedown"]
    assert [change["key"] for change in cards["takedown"]["changes"]] == ["answered_by"]
    assert [key for key, card in cards.items() if card["stand_in"]] == ["pin"]


def test_a_card_is_not_changed_by_following_a_new_card_as_it_does_that_cards_model(client):
    def novelties(cards):
        return {c["key"]: c["novelty"] for c in own_deck(client, f"cards: {cards}")["cards"] if c["novelty"]}

    assert novelties("{drag: {like: takedown}}") == {"drag": "new"}
    assert novelties("{up: {like: escape}, cut_em: {follows: [takedown, up]}}") == {
        "up": "new",
        "cut_em": "changed",
    }


def test_goals_and_what_must_not_change_name_cards_as_they_are_printed(client):
    deck = own_deck(client)
    assert deck["labels"]["cut_em"] == "Cut 'Em"
    assert {"key": "cards.mat_beast", "label": "Mat Beast"} in deck["keepable"]


def test_aims_belong_to_one_deck_and_carry_over_to_its_versions(client):
    first, other = own_deck(client), own_deck(client)
    aims = {"goals": ["starter=47%..53%"], "keep": ["rules"]}
    client.ask(f"decks/{first['id']}/aims", aims)
    client.ask(f"decks/{other['id']}/aims", {"goals": ["draws=..1%"]})
    client.restart()
    assert own_deck(client, "deck: {pin: 2}", after=first)["aims"] == aims
    assert upload(client, "{}", game="scuffle", after=first).status_code == 400


def test_a_deleted_versions_number_is_not_used_again_and_a_whole_deck_can_go(client):
    first = own_deck(client)
    second = own_deck(client, "deck: {pin: 2}", after=first)
    third = own_deck(client, "deck: {pin: 3}", after=second)
    client.delete(f"decks/{second['id']}").raise_for_status()
    assert client.ask(f"decks/{third['id']}")["since"]["number"] == 1
    client.delete(f"decks/{third['id']}").raise_for_status()
    fourth = own_deck(client, "deck: {pin: 4}", after=first)
    assert [(each["number"], each["versions"]) for each in client.ask("decks?latest=true")["decks"]] == [
        (4, 2)
    ]
    client.delete(f"decks/{fourth['id']}?all_versions=true").raise_for_status()
    assert client.ask("decks")["decks"] == []


@pytest.mark.parametrize(
    ("game", "card"), [("folkstyle", "pin"), ("scuffle", "escape_blue_green"), ("scraplords", "crusher")]
)
def test_a_card_that_is_tried_is_dealt_to_the_designer_in_a_rematch_too(client, game, card):
    path = f"decks/{own_deck(client, '{}', game=game)['id']}/tables"
    table = client.ask(path, {"opponent": HEURISTIC, "seat": 1, "card": card})
    client.restart()
    for each in (table, client.ask(f"tables/{table['id']}/rematch", {})):
        assert card in each["scene"]["view"]["hand"]
    assert "has no card 'joker'" in client.post(path, json={"card": "joker"}).text


def test_a_game_on_a_deck_leads_back_to_it_is_listed_there_once_over_and_stays_off_the_ladder(client):
    deck = own_deck(client, "deck: {pin: 2}", after=own_deck(client))
    path = f"decks/{deck['id']}/tables"
    table = client.ask(path, {"opponent": "level:1"})
    client.restart()
    about = client.ask(f"tables/{table['id']}")["about"]
    assert about["deck"] == {"id": deck["id"], "label": "mine.yaml, version 2", "build": None, "lists": None}
    assert client.ask(path)["games"] == []
    client.finish(table)
    client.finish(client.ask(path, {"opponent": HEURISTIC, "stand_in": HEURISTIC}))
    assert [game["id"] for game in client.ask(path)["games"]] == [table["id"]]
    [level, *_] = client.ask("progress")["games"]["folkstyle"]["record"]["levels"]
    assert level["won"] + level["lost"] + level["drawn"] == 0


def test_one_version_adds_renames_and_removes_cards(client):
    first = own_deck(client, SHEET + "Pin;1;;;;c.png\r\n", "mine.csv")
    edits = {
        ("cards", "Hip Toss", "like"): "Drag",
        ("deck", "Hip Toss"): 2,
        ("cards", "Hip Toss", "points"): 4,
        ("cards", "Stand Up", "name"): "Aufstehen",
        ("deck", first["cards"][2]["key"]): 0,
    }
    second = edit(client, first, edits).raise_for_status().json()
    assert client.get(f"decks/{second['id']}/file").text == (
        SHEET.replace("Stand Up", "Aufstehen") + "Pin;0;;;;c.png\r\nHip Toss;2;Drag;4;;\r\n"
    )
    changes = [(card["label"], card["status"], card["changes"]) for card in second["since"]["cards"]]
    assert changes == [
        ("Aufstehen", "changed", [{"key": "name", "from": "Stand Up", "to": "Aufstehen"}]),
        ("Hip Toss", "new", [{"key": "count", "from": 0, "to": 2}]),
        ("Pin", "dropped", [{"key": "count", "from": 1, "to": 0}]),
    ]
    assert [card["label"] for card in second["spare_cards"]] == ["Pin"]


def test_a_card_joins_and_leaves_a_players_own_deck_and_a_limit_comes_and_goes(client):
    deck = own_deck(client, "decks: [{crane_queen: 9, bolts: 9}, {rivet_rat: 9, rust: 9}]", game="scraplords")

    def next_version(*edits):
        made = edit(client, deck, dict(edits)).raise_for_status().json()
        return made, {card["key"]: card for card in made["cards"] + made["spare_cards"]}

    deck, cards = next_version(
        (("cards", "Ace", "like"), "crane_queen"),
        (("decks", 1, "Ace"), 3),
        (("decks", 0, "bolts"), 0),
        (("cards", "patch", "limit"), 1),
    )
    assert (cards["Ace"]["counts"], cards["bolts"]["counts"]) == ([0, 3], [0, 0])
    assert {"Ace", "Bolts", "Patch"} == {card["label"] for card in deck["since"]["cards"]}
    assert [tuple(change.values()) for change in deck["since"]["options"]] == [
        ("decks[0].bolts", 9, 0),
        ("decks[1].Ace", 0, 3),
    ]
    assert cards["patch"]["editable"]["limit"] == 1
    assert next_version((("cards", "patch", "limit"), None))[1]["patch"]["editable"]["limit"] is None


def test_goals_and_what_must_not_change_follow_a_card_that_is_renamed_and_changed_at_once(client):
    deck = own_deck(client, SHEET, "mine.csv")
    aims = {"goals": ["worth.Drag=..5%", "starter=47%..53%"], "keep": ["cards.Drag", "rules"]}
    client.ask(f"decks/{deck['id']}/aims", aims)
    renamed = edit(client, deck, {("cards", "Drag", "name"): "Snap", ("cards", "Drag", "points"): 2}).json()
    [card] = renamed["since"]["cards"]
    assert [tuple(change.values()) for change in card["changes"]] == [
        ("name", "Drag", "Snap"),
        ("points", 3, 2),
    ]
    assert [each["renamed"] for each in renamed["versions"]] == [[], [["Drag", "Snap"]]]
    assert renamed["aims"] == {
        "goals": ["worth.Snap=..5%", "starter=47%..53%"],
        "keep": ["cards.Snap", "rules"],
    }
