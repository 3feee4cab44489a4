"""A player's path through the deck builder, and a designer's through the card list and the metagame."""

import json
import random

import pytest
from playwright.sync_api import expect

from matclash_env.files.writing import write_whole
from web.own_decks import ended, own_deck, use_process
from web.pages import make_a_move, press, session_of, survey, visit

pytestmark = pytest.mark.slow
NAMES = ["Rückenbrücke", "Überraschungsangriff", "Beinangriff", "背負い投げ", "ダブルレッグタックル"]


def finish_the_search(page, client, deck):
    expect(page.locator(".job")).to_contain_text("waiting for the test")
    record = {"win_rate": 0.9, "interval": [0.85, 0.95], "games": 200}
    message = {"outcome": {"deck": deck, "record": record, "before": None}, "files": {}}
    write_whole(client.data / ".search.unfinished" / "answer", json.dumps(message).encode())


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_deck_is_picked_pasted_filled_up_and_played_against_its_nemesis(
    request, client, monkeypatch, device
):
    page = request.getfixturevalue(device)
    use_process(monkeypatch, "scripted_job")
    page.goto("")
    page.check("input[value=scraplords]")
    press(page, "Build a deck")
    press(page, "Start from nothing")
    page.get_by_label("Search the cards").fill("crane q")
    for _ in range(5):
        page.locator(".choosable .main:visible").first.click()
    expect(page.locator(".meter")).to_contain_text("4 of 72Add 68 more cards.")
    assert survey(page)[1] == []

    press(page, "Deck")
    page.get_by_text("Limits: 72 cards").click()
    page.get_by_label("Cards in the deck").fill("10")
    press(page, "Paste a list")
    page.get_by_label("Deck list").fill("4 Crane Queen\n5x Bolts")
    press(page, "Use this list")
    expect(page.locator(".meter")).to_contain_text("9 of 10Bolts: at most 4.")
    page.locator(".deck-list").get_by_label("Remove one Bolts").click()
    press(page, "Suggest the rest")
    mine, theirs = {"crane_queen": 4, "bolts": 4, "rust": 2}, {"boiler_hulk": 4, "rivet_rat": 4, "patch": 2}
    finish_the_search(page, client, mine)
    expect(page.locator(".suggestion .changes")).to_have_text("+2Rust")
    press(page, "Add these cards")
    expect(page.locator(".meter")).to_have_text("10 of 10Ready to play.Saved")

    page.reload()
    press(page, "Match")
    press(page, "Build one to beat mine")
    finish_the_search(page, client, theirs)
    expect(page.get_by_role("radio", name="Nemesis")).to_be_checked()
    assert survey(page)[1] == []
    press(page, "Play")
    session = session_of(page, client)
    assert session.game.full_config()["decks"] == [mine, theirs]
    make_a_move(page, session, random.Random(0))
    press(page, "Deck")
    expect(page.get_by_role("list", name="Its games")).to_contain_text("My deck against Nemesis")


def test_a_real_search_for_the_strongest_decks_is_read_watched_and_played(phone, client, monkeypatch):
    use_process(monkeypatch, "small_job")
    deck = own_deck(client, "cards: {Goldesel: {like: copper_coil, count: 2}}", game="scraplords")
    phone.goto(f"#deck/{deck['id']}")
    phone.get_by_label("Cards in a deck").fill("20")
    press(phone, "Find the strongest decks")
    job = ended(client, deck)
    assert job["state"] == "done", job
    expect(phone.locator(".job")).to_contain_text("What people will play")
    assert "--" not in phone.locator(".job").text_content()
    assert survey(phone)[1] == []
    phone.get_by_role("button", name="Watch a game").last.click()
    expect(phone.locator(".plot")).to_be_visible()
    phone.go_back()
    phone.get_by_role("button", name="Play this deck").last.click()
    phone.get_by_role("radio", name=job["decks"][0]["name"]).first.check()
    press(phone, "Play")
    lists = session_of(phone, client).game.full_config()["decks"]
    assert lists == [job["decks"][-1]["counts"], job["decks"][0]["counts"]]


def test_cards_are_added_renamed_and_removed_on_a_phone(phone, client, monkeypatch):
    use_process(monkeypatch, "scripted_job")
    sheet = "name,count,like\nDrag,12,takedown\nStand Up,9,escape\nCradle,2,pin\n"
    deck = own_deck(client, sheet, "mine.csv")
    phone.context.add_cookies(
        [{"name": k, "value": v, "url": client.address} for k, v in client.cookies.items()]
    )
    phone.goto(f"#deck/{deck['id']}")
    press(phone, "Add a card")
    phone.get_by_label("Name").fill("Hip Toss")
    phone.get_by_label("Like").select_option("Drag")
    press(phone, "Next: its numbers")
    phone.get_by_label("Ability").fill("on play: dance")
    press(phone, "Save as a new version")
    expect(phone.locator("dialog .fault")).to_contain_text("Hip Toss, ability: 'dance'")
    assert survey(phone)[1] == []
    phone.get_by_label("Ability").fill("")
    press(phone, "Change more first")
    phone.locator(".gallery .card-title", has_text="Cradle").click()
    press(phone, "Remove this card")
    phone.locator(".gallery .card-title", has_text="Stand Up").click()
    phone.get_by_label("Name").fill("Switch")
    press(phone, "Save as a new version")
    expect(phone.locator("h1")).to_have_text("mine.csv version 2")
    assert client.get(f"decks/{phone.url.rpartition('/')[2]}/file").text == (
        "name,count,like\nDrag,12,takedown\nSwitch,9,escape\nCradle,0,pin\nHip Toss,2,Drag\n"
    )


@pytest.mark.parametrize(("game", "like"), [("folkstyle", "takedown"), ("scraplords", "crane_queen")])
def test_long_names_stay_readable_in_a_full_hand_on_a_phone(phone, client, game, like):
    others = [
        card for card, count in client.manager.menu.decks[game]["default"].game.deck().items() if count > 2
    ]
    cards = {name: {"like": like, "count": 2} for name in NAMES}
    setup = {"first": 0, "hands": [NAMES + others[:7], others[:1]]}
    visit(phone, client, client.arranged(game, setup, {"cards": cards}))
    assert set(NAMES) < set(phone.locator(".held .card-title").all_text_contents())
    assert survey(phone)[1] == []
    phone.locator(".held .card-title").first.evaluate("title => title.style.fontSize = '8px'")
    assert any("is set in 8 pixels" in fault for fault in survey(phone)[1])
