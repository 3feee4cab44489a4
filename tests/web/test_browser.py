"""The page in a real Chromium.

The last screen stays up until the server has answered, so wait for something that only the next one has.
"""

import dataclasses
import json
import os
import random
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from matclash_env.replay import play_back, read_replay

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
OFFLINE = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
SETTLED = ".felt[aria-busy=false]:is(.asking, :has(.verdict))"
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE.split())
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, client):
    """Any error in its scripts, and any request that leaves the server, fails the test."""
    with browser.new_context(base_url=client.address, viewport=DESK, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script("localStorage.setItem('matclash.pace', '\"Instant\"')")
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: client.address in request.url or faults.append(request.url))
        yield page
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).click()


def session_of(page, client):
    page.wait_for_selector(SETTLED)
    return client.manager.tables[page.url.rpartition("/")[2]].session


def visit(page, client, table):
    page.goto(f"#table/{table['id']}")
    return session_of(page, client)


def survey(page):
    """The moves behind each lit element, and whether the page fits the window."""
    lit, fits = page.evaluate(
        """[[...document.querySelectorAll(".playable")].map((element) => element.dataset.moves),
            document.documentElement.scrollWidth <= innerWidth]"""
    )
    return [json.loads(moves) for moves in lit], fits


def click_a_move(page, session, rng):
    offers, fits = survey(page)
    assert fits
    assert sorted(move for moves in offers for move in moves) == sorted(session.legal)
    position, number = len(session.steps), rng.randrange(len(offers))
    page.locator(".playable").nth(number).click()
    move = rng.choice(offers[number])
    if len(offers[number]) > 1:
        page.locator(".moves .playable").nth(offers[number].index(move)).click()
    page.wait_for_selector(SETTLED)
    assert session.steps[position].move == move


@pytest.mark.parametrize(
    ("game", "window", "seat"),
    [
        ("folkstyle", PHONE, 0),
        ("freestyle", DESK, 1),
        ("folkstyle_dual", DESK, 0),
        ("freestyle_dual", PHONE, 1),
        ("scuffle", PHONE, 0),
        ("grapple", PHONE, 1),
        ("scraplords", DESK, 1),
        ("counting", PHONE, 0),
    ],
)
def test_a_whole_game_from_the_lobby_to_the_review(page, client, game, window, seat):
    client.deal(game)
    page.set_viewport_size(window)
    page.goto("")
    page.check(f"input[value={game}]")
    page.get_by_label("Seat").first.select_option(str(seat))
    press(page, "Play")
    session, rng = session_of(page, client), random.Random(0)
    assert (session.game.name, session.people) == (game, (seat,))
    while not session.over:
        click_a_move(page, session, rng)
    winner = session.view(seat)["result"]["winner"]
    expect(page.locator(".verdict")).to_contain_text("You win" if winner == seat else "Rookie wins")
    expect(page.locator(".commentary li")).to_have_count(len(session.steps) + 1)

    press(page, "Review")
    expect(page.locator(".prompt")).to_have_text("The deal")
    page.get_by_label("Position").fill(str(len(session.steps) // 2))
    expect(page.locator(".prompt")).to_contain_text(f"After move {len(session.steps) // 2} of")
    expect(page.locator(".card-back")).to_have_count(0)
    expect(page.locator(".plot")).to_have_count(int(game != "counting"))
    assert survey(page) == ([], True)


def test_a_bout_by_keyboard_alone(page, client):
    page.goto("")
    page.wait_for_selector(".lobby")
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    session = session_of(page, client)
    assert session.game.name == "freestyle"
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("unofficial")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    while not session.over:
        page.keyboard.press("ArrowRight")
        expect(page.locator(".playable:focus, .cancel:focus")).to_have_count(1)
        page.keyboard.press("Enter")
        page.wait_for_selector(SETTLED)
    expect(page.get_by_role("link", name="Review")).to_be_focused()


def test_cards_explain_themselves_and_the_hint_marks_the_moves(page, client):
    session = visit(page, client, client.bout("takedown, escape", "escape"))
    escape = page.locator(".held.locked")
    expect(escape).to_contain_text("From the bottom: score 1")
    escape.click(force=True)
    expect(page.locator(".explanation")).to_contain_text("You must be on the bottom")
    assert session.steps == []
    hint = session.hint()
    press(page, "Hint")
    expect(page.locator(".chance")).to_have_text(f"{hint.chance:.0%} to win")
    expect(page.locator(".playable:has(.odds)").first).to_contain_text("%")
    expect(page.locator(".shares li").first).to_contain_text(next(iter(hint.policy)), ignore_case=True)


def test_a_double_click_is_one_move_and_reload_undo_save_and_rematch_follow(page, client, tmp_path):
    session = visit(page, client, client.deal())
    before, hand = len(session.steps), page.locator(".hand").text_content()
    press(page, "Draw")
    page.wait_for_selector(SETTLED)
    # The second half comes after the answer, as it does from a quick server.
    page.get_by_role("button", name="Draw", exact=True).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_selector(SETTLED)
    assert [step.move for step in session.steps[before:]] == ["draw"]
    page.reload()
    page.wait_for_selector(SETTLED)
    expect(page.locator(".hand")).not_to_have_text(hand)
    expect(page.get_by_text("Practice", exact=True)).to_be_hidden()

    press(page, "Undo")
    expect(page.locator(".hand")).to_have_text(hand)
    expect(page.locator(".commentary li")).to_have_count(before + 1)
    expect(page.get_by_text("Practice", exact=True)).to_be_visible()
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(tmp_path / "saved.yaml")
    assert play_back(read_replay(tmp_path / "saved.yaml")).view == session.view(0)

    press(page, "New game")
    page.get_by_text("Back to your game").click()
    assert session_of(page, client) is session
    while not session.over:
        click_a_move(page, session, random.Random(0))
    press(page, "Rematch")
    expect(page.locator(".verdict")).to_have_count(0)
    assert session_of(page, client).seed != session.seed


def test_a_page_that_has_fallen_behind_catches_up_without_moving(page, client):
    table = client.bout("takedown, momentum", "escape")
    session = visit(page, client, table)
    client.change(table, "move", move="takedown")
    press(page, "Pass")
    expect(page.locator(".ticker")).to_contain_text("takes Rookie down")
    assert [step.move for step in session.steps] == ["takedown"]


def test_undo_need_not_wait_for_the_bot_to_finish(page, client):
    session = visit(page, client, client.bout("takedown", "escape"))
    page.get_by_label("Pace").select_option("Slow")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.locator(".held").click()
    page.wait_for_selector(".felt[aria-busy=true][data-version='0']")
    page.clock.run_for(1)
    expect(page.locator(".prompt")).to_have_text("You have only one move.")
    page.keyboard.press("u")
    page.wait_for_selector(".felt[data-version='2']")
    page.clock.resume()
    expect(page.locator(".held.playable")).to_have_count(1)
    assert session.steps == []


def test_two_bots_can_be_watched_paused_and_stepped(page, client):
    page.goto("")
    page.get_by_label("In your seat").select_option("easy")
    press(page, "Watch two bots")
    expect(page.locator(".verdict")).to_contain_text("wins")
    page.get_by_label("Pace").select_option("Slow")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    press(page, "Rematch")
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.locator(".commentary li")).to_have_count(1)
    press(page, "Pause")
    expect(page.locator(".commentary li")).to_have_count(2)
    press(page, "Next move")
    page.wait_for_selector(".felt[aria-busy=true]")
    page.clock.resume()
    expect(page.locator(".commentary li")).to_have_count(3)
    expect(page.locator(".prompt")).to_have_text("Paused.")
    expect(page.locator(".card-back")).to_have_count(0)


def upload(page, text):
    file = {"name": "mine.yaml", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("input[type=file]", file)


def test_a_move_that_does_not_reach_the_server_can_be_tried_again(page, client):
    session = visit(page, client, client.bout("takedown, momentum", "escape"))
    page.route("**/move", lambda route: route.abort(), times=1)
    page.locator(".held[data-moves*=takedown]").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    assert page.locator(".felt").get_attribute("aria-busy") == "false"
    press(page, "Try again")
    page.wait_for_selector(SETTLED)
    assert [step.move for step in session.steps] == ["takedown"]


def test_a_replay_opens_and_plays_on_and_its_card_names_stay_text(page, client):
    name = "<img src=x onerror=alert(1)>("
    cards = [{"name": name, "type": "action", "count": 20, "colour": "blue"}]
    cards.append({"name": "constructor", "type": "end_of_period", "count": 5})
    setup = {"hands": [[name, "constructor"], [name]]}
    page.goto("")
    upload(page, "game: scuffle\nmoves: [fly]")
    expect(page.get_by_role("alert")).to_contain_text("The replay: move 1: 'fly' is no move")
    upload(page, json.dumps({"game": "scuffle", "config": {"cards": cards}, "setup": setup, "moves": [name]}))
    press(page, "Next ›")  # noqa: RUF001
    # Given a list, `expect` waits out the deal's line; given a string, it fails at once on several matches.
    expect(page.locator(".ticker .mention")).to_have_text([name])
    press(page, "Play on from here")
    press(page, "Play")
    session = session_of(page, client)
    assert (session.steps[0].move, session.practice) == (name, True)
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_the_page_says_that_it_is_compiling_and_that_a_game_is_gone(page, client, menu, monkeypatch):
    page.goto("#table/unknown")
    expect(page.get_by_role("alert")).to_contain_text("That game is no longer open")
    is_compiled = threading.Event()
    # A copy, because the server may still be warming up the real one.
    cold = dataclasses.replace(menu.first_deck.opponents["easy"], is_warm=False)
    cold.warm_up = lambda _: is_compiled.wait(PATIENCE_MS / 1000)
    monkeypatch.setitem(menu.first_deck.opponents, "easy", cold)
    press(page, "Play")
    expect(page.locator(".curtain")).to_contain_text("That can take a minute")
    is_compiled.set()
    page.wait_for_selector(SETTLED)
    expect(page.locator(".curtain")).to_have_count(0)
