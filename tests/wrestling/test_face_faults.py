"""What `check` finds on the cards' faces. Whatever it says never happens must not happen in play."""

import warnings

import numpy as np
import pytest

import matclash_env
from matclash_env.cards.firings import count_firings
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from support import EVERY_CONFIG, random_actions

pytestmark = pytest.mark.filterwarnings("ignore::matclash_env.errors.InputWarning")


@pytest.mark.parametrize(
    ("game", "config"), [case for case in EVERY_CONFIG if "style" in case[0] or "scuffle" in case[0]]
)
def test_the_shipped_decks_have_none(game, config):
    assert load_game(game, config).face_faults() == []


RETURNS = "on play: return to hand"


def ability(card, text):
    return {"cards": {card: {"ability": text}}}


@pytest.mark.parametrize(
    ("game", "config", "kind", "card", "words"),
    [
        ("folkstyle", {"deck": {"wild": 0}}, "unanswerable", "mat_beast", "no card in the deck can stop it"),
        (
            *(
                "freestyle",
                {
                    "cards": {
                        "block": {"count": 3, "answers": ["takedown"]},
                        "slam": {"count": 1, "threat": True},
                    }
                },
            ),
            *("unanswerable", "slam", "wins by fall whenever it is played"),
        ),
        (
            "folkstyle",
            {"cards": {"block": {"count": 1, "timing": "answer"}}},
            "unplayable",
            "block",
            "it is an answer",
        ),
        ("folkstyle", {"cards": {"blank": {"count": 1}}}, "does_nothing", "blank", "no points, no effect"),
        ("folkstyle", ability("escape", "on being stopped: draw 1"), "never_fires", "escape", "can stop it"),
        ("folkstyle", ability("pin", "on scoring: draw 1"), "never_fires", "pin", "has no points"),
        (
            "folkstyle",
            ability("takedown", "on play, if on top: draw 1"),
            "never_fires",
            "takedown",
            "'on top before this card' cannot hold",
        ),
        ("folkstyle", ability("takedown", "on play: play again"), "unanswerable", "takedown", "next turn"),
        ("freestyle", ability("reversal", "on play: skip"), "unanswerable", "reversal", "next turn"),
        ("folkstyle", ability("near_fall_3", RETURNS), "never_spent", "near_fall_3", "score 3 turn after"),
        ("scuffle", {"deck": {"green": 0}}, "unplayable", "takedown_green_blue", "no green action card"),
        (
            "freestyle",
            ability("pin", "on play, if ahead and tied: draw 1"),
            "never_fires",
            "pin",
            "both hold",
        ),
        ("scuffle", {"cards": {"fall": {"points": 0}}}, "does_nothing", "fall", "no points"),
        ("scuffle", {"deck": {"green": 0}}, "unanswerable", "fall", "always lands"),
        (
            "scuffle",
            ability("escape", "on play, if on top: draw 1"),
            "never_fires",
            "escape_blue_green",
            "'on top'",
        ),
        (
            "scuffle",
            ability("blue", "on play, if holding at least 7 cards: score 1"),
            "never_fires",
            "blue",
            "at least 7",
        ),
        (
            "scuffle",
            ability("end_of_period", "on play, if in overtime: score 1"),
            "never_fires",
            "end_of_period",
            "in overtime",
        ),
    ],
)
def test_a_fault_is_named(game, config, kind, card, words):
    (fault,) = (fault for fault in load_game(game, config).face_faults() if fault.cards[0] == card)
    assert fault.kind == kind
    assert words in fault.sentence


@pytest.mark.parametrize(
    "text",
    [
        "on play, if on top by then: draw 1",
        "on play, if on top or behind: draw 1",
        "on play, if not on top: draw 1",
    ],
)
def test_a_condition_that_can_hold_is_no_fault(text):
    assert load_game("folkstyle", ability("takedown", text)).face_faults() == []


@pytest.mark.parametrize(
    "card",
    [
        {"like": "near_fall_3", "ability": "on play, once a bout: return to hand"},
        {"like": "near_fall_3", "ability": "on play, discard 1: return to hand"},
        {"like": "near_fall_3", "ability": RETURNS, "points": 1},
        {"like": "takedown", "ability": RETURNS},
    ],
)
def test_a_card_that_pays_for_coming_back_or_has_to_wait_is_no_fault_on_its_face(card):
    assert load_game("folkstyle", {"cards": {"odd": card}}).face_faults() == []


@pytest.mark.parametrize("game", ["folkstyle", "freestyle", "scuffle"])
def test_what_is_said_never_to_fire_never_does_in_random_decks(game):
    rng, checked = np.random.default_rng(0), 0
    for seed in range(40):
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            config = matclash_env.random_config(game, seed)
        rules = load_game(game, config)
        idle = [
            (rules.card_names.index(f.cards[0]), f.row)
            for f in rules.face_faults()
            if f.kind == "never_fires"
        ]
        if not idle:
            continue
        batch = matclash_env.make_batch(game, 128, config, threads=1)
        out, fired = batch.reset(), 0
        for _ in range(100):
            out = batch.step(random_actions(out.action_mask, rng))
            fired += count_firings(batch.get_state().records()["fired"], len(rules.card_names)).sum(axis=0)
        assert [fired[place] for place in idle] == [0] * len(idle)
        checked += len(idle)
    assert checked
