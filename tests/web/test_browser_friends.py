"""Two people in real browsers."""

import random

from playwright.sync_api import expect

from web.pages import SETTLED, control, press, session_of, survey


def test_a_friend_comes_by_the_link_sees_each_move_and_agrees_to_an_undo_and_a_bot(page, phone, client):
    page.goto("")
    press(page, "Play a friend")
    expect(page.get_by_role("dialog")).to_contain_text("matclash serve --host 0.0.0.0")
    phone.goto(page.get_by_label("Link").input_value())
    press(phone, "Take the seat")
    expect(page.get_by_role("dialog")).to_have_count(0)
    session = client.manager.tables[page.url.rpartition("/")[2]].session
    mover, waiter = (page, phone) if session.to_move == 0 else (phone, page)
    mover.wait_for_selector(f"{SETTLED}[data-version='1']")
    expect(mover.get_by_role("button", name="Hint")).to_have_count(0)
    # Without the page's slow check, only an event can bring the move.
    waiter.route("**/version", lambda route: None)
    control(mover, "Draw").click()
    expect(waiter.locator(".commentary li")).to_have_count(2)
    expect(waiter.locator(".commentary li").last.locator(".mention")).to_have_count(0)
    press(mover, "Undo")
    expect(waiter.locator(".prompt")).to_contain_text("asks to take back their last move")
    assert survey(phone)[1] == []
    press(waiter, "Agree")
    expect(mover.locator(".commentary li")).to_have_count(1)
    press(mover, "Bot")
    press(mover, "Ask")
    press(waiter, "Agree")
    expect(waiter.locator(".scoreboard")).to_contain_text("Contender")
    assert session_of(waiter, client).steps


def test_at_one_screen_a_curtain_stands_between_the_hands(page, client):
    page.goto("")
    press(page, "Share this screen")
    rng, shown = random.Random(0), set()
    while True:
        page.wait_for_selector(f".curtain.solid, {SETTLED}")
        if page.locator(".curtain.solid").count():
            assert page.locator(".card").count() == 0
            press(page, "Show my cards")
        session = session_of(page, client)
        if session.over:
            break
        shown.add(session.to_move)
        assert page.locator(".held").count() == len(set(session.view(session.to_move)["hand"]))
        rng.choice(page.locator(".moves .playable").all()).click()
    assert shown == {0, 1}
    expect(page.locator(".verdict")).to_contain_text("Player")
