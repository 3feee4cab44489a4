"""Lessons, puzzles and the record against the levels, through the server."""

import json

import pytest

from matclash_app.lessons.lesson import lessons_of
from matclash_app.puzzles.files import shipped_puzzles
from matclash_app.session import review
from matclash_app.web.learning import routes
from matclash_app.web.learning.next_puzzle import Listed, next_puzzle
from matclash_app.web.learning.record import Result, record
from web.opponents import HEURISTIC

pytestmark = pytest.mark.filterwarnings("ignore:ppo was trained on another config")


def standing(client, game="folkstyle"):
    return client.ask("progress")["games"][game]


def games_counted(client, game="folkstyle"):
    levels = standing(client, game)["record"]["levels"]
    return [(level["won"], level["lost"], level["drawn"]) for level in levels]


def throw_a_bout(client):
    """A point behind, on top, and after the other's pass, the person passes with a near fall in hand."""
    setup = {"first": 1, "hands": [["reversal", "near_fall_4"], ["takedown"]]}
    moves = ["takedown", "end_turn", "reversal", "end_turn", "pass"]
    table = client.arranged("folkstyle", setup, {"rules": {"draws": 0}}, moves)
    return client.change(table, "move", move="pass")


@pytest.mark.parametrize(
    ("games", "suggested"),
    [
        ("", 1),
        ("1W", 1),
        ("1L 1L 1L 1L", 1),
        ("1W 1L 1W", 2),
        ("1W 1L 1D 1W", 1),
        ("4W 4W 1L", 5),
        ("1W 1W 2L 2L", 2),
        ("1W 1W 2L 2L 2L", 1),
        ("1W 1W 2L 2L 2L 1W", 2),
        ("5W 5W", 5),
    ],
)
def test_two_wins_in_three_move_a_player_up_and_three_losses_down(games, suggested):
    results = [Result(int(level), {"W": 1, "D": 0.5, "L": 0}[mark]) for level, mark in games.split()]
    found = record(results, 5)
    assert found["suggested"] == suggested
    assert f"level {suggested}" in found["why"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_result_counts_once_and_outlasts_an_undo_its_game_and_a_restart(client, seat):
    table = client.finish(client.deal(opponent="level:2", seat=seat))
    won = table["scene"]["view"]["result"]["winner"] == seat
    expected = [(0, 0, 0), (int(won), int(not won), 0), *[(0, 0, 0)] * 3]
    assert games_counted(client) == expected
    client.finish(client.change(table, "undo"))
    client.delete(f"tables/{table['id']}").raise_for_status()
    client.restart()
    assert games_counted(client) == expected
    assert games_counted(client, "freestyle") == [(0, 0, 0)] * 5
    client.cookies.clear()
    assert games_counted(client) == [(0, 0, 0)] * 5


def test_practice_watching_and_other_opponents_are_not_counted(client):
    practice = client.deal(opponent="level:1")
    client.ask(f"tables/{practice['id']}/save", {})
    for table in (
        practice,
        client.deal(opponent="level:1", stand_in="level:2"),
        client.deal(opponent=HEURISTIC),
    ):
        client.finish(table)
    assert games_counted(client) == [(0, 0, 0)] * 5


def test_a_finished_lesson_is_kept_for_its_browser_and_counts_for_the_dual(client):
    first = lessons_of("folkstyle")[0].key
    client.ask(f"lessons/folkstyle/{first}")
    assert client.ask("progress")["is_new"]
    client.ask(f"lessons/folkstyle/{first}/done", {})
    client.restart()
    assert not client.ask("progress")["is_new"]
    for game, done in (("folkstyle", [first]), ("folkstyle_dual", [first]), ("freestyle", [])):
        assert [lesson["key"] for lesson in standing(client, game)["lessons"] if lesson["done"]] == done
    assert (standing(client, "counting")["course"], standing(client, "counting")["lessons"]) == (None, [])
    client.cookies.clear()
    assert client.ask("progress")["is_new"]


def test_a_lesson_shows_only_what_the_learner_may_see(client):
    frames = client.ask("lessons/folkstyle/scoring")["frames"]
    assert "near_fall_2" not in json.dumps(frames)  # It stays in the other hand.
    assert frames[0]["task"]["move"] == "takedown"
    assert list(frames[0]["task"]["instead"]) == ["pass"]


@pytest.mark.parametrize(
    "path",
    ["lessons/folkstyle/nonesuch", "lessons/counting/scoring", "puzzles/counting", "puzzles/folkstyle/0"],
)
def test_what_does_not_exist_is_named(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert " no " in response.json()["error"]


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle", "grapple", "scraplords"])
def test_a_puzzle_keeps_its_answer_until_it_is_tried_and_the_last_try_stands(client, game):
    puzzle = shipped_puzzles(game)[0]
    path = f"puzzles/{game}/{puzzle.id}"
    posed = client.ask(path)
    assert set(posed) == {"about", "scene", "log"}
    assert (posed["scene"]["view"], posed["scene"]["rival"]) == (puzzle.session().view(puzzle.seat), None)
    assert "legal: " in client.post(f"{path}/answer", json={"move": "fly"}).json()["error"]

    def listed():
        return client.ask(f"puzzles/{game}")["puzzles"][0]

    assert Listed(**listed()) == (puzzle.id, puzzle.grade, puzzle.theme, None, None)
    for move, solved in ((puzzle.tempting, False), (puzzle.answers[0], True)):
        told = client.ask(f"{path}/answer", {"move": move})
        assert (told["solved"], listed()["solved"]) == (solved, solved)
        assert told["chances"][0][0] == puzzle.answers[0]
    assert standing(client, game)["puzzles_solved"] == 1
    table = client.ask(f"{path}/play-on", {"opponent": "level:1"})
    assert (table["scene"], table["practice"]) == (posed["scene"], True)


def test_a_thrown_bout_comes_back_as_a_puzzle_until_its_game_is_deleted(client, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)  # Weigh every move, whatever ppo would play.
    table = throw_a_bout(client)
    client.deal()
    client.finish(client.deal(stand_in=HEURISTIC))
    assert client.ask("puzzles/folkstyle")["unexamined"] == 1
    assert client.ask("puzzles/freestyle")["unexamined"] == 0
    listing = client.ask("puzzles/folkstyle/examine", {})
    [own] = [puzzle for puzzle in listing["puzzles"] if puzzle["grade"] is None]
    assert listing["unexamined"] == 0
    client.restart()
    assert client.ask("puzzles/folkstyle/examine", {}) == listing
    path = f"puzzles/folkstyle/{own['key']}"
    assert own["review"] == f"{table['id']}/5/0"
    assert client.ask(path)["scene"]["view"]["hand"] == ["near_fall_4"]
    told = client.ask(f"{path}/answer", {"move": "near_fall_4"})
    assert (told["solved"], told["tempting"], dict(told["chances"])["pass"]) == (True, "pass", 0)

    owner = dict(client.cookies)
    client.cookies.clear()
    assert client.get(path).status_code == 404
    client.cookies = owner
    assert standing(client)["puzzles_solved"] == 1
    client.delete(f"tables/{table['id']}").raise_for_status()
    assert (client.get(path).status_code, standing(client)["puzzles_solved"]) == (404, 0)


def test_a_mistake_from_before_playing_on_is_not_the_players(client, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)
    setup = {
        "first": 0,
        "hands": [["feet_to_back", "defense", "reversal", "near_fall_4", "pin"], ["feet_to_back"]],
    }
    moves = ["pass", "feet_to_back", "pass"]
    replay = {"game": "folkstyle", "config": {"rules": {"draws": 0}}, "setup": setup, "moves": moves}
    source = client.open_replay(json.dumps(replay))["id"]
    table = client.ask(f"tables/{source}/play-on", {"position": 2, "opponent": HEURISTIC})
    client.change(table, "move", move="pass")

    def blamed(table_id):
        return sorted(
            each["position"] for each in client.ask(f"tables/{table_id}/review/0/mistakes")["mistakes"]
        )

    assert (blamed(source), blamed(table["id"])) == ([0, 2], [2])
    listing = client.ask("puzzles/folkstyle/examine", {})
    assert [each["review"] for each in listing["puzzles"] if each["review"]] == [f"{table['id']}/2/0"]


def test_an_own_puzzle_that_also_ships_leaves_the_list_as_it_is(client, monkeypatch):
    monkeypatch.setattr(routes, "puzzles_from", lambda *_: [shipped_puzzles("folkstyle")[20]])
    before = client.ask("puzzles/folkstyle")
    throw_a_bout(client)
    assert client.ask("puzzles/folkstyle/examine", {}) == before


@pytest.mark.parametrize(
    ("marks", "after", "expected"),
    [
        ("", None, "gain1a"),
        ("gain1a+", None, "keep1a"),
        ("gain1a+ keep1a+", None, "gain2a"),
        ("gain1a+ keep1a+ gain2a+ keep2a+", None, "gain3a"),
        ("gain1a+ gain1b+ keep2a-", None, "keep1a"),
        ("keep1a- keep1b-", None, "keep2a"),
        ("* gain1a- keep2a- keep3b-", "keep2a", "keep3b"),
        ("* gain1a-", "gain1a", None),
    ],
)
def test_the_next_puzzle_follows_the_record_in_grade_and_theme(marks, after, expected):
    solved = {mark[:-1]: mark[-1] == "+" for mark in marks.split()}
    keys = [f"{theme}{grade}{copy}" for grade in "123" for theme in ("gain", "keep") for copy in "ab"]
    puzzles = [Listed(key, int(key[4]), key[:4], solved.get(key, "*" in marks or None)) for key in keys]
    assert next_puzzle(puzzles, after) == expected
    assert next_puzzle([*puzzles, Listed("own", None, None, None)], after) == "own"
