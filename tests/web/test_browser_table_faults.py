"""The table where it is easy to lose a game, one's place, or sight of what matters."""

import pytest
from playwright.sync_api import expect

from matclash_app.session import review
from web.pages import SETTLED, control, press, session_of, survey, visit
from web.test_learning import throw_a_bout

pytestmark = pytest.mark.slow

SLOW = pytest.mark.slow
IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].every((element) => {
  const box = element.getBoundingClientRect();
  const ends = [box.top + 3, box.bottom - 3].map((y) => document.elementFromPoint(box.x + box.width / 2, y));
  return ends.every((found) => element.contains(found));
})"""


def test_undo_at_a_finished_table_goes_on_in_a_copy(page, client):
    finished = visit(page, client, table := throw_a_bout(client))
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator(".verdict")).to_have_count(0)
    assert (session_of(page, client).over, finished.over) == (False, True)
    assert table["id"] not in page.url


def test_the_review_keeps_its_place_and_gives_one_answer_in_sight(phone, client, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)  # Weigh every move, whatever ppo would play.
    phone.goto(f"#review/{throw_a_bout(client)['id']}")
    phone.locator(".mistake").click()
    for _ in range(2):
        expect(phone.locator(".prompt")).to_have_text("After move 5 of 6. Better: Near Fall 4")
        expect(phone.locator(".pointed")).to_be_in_viewport()
        expect(phone.locator(".pointed")).to_contain_text("Near Fall 4")
        expect(phone.get_by_text("The bot would play")).to_have_count(0)
        phone.wait_for_url("**/5/0")
        phone.reload()


def test_the_last_line_does_not_hide_the_move_that_scored(phone, client):
    setup = {"first": 1, "hands": [["escape", "pin"], ["takedown", "reversal"]]}
    visit(phone, client, client.arranged("folkstyle", setup, moves=["takedown", "end_turn"]))
    expect(phone.locator(".ticker")).to_contain_text("takes Challenger down")


def test_a_showdown_marks_five_cards_and_says_why_they_win(phone, client):
    table, calm = client.deal("grapple"), ("versus", "match", "hold")
    while not table["scene"].get("counting") or table["scene"]["view"]["versus"]["winner"] is None:
        table = client.go_on(table, lambda legal: next((m for m in legal if m in calm), legal[-1]))
    phone.route("**/step", lambda route: None)
    phone.goto(f"#table/{table['id']}")
    expect(phone.locator(".dealt.counts")).to_have_count(5)
    expect(phone.locator(".best", has_text="wins: ")).to_contain_text("beats")


@pytest.mark.parametrize("kinds", [7, 14])
def test_a_full_hand_and_back_lot_leave_whole_tiles_and_the_gates_on_a_small_phone(phone, client, kinds):
    phone.set_viewport_size({"width": 390, "height": 664})
    cards = {f"part {n}": {"like": "bolts", "count": 2} for n in range(kinds)}
    lot = {f"coil {n}": {"like": "magnet", "count": 2} for n in range(9)}
    setup = {"first": 0, "hands": [list(cards), ["bolts"]], "back_lots": [list(lot), []]}
    visit(phone, client, client.arranged("scraplords", setup, {"cards": cards | lot}))
    assert phone.evaluate(IN_SIGHT, ".gate, .held, .back-lot, .moves .button")
    assert survey(phone)[1] == []
    board = phone.locator(".board").bounding_box()
    phone.locator(".held").first.tap(force=True)
    expect(phone.locator(".explanation")).to_contain_text("art 0")
    assert (phone.locator(".board").bounding_box(), survey(phone)[1]) == (board, [])


@pytest.mark.parametrize(
    "game", ["folkstyle", *(pytest.param(game, marks=SLOW) for game in ("scuffle", "grapple", "scraplords"))]
)
def test_a_phone_on_its_side_shows_the_question_the_hand_and_the_buttons(phone, client, game):
    phone.set_viewport_size({"width": 844, "height": 390})
    visit(phone, client, client.deal(game))
    assert phone.evaluate(IN_SIGHT, ".prompt, .held, .moves .button, .gate")


def test_the_banner_covers_no_card(phone, client):
    visit(phone, client, throw_a_bout(client))
    expect(phone.locator(".verdict")).to_be_in_viewport()
    assert phone.evaluate(IN_SIGHT, ".held, .small.latest")


def test_the_page_tells_of_a_move_that_hangs_and_of_a_server_that_dies_on_your_turn(page, client):
    page.clock.install()
    visit(page, client, client.bout("takedown, momentum", "escape"))
    held = []
    page.route("**/move", lambda route: held.append(route), times=1)
    with page.expect_request("**/move"):
        page.locator(".held[data-moves*=takedown]").click()
    page.clock.fast_forward(4000)
    expect(page.get_by_role("alert")).to_contain_text("Still waiting for the server to make “Takedown”")
    held[0].continue_()
    page.wait_for_selector(f"{SETTLED}[data-version='1']")
    expect(page.get_by_role("alert")).to_be_empty()
    client.stop()
    page.clock.fast_forward(4000)
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    client.start()
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_played_card_glides_from_the_hand_unless_motion_is_reduced(page, client, motion, glides):
    page.emulate_media(reduced_motion=motion)
    visit(page, client, client.bout("takedown, momentum", "escape"))
    page.evaluate("() => { Element.prototype.animate = function () { this.classList.add('glided'); }; }")
    page.locator(".held[data-moves*=takedown]").click()
    expect(control(page, "End turn")).to_be_enabled()
    expect(page.locator(".trail .small.glided")).to_have_count(int(glides))


def test_a_long_name_without_spaces_stays_readable(phone, client):
    names = ["Schulterwurfverteidigungsgriff", "背負い投げからの抑え込み一本"]
    cards = {name: {"like": "takedown"} for name in names}
    hand = [*names, "escape", "defense", "pin"]
    visit(
        phone,
        client,
        client.arranged("folkstyle", {"first": 0, "hands": [hand, ["escape"]]}, {"cards": cards}),
    )
    for name in names:
        title = phone.locator(".card-title", has_text=name)
        assert title.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 8
        assert title.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1")
    assert survey(phone)[1] == []


def test_a_long_ability_can_be_read_whole_by_pointing_at_its_card(page, client):
    parts = (
        "on play, if behind: draw 2",
        "on being stopped: draw 1",
        "on play, if ahead: opponent discards 1",
    )
    cards = {"essay": {"like": "takedown", "ability": "; ".join(parts)}}
    setup = {"first": 0, "hands": [["essay"], ["escape"]]}
    visit(page, client, client.arranged("folkstyle", setup, {"cards": cards}))
    page.set_viewport_size({"width": 1100, "height": 700})
    page.locator(".held").hover()
    expect(page.locator(".overflow")).to_contain_text("discards 1")
