"""The adapter is the same game as the environment."""

import pytest
from open_spiel.python.algorithms import expected_game_score

import matclash_agents
from matclash_agents.openspiel import SmallGame
from matclash_env import InputError
from matclash_env.registry import load_game

NO_CARDS = dict.fromkeys(load_game("freestyle").config.deck, 0)
WITH_DRAWS = {
    "deck": NO_CARDS | {"takedown": 2, "defense": 2, "passivity": 1},
    "rules": {"hand_size": 1, "draws": 1},
}


@pytest.fixture(scope="module")
def small():
    return SmallGame()


@pytest.mark.parametrize("config", ["small", WITH_DRAWS])
def test_exact_values_match_sampled_play(config):
    game = SmallGame(config)
    policies = [game.policy("heuristic"), game.policy("random")]
    exact = expected_game_score.policy_value(game.game.new_initial_state(), policies)[0]
    played = matclash_agents.evaluate("freestyle", "heuristic", "random", games=100_000, config=config)
    assert played["win_rate"] == pytest.approx((exact + 1) / 2, abs=0.005)


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_the_small_game_punishes_both_baselines(small, bot):
    assert small.exploitability(bot) > 0.1


def test_an_information_state_is_the_seats_history_and_no_more(small):
    def after(*labels):
        state = small.game.new_initial_state()
        for label in labels:
            state.apply_action(next(a for a in state.legal_actions() if state.action_to_string(a) == label))
        return state.information_state_string()

    rest = ("takedown/defense", "first_0", "takedown", "end_turn")
    told = after("pin+pin", "takedown+defense", *rest)
    assert told.endswith("player_1 dealt:takedown+defense kept:takedown/defense first:0 takedown end_turn")
    assert told == after("takedown+pin", "takedown+defense", *rest)


def test_a_full_deck_is_refused():
    with pytest.raises(InputError, match="at most 16 cards"):
        SmallGame(None)


def test_a_mixture_is_worth_the_mean_of_its_members(small):
    def value(bot):
        policies = [small.policy(bot), small.policy("heuristic")]
        return expected_game_score.policy_value(small.game.new_initial_state(), policies)[0]

    assert value("mix:heuristic=3,random=1") == pytest.approx(
        0.75 * value("heuristic") + 0.25 * value("random")
    )
