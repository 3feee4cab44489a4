"""The page while the server is away, and after it has come back."""

import shutil

import pytest
from playwright.sync_api import expect

from matclash_app.web.menu import Menu
from support import ROOT
from web.opponents import HEURISTIC
from web.pages import SETTLED, control, moves_of, press, session_of, survey, visit


def test_the_page_reconnects_and_carries_on_when_the_server_stops_on_the_bots_move(page, client):
    visit(page, client, client.bout("takedown, near_fall_2, near_fall_3", "escape, reversal"))

    def stop_first(route):
        client.stop()
        route.continue_()

    page.route("**/step", stop_first, times=1)
    page.locator(".held.playable").click()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    expect(page.locator(".prompt")).to_contain_text("Reconnecting")
    client.start()
    session = session_of(page, client)
    assert (moves_of(session)[0], session.steps[2].seat) == ("takedown", 1)
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator(".commentary li")).to_have_count(len(session.steps) + 1)


@pytest.mark.slow
def test_two_bots_play_on_after_an_outage(page, client):
    page.route("**/step", lambda route: (client.stop(), route.continue_()), times=1)
    page.goto(f"#table/{client.deal(stand_in=HEURISTIC)['id']}")
    expect(page.locator(".prompt")).to_contain_text("Reconnecting")
    client.start()
    expect(page.locator(".verdict")).to_contain_text("wins")


@pytest.mark.parametrize("then", ["try again", "play another", "it had arrived"])
@pytest.mark.slow
def test_a_failed_move_is_offered_again_only_in_the_position_that_it_was_meant_for(page, client, then):
    session = visit(page, client, client.bout("takedown, stalling, momentum, near_fall_2", "escape"))
    page.route("**/move", lambda route: (then == "it had arrived" and route.fetch(), route.abort()), times=1)
    page.locator(".held[data-moves*=takedown]").click()
    if then == "it had arrived":
        expect(page.locator(".ticker")).to_contain_text("takes heuristic down")
    else:
        expect(page.get_by_role("alert")).to_contain_text("“Takedown” did not reach it")
        assert session.steps == []
        press(page, "Try again") if then == "try again" else page.locator("[data-moves*=stalling]").click()
    page.wait_for_selector(f"{SETTLED}[data-version='1']")
    expect(page.get_by_role("alert")).to_be_empty()
    assert moves_of(session) == ["stalling" if then == "play another" else "takedown"]


@pytest.mark.slow
def test_the_lobby_resumes_reviews_and_deletes_games_after_a_restart(phone, client):
    phone.goto("")
    press(phone, "Play")
    session_of(phone, client)
    finished = client.finish(client.ask(f"tables/{phone.url.rpartition('/')[2]}"))
    press(phone, "New game")
    press(phone, "Play")
    session_of(phone, client)
    control(phone, "Draw").click()
    phone.wait_for_selector(SETTLED)
    hand = phone.locator(".hand").text_content()
    client.restart()
    phone.reload()
    expect(phone.locator(".hand")).to_have_text(hand)
    press(phone, "New game")
    expect(phone.locator(".saved li")).to_contain_text(["Against Newcomer", " won"])
    assert survey(phone) == ([], [])
    press(phone, "Resume")
    expect(phone.locator(".hand")).to_have_text(hand)
    phone.go_back()
    press(phone, "Review")
    expect(phone.locator(".prompt")).to_contain_text("The deal")
    phone.go_back()
    phone.get_by_role("list", name="Past games").get_by_role("button", name="Delete").click()
    press(phone, "Delete")
    expect(phone.locator(".saved li")).to_have_count(1)
    assert client.get(f"tables/{finished['id']}").status_code == 404


def test_another_opponent_is_offered_when_a_bots_file_has_gone(page, client, menu, tmp_path):
    bot = shutil.copy(ROOT / "checkpoints" / "folkstyle-v0.safetensors", tmp_path / "club.safetensors")
    client.restart(menu=Menu(guests=[str(bot)]))
    table = client.deal(opponent="guest_1")
    bot.unlink()
    client.restart(menu=menu)
    page.goto(f"#table/{table['id']}")
    expect(page.locator(".prompt")).to_contain_text("its file has gone")
    press(page, "Choose another opponent")
    press(page, "Level 4: Captain")
    page.wait_for_selector(SETTLED)
    expect(page.locator(".scoreboard")).to_contain_text("Captain")
