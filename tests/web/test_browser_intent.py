"""No move is made that the player did not mean."""

import pytest
from playwright.sync_api import expect

from web.pages import SETTLED, control, moves_of, press, visit

pytestmark = pytest.mark.slow

# Longer than the gap between the halves of a double tap.
PAUSE_MS = 450


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(phone, place):
    phone.touchscreen.tap(*place)
    phone.wait_for_timeout(PAUSE_MS)
    phone.wait_for_selector(SETTLED)


def test_a_tap_too_many_on_draw_does_not_give_up_the_fall(phone, client):
    setup = {"first": 1, "hands": [["defense"], ["feet_to_back"]]}
    table = client.arranged("folkstyle", setup, {"rules": {"draws": 2}}, ["feet_to_back"])
    session = visit(phone, client, table)
    draw, give_up = centre(control(phone, "Draw")), centre(control(phone, "Give up the fall"))
    for _ in range(4):
        tap(phone, draw)
    assert moves_of(session)[1:] == ["draw", "draw"]
    assert centre(control(phone, "Give up the fall")) == pytest.approx(give_up, abs=1)
    tap(phone, give_up)
    assert not session.over


def test_a_tap_that_began_before_the_position_was_shown_does_nothing(phone, client):
    session = visit(phone, client, client.arranged("folkstyle", {"first": 0}))
    before, waiting = len(session.steps), []
    phone.route("**/move", lambda route: waiting.append(route), times=1)
    control(phone, "Draw").click()
    version = phone.locator(".felt").get_attribute("data-version")
    finger, (x, y) = phone.context.new_cdp_session(phone), centre(control(phone, "Pass"))
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    waiting[0].continue_()
    phone.wait_for_selector(f"{SETTLED}:not([data-version='{version}'])")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.wait_for_timeout(PAUSE_MS)
    assert moves_of(session)[before:] == ["draw"]


def test_the_first_tap_tells_what_a_move_would_cost_and_the_second_makes_it(phone, client):
    session = visit(phone, client, client.bout("stalling, takedown, near_fall_2", "escape"))
    stalling = centre(phone.locator("[data-moves*=stalling]"))
    tap(phone, stalling)
    expect(phone.locator(".choices")).to_contain_text("give them 1 point", ignore_case=True)
    assert session.steps == []
    tap(phone, stalling)
    assert moves_of(session) == ["stalling"]


def test_a_tap_on_undo_or_save_first_tells_that_the_game_would_be_practice(phone, client):
    session = visit(phone, client, client.deal())
    tap(phone, centre(control(phone, "Draw")))
    for name in ("Save", "Undo"):
        phone.get_by_role("button", name=name).tap()
        expect(phone.get_by_role("dialog")).to_contain_text("practice game")
        assert not session.practice
        press(phone, "Close" if name == "Save" else name)
    expect(phone.get_by_text("Practice", exact=True)).to_be_visible()


def test_a_scraplords_action_is_built_and_cancelled_freely_and_never_finished_unasked(page, client):
    # Hemmed in by friends in a corner, it can only be recalled.
    board = [
        {"b3": "tin_scout", "b4": "rivet_rat", "c3": "rivet_rat"},
        {"c4": "rivet_rat"},
    ]
    setup = {"first": 0, "actions_left": 1, "board": board, "hands": [[], []], "decks": [[], []]}
    session = visit(page, client, client.arranged("scraplords", setup))
    session.practice = False
    page.locator("[data-moves*=b3]").click()
    expect(control(page, "Recall")).to_be_visible()
    assert (moves_of(session), session.legal) == (["b3"], ["recall"])
    page.keyboard.press("Escape")
    for step in (
        "[data-moves*=c3]",
        ".tile[data-moves*=duel]",
        ".choices [data-moves*=duel]",
        "[data-moves*=spend_1]",
    ):
        page.locator(step).click()
    expect(control(page, "Strike")).to_be_visible()
    press(page, "Cancel")
    expect(page.locator(".commentary li")).to_have_count(1)
    assert (session.steps, session.practice) == ([], False)
