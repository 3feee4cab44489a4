"""The poker examples are OpenSpiel's games, move for move, and pay in chips."""

import importlib
import itertools

import numpy as np
import pytest

import matclash_env
from matclash_agents.evaluation.matches import evaluate
from support import AGENTS, ROOT, check_random_play

CARDS = ("jack", "queen", "king")


@pytest.fixture(autouse=True)
def _poker(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "poker")
    poker = importlib.import_module("poker")
    matclash_env.register(poker.Kuhn)
    matclash_env.register(poker.Leduc)


@pytest.mark.parametrize(
    ("game", "options", "copies", "decisions"),
    [("kuhn", {}, 1, 12), ("leduc", {"suit_isomorphism": True}, 2, 288)],
)
def test_every_line_of_play_is_openspiels(game, options, copies, decisions):
    pyspiel = pytest.importorskip("pyspiel")
    theirs, env, keys = pyspiel.load_game(f"{game}_poker", options), matclash_env.make(game), set()

    def walk(state, cards):
        while state.is_chance_node():
            state, cards = state.child(cards[0]), cards[1:]
        if state.is_terminal():
            assert all(env.terminations.values())
            assert [env.rewards[agent] for agent in AGENTS] == state.returns()
            return
        agent, here = env.agent_selection, env.get_state()
        assert agent == AGENTS[state.current_player()]
        assert np.flatnonzero(env.observe(agent)["action_mask"]).tolist() == state.legal_actions()
        keys.add((env.information_state(agent), state.information_state_string()))
        for action in state.legal_actions():
            env.set_state(here)
            env.step(action)
            walk(state.child(action), cards)

    for deal in set(itertools.permutations([*range(3)] * copies, 3)):
        first, second, board = (CARDS[card] for card in deal)
        env.reset(options={"setup": {"hands": [[first], [second]], "draws": [board]}})
        walk(theirs.new_initial_state(), deal)
    assert len(keys) == len(dict(keys)) == len({string for _, string in keys}) == decisions
    assert env.game.max_payoff == theirs.max_utility()


@pytest.mark.slow
def test_the_audit_goes_by_mean_returns_as_a_match_does(tmp_path):
    audit = pytest.importorskip("matclash_audit").audit
    result = audit("kuhn", tmp_path, quick=True, effort=0.2, workers=1)
    returns, starter = result["returns"], result["balance"]["starter_wins"]
    assert (starter["value"] > 0.5) == (returns["starter"]["value"] > 0)
    assert returns["cards"]["jack"]["interval"][1] < 0 < returns["cards"]["king"]["interval"][0]
    [rung] = [rung for rung in result["ladder"] if rung["bots"] == ["ppo", "random"]]
    match = evaluate("kuhn", result["checkpoint"], "random", games=40_000)
    assert rung["mean_return"]["value"] == pytest.approx(match["mean_return"], abs=0.06)
    assert "Mean return a game" in (tmp_path / "report.html").read_text("utf-8")


def test_leducs_deals_are_as_likely_as_from_a_shuffled_deck():
    batch = matclash_env.make_batch("leduc", 60_000)
    batch.reset()
    for _ in range(2):
        batch.step(np.ones(batch.size, int))
    states = batch.get_state().records()
    deals, counts = np.unique(np.column_stack([states["cards"], states["board"]]), axis=0, return_counts=True)
    ways = [8 if len(set(deal)) == 3 else 4 for deal in deals.tolist()]
    assert sum(ways) == 6 * 5 * 4
    assert counts == pytest.approx(500 * np.array(ways), rel=0.09)  # Four standard deviations.


def test_chips_are_paid_by_the_env_and_the_batch():
    env, batch = matclash_env.make("leduc", render_mode="ansi"), matclash_env.make_batch("leduc", 1)
    env.reset(options={"setup": {"hands": [["king"], ["jack"]], "draws": ["jack"]}})
    batch.set_state(env.get_state())
    for move in ("raise", "call", "raise", "raise", "call"):
        env.step(env.action_names.index(move))
        out = batch.step([env.action_names.index(move)])
    assert out.rewards.tolist() == [[-11, 11]] == [list(env.rewards.values())]
    assert env.infos["player_0"]["result"] == {"winner": 1, "how": "showdown", "payoff": 11}
    assert env.render().endswith("Player 1 wins 11: showdown")


def test_a_forfeit_costs_the_most_that_can_be_lost():
    env = matclash_env.make("leduc", on_illegal="forfeit")
    batch = matclash_env.make_batch("leduc", 1, on_illegal="forfeit")
    env.reset()
    batch.reset()
    env.step(0)
    assert batch.step([0]).rewards.tolist() == [[-13, 13]] == [list(env.rewards.values())]


def test_a_payoff_past_the_games_most_is_a_broken_rule():
    miser = type("Miser", (type(matclash_env.make("kuhn").game),), {"name": "miser", "max_payoff": 1})
    matclash_env.register(miser)
    env = matclash_env.make("miser")
    env.reset()
    env.step(1)
    with pytest.raises(matclash_env.InputError, match=r"a payoff of 2, but .* max_payoff of 1"):
        env.step(1)


@pytest.mark.parametrize("game", ["kuhn", "leduc"])
def test_they_keep_their_cards(game):
    check_random_play(game, None, steps=60)


def test_the_default_recipe_judges_stakes_by_the_payoffs_spread():
    from matclash_training.auto import game_size

    sizes = [game_size(matclash_env.make(game).game) for game in ("kuhn", "leduc")]
    assert sizes == ["tiny", "tiny_with_stakes"]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "options"), [("kuhn", {}), ("leduc", {"suit_isomorphism": True})])
def test_their_trees_are_openspiels_with_every_chance(game, options):
    pyspiel = pytest.importorskip("pyspiel")
    from matclash_agents.openspiel import exploitability, load_game

    ours, theirs, keys = load_game(game), pyspiel.load_game(f"{game}_poker", options), set()

    def ends(state, chance=1.0):
        """Each way through the chance that comes next. A card with no rival is no chance node of ours."""
        if not state.is_chance_node():
            return [(chance, state)]
        return [end for card, p in state.chance_outcomes() for end in ends(state.child(card), chance * p)]

    def walk(mine, other):
        for (chance, a), (their_chance, b) in zip(ends(mine), ends(other), strict=True):
            assert chance == pytest.approx(their_chance)
            assert (a.current_player(), a.returns()) == (b.current_player(), b.returns())
            assert a.legal_actions() == b.legal_actions()
            for action in a.legal_actions():
                keys.add((a.information_state_string(), b.information_state_string()))
                walk(a.child(action), b.child(action))

    walk(ours.new_initial_state(), theirs.new_initial_state())
    assert len(keys) == len(dict(keys)) == len({string for _, string in keys})
    pyspiel.random_sim_test(ours, num_sims=5, serialize=True, verbose=False)
    uniform = pyspiel.exploitability(theirs, pyspiel.UniformRandomPolicy(theirs))
    assert exploitability(game, "random") == pytest.approx(uniform)
