"""What a bout sounds like, and what it keeps quiet about."""

import pytest

from matclash_env.registry import load_game
from matclash_env.replay import Replay, play_back
from support import play


def last_words(game, hands, moves, rules=None, **setup):
    setup |= {"first": 0, "hands": [hand.split() for hand in hands.split("/")]}
    return play_back(Replay(load_game(game, {"rules": rules}), 0, moves.split(), setup)).commentary[-1]


@pytest.mark.parametrize(
    ("hands", "moves", "words"),
    [
        (
            "wild /",
            "wild_as_takedown",
            "Player 0, with a Wild, shoots and takes Player 1 down for 3. Score: 3-0.",
        ),
        (
            "takedown / defense",
            "takedown end_turn defense",
            "Player 1 sprawls and stops the takedown. Score: 0-0.",
        ),
        ("takedown momentum /", "takedown momentum", "Player 0 keeps the momentum: Player 1 loses a turn."),
        (
            "stalling /",
            "stalling",
            "Player 0 stalls and draws pin: Player 1 gets a point but loses a turn. Score: 0-1.",
        ),
        (
            "takedown cut_em /",
            "takedown cut_em",
            "Player 0 cuts Player 1 loose, back to neutral: "
            "Player 1 gets a point but loses a turn. Score: 3-1.",
        ),
        (
            "feet_to_back / clone",
            "feet_to_back clone",
            "Player 1 clones the move, stealing its 7 points, and takes top. Score: 0-7.",
        ),
        (
            "feet_to_back /",
            "feet_to_back pass",
            "Player 1 does not fight off the fall. Player 0 wins by fall.",
        ),
        (
            "/ takedown",
            "pass takedown end_turn pass pass",
            "Player 1 passes. Player 1 wins by decision, 3-0.",
        ),
        (
            "/",
            "pass pass",
            "Player 1 passes. Level at 0-0: "
            "Player 1 wins the decision in overtime, drawing pin against escape.",
        ),
    ],
)
def test_folkstyle(hands, moves, words):
    assert last_words("folkstyle", hands, moves, draws=["pin", "escape"]) == words


@pytest.mark.parametrize(
    ("hands", "moves", "words"),
    [
        ("passivity /", "passivity", "Player 0 goes passive and draws pin"),
        ("takedown /", "takedown end_turn pass pass", "Player 0 passes; both return to their feet."),
        (
            "takedown defense / reversal",
            "takedown end_turn reversal end_turn defense",
            "reversal; both return",
        ),
        ("/", "pass pass", "Player 1 wins the decision as the wrestler who did not start."),
        (
            "push_out / push_out",
            "push_out end_turn " * 2 + "pass pass",
            "1 wins the decision for scoring last.",
        ),
        (
            "push_out passivity /",
            "push_out passivity pass pass",
            "0 wins the decision with the biggest move.",
        ),
    ],
)
def test_freestyle(hands, moves, words):
    assert words in last_words("freestyle", hands, moves, draws=["pin"])


def test_options_change_the_words():
    cloned = last_words("folkstyle", "feet_to_back / clone", "feet_to_back clone", {"clone_negates": False})
    assert "matching its 7 points" in cloned
    skipped = last_words("freestyle", "throw momentum /", "throw momentum", {"skip_threats": True})
    assert skipped.endswith("Player 1 loses the chance to answer. Player 0 wins by fall.")


@pytest.mark.parametrize(
    ("winners", "words"),
    [
        ([], "Team score: 6-0.\nBout 2.\n"),
        ([1, 1, 1, 1], "Team score: 6-12. Player 1 wins the dual."),
        ([1, 1, 1, 0], "Team score: 9-9.\nThe tiebreaker bout.\n"),
    ],
)
def test_a_dual_tells_how_the_bout_ended_and_what_comes_next(winners, words):
    bouts = [{"winner": winner, "how": "decision"} for winner in winners]
    told = last_words("freestyle_dual", "throw /", "throw pass", bouts=bouts)
    assert f"Player 0 wins by fall. That earns 6 team points. {words}" in told


@pytest.mark.parametrize("move", ["draw", "stalling"])
def test_a_drawn_card_is_told_only_to_its_owner(move):
    setup = {"first": 0, "hands": [["stalling"], []], "draws": ["pin"]}
    before, after = play("folkstyle", "", setup), play("folkstyle", move, setup)
    game = before.game
    told = [game.narrate(before._record(), game.slots[move], after._record(), [seat]) for seat in range(2)]
    assert "draws pin" in told[0]
    assert told[1] == told[0].replace("draws pin", "draws a card")


def test_the_picture_shows_an_attack_only_while_it_is_in_play():
    env = play("freestyle", "throw", {"first": 0, "hands": [["throw", "pin"], ["wild"]]}, render_mode="ansi")
    assert env.render().splitlines() == [
        "0 transitions, 52 cards in the pile",
        "Player 0: 5 points, in neutral, 1 card, 2 draws",
        "Player 1: 0 points, in neutral, 1 card, 2 draws",
        "  Hand: Wild",
        "In play: Player 0's Throw",
        "Player 1 to move: wild_as_defense, draw, pass",
    ]
    env.step(env.action_names.index("pass"))
    assert env.render().splitlines()[4:] == ["Player 0 wins: fall"]


def told(cards, hands, moves, seat=0):
    setup = {"first": 0, "hands": hands, "draws": ["pin", "wild"]}
    return play("folkstyle", moves, setup, {"cards": cards}).history(f"player_{seat}")[-1].text


def test_a_new_or_changed_card_is_told_from_its_row():
    suplex = {"suplex": {"like": "takedown", "points": 4}}
    assert (
        told(suplex, [["suplex"], []], "suplex") == "Player 0 plays Suplex for 4 and takes top. Score: 4-0."
    )
    assert "stops the Suplex" in told(suplex, [["suplex"], ["defense"]], "suplex end_turn defense")
    changed = told({"takedown": {"after": "bottom"}}, [["takedown"], []], "takedown")
    assert changed.startswith("Player 0 plays Takedown for 3 and goes to the bottom.")
    suplex["suplex"]["commentary"] = "hurls {rival} for {points} {0.x}"
    assert told(suplex, [["suplex"], []], "suplex").startswith("Player 0 hurls Player 1 for 4 {0.x}.")


def test_an_ability_is_told_and_its_cards_only_to_their_owner():
    cards = {"takedown": {"ability": "on play: draw 2, opponent shows 1; on play, if ahead: score 1"}}
    mine, theirs = (told(cards, [["takedown"], ["escape"]], "takedown", seat) for seat in range(2))
    assert mine.endswith(
        "Player 0's Takedown takes effect. On play: draw 2, opponent shows 1. "
        "Player 0 draws pin, wild. Player 1 shows escape. Score: 3-0."
    )
    assert theirs == mine.replace("pin, wild", "2 cards")
