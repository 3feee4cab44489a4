"""Advice on a position in which the hidden cards are null."""

import json
import re

import pytest

import matclash_agents
from matclash_app.cli import main
from matclash_env import InputError
from matclash_env.errors import InputWarning
from matclash_env.replay import read_replay
from matclash_env.unknown_cards import fill_in
from support import ROOT, play

MINE = ["takedown", "escape", "escape", "defense", "reversal", "momentum"]
THEIRS = ["takedown", "takedown", "mat_beast", "near_fall_2", "momentum", "defense", "stalling", "escape"]
BOUT = "takedown momentum near_fall_2 end_turn escape end_turn takedown end_turn"
# For each game: a setup with nulls, two ways to fill them in, and moves that need certain cards.
POSITIONS = {
    "folkstyle": (
        {"first": 1, "hands": [MINE, [None] * 8]},
        [{"hands": [MINE, THEIRS]}, {"hands": [MINE, [*THEIRS[:2], "reversal", *THEIRS[3:7], "pin"]]}],
        BOUT,
    ),
    "scraplords": (
        {"first": 1, "hands": [["bolts", "tin_scout"], [None] * 3], "draws": [["patch"], [None]]},
        [
            {"hands": [["bolts", "tin_scout"], ["axle_runner", *others]], "draws": [["patch"], others[:1]]}
            for others in (["bolts", "patch"], ["pipe_bruiser", "tin_scout"])
        ],
        "axle_runner d1 stop draw end_turn",
    ),
}


@pytest.fixture
def saved(tmp_path):
    def write(setup, moves="", game="folkstyle", **more):
        path = tmp_path / "table.json"
        moves = moves.split() if isinstance(moves, str) else moves
        path.write_text(json.dumps({"game": game, "setup": setup, "moves": moves, **more}))
        return path

    return write


@pytest.mark.parametrize("bot", ["ppo", pytest.param("search:32", marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", POSITIONS)
def test_the_advice_is_the_bots_however_the_nulls_are_filled_in(game, bot, saved):
    setup, fillings, moves = POSITIONS[game]
    adviser = matclash_agents.load(bot, game)
    advice = matclash_agents.advise(saved(setup, moves, game), bot)
    for seed, filling in enumerate(fillings):
        env = play(game, moves, setup | filling, seed=seed + 7)
        assert len(advice["policy"]) > 1
        assert (advice["policy"], advice["win_chance"]) == (adviser.policy(env), adviser.win_chance(env))


@pytest.mark.slow
def test_unlisted_draws_neither_come_face_up_nor_outgrow_a_draft(saved):
    mine = ["bolts"] * 5 + ["patch"] * 5
    setup = {"first": 1, "hands": [["tin_scout"], [None]], "draws": [mine, None]}
    named = {"hands": [["tin_scout"], ["rivet_rat"]], "draws": [mine, ["tin_scout", "bolts", "patch"] * 3]}
    expected = matclash_agents.load("ppo", "scraplords").policy(
        play("scraplords", "end_turn " * 19, setup | named)
    )
    assert matclash_agents.advise(saved(setup, "end_turn " * 19, "scraplords"))["policy"] == expected


def test_a_null_move_that_the_seat_would_have_seen_is_refused(saved):
    with pytest.raises(InputError, match="depends on something"):
        matclash_agents.advise(saved({"first": 1, "hands": [MINE, None]}, [None, "end_turn"]))


@pytest.mark.slow
def test_a_null_hand_and_unlisted_draws_hold_what_the_opponent_goes_on_to_play(saved):
    path = saved({"first": 1, "hands": [MINE, None]}, f"draw {BOUT}")
    assert matclash_agents.advise(path)["seat"] == 0
    filled = fill_in(read_replay(path))
    assert (
        play("folkstyle", " ".join(filled.moves), filled.setup, seed=filled.seed).agent_selection
        == "player_0"
    )


@pytest.mark.parametrize(
    ("setup", "moves", "message"),
    [
        ({"first": 0, "hands": [["takedown", None], None]}, "", r"what player_0 sees \(hand"),
        ({"first": 0, "hands": [MINE, None]}, "draw", r"what player_0 sees \(hand"),
        ({"hands": [MINE, None]}, "", "say who starts"),
        (
            {"first": 1, "hands": [MINE, None]},
            "near_fall_2",
            r"move 1 \('near_fall_2'\) is not legal for player_1",
        ),
        ({"first": 1, "hands": [MINE, None]}, "takedwon", "is no action; the nearest is 'takedown'"),
        ({"first": 1, "hands": [MINE, None]}, "pass pass", "the game is over"),
        ({"first": 1, "hands": [MINE, None]}, "pass pass pass", "comes after the end"),
        ({"first": 1, "hands": [MINE, THEIRS]}, "pin", "is not legal for player_1; legal: "),
    ],
)
def test_a_position_that_is_not_fixed_is_refused(setup, moves, message, saved):
    with pytest.raises(InputError, match=rf"table\.json: .*{message}"):
        matclash_agents.advise(saved(setup, moves))


def test_a_draw_that_is_left_to_the_default_seed_is_pointed_out(saved):
    with pytest.warns(InputWarning, match="leaves to chance"):
        matclash_agents.advise(saved({"first": 0, "hands": [MINE, THEIRS]}, "draw"))


def test_a_saved_game_gets_advice_from_its_seed(saved, recwarn):
    expected = matclash_agents.load("ppo", "folkstyle").policy(play("folkstyle", "draw", seed=5))
    assert matclash_agents.advise(saved(None, "draw", seed=5))["policy"] == expected
    assert not recwarn


def test_the_command_prints_the_moves_and_the_chance(saved, capsys):
    path = str(saved({"first": 0, "hands": [MINE, None]}))
    assert main(["advise", path, "--json"]) == 0
    advice = json.loads(capsys.readouterr().out)
    assert sum(advice["policy"].values()) == pytest.approx(1)
    assert main(["advise", path]) == 0
    printed = capsys.readouterr().out
    assert f"Chance to win: {advice['win_chance']:.0%}" in printed
    assert f"{advice['policy']['takedown']:.1%}" in printed
    assert main(["advise", path, "--bot", "user_bots:FirstLegal"]) == 0
    assert "no value head" in capsys.readouterr().out


def test_the_manuals_position_gets_advice(tmp_path):
    [example] = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "bots.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "table.yaml").write_text(example)
    assert "Pin" in matclash_agents.advise(tmp_path / "table.yaml")["position"]
