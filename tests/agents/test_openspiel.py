"""OpenSpiel's view of a game is the environment's game, and its bots and policies play ours."""

import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import expected_game_score, ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.algorithms import exploitability as spiel_exploitability

import matclash_agents
import matclash_env
from matclash_agents.openspiel import SmallGame, exploitability, load_game
from matclash_env import InputError
from spiel_support import TINY, sampled, with_deck

WITH_DRAWS = with_deck({"takedown": 2, "defense": 2, "passivity": 1}, draws=1)


@pytest.fixture(scope="module")
def small():
    return SmallGame()


@pytest.fixture(scope="module")
def tiny():
    return SmallGame(TINY)


def decisions(state):
    if not state.is_terminal():
        if not state.is_chance_node():
            yield state
        for action in state.legal_actions():
            yield from decisions(state.child(action))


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


@pytest.mark.parametrize("bot", ["random", "heuristic", "mix:heuristic=3,random=1"])
def test_our_exploitability_is_openspiels(tiny, bot):
    theirs = spiel_exploitability.exploitability(tiny.game, tiny.policy(bot))
    assert exploitability("freestyle", bot, TINY) == pytest.approx(theirs, abs=1e-9)
    assert theirs > 0.01


def test_an_information_state_is_the_seats_history_and_no_more(tiny):
    """Strings and tensors both tell apart just the histories that the env does."""
    found = set()
    states = sorted(decisions(tiny.game.new_initial_state()), key=pyspiel.State.information_state_string)[
        :150
    ]
    for state in states:
        env = state.position.env()
        agent = env.agent_selection
        past = tuple((event.action, event.observation) for event in env.history(agent))
        string = state.information_state_string()
        assert string == f"{agent} {env.information_state(agent):016x}"
        found.add((string, tuple(state.information_state_tensor()), (agent, past)))
    assert [len(set(column)) for column in zip(*found, strict=True)] == [len(found)] * 3
    assert len(found) < len(states)


def test_a_full_deck_is_refused():
    with pytest.raises(InputError, match="too large for an exact answer"):
        SmallGame(None)


def test_a_mixture_is_worth_the_mean_of_its_members(tiny):
    def value(bot):
        policies = [tiny.policy(bot), tiny.policy("heuristic")]
        return expected_game_score.policy_value(tiny.game.new_initial_state(), policies)[0]

    assert value("heuristic") != value("random")
    assert value("mix:heuristic=3,random=1") == pytest.approx(
        0.75 * value("heuristic") + 0.25 * value("random")
    )


@pytest.mark.parametrize("config", [None, "small", TINY], ids=["default", "shipped", "own"])
def test_a_game_and_its_states_travel(config):
    game = load_game("freestyle", config)
    state = sampled(game, np.random.default_rng(0), decisions=0)
    _, from_text = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    for twin in (from_text, pickle.loads(pickle.dumps(state)), copy.deepcopy(state), state.clone()):
        assert twin.get_game().tree.game.identity == game.tree.game.identity
        assert (twin.history(), str(twin)) == (state.history(), str(state))
        assert twin.information_state_tensor() == state.information_state_tensor()
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin) == str(state.child(state.legal_actions()[0])) != str(state)


def test_a_damaged_game_string_is_refused():
    with pytest.raises(InputError, match="damaged"):
        pyspiel.load_game("matclash(game=freestyle,config=packed-AAAA)")


@pytest.mark.slow
def test_mccfr_learns_and_its_policy_plays_as_it_scores(tiny):
    np.random.seed(0)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(tiny.game)
    for _ in range(300):
        solver.iteration()
    learned = solver.average_policy()
    exact = spiel_exploitability.exploitability(tiny.game, learned)
    assert exploitability("freestyle", learned, TINY) == pytest.approx(exact)
    assert exact < 0.7 * tiny.exploitability("random")

    start, uniform = tiny.game.new_initial_state(), spiel_policy.UniformRandomPolicy(tiny.game)
    value = expected_game_score.policy_value(start, [learned, uniform])[0]
    played = matclash_agents.evaluate("freestyle", learned, "random", games=1000, config=TINY)
    assert played["return_interval"][0] < value < played["return_interval"][1]


@pytest.mark.slow
def test_policies_and_bots_enter_the_arena(tiny):
    solver = pyspiel.CFRPlusSolver(tiny.game)
    for _ in range(3):
        solver.evaluate_and_update_policy()
    rng = np.random.RandomState(0)
    searcher = ismcts.ISMCTSBot(tiny.game, mcts.RandomRolloutEvaluator(1, rng), 2, 10, random_state=rng)
    pair = [pyspiel.make_uniform_random_bot(seat, 0) for seat in range(2)]
    bots = [solver.tabular_average_policy(), searcher, pair, "random"]
    result = matclash_agents.arena("freestyle", bots, games=20, config=TINY)
    assert (result["faults"], len(result["ratings"])) == ([], 4)


def test_a_policy_is_shown_nothing_that_its_seat_cannot_see():
    shown = []

    class Spy:
        def action_probabilities(self, state):
            shown.append(str(state))
            return {state.legal_actions()[0]: 1}

    env = matclash_env.make("folkstyle")
    env.reset(seed=1)
    for table in (env, env.redeal(env.agent_selection, 7)):
        matclash_agents.load(Spy(), "folkstyle", seed=0).policy(table)
    assert shown[0] == shown[1]


def test_a_policy_for_another_config_is_refused(tiny):
    with pytest.raises(InputError, match="another game or config"):
        matclash_agents.load(spiel_policy.UniformRandomPolicy(tiny.game), "freestyle")


def test_a_policy_that_breaks_the_rules_is_named():
    class Wild:
        def action_probabilities(self, state):
            return {999: 1}

    with pytest.raises(InputError, match=r"Wild.* chose 999, which is no action"):
        matclash_agents.evaluate("freestyle", Wild(), "random", games=20, config=TINY)


@pytest.mark.slow
def test_deep_cfr_learns(tiny):
    from open_spiel.python.pytorch import deep_cfr

    deep_cfr.set_seed(0)
    solver = deep_cfr.DeepCFRSolver(
        tiny.game,
        (32,),
        (32,),
        num_iterations=5,
        num_traversals=40,
        learning_rate=0.01,
        batch_size_advantage=32,
        batch_size_strategy=32,
        memory_capacity=10_000,
        policy_network_train_steps=200,
        advantage_network_train_steps=50,
    )
    solver.solve()
    assert exploitability("freestyle", solver, TINY) < 0.5 * tiny.exploitability("random")
