"""Each game under OpenSpiel. Its rules are compiled once more for that, so these are slow."""

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.tests import games_sim_test

import matclash_env
from matclash_agents.openspiel import exploitability, load_game
from spiel_support import sampled
from support import random_actions

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _seeded():
    np.random.seed(0)


def test_openspiels_simulation_tests_pass(game):
    spiel = load_game(game)
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=False, verbose=False)  # The next one does that.
    games_sim_test.GamesSimTest().sim_game(spiel)


def test_chance_falls_as_it_does_in_the_batch(game):
    """After the deal and some random moves, each entry of player 0's observation has the same mean."""
    spiel, rng, moves, games = load_game(game), np.random.default_rng(0), 6, 100
    ours = np.array([sampled(spiel, rng, moves).observation_tensor(0) for _ in range(games)])
    batch = matclash_env.make_batch(game, 4000)
    out = batch.reset()
    for _ in range(moves):
        out = batch.step(random_actions(out.action_mask, rng), restart=False)
    theirs = batch.observe(0)
    slack = 4.5 * theirs.std(axis=0) / games**0.5 + 3 * np.ptp(np.vstack([ours, theirs]), axis=0) / games
    assert (np.abs(ours.mean(axis=0) - theirs.mean(axis=0)) <= slack + 1e-4).all()


def test_a_resampled_state_looks_the_same_and_hides_other_cards(game):
    spiel, rng, others = load_game(game), np.random.default_rng(0), 0
    for moves in range(10):
        state = sampled(spiel, rng, moves)
        for seat in range(2):
            twin = state.resample_from_infostate(seat, rng.random)
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.information_state_tensor(seat) == state.information_state_tensor(seat)
            assert twin.legal_actions(seat) == state.legal_actions(seat)
            others += twin.observation_tensor(1 - seat) != state.observation_tensor(1 - seat)
    assert others


def test_ismcts_runs_unchanged(game):
    spiel, rng = load_game(game), np.random.RandomState(0)
    states = (sampled(spiel, rng, moves) for moves in range(100))
    state = next(state for state in states if len(state.legal_actions()) > 1)
    bot = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1, rng), 2, 4, random_state=rng)
    assert bot.step(state) in state.legal_actions()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_mccfr_runs_unchanged_until_a_games_chance_rounds_to_zero(game):
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(load_game(game))
    solver.iteration()
    regrets = np.concatenate([regret for regret, _ in solver._infostates.values()])
    assert regrets.any()
    assert np.isfinite(regrets).all() or game.startswith("scraplords")


def test_an_exact_score_is_refused_before_the_bot_is_loaded(game):
    with pytest.raises(matclash_env.InputError, match="too large for an exact answer"):
        exploitability(game, "no such bot")
