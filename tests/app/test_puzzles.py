"""Puzzles: those that ship, their proof, the command that finds them, and a player's own."""

import io
import json
import sys

import numpy as np
import pytest

import matclash_agents
from matclash_agents.bots.playouts import Analyst
from matclash_app.cli import main
from matclash_app.puzzles import proof
from matclash_app.puzzles.explanation import explain
from matclash_app.puzzles.files import read_puzzles, shipped_puzzles, write_puzzles
from matclash_app.puzzles.mistakes import puzzle_from, puzzles_from
from matclash_app.puzzles.puzzle import Puzzle, grade_of
from matclash_app.session.review import Mistake
from matclash_app.session.session import Session
from matclash_env import InputError
from matclash_env.registry import load_game
from support import play

FIVE_GAMES = pytest.mark.parametrize("name", ["folkstyle", "freestyle", "scuffle", "grapple", "scraplords"])
THREAT = {"first": 1, "hands": [["defense", "near_fall_4", "reversal", "pin"], ["feet_to_back"]]}
NO_DRAWS = {"rules": {"draws": 0}}


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(arguments, lines=(), status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(arguments.split()) == status
        return capsys.readouterr()

    return run


@FIVE_GAMES
def test_puzzles_ship_each_with_a_reason_and_one_answer_that_leads_by_the_margins(name):
    puzzles = shipped_puzzles(name)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= (42 if name == "scraplords" else 50)
    assert [puzzle.grade for puzzle in puzzles] == sorted(puzzle.grade for puzzle in puzzles)
    assert len({puzzle.grade for puzzle in puzzles}) >= 3
    assert None not in (themes := {puzzle.theme for puzzle in puzzles})
    assert len(themes) >= 3
    for puzzle in puzzles:
        (answer,), chances = puzzle.answers, dict(puzzle.chances)
        best = chances.pop(answer) + 0.001  # They are stored rounded.
        assert best - max(chances.values()) >= 0.05
        assert best - chances[puzzle.tempting] >= 0.1


@FIVE_GAMES
@pytest.mark.parametrize("every", [25, pytest.param(1, marks=pytest.mark.slow)])
def test_a_shipped_puzzle_is_explained_and_graded_as_the_levels_play_today(name, every):
    levels = proof.load_levels(load_game(name))[:-1]
    for puzzle in shipped_puzzles(name)[::every]:
        session = puzzle.session()
        assert (*proof.solvers(levels, session.env_at(), puzzle.answers), 5) == puzzle.solved_by
        why = explain(puzzle)
        assert why.reason.startswith(("After ", "Keep your "))
        for line, move in zip(why.lines, (puzzle.answers[0], puzzle.tempting), strict=True):
            assert line.session.steps[line.positions[0] - 1].move == move
            assert line.session.view(puzzle.seat, len(session.steps)) == session.view(puzzle.seat)


def test_a_dual_ships_none():
    assert shipped_puzzles("folkstyle_dual") == ()


@pytest.mark.parametrize(
    ("solved_by", "grade"), [((1, 2, 3, 4, 5), 1), ((3, 4, 5), 3), ((1, 2, 4, 5), 4), ((5,), 5), ((), 5)]
)
def test_the_grade_is_the_level_from_which_on_all_solve_it(solved_by, grade):
    assert grade_of(solved_by) == grade


def test_playouts_know_no_hidden_card_and_each_is_a_true_game_on_its_redeal():
    env, bot = play("freestyle", "draw draw", seed=4), matclash_agents.load("ppo", "freestyle")
    agent = env.agent_selection
    legal = env.view(agent)["legal"]
    found, twins = (
        Analyst(bot).play_out(each, legal, 20, np.random.default_rng(0))
        for each in (env, env.redeal(agent, 9))
    )
    assert (found.points == twins.points).all()
    short = list(zip(*np.nonzero(found.steps <= found.lines.shape[2]), strict=True))
    assert {found.points[at] for at in short} == {0, 1}
    for row, column in short:
        replayed = env.redeal(agent, int(found.seeds[column]))
        for action in found.lines[row, column, : found.steps[row, column]]:
            replayed.step(action)
        assert replayed.terminations[agent]
        assert (replayed.rewards[agent] + 1) / 2 == found.points[row, column]


def test_of_two_moves_that_both_win_neither_is_proven():
    setup = {"first": 0, "hands": [["takedown", "near_fall_2", "near_fall_3"], []]}
    env = play("folkstyle", "takedown end_turn pass", setup, NO_DRAWS)
    bot = matclash_agents.load("ppo", "folkstyle", NO_DRAWS)
    playouts = Analyst(bot).play_out(env, ["pass", "near_fall_2"], 50, np.random.default_rng(0))
    assert playouts.chances["pass"] == 1
    assert not proof.is_proven(playouts, "pass", "near_fall_2")


def test_a_players_mistake_comes_back_as_a_puzzle_that_can_be_stored():
    session = Session(load_game("folkstyle", NO_DRAWS), [None, None], 0, THREAT)
    for move in ("feet_to_back", "pass"):
        session.play(move)
    (puzzle,) = puzzles_from(session, 0)
    stored = Puzzle.from_data(json.loads(json.dumps(puzzle.to_data())))
    assert (stored.id, stored.solution) == (puzzle.id, puzzle.solution)
    assert (stored.answers, stored.tempting, stored.chances["pass"]) == (("defense",), "pass", 0)
    assert stored.session().view(0) == session.view(0, 1)
    why = explain(stored)
    assert "they win the game at once" in why.reason
    assert why.lines[1].session.narrate([0]).endswith("Player 1 wins by fall.")
    assert puzzle_from(session, 0, Mistake(1, "defense", "pass", 0.5)) is None


@pytest.mark.parametrize(("alike", "others", "made"), [(1, 0, 1), (2, 0, 0), (2, 5, 0), (2, 6, 1)])
def test_no_answer_solves_more_than_two_or_a_third_of_a_players_puzzles(alike, others, made):
    session = Session(load_game("folkstyle", NO_DRAWS), [None, None], 0, THREAT)
    for move in ("feet_to_back", "pass"):
        session.play(move)
    earlier = [["draw", "defense"]] * alike + [["takedown"]] * others
    assert len(puzzles_from(session, 0, earlier=earlier)) == made


def test_the_terminal_offers_a_players_mistakes_after_the_game(command, tmp_path):
    replay = {"game": "folkstyle", "config": NO_DRAWS, "setup": THREAT, "moves": ["feet_to_back"]}
    (tmp_path / "bout.json").write_text(json.dumps(replay))
    out = command(
        "play --replay bout.json --bot level:1",
        ["puzzles", "pass", "puzzles", "pass", "hint", "defense", "quit"],
    ).out
    assert "'puzzles' is for after the game" in out
    said = ("Try another move", "The danger is that they win", "Right: Defense.", "“Defense”, they do not")
    assert sorted(said, key=out.index) == list(said)


def test_puzzles_are_found_for_a_deck_checked_and_solved(command, tmp_path):
    (tmp_path / "deck.yaml").write_text("cards:\n  suplex: {like: takedown, points: 4, count: 2}\n")
    found = json.loads(command("puzzles folkstyle --config deck.yaml --count 2 --out p.json --json").out)
    first, second = read_puzzles(found["path"])
    assert "suplex" in first.replay.game.action_names
    assert json.loads(command("puzzles folkstyle --check p.json --json").out)["held"] == 2
    typed = ["nonsense", first.answers[0], "", second.tempting]
    printed = command("play --puzzles p.json --json", typed)
    assert json.loads(printed.out) == {"game": "folkstyle", "tried": 2, "solved": 1}
    assert "is no move" in printed.err


def test_a_check_fails_a_wrong_answer(command, tmp_path):
    document = shipped_puzzles("folkstyle")[0].to_data()
    entry = document["puzzles"][0]
    entry["answers"], entry["tempting"] = [entry["tempting"]], entry["answers"][0]
    (tmp_path / "p.json").write_text(json.dumps(document))
    assert json.loads(command("puzzles folkstyle --check p.json --json", status=1).out)["held"] == 0


def test_too_few_games_are_reported(command):
    assert "of the 50 puzzles" in command("puzzles folkstyle --games 1 --out p.json", status=1).err


def test_the_terminal_jumps_between_the_shipped_puzzles(command):
    puzzle = shipped_puzzles("grapple")[29]
    out = command(
        "play grapple --puzzles", ["skip", "puzzle 999", "puzzle 30", puzzle.answers[0], "quit"]
    ).out
    assert all(part in out for part in ("Puzzle 2 of", "from 1 to", "Right: ", "You solved 1 of the 1"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("puzzles folkstyle --out p.json", "already exists"),
        ("puzzles folkstyle --out new.json --count 0", "--count: expected"),
        ("puzzles folkstyle --check --count 3", "--count is for finding"),
        ("puzzles grapple --check p.json", "holds puzzles of folkstyle"),
        ("play folkstyle_dual --puzzles", "ships no puzzles"),
        ("play --puzzles", "name a game"),
        ("play folkstyle --puzzles --bot level:1", "--bot is for a game"),
    ],
)
def test_a_mistaken_command_is_refused(command, arguments, message):
    write_puzzles("p.json", list(shipped_puzzles("folkstyle")[:1]))
    assert message in command(arguments, status=2).err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "needs a newer matclash"),
        ({"config": "/etc/deck.yaml"}, "shipped config"),
        ({"puzzles": []}, "at least 1"),
        ({"answers": ["suplex"]}, "'suplex' is missing"),
        (
            {"reason": {"event": {"side": "you", "gain": "gold", "turns": 0}, "best": 1, "tempting": 0}},
            "no gain",
        ),
        ({"moves": ["pin"] * 3}, "is not legal"),
        ({"moves": ["pass", "pass"]}, "another position"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, change, message):
    document = shipped_puzzles("folkstyle")[0].to_data()
    (document if set(change) <= set(document) else document["puzzles"][0]).update(change)
    (tmp_path / "p.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        read_puzzles(tmp_path / "p.json")[0].session()
