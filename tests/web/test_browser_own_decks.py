"""A designer's path through the page."""

from pathlib import Path

from playwright.sync_api import expect

from web.own_decks import answer, audit_answer, own_deck, use_process
from web.pages import press, session_of, survey

MARKUP = "<img src=x onerror=alert(1)>"


def choose_file(page, name, text):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def test_a_sheet_is_downloaded_mended_at_its_fault_uploaded_and_played_on_a_phone(phone, client):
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
    expect(phone.locator(".fault")).to_contain_text(
        f"mine.csv: row {len(rows) + 2}, column B (count of '{MARKUP}')"
    )
    assert survey(phone)[1] == []
    choose_file(phone, "mine.csv", with_card("5"))
    card = phone.get_by_role("list", name="Cards").locator("li").first
    expect(card).to_contain_text(MARKUP, ignore_case=True)
    expect(card).to_contain_text("5new")
    assert phone.locator("img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth <= screen.width")
    phone.get_by_label("With hints").check()
    press(phone, "Play")
    assert session_of(phone, client).game.deck()[MARKUP] == 5
    expect(phone.locator(".hint")).to_contain_text("The bot would play")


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
    page.get_by_label("At most").fill("40")
    press(page, "Run the audit")
    expect(page.locator(".fault")).to_contain_text("the low bound comes first")
    page.get_by_label("At most").fill("55")
    press(page, "Run the audit")
    expect(page.locator(".job")).to_contain_text("25%: waiting for the test")
    expect(page.locator(".job")).to_contain_text("starter=47%..55%")
    answer(client, audit_answer(tmp_path, MARKUP))
    expect(page.locator(".finding")).to_contain_text(MARKUP)
    with page.expect_popup() as report:
        press(page, "The whole report")
    expect(report.value.locator("h1")).to_have_css("color", "rgb(0, 128, 128)")
    press(page, "Open its replay")
    expect(page.locator(".prompt")).to_have_text("After move 2 of 3")
    expect(page.get_by_role("heading", name="Player 1's chance to win")).to_be_visible()
