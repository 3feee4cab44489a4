"""A designer's path through the page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.own_decks import SUPLEX, answer, audit_answer, ended, own_deck, under_way, use_process
from web.pages import PHONE, press, session_of, survey

MARKUP = "<img src=x onerror=alert(1)>"


def choose_file(page, name, text):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def test_a_sheet_is_downloaded_mended_at_its_fault_uploaded_and_played_on_a_phone(phone, client, monkeypatch):
    use_process(monkeypatch, "scripted_job")
    phone.goto("")
    press(phone, "Bring your deck")
    with phone.expect_download() as download:
        press(phone, "Table (.csv)")
    assert download.value.suggested_filename == "folkstyle.csv"
    header, *rows = Path(download.value.path()).read_text("utf-8-sig").splitlines()

    def with_card(count):
        cells = {"name": MARKUP, "count": count, "like": "takedown"}
        return "\n".join([header, *rows, ",".join(cells.get(key, "") for key in header.split(","))])

    choose_file(phone, "mine.csv", with_card("five"))
    expect(phone.locator(".mistakes")).to_contain_text(f"Row {len(rows) + 2}, column B (count of '{MARKUP}')")
    expect(phone.locator("td.wrong")).to_have_text("five")
    expect(phone.get_by_role("button", name="Open the deck")).to_be_disabled()
    assert survey(phone)[1] == []
    choose_file(phone, "mine.csv", with_card("5"))
    card = phone.get_by_role("list", name="Cards").locator("li").first
    expect(card).to_contain_text(MARKUP, ignore_case=True)
    expect(card).to_contain_text("5new")
    expect(phone.get_by_text("This version is being tested")).to_be_visible()
    assert phone.locator("img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth <= screen.width")
    phone.get_by_label("With hints").check()
    press(phone, "Play")
    assert session_of(phone, client).game.deck()[MARKUP] == 5
    expect(phone.locator(".hint")).to_contain_text("The bot would play")


@pytest.mark.slow
def test_an_audit_is_cancelled_run_again_and_read_and_its_replay_opens_at_the_move(
    page, client, monkeypatch, tmp_path
):
    use_process(monkeypatch, "scripted_job")
    page.goto(f"#deck/{own_deck(client)['id']}")
    press(page, "Run the audit")
    press(page, "Cancel")
    expect(page.locator(".job")).to_have_count(0)
    page.get_by_text("Your own goals").click()
    press(page, "Add a goal")
    for goal, high in (("length", ""), ("starter", "53")):
        page.get_by_label("Goal", exact=True).select_option(goal)
        expect(page.get_by_label("At most")).to_have_value(high)
    page.get_by_label("At most").fill("40")
    press(page, "Run the audit")
    expect(page.locator(".fault")).to_contain_text("the low bound comes first")
    page.get_by_label("At most").fill("55")
    press(page, "Run the audit")
    expect(page.locator(".job")).to_contain_text("25%: waiting for the test")
    expect(page.locator(".job")).to_contain_text("The starter's wins: 47 to 55%")
    answer(client, audit_answer(tmp_path, MARKUP))
    expect(page.locator(".finding")).to_contain_text(MARKUP)
    with page.expect_popup() as report:
        press(page, "The whole report")
    expect(report.value.locator("h1")).to_have_css("color", "rgb(0, 128, 128)")
    press(page, "Open its replay")
    expect(page.locator(".prompt")).to_contain_text("After move 2 of 3")
    expect(page.get_by_role("heading", name="Player 1's chance to win")).to_be_visible()


@pytest.mark.slow
def test_a_sheet_is_explained_by_its_menus_and_its_next_versions_need_no_answers(page, client, monkeypatch):
    use_process(monkeypatch, "scripted_job")
    sheet = "name,Duplication,like,Art\nDrag,12,takedown,a.png\nStand Up,9,escape,b.png\n\nIn the box,21\n"
    page.goto("#decks/folkstyle")
    choose_file(page, "mine.csv", sheet)
    page.get_by_label("Column Duplication").select_option("count")
    expect(page.get_by_label("Column Duplication")).not_to_have_class("asked")
    page.get_by_label("Row 5").select_option("ignore")
    expect(page.locator(".reading .unused")).to_contain_text("In the box")
    press(page, "Open the deck")
    page.locator(".job").get_by_role("button", name="Cancel").click()
    page.get_by_text("Your own goals").click()
    with page.expect_response("**/aims"):
        press(page, "Add a goal")

    choose_file(page, "mine.csv", sheet.replace("Drag,12", "Drag,14"))
    expect(page.locator(".changes tr").last).to_have_text("Drag: copies1214")
    expect(page.locator(".job")).to_contain_text("The starter's wins: 47 to 53%")
    expect(page.get_by_label("Note")).to_have_value("Drag: copies 12 → 14")

    page.locator(".gallery button", has_text="Drag").click()
    page.get_by_label("Points").fill("2")
    page.get_by_label("Ability").fill("on play: dance")
    press(page, "Save as a new version")
    expect(page.locator("dialog .fault")).to_contain_text("dance")
    page.get_by_label("Ability").fill("on play: draw 1")
    press(page, "Save as a new version")
    expect(page.locator("h1")).to_have_text("mine.csv version 3")
    expect(page.get_by_label("Note")).to_have_value(re.compile("Drag: points 3 → 2"))
    expect(page.locator(".versions li")).to_have_count(3)

    page.locator(".gallery button", has_text="Stand Up").click()
    press(page, "Try this card")
    assert "Stand Up" in session_of(page, client).view(0, 0)["hand"]
    expect(page.locator(".deck-name")).to_have_text("mine.csv, version 3")
    press(page, "Deck")
    expect(page.locator("h1")).to_have_text("mine.csv version 3")


def figure(value, unit):
    return {"value": value, "interval": [value - 0.01, value + 0.01], "games": 1000, "unit": unit}


def end_audit(client, deck, folder, worth):
    """With a fair card, and with one that has a finding."""
    under_way(client, deck)
    message = audit_answer(folder, "Suplex is too strong.")
    judged = {"verdict": "too_strong", "worth": figure(worth, "points"), "beside": "Takedown"}
    message["outcome"] |= {
        "figures": {"starter": figure(0.55, "share")},
        "new_cards": [
            {"card": "suplex", "label": "Suplex", "line": "Suplex is too strong.", **judged},
            {"label": "Roll", "line": "Roll is fair.", "verdict": "fair", "worth": None, "beside": None},
        ],
        "judged_goals": [{"goal": "worth.cut_em=..5%", "verdict": "met", "measured": figure(0.02, "points")}],
    }
    answer(client, message)
    ended(client, deck)


@pytest.mark.slow
def test_another_mend_is_taken_and_its_version_shows_what_became_of_the_card(
    page, client, monkeypatch, tmp_path
):
    use_process(monkeypatch, "scripted_job")
    deck = own_deck(client)
    page.context.add_cookies(
        [{"name": n, "value": v, "url": client.address} for n, v in client.cookies.items()]
    )
    client.ask(f"decks/{deck['id']}/audit", {})
    end_audit(client, deck, tmp_path, 0.09)
    client.ask(f"decks/{deck['id']}/balance", {})
    under_way(client, deck)
    (tmp_path / "other.yaml").write_text(other := SUPLEX.replace("4", "3"))
    left = [{"severity": "warning", "title": "Roll is too weak.", "advice": None}]
    outcome = {"met": True, "summary": "It meets the goal.", "is_rewritten": False, "suffix": ".yaml"} | {
        "changes": [{"key": "decks[1].cut_em", "from": 2, "to": 1}],
        "alternatives": [{"summary": "Suplex: points from 4 to 3.", "effects": {}}],
        **{"warnings": {"before": 1, "after": 1}, "left": left, "measures": [], "conflicts": [], "notes": []},
    }
    answer(client, {"outcome": outcome, "files": {"mend-1": str(tmp_path / "other.yaml")}})
    page.goto(f"#deck/{deck['id']}")
    expect(page.locator(".job .headline.warning").first).to_have_text("It meets the goal.")
    expect(page.locator(".job").first).to_contain_text("Cut 'Em: copies in deck 2")
    expect(page.locator(".job .finding")).to_have_text(
        [
            "warningRoll is too weak.",
            "too strongSuplex is too strong.Open its replay",
            "fairRoll is fair.",
            "metThe worth of Cut 'Em: at most 5 points. Measured: 2.0 (1.0 to 3.0, over 1,000 games).",
        ]
    )

    page.get_by_text("Suplex: points from 4 to 3.").click()
    press(page, "Make this a version")
    expect(page.get_by_label("Note")).to_have_value("A mend of version 1. Suplex: points from 4 to 3.")
    end_audit(client, {"id": page.url.rpartition("/")[2]}, tmp_path, 0.04)
    expect(page.locator(".changes tr", has_text="edge over Takedown").locator("b")).to_have_text(
        ["9.0", "4.0"]
    )
    expect(page.get_by_role("img", name="Suplex: its edge").locator(".point")).to_have_count(2)
    expect(page.locator(".changes")).to_contain_text("A card's edge is")
    page.set_viewport_size(PHONE)
    press(page, "See the audit")
    expect(page.locator(".job .finding").first).to_be_in_viewport()
    with page.expect_download() as download:
        press(page, "Download your file")
    assert Path(download.value.path()).read_text() == other
