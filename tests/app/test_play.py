"""`matclash play`, with lines typed at it."""

import io
import json
import os
import random
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from matclash_app.cli import main
from matclash_app.session import opponents, review
from matclash_app.session.session import Session
from matclash_app.terminal import game_loop
from matclash_env.replay import play_back, read_replay

BOUT = {
    "game": "folkstyle",
    "config": {"rules": {"draws": 0}},
    "setup": {"first": 0, "hands": [["takedown", "escape", "wild", "near_fall_4"], ["scramble", "comeback"]]},
    "moves": [],
}
THREAT = BOUT | {
    "setup": {"first": 1, "hands": [["defense", "pin"], ["feet_to_back"]]},
    "moves": ["feet_to_back"],
}


class Keyboard(io.StringIO):
    """Gives its lines, raising any that is an exception, and then ends."""

    def __init__(self, lines):
        super().__init__()
        self._lines = iter(lines)

    def readline(self):
        line = next(self._lines, None)
        if isinstance(line, type):
            raise line
        return "" if line is None else f"{line}\n"


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    (tmp_path / "bout.json").write_text(json.dumps(BOUT))
    (tmp_path / "threat.json").write_text(json.dumps(THREAT))

    def play(arguments, lines=(), status=0):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines))
        assert main(["play", *arguments.split()]) == status
        return capsys.readouterr()

    return play


def moves_in(path):
    return read_replay(path).moves


def test_a_whole_game_is_played_by_numbers_and_its_replay_ends_alike(play, game, capsys, tmp_path):
    def first_move_until_the_end():
        while "Type review" not in capsys.readouterr().err:
            yield "1"

    config = {"scuffle": {"rules": {"period_turns": 8}}, "scraplords": {"rules": {"turn_limit": 8}}}.get(
        game, {}
    )
    (tmp_path / "short.json").write_text(json.dumps(config))
    printed = play(f"{game} --bot heuristic --seed 1 --config short.json --json", first_move_until_the_end())
    report = json.loads(printed.out)
    assert report["result"] is not None
    assert not report["practice"]
    assert play_back(read_replay(report["replay"])).view["result"] == report["result"]


@pytest.mark.parametrize("typed", ["1", "takedown", " TAKE-DOWN ", "Takedown"])
def test_a_move_is_made_by_number_or_name(play, typed):
    assert "takes Player 1 down for 3" in play("--replay bout.json --bot heuristic", [typed]).out


def test_a_move_is_made_by_its_label(play):
    play("--replay threat.json --bot heuristic", ["give up the fall"])
    assert moves_in("folkstyle-1.yaml") == ["feet_to_back", "pass"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("takdown", "'takdown' is no move; the nearest is 'takedown'"),
        ("0", "choose from 1 to 4"),
        ("9" * 5000, "choose from 1 to 4"),
        ("\u00b2", "is no move"),
        ("escape", "Escape: You must be on the bottom, and you are in neutral."),
        ("pin", "You hold no Pin."),
        ("wild", "Which do you mean? 2 Wild as Takedown, 3 Wild as Stalling"),
        ("pa", "Do you mean 4 Pass?"),
        ("end_turn", "'end_turn' is not legal now"),
        ("review", "is for after the game"),
        ("undo", "There is no move of yours to undo."),
        ("[bold]\x1b[2J", "'[bold]\\x1b[2J' is no move"),
        ("save a\0b", "cannot be written"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_mistake_is_explained_and_asked_again(play, typed, answer):
    out = play("--replay bout.json --bot heuristic", [typed, "takedown"]).out
    assert answer in out
    assert "\x1b" not in out
    assert moves_in("folkstyle-1.yaml")[0] == "takedown"


def test_hint_rules_cards_and_help_make_no_move(play):
    out = play("folkstyle --bot heuristic --seed 3", ["hint", "rules", "cards", "help", "table"]).out
    for words in ("chance to win:", "This version is unofficial", "Takedown x10", "save [FILE]"):
        assert words in out
    play("folkstyle --bot heuristic --seed 3")
    assert moves_in("folkstyle-1.yaml") == moves_in("folkstyle-2.yaml")


def test_undo_takes_back_a_move_and_makes_it_practice(play):
    report = json.loads(play("folkstyle --bot heuristic --seed 3 --json", ["draw", "undo"]).out)
    fresh = json.loads(play("folkstyle --bot heuristic --seed 3 --json").out)
    assert (report["practice"], fresh["practice"]) == (True, False)
    assert moves_in(report["replay"]) == moves_in(fresh["replay"])


def test_cancel_puts_a_character_back_at_no_cost(play, tmp_path):
    setup = {"first": 0, "board": [{"d3": "tin_scout"}, {}]}
    (tmp_path / "yard.json").write_text(json.dumps({"game": "scraplords", "setup": setup, "moves": []}))
    out = play("--replay yard.json --bot heuristic", ["cancel", "d3", "cancel"]).out
    assert "There is no unfinished action" in out
    assert "Or type cancel" in out
    assert moves_in("scraplords-1.yaml") == []


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_kill_or_a_closed_terminal_keeps_the_game(play, name):
    def lines():
        yield "takedown"
        assert signal.getsignal(number) != signal.SIG_DFL
        signal.raise_signal(number)
        yield "end_turn"

    if (number := getattr(signal, name, None)) is None or signal.getsignal(number) != signal.SIG_DFL:
        pytest.skip(f"{name} is not ours to handle here")
    play("--replay bout.json --bot heuristic", lines())
    assert (moves_in("folkstyle-1.yaml"), signal.getsignal(number)) == (["takedown"], signal.SIG_DFL)


def test_an_output_that_fills_up_is_named_and_the_game_is_kept(play, monkeypatch):
    class Filling(io.StringIO):
        def write(self, text):
            if "down for 3" in text:
                raise OSError(28, "No space left on device")

    monkeypatch.setattr(sys, "stdout", Filling())
    assert "No space left on device" in play("--replay bout.json --bot heuristic", ["takedown"], status=2).err
    assert moves_in("folkstyle-1.yaml") == ["takedown"]


@pytest.mark.parametrize("leaving", [[], [KeyboardInterrupt], ["quit"]])
def test_leaving_keeps_the_game_and_overwrites_nothing(play, tmp_path, leaving):
    (tmp_path / "folkstyle-1.yaml").write_text("mine")
    out = play("--replay bout.json --bot heuristic", ["takedown", *leaving]).out
    assert "matclash play --replay folkstyle-2.yaml --bot heuristic" in out
    assert moves_in("folkstyle-2.yaml") == ["takedown"]
    assert (tmp_path / "folkstyle-1.yaml").read_text() == "mine"
    assert "Follow up" in play("--replay folkstyle-2.yaml --bot heuristic").out


def test_save_refuses_a_name_that_is_taken_and_is_not_repeated_on_leaving(play, tmp_path):
    out = play("--replay bout.json --bot heuristic", ["save bout.json", "save my game.yaml", "quit"]).out
    assert "'bout.json' already exists" in out
    assert json.loads((tmp_path / "bout.json").read_text()) == BOUT
    assert "--replay 'my game.yaml'" in out
    assert [path.name for path in tmp_path.glob("*.yaml")] == ["my game.yaml"]


def test_a_bot_that_fails_does_not_lose_the_game(play):
    err = play("--replay bout.json --bot user_bots:raises", ["takedown", "end_turn"], status=2).err
    assert "The game is saved" in err
    assert moves_in("folkstyle-1.yaml") == ["takedown", "end_turn"]


def test_a_seed_repeats_a_deal_and_none_gives_a_new_one(play):
    for seed in ("--seed 2", "--seed 2", "", ""):
        play(f"scuffle {seed}")
    first, second, third, fourth = (read_replay(f"scuffle-{number}.yaml") for number in range(1, 5))
    assert (first.seed, first.moves) == (2, second.moves)
    assert third.seed != fourth.seed


def test_the_bots_cards_stay_hidden_until_the_end(play):
    out = play("--replay bout.json --bot heuristic", ["hint"]).out
    assert "comeback" not in out.lower()
    assert "Player 1's hand: nothing" in play("--replay threat.json --bot heuristic", ["pass"]).out


def test_two_people_never_share_a_screen(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    out = play("--replay bout.json --bot human", ["", "pass", "", "undo", "", "quit"]).out
    screens = [screen.lower() for screen in out.split("\x1b[2J\x1b[H\x1b[3J")]
    assert ["near fall 4" in screen for screen in screens] == [True, False, True, False]
    assert ["comeback" in screen for screen in screens] == [False, True, False, False]
    for screen in screens[:3]:
        hand_over, asked, _ = screen.partition("press enter")
        assert asked
        assert "near fall" not in hand_over
        assert "comeback" not in hand_over


def test_a_review_names_a_blunder_and_the_game_goes_on_from_it(play, tmp_path, monkeypatch):
    monkeypatch.setattr(review, "_BOTS_OWN_CHOICE", 2)  # Weigh every move, whatever ppo would play.
    # To pass now loses and a near fall wins, with no choice after either.
    moves = ["takedown", "end_turn", "reversal", "end_turn", "pass"]
    setup = {"first": 1, "hands": [["reversal", "near_fall_4"], ["takedown"]]}
    (tmp_path / "behind.json").write_text(json.dumps(BOUT | {"setup": setup, "moves": moves}))
    out = play("--replay behind.json", ["pass", "review", "", "x", "6", "play", "near fall 4"]).out
    assert "Move 6: Pass. Near Fall 4 would win about 100 more games in 100." in out
    assert "Player 1's hand: Takedown" in out
    assert moves_in("folkstyle-1.yaml")[:6] == [*moves, "near_fall_4"]


def test_again_deals_anew_and_quit_leaves_no_finished_game_behind(play, tmp_path):
    play("--replay threat.json --bot heuristic", ["pass", "quit"])
    assert not list(tmp_path.glob("*.yaml"))
    play("--replay threat.json --bot heuristic", ["pass", "again"])
    assert read_replay("folkstyle-1.yaml").setup is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "config"), [("folkstyle", "expansion"), ("scuffle", "gambits"), ("scraplords", "junkyard_gangs")]
)
def test_an_expansion_is_played_to_its_end(play, capsys, name, config):
    def any_move_until_the_end():
        rng = random.Random(0)
        while "Type review" not in capsys.readouterr().err:
            yield rng.choice(["1", "1", "2", "3", "4", "hint", "cards"])

    printed = play(f"{name} --config {config} --bot heuristic --seed 1 --json", any_move_until_the_end())
    assert json.loads(printed.out)["result"] is not None


def test_two_bots_can_be_watched(play):
    assert (
        json.loads(play("freestyle --watch heuristic --bot random --seed 1 --json").out)["result"] is not None
    )


@pytest.mark.parametrize("name", ["scuffle", "scraplords"])
def test_a_card_name_is_never_markup(play, tmp_path, monkeypatch, name):
    monkeypatch.setattr("matclash_env.core.game.Game.checkpoint_folder", tmp_path)
    kind = {"type": "action", "colour": "blue"}
    if name == "scraplords":
        kind = {"type": "character", "attack": 1, "defense": 1, "value": 1}
    (tmp_path / "own.json").write_text(json.dumps({"cards": [{"name": "[/x]:cat:", "count": 30, **kind}]}))
    out = play(f"{name} --config own.json --seed 1", ["cards", "hint", "[/x]:cat:", "1", "1", "1"]).out
    assert "[/x]:cat: x" in out
    assert "(level:3)" in out


def test_the_position_is_the_games_own_text(play):
    out = play("--replay bout.json --bot heuristic").out
    replay = read_replay("bout.json")
    assert all(line in out for line in replay.game.render_text(play_back(replay).view))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a game"),
        ("folkstyle --seat 2", "--seat"),
        ("folkstyle --pace fast", "--pace"),
        ("folkstyle --bot nobody", "bot 'nobody'"),
        ("folkstyle --moves 1", "--moves needs --replay"),
        ("scuffle --replay bout.json", "is a game of folkstyle"),
        ("--replay threat.json --moves 2", "--moves"),
        ("--replay bout.json --config wave1", "--config cannot"),
    ],
)
def test_a_bad_option_is_named(play, arguments, cause):
    assert cause in play(arguments, status=2).err


@pytest.mark.parametrize(("pace", "waits"), [(0.5, {0, 2}), (3, {1, 3}), (0, {0})])
def test_a_forced_move_takes_as_long_as_a_considered_one(play, monkeypatch, pace, waits):
    clock, waited, real_step = [0], [], Session.step

    def think_for_two_seconds(session):
        step = real_step(session)
        clock[0] += 0 if step.forced else 2
        return step

    monkeypatch.setattr(Session, "step", think_for_two_seconds)
    monkeypatch.setattr(opponents, "time", SimpleNamespace(perf_counter=lambda: clock[0]))
    monkeypatch.setattr(game_loop, "time", SimpleNamespace(sleep=waited.append))
    play(f"--replay bout.json --watch heuristic --bot heuristic --seed 1 --pace {pace}")
    assert set(waited) == waits


@pytest.mark.slow
def test_it_runs_in_an_ascii_pipe_without_torch(tmp_path):
    script = "import sys; from matclash_app.cli import main; sys.exit(main() or 'torch' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "play", "grapple", "--bot", "heuristic", "--seed", "4"],
        input=b"\xff\xfe\nhint\n1\n1\n",
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"45" in done.stdout
    assert moves_in(tmp_path / "grapple-1.yaml")
