import numpy as np
import pytest
from scipy.stats import binomtest

from matclash_agents import evaluate
from matclash_agents.bots.bot import RandomBot
from matclash_audit.budget import QUICK, Plan
from matclash_audit.checks.leaks import leaks, redeal_positions
from matclash_audit.estimates import mean, share
from matclash_audit.measures.outcomes import outcomes
from matclash_audit.measures.simple_policies import simple_policies
from matclash_audit.play import learning
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import self_play
from matclash_audit.play.replayer import Replayer
from matclash_audit.play.shared import TRAINING
from matclash_audit.play.tally import tally
from matclash_env.registry import load_game
from support import EVERY_CONFIG


def random_games(game, count):
    return self_play(game, RandomBot("random", game, 0), 10**9, np.random.default_rng(0), count)


@pytest.mark.parametrize(("hits", "games"), [(0, 40), (7, 50), (600, 1000), (90, 90)])
def test_a_share_has_the_exact_binomial_interval(hits, games):
    assert share(hits, games).bounds() == pytest.approx(tuple(binomtest(hits, games).proportion_ci()))


def test_more_comparisons_ask_for_more_evidence():
    assert share(545, 1000).above(0.5, comparisons=1)
    assert not share(545, 1000).above(0.5, comparisons=20)


def test_the_two_games_of_a_deal_are_one_sample():
    results = np.arange(200) % 2
    assert mean(np.column_stack([results, results])).bounds() == pytest.approx(share(100, 200).bounds())


def test_a_log_holds_the_games_that_were_played(game):
    loaded = load_game(game)
    log, replayer = random_games(loaded, 40), Replayer(loaded)
    again = Log.joined([replayer.log_of(log.witness(index)) for index in range(len(log))])
    for column in ("seeds", "lengths", "winner", "how", "action", "seat", "free", "lead"):
        assert np.array_equal(getattr(again, column), getattr(log, column))


@pytest.mark.parametrize(("game", "config"), EVERY_CONFIG)
def test_no_game_of_ours_is_said_to_leak(game, config):
    loaded = load_game(game, config)
    redeals = redeal_positions(loaded, random_games(loaded, 40), 50, 10**6, np.random.default_rng(0))
    assert len(redeals.tried) == 50
    assert leaks(loaded, [redeals]) == []


def test_a_start_from_the_shipped_bot_ties_none_of_its_weights():
    bot, origin = learning.train_bot(Plan(load_game("scuffle"), QUICK, 0), 1)
    assert origin == "shipped"
    assert not bot.recipe["symmetric"]


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "start", "least"), [(None, "ppo", 0.47), ("night_shift", "general", 0.57)])
def test_a_quick_audits_training_does_not_undo_its_start(deck, start, least):
    plan = Plan(load_game("scraplords", deck), QUICK, 0)
    bot = learning.train_bot(plan, plan.amount(TRAINING))[0].network.bot("audit's", plan.game, 0)
    assert evaluate("scraplords", bot, start, 3000, config=deck)["win_rate"] > least


def test_balance_of_two_games_worked_by_hand():
    log = Log(
        seeds=np.array([1, 2]),
        lengths=np.array([4, 2]),
        winner=np.array([1, 1]),
        paid=np.array([-1, -1]),
        how=np.array([0, 0]),
        out_of_space=np.array([False, False]),
        action=np.zeros(6, int),
        seat=np.array([0, 0, 1, 1, 1, 0]),
        free=np.array([1, 0, 1, 1, 1, 0], bool),
        lead=np.array([0, 1, 1, -1, 0, -1]),
        legal=np.empty((6, 0)),
    )
    assert {name: estimate.value for name, estimate in outcomes(log).items()} == {
        "starter_wins": 0.5,
        "player_0_wins": 0,
        "draws": 0,
        "steps": 3,
        "comebacks": 0.5,
        "real_choices": (3 / 4 + 1 / 2) / 2,
        "shutouts": 0.5,
    }


def test_wins_count_by_their_size():
    """Player 0 wins three small pots, and loses a large one."""
    ones = np.ones(4, int)
    by_game = np.arange(4), ones, np.array([0, 0, 0, 1]), np.array([1, 1, 1, -9]), 0 * ones, ones == 0
    found = outcomes(Log(*by_game, 0 * ones, 0 * ones, ones == 1, np.array([0, 0, 0, 1]), np.empty((4, 0))))
    assert found["starter_wins"].value == pytest.approx(3 / 12)
    assert found["comebacks"].value == 1


def test_only_a_move_that_had_an_alternative_is_tried_without():
    game = load_game("grapple")
    offered = {"versus": ["versus", "wait"], "wager_1": ["wager_1", "wager_2"], "match": ["match"]}
    log = Log(
        seeds=np.array([1]),
        lengths=np.array([3]),
        winner=np.array([0]),
        paid=np.array([1]),
        how=np.array([0]),
        out_of_space=np.array([False]),
        action=np.array([game.action_names.index(taken) for taken in offered]),
        seat=np.array([0, 0, 1]),
        free=np.array([True, True, False]),
        lead=np.zeros(3, int),
        legal=np.packbits([np.isin(game.action_names, legal) for legal in offered.values()], axis=1),
    )
    policies = simple_policies(game, tally(game, log))
    assert [policy.move for policy in policies if policy.sort == "never"] == ["versus"]


@pytest.mark.parametrize(
    ("game", "action", "move", "named"),
    [
        ("folkstyle", "wild_as_escape", "wild", ["wild", "escape"]),
        ("scuffle", "penalty_on_blue", "penalty", ["penalty", "blue"]),
        ("scuffle", "discard_takedown_blue_yellow", "discard_*", ["takedown_blue_yellow"]),
        ("grapple", "sleeper_hold_2", "sleeper_hold_*", []),
        ("scraplords", "d4", "<square>", []),
    ],
)
def test_actions_are_traced_to_their_cards(game, action, move, named):
    loaded = load_game(game)
    families = MoveFamilies(loaded)
    assert families.moves[families.move_of[loaded.action_names.index(action)]] == move
    assert families.named_in(action) == named
