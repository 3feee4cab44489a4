"""Exact scores, and the listing of chance that they stand on."""

import json

import numpy as np
import pytest

import matclash_agents
from matclash_agents.evaluation.exact import exact_report, exploitability, sequence_form
from matclash_app.cli import main
from matclash_env import InputError, registry
from matclash_env.tree.outcomes import Listing, TooManyWays
from matclash_env.tree.scripted import Draw, Run
from spiel_support import TINY, with_deck

RANDOM_ABILITIES = with_deck(
    {"takedown": 1, "defense": 2},
    cards={
        "snatch": {"like": "takedown", "count": 1, "ability": "on play: opponent discards 1 at random"},
        "shoot": {"like": "takedown", "count": 1, "ability": "on play: draw 1"},
        "feint": {"like": "takedown", "count": 1, "ability": "on play: opponent draws 1"},
    },
)


def listed(rule):
    """The chance of each number that `rule(below)` returns."""

    def play(answers):
        left, unscripted, rng = list(answers), [], np.random.default_rng(0)

        def below(limit):
            if left:
                return left.pop(0)
            unscripted.append(limit)
            return int(rng.integers(limit))

        state = np.array([rule(below)], np.uint8)
        return Run(
            state, (len(left), hash(tuple(unscripted))), Draw(unscripted[0], None) if unscripted else None
        )

    return {outcome.state[0]: outcome.probability for outcome in Listing(play).outcomes}


def test_ways_to_one_state_are_one_outcome():
    assert listed(lambda below: below(3) + below(3)) == pytest.approx(
        {0: 1 / 9, 1: 2 / 9, 2: 3 / 9, 3: 2 / 9, 4: 1 / 9}
    )


def test_rolling_again_on_a_tie_shares_out_the_ties_chance():
    def higher(below):
        while (first := below(3)) == (second := below(3)):
            pass
        return max(first, second)

    assert listed(higher) == pytest.approx({1: 1 / 3, 2: 2 / 3})


def test_a_loop_that_counts_its_rounds_is_not_taken_for_a_fresh_start():
    def rounds(below, most):
        count = 0
        while count < most and below(2):
            count += 1
        return count

    assert listed(lambda below: rounds(below, 3)) == pytest.approx({0: 1 / 2, 1: 1 / 4, 2: 1 / 8, 3: 1 / 8})
    with pytest.raises(TooManyWays):
        listed(lambda below: rounds(below, 200))


@pytest.mark.slow
def test_abilities_that_draw_and_discard_at_random_are_scored_as_they_play():
    game = registry.load_game("freestyle", RANDOM_ABILITIES)
    form = sequence_form(game)
    first, second = (
        form.plan(matclash_agents.load(bot, "freestyle", RANDOM_ABILITIES)) for bot in ("heuristic", "random")
    )
    played = matclash_agents.evaluate("freestyle", "heuristic", "random", 100_000, config=RANDOM_ABILITIES)
    exact = (form.value(first, second) - form.value(second, first)) / 2
    assert played["mean_return"] == pytest.approx(exact, abs=0.01)


@pytest.mark.slow
def test_an_agent_is_scored_as_the_bot_that_plays_the_same_moves():
    class FirstByName:
        def __init__(self, game, config, seed):
            pass

        def choose(self, seat):
            return seat.legal[0]

    assert exploitability("freestyle", FirstByName, TINY) == exploitability(
        "freestyle", "user_bots:first_legal", TINY
    )


def test_the_command_prints_the_exact_score(capsys, tmp_path):
    (config := tmp_path / "tiny.json").write_text(json.dumps(TINY))
    assert main(["exploit", "freestyle", "random", "--exact", "--config", str(config), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == exact_report("freestyle", "random", TINY)


@pytest.mark.parametrize(
    ("more", "message"),
    [([], "too large for an exact answer"), (["--config", "small", "--steps", "10"], "takes no --steps")],
)
def test_the_command_refuses(capsys, more, message):
    assert main(["exploit", "freestyle", "random", "--exact", *more]) == 2
    assert message in capsys.readouterr().err


def test_a_network_that_no_bot_needs_is_refused():
    with pytest.raises(InputError, match="a network was named"):
        exploitability("freestyle", "random", TINY, network="networks:Gru")
