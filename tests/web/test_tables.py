"""Playing and reviewing through the server."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from matclash_agents.bots.search import SearchBot
from matclash_app.session import review
from matclash_app.web.layouts import layout_of
from matclash_app.web.menu import Opponent
from matclash_env.registry import load_game
from matclash_env.replay import play_back, read_replay
from support import ROOT
from web.opponents import HEURISTIC, PPO, SEARCH

pytestmark = pytest.mark.filterwarnings("ignore:ppo was trained on another config")

# Player 0 is on top and a point behind, after the other's pass: to pass loses, and a near fall wins.
# No choice follows either, so the rules alone say what they are worth.
BLUNDER = """
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 1, hands: [[reversal, near_fall_4], [takedown]]}
moves: [takedown, end_turn, reversal, end_turn, pass, pass]
"""


def test_a_stale_or_doubled_click_changes_nothing(client):
    table = client.bout("takedown, takedown", "escape")
    path, click = f"tables/{table['id']}", {"version": table["version"], "move": "takedown"}
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: client.post(f"{path}/move", json=click).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert client.change(client.ask(path), "undo")["scene"] == table["scene"]
    assert client.post(f"{path}/move", json=click).status_code == 409


def test_an_illegal_move_is_refused_and_no_choice_is_made_for_the_person(client):
    table = client.bout("takedown, escape", "escape")
    path = f"tables/{table['id']}"
    refusal = client.post(f"{path}/move", json={"version": 0, "move": "escape"}).json()["error"]
    assert "legal: takedown, pass" in refusal
    assert client.post(f"{path}/step", json={"version": 0}).status_code == 400
    assert client.ask(path) == table


@pytest.mark.parametrize(
    ("game", "config", "words"),
    [
        ("grapple", {}, []),
        ("grapple", {"fighters": [{"skill": "expert"}, {}]}, ["Skill: expert", "Skill: as usual"]),
        (
            "scraplords",
            {"decks": [{"tin_scout": 9}, {"tin_scout": 8}]},
            ["9 cards, with more Tin scout", "8 cards"],
        ),
    ],
)
def test_a_seat_is_offered_only_with_what_it_changes(game, config, words):
    assert layout_of(load_game(game, config)).seats() == words


def test_a_download_marks_practice_only_before_the_end_and_plays_back(client, tmp_path):
    early, late = client.deal(), client.finish(client.deal())
    saved = [client.ask(f"tables/{table['id']}/save", {}) for table in (early, late)]
    assert [client.ask(f"tables/{table['id']}")["practice"] for table in (early, late)] == [True, False]
    for table, file in zip((early, late), saved, strict=True):
        (tmp_path / file["file"]).write_text(file["text"], "utf-8")
        assert play_back(read_replay(tmp_path / file["file"])).view == table["scene"]["view"]


@pytest.mark.parametrize("folder", sorted(path.name for path in (ROOT / "tests" / "scenarios").iterdir()))
def test_scenarios_open_with_all_cards_shown_and_can_be_played_on(client, folder):
    for path in sorted((ROOT / "tests" / "scenarios" / folder).glob("*.yaml"))[::12]:
        table = client.open_replay(path.read_bytes())
        assert table["scene"]["view"] == play_back(read_replay(path)).view
        start = client.ask(f"tables/{table['id']}/review/0/positions/0")["scene"]
        resumed = client.ask(
            f"tables/{table['id']}/play-on", {"position": 0, "seat": 1, "opponent": HEURISTIC}
        )
        assert (resumed["scene"]["view"], resumed["practice"]) == (start["rival"], True)


def test_the_review_finds_the_move_that_threw_the_bout(client, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)  # Weigh every move, whatever ppo would play.
    path = f"tables/{client.open_replay(BLUNDER)['id']}/review"
    [mistake] = client.ask(f"{path}/0/mistakes")["mistakes"]
    assert (mistake["position"], mistake["move"], mistake["better"]) == (5, "Pass", "Near Fall 4")
    assert mistake["cost"] > 0.9
    assert mistake["why"] == "After “Pass”, they win the game at once; after “Near Fall 4”, they do not."
    flawless = client.open_replay(BLUNDER.replace("pass]", "near_fall_4]"))
    assert client.ask(f"tables/{flawless['id']}/review/0/mistakes")["mistakes"] == []
    chances = dict(client.ask(f"{path}/0")["chances"])
    assert (list(chances), chances[6]) == ([2, 3, 5, 6], 0)
    position = client.ask(f"{path}/0/positions/5")
    assert (position["played"], position["hint"]["chance"]) == ("pass", chances[5])
    assert {client.get(f"{path}/0/positions/{number}").status_code for number in (-1, 7)} == {400}


def test_a_game_without_a_trained_bot_still_gives_hints_and_a_review(client):
    table = client.deal("counting")
    assert [opponent["key"] for opponent in table["about"]["opponents"]] == [
        *(f"level:{level}" for level in range(1, 6)),
        HEURISTIC,
    ]
    hint = client.ask(f"tables/{table['id']}/hint")
    assert (hint["moves"][0]["name"], hint["chance"]) == ("add", None)
    client.finish(table)
    assert client.ask(f"tables/{table['id']}/review/0")["chances"] == []
    assert client.ask(f"tables/{table['id']}/review/0/mistakes") == {"mistakes": []}


def test_one_seed_gives_one_game_between_two_bots(serve):
    def story():
        client = serve(seed=5)
        table = client.finish(client.deal(opponent=SEARCH, stand_in=PPO))
        return client.ask(f"tables/{table['id']}")["log"]

    assert story() == story()


@pytest.mark.parametrize("slow_part", ["thinking", "compiling"])
def test_a_whole_game_is_played_while_other_tables_are_stuck(client, monkeypatch, slow_part):
    waiting = [client.go_on(client.bout("near_fall_2", "takedown, stalling", SEARCH)) for _ in range(6)]
    client.deal(opponent=PPO)
    is_stuck, may_go_on = threading.Event(), threading.Event()

    def stick(*_):
        is_stuck.set()
        may_go_on.wait()
        return {"takedown": 1.0}

    with ThreadPoolExecutor(len(waiting)) as pool:
        try:
            if slow_part == "thinking":
                monkeypatch.setattr(SearchBot, "policy", stick)
                stuck = [
                    pool.submit(client.post, f"tables/{t['id']}/step", json={"version": 1}) for t in waiting
                ]
            else:
                monkeypatch.setattr(Opponent, "warm_up", stick)
                monkeypatch.setattr(
                    client.manager.menu.decks["freestyle"]["small"].opponents[HEURISTIC], "is_warm", False
                )
                stuck = [pool.submit(client.deal, "freestyle", HEURISTIC, deck="small") for _ in waiting]
            assert is_stuck.wait(60)
            assert client.finish(client.deal(opponent=PPO))["scene"]["view"]["result"]
            assert not any(request.done() for request in stuck)
        finally:
            may_go_on.set()
