"""Bots that remember: a class with `choose(seat)`, and a network with memory."""

import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_agents.bots.agent import AgentBot, Seat
from matclash_agents.bots.recurrent import RecurrentBot
from matclash_env import InputError
from matclash_env.registry import load_game
from support import is_over, play, positions, random_actions
from user_bots import FirstLegal

FOLKSTYLE = "matclash_agents:matclash/folkstyle-v0"


@pytest.fixture
def diarist():
    class Diarist:
        made = []

        def __init__(self, game, config, seed):
            self.game, self.config, self.dice, self.seats = game, config, random.Random(seed), []
            self.made.append(self)

        def choose(self, seat):
            if self.seats:
                earlier = self.seats[-1].history
                assert len(earlier) < len(seat.history)
                assert seat.history[: len(earlier)] == earlier
            self.seats.append(seat)
            return self.dice.choice(seat.legal)

    return Diarist


def test_an_agent_plays_the_match_of_a_bot_with_the_same_rule(monkeypatch):
    monkeypatch.setattr(AgentBot, "deals_at_once", 3)
    as_agent, as_bot = (
        matclash_agents.evaluate("folkstyle", name, "user_bots:first_legal", 8)
        for name in ("user_bots:FirstLegal", "user_bots:first_legal")
    )
    assert as_agent | {"bots": None} == as_bot | {"bots": None}


def test_an_agent_is_made_for_each_game_and_a_seed_fixes_its_match(diarist):
    result = matclash_agents.evaluate("folkstyle", diarist, "random", 10, config="wave1")
    assert len(diarist.made) == 10
    assert len({agent.seats[0].history for agent in diarist.made}) == 10
    assert diarist.made[0].config == matclash_env.make("folkstyle", "wave1").config
    assert all(len(seat.legal) > 1 for agent in diarist.made for seat in agent.seats)
    assert matclash_agents.evaluate("folkstyle", diarist, "random", 10, config="wave1") == result


def test_in_an_env_an_agent_lasts_one_game_and_is_asked_once_a_position(diarist):
    bot, env = matclash_agents.load(diarist, "folkstyle"), play("folkstyle", "")
    [favourite] = (move for move, chance in bot.policy(env).items() if chance == 1)
    assert env.action_names[bot.act(env)] == favourite
    assert len(diarist.made[0].seats) == 1
    assert diarist.made[0].seats[0].view == env.view(env.agent_selection)
    assert (diarist.made[0].seats[0].observation == env.last()[0]["observation"]).all()
    for games in (1, 2):
        env.reset(seed=0)
        while not is_over(env):
            env.step(bot.act(env))
        assert len(diarist.made) == 1 + 2 * games


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_an_agent_is_an_opponent_in_the_gymnasium_envs(diarist, mode):
    envs, rng, games = gymnasium.make_vec(FOLKSTYLE, 4, mode, opponent=diarist), np.random.default_rng(0), 0
    _, info = envs.reset(seed=0)
    for _ in range(30):
        _, _, over, _, info = envs.step(random_actions(info["action_mask"], rng))
        games += over.sum()
    assert 4 < games <= len(diarist.made) <= games + 4


def test_a_seat_is_told_its_moves_and_cards_and_nothing_hidden(game):
    for step, env in enumerate(positions(matclash_env.make(game), 30)):
        if step > 20 or is_over(env):
            break
        agent = env.agent_selection
        seat, twin = (Seat(env.game, each.history(agent)) for each in (env, env.redeal(agent, step)))
        assert (seat.text, seat.view) == (twin.text, twin.view)
        assert all(f"\n- {move}: " in seat.text for move in seat.legal)
    assert all(f" {card} x{n}" in seat.rules for card, n in (+env.game.deck()).items())


def test_the_rules_are_those_of_the_deck():
    env = play("folkstyle", "", config={"deck": {"takedown": 17, "pin": 0}})
    rules = Seat(env.game, env.history("player_0")).rules
    assert "- takedown x17: From neutral" in rules
    assert " pin x" not in rules


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (lambda: "suplex", "Odd replied 'suplex', which is no legal move; legal: "),
        (lambda: "end_turn", "Odd replied 'end_turn'"),
        (lambda: 0, "Odd replied 0"),
        (lambda: None, "Odd replied None"),
        (lambda: 1 / 0, "Odd raised ZeroDivisionError"),
    ],
)
def test_a_bad_reply_stops_the_match(reply, message):
    odd = type("Odd", (FirstLegal,), {"choose": lambda self, seat: reply()})
    with pytest.raises(InputError, match=message):
        matclash_agents.evaluate("folkstyle", odd, "random", 2)


def test_the_arena_rates_agents_and_sets_a_faulty_one_apart():
    bots = ["user_bots:FirstLegal", lambda *given: FirstLegal(*given), "user_bots:Rambling"]
    result = matclash_agents.arena("folkstyle", bots, 4, workers=1)
    assert [match["win_rate"] for match in result["matches"]] == [0.5]
    [fault] = result["faults"]
    assert (fault["bot"], fault["kind"]) == ("user_bots:Rambling", "illegal_move")


def test_what_an_agent_cannot_do_is_refused():
    with pytest.raises(InputError, match="give its class"):
        matclash_agents.load(FirstLegal("folkstyle", {}, 0), "folkstyle")
    with pytest.raises(InputError, match="remembers each game"):
        matclash_agents.load("search:8:user_bots:FirstLegal", "folkstyle")


def test_an_env_with_an_agent_can_be_copied():
    env = gymnasium.make(FOLKSTYLE, opponent="user_bots:FirstLegal")
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = env.step(action)[0]
    assert all((twin.step(action)[0] == expected).all() for twin in twins)


class Summing(RecurrentBot):
    """Its move depends on every observation that its seat has decided on."""

    def step(self, observations, masks, memory):
        memory = (3 * memory + np.round(observations * 64).sum(axis=1, keepdims=True)) % 101
        ranks = (np.arange(masks.shape[1]) * 37 + memory) % 101 + 1
        best = (ranks * masks).argmax(axis=1)
        return np.eye(masks.shape[1])[best], memory[:, 0] / 101, memory


def test_memory_is_the_same_in_a_batch_and_rebuilt_from_a_history():
    game = load_game("folkstyle")
    batch, rows, rng = matclash_env.make_batch("folkstyle", 6), np.arange(6), np.random.default_rng(0)
    bot = Summing("summing", game, 0, 1)
    player, out, envs = (
        bot.player(6),
        batch.reset(rows),
        [play("folkstyle", "", seed=row) for row in range(6)],
    )
    player.follow(batch, out)
    forced = games = 0
    for step in range(40):
        actions = player.choose(batch, out, rows, rng)
        forced += (out.action_mask.sum(axis=1) == 1).sum()
        out = batch.step(actions)
        player.follow(batch, out, actions)
        for env, action in zip(envs, actions, strict=True):
            assert (bot if step % 2 else Summing("new", game, 0, 1)).act(env) == action
            env.step(action)
            if is_over(env):
                games += 1
                env.reset()
    assert forced > 0
    assert games > 0


def test_the_rules_name_every_option():
    env = play("folkstyle", "", config={"rules": {"hand_size": 4}})
    rules = Seat(env.game, env.history("player_0")).rules
    assert "- rules.hand_size: 4" in rules
    assert all(f"- rules.{option}: " in rules for option in env.config["rules"])


def test_the_rules_say_whose_deck_is_whose():
    cards = load_game("scraplords").full_config()["cards"]
    one, two = [card["name"] for card in cards if card["type"] == "character"][:2]
    env = play("scraplords", "", config={"decks": [{one: 20}, {two: 21}]})
    first, second = (Seat(env.game, env.history(agent)).rules for agent in ("player_0", "player_1"))
    assert f"- Your deck (player 0): {one} x20\n- Your opponent's deck (player 1): {two} x21" in first
    assert f"- Your opponent's deck (player 0): {one} x20\n- Your deck (player 1): {two} x21" in second
