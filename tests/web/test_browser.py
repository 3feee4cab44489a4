"""The page in a real Chromium.

The last screen stays up until the server has answered, so wait for something that only the next one has.
"""

import dataclasses
import json
import random
import threading

import pytest
from playwright.sync_api import expect

from matclash_env import GAMES
from matclash_env.replay import play_back, read_replay
from web.pages import PATIENCE_MS, SETTLED, control, make_a_move, press, session_of, survey, visit

SLOW = pytest.mark.slow
EXPANSIONS = [("folkstyle", "expansion"), ("scuffle", "gambits"), ("scraplords", "junkyard_gangs")]


@pytest.mark.parametrize(
    ("game", "deck", "device"),
    [
        ("folkstyle", "default", "phone"),
        ("freestyle", "small", "page"),
        ("counting", "default", "phone"),
        *(pytest.param(game, "default", "phone", marks=SLOW) for game in GAMES if game != "folkstyle"),
        *(pytest.param(game, "default", "page", marks=SLOW) for game in ("scuffle", "grapple", "scraplords")),
        *(
            pytest.param(game, deck, device, marks=SLOW)
            for game, deck in EXPANSIONS
            for device in ("page", "phone")
        ),
    ],
)
def test_a_whole_game_from_the_lobby_to_the_review(request, client, game, deck, device):
    page, seat = request.getfixturevalue(device), int(game == "counting")
    client.deal(game)
    page.goto("")
    page.check(f"input[value={game}]")
    page.get_by_label("Deck").select_option(deck)
    if seat:
        page.locator(".seat select").select_option(label="Move second")
    press(page, "Play")
    session, rng = session_of(page, client), random.Random(0)
    assert (session.game.name, session.people) == (game, (seat,))
    while not session.over:
        make_a_move(page, session, rng)
    winner = session.view(seat)["result"]["winner"]
    expect(page.locator(".verdict")).to_contain_text(
        {seat: "You win", None: "draw"}.get(winner, "Newcomer wins")
    )
    expect(page.locator(".commentary li")).to_have_count(len(session.steps) + 1)

    press(page, "Review")
    expect(page.locator(".prompt")).to_contain_text("The deal")
    page.get_by_label("Position").fill(str(len(session.steps) // 2))
    expect(page.locator(".prompt")).to_contain_text(f"After move {len(session.steps) // 2} of")
    expect(page.locator(".card-back")).to_have_count(0)
    expect(page.locator(".plot")).to_have_count(int(game != "counting"))
    assert survey(page) == ([], [])


@pytest.mark.parametrize("device", ["page", "phone"])
@pytest.mark.parametrize(("game", "deck"), [("grapple", "default"), *EXPANSIONS])
def test_each_kind_of_table_takes_its_first_moves(request, client, game, deck, device):
    page, rng = request.getfixturevalue(device), random.Random(1)
    session = visit(page, client, client.deal(game, deck=deck))
    for _ in range(3):
        if not session.over:
            make_a_move(page, session, rng)


@pytest.mark.slow
def test_a_bout_by_keyboard_alone(page, client):
    page.goto("")
    page.wait_for_selector(".lobby")
    for key in ("Tab", "Tab", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    session = session_of(page, client)
    assert session.game.name == "freestyle"
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("unofficial")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    while not session.over:
        page.keyboard.press("ArrowRight")
        expect(page.locator(".playable:focus")).to_have_count(1)
        page.keyboard.press("Enter")
        page.wait_for_selector(SETTLED)
        # One Enter too many finds nothing to play.
        moves = len(session.steps)
        expect(page.locator(".prompt")).to_be_focused()
        page.keyboard.press("Enter")
        assert (page.locator(".felt").get_attribute("aria-busy"), len(session.steps)) == ("false", moves)
    page.keyboard.press("ArrowRight")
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
    page.goto("")
    press(page, "Play")
    session = session_of(page, client)
    before, hand = len(session.steps), page.locator(".hand").text_content()
    control(page, "Draw").click()
    page.wait_for_selector(SETTLED)
    # The second half comes after the answer, as it does from a quick server.
    control(page, "Draw").hover()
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
        make_a_move(page, session, random.Random(0))
    press(page, "Rematch")
    expect(page.locator(".verdict")).to_have_count(0)
    assert session_of(page, client).seed != session.seed


def test_a_page_that_has_fallen_behind_catches_up_without_moving(page, client):
    table = client.bout("takedown, momentum", "escape")
    session = visit(page, client, table)
    page.route("**/move", lambda route: (client.change(table, "move", move="takedown"), route.continue_()))
    control(page, "Pass").click()
    expect(page.get_by_role("alert")).to_contain_text("“Pass” was not made")
    expect(page.locator(".ticker")).to_contain_text("takes heuristic down")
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


@SLOW
def test_two_bots_can_be_watched_paused_and_stepped_both_ways(page, client):
    lines = page.locator(".commentary li")
    page.goto("")
    page.check("input[value=folkstyle_dual]")
    page.evaluate("localStorage['matclash.pace'] = '\"Slow\"'")
    page.reload()
    held = []
    page.route("**/step", lambda route: held.append(route), times=1)
    with page.expect_request("**/step"):
        press(page, "Watch two bots")
    press(page, "Pause")
    with page.expect_response("**/step"):
        held[0].continue_()
    expect(page.locator(".prompt")).to_have_text("Paused.")
    expect(lines).to_have_count(1)
    page.get_by_role("button", name="Next move").click(click_count=8)
    expect(lines).to_have_count(9)
    press(page, "\u2039 Back")
    expect(lines).to_have_count(8)
    expect(page.locator(".card-back")).to_have_count(0)
    press(page, "Review")
    expect(page.locator(".prompt")).to_contain_text("After move 7 of 8")
    press(page, "Table")
    page.reload()
    expect(page.locator(".prompt")).to_have_text("Paused.")
    expect(lines).to_have_count(8)
    page.get_by_label("Pace").select_option("Instant")
    press(page, "Pause")
    expect(page.locator(".verdict")).to_contain_text("wins")


def upload(page, text):
    file = {"name": "mine.yaml", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("input[type=file]", file)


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


def test_a_replay_opens_at_its_moment(page):
    page.goto("")
    upload(page, "game: folkstyle\nmoves: [draw, draw, pass]\nmoment: 2")
    expect(page.locator(".prompt")).to_contain_text("After move 2 of 3")


def test_a_dual_is_announced_by_its_team_score_and_no_name_breaks_on_a_small_card(page, client):
    bouts = [{"winner": seat, "how": "fall"} for seat in (0, 1, 0, 1)]
    setup = {"first": 1, "bouts": bouts, "hands": [["reversal", "pin"], ["takedown"]]}
    moves = ["takedown", "end_turn", "reversal", "end_turn", "pass"]  # Behind, 2 to 3.
    config = {"rules": {"draws": 0, "pin_after": 0}}
    visit(page, client, client.arranged("folkstyle_dual", setup, config, moves))
    page.locator(".held").click()
    expect(page.locator(".verdict")).to_have_text("You win the dual, 18\u201312")
    expect(page.locator(".scoreboard .score")).to_have_text(["18", "12"])
    expect(page.locator(".small .card-title")).to_contain_text(["Reversal"])
    expect(page.locator(".goal")).to_contain_text("dual")
    assert survey(page) == ([], [])


def test_a_new_card_gets_a_face_from_its_row_and_its_name_stays_text(page, client):
    name = "<b>Suplex</b>"
    cards = {name: {"like": "takedown", "points": 4, "ability": "on play: discard 1"}}
    setup = {"first": 0, "hands": [[name, "escape", "defense"], ["escape"]]}
    session = visit(page, client, client.arranged("folkstyle", setup, {"cards": cards}))
    suplex = page.locator(".held.playable")
    expect(suplex.locator(".card-title")).to_have_text(name, ignore_case=True)
    expect(suplex.locator(".card-badge")).to_have_text("+4")
    expect(suplex.locator(".card-ability")).to_have_text("On play: discard 1.")
    suplex.click()
    page.locator("[data-moves*=discard_escape]").click()
    expect(page.locator(".commentary li")).to_contain_text(["discards"])
    assert session.steps[1].move == "discard_escape"


def test_a_card_named_unknown_is_not_a_hidden_card(page, client):
    cards = {"unknown": {"like": "tar_pit", "count": 2}}
    setup = {"first": 0, "traps": [{"c3": "unknown"}, {"d4": "tar_pit"}]}
    visit(page, client, client.arranged("scraplords", setup, {"cards": cards}))
    expect(page.locator(".trap")).to_have_text(["Trap?", "Unknown"])


def test_the_lobby_and_the_hint_are_remembered(page, client):
    page.goto("")
    expect(page.locator(".seat select")).to_have_count(0)
    page.check("input[value=freestyle]")
    page.get_by_label("Deck").select_option("small")
    page.check("input[value=counting]")
    page.locator(".seat select").select_option(label="Move second")
    press(page, "Play")
    press(page, "Hint")
    page.reload()
    expect(page.locator(".shares li").first).to_be_visible()
    press(page, "New game")
    expect(page.locator("input[value=counting]")).to_be_checked()
    expect(page.locator(".seat select")).to_have_value("1")
    page.check("input[value=freestyle]")
    expect(page.get_by_label("Deck")).to_have_value("small")


def test_the_page_says_that_it_is_compiling_and_that_a_game_is_gone(page, client, menu, monkeypatch):
    page.goto("#table/unknown")
    expect(page.get_by_role("alert")).to_contain_text("That game is no longer open")
    is_compiled = threading.Event()
    # A copy, because the server may still be warming up the real one.
    cold = dataclasses.replace(menu.first_deck.opponents["level:1"], is_warm=False)
    cold.warm_up = lambda _: is_compiled.wait(PATIENCE_MS / 1000)
    monkeypatch.setitem(menu.first_deck.opponents, "level:1", cold)
    press(page, "Play")
    expect(page.locator(".curtain")).to_contain_text("That can take a minute")
    is_compiled.set()
    page.wait_for_selector(SETTLED)
    expect(page.locator(".curtain")).to_have_count(0)
