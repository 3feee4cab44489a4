"""Compiling the games in the background."""

import contextlib

import pytest

from matclash_app.web import background, precompile
from matclash_app.web.menu import Menu, Opponent


def test_every_game_is_compiled_for_play_before_any_for_search_and_a_picked_one_comes_next(monkeypatch):
    menu, order, listeners = Menu("scuffle"), [], []

    def warm_up(opponent, game):
        order.append((game.name, list(menu.decks[game.name]["default"].opponents.values()).index(opponent)))
        if len(order) == 1:
            listeners[0]("scraplords")

    monkeypatch.setattr(precompile, "Menu", lambda _first: menu)
    monkeypatch.setattr(background, "follow_the_server", listeners.append)
    monkeypatch.setattr(Opponent, "warm_up", warm_up)
    precompile._compile_all("scuffle")
    assert order[:3] == [("folkstyle", 0), ("scraplords", 0), ("freestyle", 0)]
    assert [rank > 0 for _, rank in order] == sorted(rank > 0 for _, rank in order)
    every = {(name, n) for name, decks in menu.decks.items() for n in range(len(decks["default"].opponents))}
    # That one is the server's own to compile.
    assert sorted(order) == sorted(every - {("scuffle", 0)})


def test_the_lobby_may_name_only_a_game_on_offer(client):
    assert [client.post(f"games/{game}/prepare").status_code for game in ("scuffle", "chess")] == [200, 400]


@pytest.mark.slow
def test_the_process_ends_when_it_is_done_or_when_the_server_has_gone():
    with contextlib.closing(precompile.Precompiler("folkstyle")) as precompiler:
        precompiler.prefer("grapple")
        assert precompiler.process.wait(1800) == 0
        precompiler.prefer("scuffle")
    with contextlib.closing(precompile.Precompiler("folkstyle")) as precompiler:
        precompiler.process.stdin.close()
        assert precompiler.process.wait(600) == 1
