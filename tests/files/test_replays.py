"""Replays and setups as people type them, and as we write them."""

import json

import pytest
import yaml

from matclash_env import IllegalAction, InputError
from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back, read_replay, write_replay
from support import play

DEALT = "game: folkstyle\nsetup: {first: 0, hands: [[takedown, wild], [pin]]}\n"
AS_TYPED = """\
Game: Folkstyle
config: {Rules: {Draws: "0"}}
seed: 1e3
setup:
  first: Player 1
  hands: [[Beastin'], [Feet to Back, MAT BEAST]]
moves: [Feet to Back, Wild as Defense, End Turn, MAT BEAST, Pass]
expect: {score: ["0", 7], top: player_1, result: {winner: 1, how: Fall}}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bout.yaml"


def run(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return play_back(read_replay(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [AS_TYPED, json.dumps(yaml.safe_load(AS_TYPED))], ids=["yaml", "json"])
def test_a_replay_as_typed(path, text, encoding):
    playback = run(path, text.replace("\n", "\r\n"), encoding)
    assert playback.failures == []
    assert playback.view["result"] == {"winner": 1, "how": "fall"}
    assert playback.view["draws_left"] == [0, 0]
    assert read_replay(path).seed == 1000


def test_with_no_seed_the_deal_is_that_of_seed_0(path):
    assert run(path, "game: folkstyle\nmoves:").view == play("folkstyle", "", seed=0).view("player_0")


def test_a_null_hand_is_dealt_so_that_the_moves_are_legal(path):
    text = "game: folkstyle\nsetup: {first: 0, hands: [[takedown, pin], null]}\n"
    view = run(path, text + "moves: [takedown, end_turn, scramble]").view
    assert (view["hand"], view["hand_sizes"], view["score"]) == (["pin"], [1, 9], [0, 5])


def test_a_replay_may_name_a_shipped_config(path):
    assert run(path, "game: folkstyle\nconfig: wave1\nmoves: []").view["pile_size"] == 51 - 20


def test_a_replay_may_not_name_another_file(path, tmp_path):
    (tmp_path / "deck.yaml").write_text("deck: {pin: 2}")
    with pytest.raises(InputError, match="config: unknown shipped config"):
        run(path, f"game: folkstyle\nconfig: {tmp_path / 'deck.yaml'}\nmoves: []")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "game: is missing"),
        ("game: folkstyle", "moves: is missing"),
        ("game: folkstile\nmoves:", "game: unknown game 'folkstile'; the nearest is 'folkstyle'"),
        ("game: folkstyle-v9\nmoves:", "game: unknown game 'folkstyle-v9'; the nearest is 'folkstyle-v0'"),
        (DEALT + "move: []", "unknown key 'move'; the nearest is 'moves'"),
        (DEALT + "moves: []\nmoves: []", "line 4: key 'moves' is given twice"),
        (DEALT + "moves: takedown", "moves: expected a list, such as [a, b], but found 'takedown'"),
        (DEALT + "moves:\nrules: {draws: 0}", "key 'rules' belongs under 'config'"),
        (DEALT + "moves:\nfirst: 0", "key 'first' belongs under 'setup'"),
        (DEALT + "moves:\nseed: -1", "seed: expected a whole number from 0 to"),
        (DEALT + "moves:\nformat: 2", "format 2 needs a newer matclash"),
        (DEALT + "moves:\nconfig: {format: 2}", "config: format 2 needs a newer matclash"),
        (DEALT + "moves:\nconfig: [wave1]", "config: expected 'key: value' pairs or a name"),
        (DEALT + "moves:\nconfig: {deck: {pinn: 1}}", "config: deck: unknown card 'pinn'; the nearest is"),
        (DEALT + "moves:\nconfig: {deck: {pin: 0}}", "setup: hands: uses 1 of 'pin', but the deck has 0"),
        (DEALT + "moves:\nexpect: {scor: [0, 0]}", "expect: unknown key 'scor'; the nearest is 'score'"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(path, text, message):
    with pytest.raises(InputError) as error:
        run(path, text)
    assert str(error.value).startswith(f"{path}: {message}")


FOLLOW_UPS = "legal: wild_as_momentum, wild_as_stalling, draw, end_turn"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("takedown, pass", f"move 2 ('pass') is not legal for player_0; {FOLLOW_UPS}"),
        ("takedown, end_trun", f"move 2 ('end_trun') is no action; the nearest is 'end_turn'; {FOLLOW_UPS}"),
        (
            "takedown, end_turn, pass, pass, draw",
            "move 5 ('draw') comes after the end of the game (Player 0 wins: decision)",
        ),
    ],
)
def test_an_illegal_move_names_its_number_and_what_was_legal(path, moves, message):
    with pytest.raises(IllegalAction) as error:
        run(path, f"{DEALT}moves: [{moves}]")
    assert str(error.value) == f"{path}: {message}"


@pytest.mark.parametrize(
    ("expect", "failures"),
    [
        ("{hand: [Beastin, Takedown], top: none, result: null, to_move: player_0}", []),
        ("{score: [0, 1]}", ["expect.score[1]: expected 1, but found 0"]),
        ("{score: [0]}", ["expect.score: expected [0], but found [0, 0]"]),
        ("{hand: [wild, wild]}", ["expect.hand: expected [wild, wild], but found [takedown, wild]"]),
        ("{top: 0}", ["expect.top: expected 0, but found null"]),
        ("{to_move: null}", ["expect.to_move: expected null, but found 0"]),
        ("{to_move: player_1}", ["expect.to_move: expected player_1, but found 0"]),
        ("{phase: answer}", ["expect.phase: expected answer, but found turn"]),
        ("{result: {winner: 0}}", ["expect.result: expected {winner: 0}, but found null"]),
    ],
)
def test_expect_reports_each_difference(path, expect, failures):
    assert run(path, f"{DEALT}moves:\nexpect: {expect}").failures == failures


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"hand": []}, "unknown key 'hand'; the nearest is 'hands'"),
        ({"first": 2}, "first: expected a whole number from 0 to 1, but found 2"),
        ({"hands": [["pin"]]}, "hands: expected two entries, one for each seat"),
        ({"hands": ["pin", "wild"]}, "hands[0]: expected a list"),
        ({"hands": [[], ["escape"]]}, "hands[1][0]: 'escape' is a folkstyle card, not a freestyle one"),
        ({"hands": [["pin"], ["pin"]]}, "hands: uses 2 of 'pin', but the deck has 1"),
        ({"draws": ["pin", "pin"]}, "draws: uses 2 of 'pin', but the deck has 1"),
        ({"hands": [["pin"], []], "draws": ["pin"]}, "hands with draws: uses 2 of 'pin', but the deck has 1"),
        ({"draws": {"pin", "wild"}}, "draws: expected a list, but found a set"),
        (
            {"draws": ["takedown", "reversal", "defense"] * 9 + ["leg_lace", "gut_wrench", "momentum"] * 4},
            "draws: the 16 cards left cannot deal two hands of 9",
        ),
        ({"hands": [["pin"], []], "shown": [[], ["pin"]]}, "shown: names 1 of 'pin', but player_1 holds 0"),
        ({"bouts": [{"winner": 0}]}, "bouts[0].how: is missing"),
        ({"bouts": [{"winner": 0, "how": "major_decision"}]}, "bouts: freestyle has no major_decision"),
        ({"bouts": [{"winner": 0, "how": "fall"}] * 5}, "bouts: the dual is over after bout 5"),
        (
            {"bouts": [{"winner": 1, "how": "decision", "score": [4, 2]}]},
            "bouts[0]: player_1 cannot win on points at [4, 2]",
        ),
    ],
)
def test_a_wrong_setup_is_refused_and_changes_nothing(setup, message):
    env = play("freestyle_dual", "draw")
    before = env.view("player_0")
    with pytest.raises(InputError) as error:
        env.reset(seed=1, options={"setup": setup})
    assert str(error.value).startswith(f"setup: {message}")
    assert env.view("player_0") == before


def test_endings_in_a_setup_may_have_their_spoken_names():
    bouts = [{"winner": 0, "how": "Technical Fall"}, {"winner": 1, "how": "pin", "score": [9, 0]}]
    assert play("freestyle_dual", "", {"bouts": bouts}).view("player_0")["team_score"] == [5, 6]


def test_a_written_replay_holds_the_version_and_the_full_config(path):
    game = load_game("folkstyle", {"deck": {"pin": 3}})
    setup = {"first": 0, "hands": [["pin", "pin"], []]}
    write_replay(path, Replay(game, 2**64 - 1, ["draw"], setup, {"hand_sizes": [3, 0], "top": None}))
    written = yaml.safe_load(path.read_text("utf-8"))
    assert (written["format"], written["game"]) == (1, "folkstyle-v0")
    assert (len(written["config"]["deck"]), len(written["config"]["rules"])) == (17, 8)
    replay = read_replay(path)
    assert (replay.seed, replay.game.full_config()) == (2**64 - 1, game.full_config())
    assert replay.expect.keys() == {"hand_sizes", "top"}
    assert play_back(replay).failures == []


def test_a_failed_write_leaves_nothing_behind(path, tmp_path):
    path.mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        write_replay(path, Replay(load_game("folkstyle"), 0, []))
    assert list(tmp_path.rglob("*")) == [path]
