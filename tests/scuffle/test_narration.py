"""The words and the picture."""

import pytest

from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back
from support import play

TAKEDOWN = "takedown_blue_yellow"
TABLE = {
    "dealer": 0,
    "phase": "turn",
    "hands": [[TAKEDOWN, "stalling", "end_of_period", *["green"] * 4], ["yellow"] * 7],
    "rows": [["blue"], []],
    "draws": ["fall"],
}


@pytest.mark.parametrize(
    ("moves", "changes", "words"),
    [
        (TAKEDOWN, {}, f"Player 0 attacks with {TAKEDOWN} on blue, and draws fall."),
        (f"{TAKEDOWN} let_score", {}, f"Player 0 scores 2 with {TAKEDOWN} and goes to top. Score: 2-0."),
        (f"{TAKEDOWN} defend_yellow", {}, f"Player 1 stops {TAKEDOWN} with yellow"),
        ("stalling_on_blue", {}, "stalling call 1 against Player 1: a warning"),
        ("end_of_period", {}, "Player 0 ends the period.\nPeriod 2. Player 0 deals."),
        ("end_of_period", {"period": 3, "score": [1, 3]}, "ends the period. Player 1 wins by decision, 3-1."),
        ("green", {"turns": 149}, "Time runs out.\nPeriod 2. Player 1 deals."),
        ("green", {"turns": 149, "period": 4}, "Time runs out. The match is a draw."),
        (f"{TAKEDOWN} let_score", {"period": 4}, "Score: 2-0. Player 0 wins in overtime, 2-0."),
    ],
)
def test_the_last_move_is_told(moves, changes, words):
    playback = play_back(Replay(load_game("scuffle"), 0, moves.split(), TABLE | changes))
    assert words in playback.commentary[-1]


def test_the_picture_explains_the_attack_and_hides_the_other_hand():
    picture = play("scuffle", TAKEDOWN, TABLE, render_mode="ansi").render()
    assert "attacks with Takedown: 2 points on blue, stopped by yellow" in picture
    assert "Yellow x7" in picture
    assert "stalling" not in picture.lower()
