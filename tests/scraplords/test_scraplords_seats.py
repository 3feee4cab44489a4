"""What each seat sees and is told, and what the heuristic makes of it."""

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_env.games.scraplords.rules.board import TILE_NAMES
from matclash_env.replay import Replay, play_back
from support import is_over, play, random_action, seen_by

BARE = {"first": 0, "hands": [[], []], "decks": [[], []]}
FACING = BARE | {"board": [{"d3": "pipe_bruiser"}, {"d4": "axle_runner"}]}


def field(env, name, agent="player_0"):
    """In table units."""
    [unit] = [field.unit for field in env.game.layout.fields if field.name == name]
    return (env.observe(agent)["observation"][env.observation_fields[name]] * unit).tolist()


def by_tile(env, name):
    return {tile: entry for tile, entry in zip(TILE_NAMES, field(env, name), strict=True) if entry}


def test_swapping_the_seats_changes_no_observation():
    hands = [["crane_queen", "crusher", "bolts", "rust"], ["nail_gunner", "tar_pit", "patch", "hush_money"]]
    decks = [["tin_scout", "magnet", "rivet_rat"], ["spring_jack", "copper_coil", "escape_hatch"]]
    one = {"first": 0, "hands": hands, "decks": decks, "board": [{"c3": "tin_scout"}, {"c4": "rivet_rat"}]}
    two = {
        "first": 1,
        "hands": hands[::-1],
        "decks": decks[::-1],
        "board": [{"f3": "rivet_rat"}, {"f4": "tin_scout"}],
    }
    rng = np.random.default_rng(0)
    for _ in range(4):
        env, twin = play("scraplords", "", one), play("scraplords", "", two)
        while not is_over(env):
            for agent, opposite in (("player_0", "player_1"), ("player_1", "player_0")):
                for part, seen in env.observe(agent).items():
                    assert (twin.observe(opposite)[part] == seen).all()
            env.step(action := random_action(env, rng))
            twin.step(action)


def test_which_trap_was_set_stays_secret():
    setup = {"first": 0, "hands": [["crusher", "tar_pit"], []], "board": [{"d3": "tin_scout"}, {}]}
    for moves in ("d3 {}", "d3 {} forward"):
        one, two = (play("scraplords", moves.format(trap), setup) for trap in ("crusher", "tar_pit"))
        assert seen_by(one, "player_1") == seen_by(two, "player_1")
        assert seen_by(one, "player_0")["observation"] != seen_by(two, "player_0")["observation"]
    redealt = {one.redeal("player_1", seed).view("player_0")["board"]["d4"]["trap"] for seed in range(30)}
    assert redealt == {"crusher", "tar_pit"}


def test_a_recalled_character_stays_known():
    env = play("scraplords", "d3 recall", {"first": 0, "board": [{"d3": "crane_queen"}, {}]})
    assert all("crane_queen" in env.redeal("player_1", seed).view("player_0")["hand"] for seed in range(20))


def test_prizes_runners_and_danger():
    board = [{"d3": "pipe_bruiser", "c1": "tin_scout"}, {"f4": "crane_queen", "c6": "tin_scout"}]
    env = play("scraplords", "", BARE | {"board": board, "back_lots": [[], ["copper_coil"]]})
    # d3 scores and steals in three steps. f4 is three steps from a gate of player 0's.
    assert by_tile(env, "prize") == {"d3": 3, "f4": -1}
    # f4 needs two steps to stand beside d3, and then duels with 1 x 2 + 1 against 5.
    assert by_tile(env, "danger") == {"d3": 4 + 3 - 5}


def test_margins_before_the_actions_are_named():
    env = play("scraplords", "d3 duel_forward", FACING | {"hands": [["bolts"], []]})
    assert field(env, "bare_margin") == [3 - 5, 5 - 5, 7 - 5]
    assert field(env, "armed_margin") == [4 - 5, 7 - 5, 4]


def test_the_picture_puts_the_viewers_gates_at_the_bottom():
    env = play("scraplords", "", BARE | {"board": [{"c1": "crane_queen"}, {}]})
    for agent, row, cells in (
        ("player_0", "1", "Crane queen gate gate gate"),
        ("player_1", "6", "gate gate gate Crane queen"),
    ):
        lines = [" ".join(line.split()) for line in seen_by(env, agent)["picture"].splitlines()]
        assert any(line.startswith(f"{row} {cells}") for line in lines)


def test_a_duel_on_a_gate_in_words():
    setup = BARE | {
        "board": [{"d5": "pipe_bruiser"}, {"d6": "tin_scout"}],
        "back_lots": [[], ["copper_coil"]],
    }
    moves = ["d5", "duel_forward", "spend_3", "strike", "stand"]
    replay = Replay(matclash_env.make("scraplords").game, 0, moves, setup | {"decks": [[], ["copper_coil"]]})
    assert play_back(replay).commentary[-2:] == [
        "Player 0 strikes: 7 against 4.",
        "Player 1's tin_scout on d6 is defeated, and pipe_bruiser moves in and claims it. "
        "At the gate, pipe_bruiser steals copper_coil, and joins the Back-Lot. Bounties: 3-0. "
        "Turn 2: Player 1 draws copper_coil, which goes to the Back-Lot. Bounties: 3-1.",
    ]


@pytest.mark.parametrize(
    ("setup", "moves", "choice"),
    [
        ({"board": [{"d5": "tin_scout"}, {}]}, "d5", "forward"),
        ({"board": [{"d2": "tin_scout"}, {}], "face_down": [{}, {"c2": "rivet_rat"}]}, "d2", "left"),
        (FACING, "d3", "duel_forward"),
        (FACING | {"hands": [["bolts"], []]}, "d3 duel_forward spend_1 bolts", "strike"),
        (FACING | {"hands": [["buzz_saw"], []]}, "d3 duel_forward spend_1", "buzz_saw"),
        (FACING | {"hands": [[], ["patch", "hush_money"]]}, "d3 duel_forward spend_1 strike", "stand"),
        (FACING | {"hands": [[], ["patch", "hush_money"]]}, "d3 duel_forward spend_2 strike", "patch"),
        (FACING | {"hands": [[], ["patch", "hush_money"]]}, "d3 duel_forward spend_3 strike", "hush_money"),
        ({"hands": [["crane_queen"], []], "board": [{}, {"d2": "tin_scout"}]}, "", "crane_queen"),
    ],
)
def test_the_heuristic_sees_the_obvious(setup, moves, choice):
    bot = matclash_agents.load("heuristic", "scraplords")
    assert bot.policy(play("scraplords", moves, BARE | setup))[choice] == 1
