"""The sentence that says why one move beats another."""

import numpy as np
import pytest

import matclash_agents
from matclash_agents.bots.playouts import Analyst
from matclash_app.puzzles.explanation import explain
from matclash_app.puzzles.files import read_puzzles, shipped_puzzles
from matclash_app.reasons.finding import find_reason, holds, trace
from matclash_app.reasons.reason import Event, Reason, clue, how_often, sentence
from support import ROOT, play

pytestmark = pytest.mark.filterwarnings("ignore:ppo was trained on another config")

NO_DRAWS = {"rules": {"draws": 0}}
THREAT = {"first": 1, "hands": [["defense", "near_fall_4", "reversal", "pin"], ["feet_to_back"]]}


def analyst(game="folkstyle", config=None):
    return Analyst(matclash_agents.load("ppo", game, config))


def told_of(env, best, tempting):
    return find_reason(analyst(config=NO_DRAWS), env, best, tempting, np.random.default_rng(0))


def test_giving_up_a_fall_is_told_as_that_whatever_the_hidden_cards():
    env = play("folkstyle", "feet_to_back", THREAT, NO_DRAWS)
    told = told_of(env, "defense", "pass")
    assert sentence(told.reason, env.game, env.view("player_0"), "defense", "pass") == (
        "After “Give up the fall”, they win the game at once; after “Defense”, they do not."
    )
    assert (told.example.best, told.example.tempting) == (("defense",), ("pass",))
    assert told == told_of(env.redeal("player_0", 5), "defense", "pass")


def test_there_is_no_reason_for_the_worse_move_or_between_two_that_both_win():
    assert told_of(play("folkstyle", "feet_to_back", THREAT, NO_DRAWS), "pass", "defense") is None
    setup = {"first": 0, "hands": [["takedown", "near_fall_2", "near_fall_3"], []]}
    env = play("folkstyle", "takedown end_turn pass", setup, NO_DRAWS)
    assert told_of(env, "near_fall_3", "near_fall_2") is None


@pytest.mark.parametrize("change", [{"best": 0.5}, {"tempting": 0.5}, {"kept": "pin"}])
def test_a_false_reason_does_not_hold(change):
    env = play("folkstyle", "feet_to_back", THREAT, NO_DRAWS)
    fresh = trace(analyst(config=NO_DRAWS), env, "defense", "pass", np.random.default_rng(1))
    true = Reason(event=Event(side="they", gain="fall", turns=0), best=0, tempting=1)
    assert (holds(true, fresh), holds(true.model_copy(update=change), fresh)) == (True, False)


def test_a_kept_card_is_named_with_the_one_that_it_stops_and_its_clue_names_neither():
    env = play("folkstyle", "", {"first": 0, "hands": [["wild"], None]})
    event = Event(side="they", gain="fall", turns=1000, card="mat_beast")
    reason = Reason(event=event, best=0.02, tempting=0.34, kept="wild", against="mat_beast")
    assert sentence(reason, env.game, env.view("player_0"), "pass", "wild_as_takedown") == (
        "Keep your Wild for their Mat Beast: after “Wild as Takedown”, they win by fall about one time in "
        "three; after “Pass”, hardly ever."
    )
    assert not {"Wild", "Beast"} & set(clue(reason, env.game).split())


def test_only_what_is_sure_is_called_so():
    assert list(map(how_often, (0, 0.003, 0.997, 1))) == [
        "never",
        "hardly ever",
        "nearly every time",
        "every time",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["folkstyle", "freestyle", "scuffle", "grapple", "scraplords"])
def test_shipped_reasons_hold_on_new_redeals(name):
    judge, rng = analyst(name), np.random.default_rng(2027)
    for puzzle in shipped_puzzles(name)[3::12]:
        fresh = trace(judge, puzzle.session().env_at(), puzzle.answers[0], puzzle.tempting, rng)
        assert holds(puzzle.solution.reason, fresh)


def test_a_puzzle_that_was_stored_without_a_reason_gets_one():
    puzzle = read_puzzles(ROOT / "tests" / "release" / "0.2.0" / "stored" / "puzzles.json")[1]
    assert puzzle.solution.reason is None
    assert "“Feet to Back”" in explain(puzzle).reason
