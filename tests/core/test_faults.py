"""Mistakes that must not pass in silence: in a game's own rules, and in the calls that step it."""

import dataclasses
import pickle
import random

import numpy as np
import pytest
import torch

import matclash_env
from matclash_env import IllegalAction, InputError, InputWarning
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.protocol import draw, finish, pile_type, refill, rule, scratch, shuffle_in, state_type
from matclash_env.replay import parse_replay
from support import play
from toy_game import ADD, AGAIN, WAIT, Counting


def counting_with(**rules):
    return type("Variant", (Counting,), {"core": dataclasses.replace(Counting.core, **rules)})()


@rule
def careless_move(s, r, action):
    if action == ADD:
        s.to_move = 2
    elif action == WAIT:
        finish(s, 2, 0)
    else:
        finish(s, 0, 1)


@rule
def careless_deal(s, r):
    s.to_move = -1


CARELESS = counting_with(apply=careless_move)


@pytest.mark.parametrize(
    ("action", "fault"),
    [(ADD, "set to_move to 2"), (WAIT, "finished with winner 2"), (AGAIN, "finished with ending 1")],
)
def test_an_impossible_seat_or_ending_names_its_rule(action, fault):
    env, batch = GameEnv(CARELESS), Batch(CARELESS, 3000, threads=2)
    env.reset(seed=0)
    batch.reset()
    for step in (lambda: env.step(action), lambda: batch.step(np.full(3000, action))):
        with pytest.raises(InputError, match=f"the rule 'careless_move' {fault}"):
            step()
        with pytest.raises(InputError, match="call reset"):
            step()


def test_a_deal_with_nobody_to_move_names_its_rule():
    with pytest.raises(InputError, match="the rule 'careless_deal' set to_move to -1"):
        GameEnv(counting_with(reset=careless_deal)).reset()


@rule
def numpy_deal(s, r):
    s.to_move = np.random.randint(2)


@rule
def python_deal(s, r):
    s.to_move = random.random() < 0.5


@rule
def shuffling_deal(s, r):
    np.random.shuffle(s.rng)


@pytest.mark.parametrize("deal", [numpy_deal, python_deal, shuffling_deal])
def test_a_rule_that_takes_chance_from_elsewhere_is_refused(deal):
    with pytest.raises(InputError, match=f"(?s){deal.__name__}.*test_faults.py.*below"):
        GameEnv(counting_with(reset=deal)).reset()


@pytest.mark.parametrize("on_illegal", ["raise", "forfeit"])
def test_a_legal_move_in_an_odd_type_is_played_or_refused_but_never_forfeits(on_illegal):
    env = GameEnv(Counting(), on_illegal=on_illegal)
    for played in (np.array([WAIT]), np.array(WAIT), np.array([[WAIT]], np.uint8), torch.tensor([WAIT])):
        env.reset(seed=0)
        env.step(played)
        assert (env.agent_selection, env.terminations["player_0"]) == ("player_1", False)
    for refused in (np.float32(WAIT), 1.0, "wait", None, [WAIT], np.array([1.0]), np.array([WAIT, WAIT])):
        with pytest.raises(IllegalAction, match="an action is an integer"):
            env.step(refused)
        assert not env.terminations["player_0"]


@pytest.mark.parametrize(("key", "advice"), [("config", "when the env is made"), ("set_up", "takes 'setup'")])
def test_an_unknown_option_of_reset_gets_a_warning(key, advice):
    with pytest.warns(InputWarning, match=f"ignores the option '{key}'.*{advice}"):
        GameEnv(Counting()).reset(options={key: {}})


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda batch, out: batch.step([WAIT] * 2, out=Batch(Counting(), 3).reset()), r"shape \(2, 4\)"),
        (
            lambda batch, out: batch.step([WAIT] * 2, out=Batch(Counting(), 2, dtype="int16").reset()),
            "float32",
        ),
        (
            lambda batch, out: batch.step([WAIT] * 2, out=dataclasses.replace(out, how=out.how[::-1])),
            "out.how",
        ),
        (lambda batch, out: batch.step([WAIT] * 2, out=out.observation), "what reset or step returned"),
        (lambda batch, out: batch.observe(2), "seat: expected 0 or 1"),
        (lambda batch, out: batch.observe(-1), "seat: expected 0 or 1"),
        (lambda batch, out: batch.redeal([0, 1, 0], [1, 2]), "seat: expected 0 or 1"),
        (lambda batch, out: batch.reseed([1]), "seeds: expected 2"),
        (lambda batch, out: GameEnv(Counting()).set_state(batch.get_state()), "one row"),
        (lambda batch, out: Batch(Counting(), 2, dtype="float64"), "expected float32 or int16"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(mistake, message):
    batch = Batch(Counting(), 2)
    out = batch.reset()
    with pytest.raises(InputError, match=message):
        mistake(batch, out)
    assert batch.get_state().player.tolist() == [0, 0]


@rule
def overreaching_move(s, r, action):
    s.total += 1 if action == ADD else 0
    s.rng[s.total // 2] += 1


@rule
def overreaching_look(s, r, seat, o):
    o.total[4 * s.total] = 1


@pytest.mark.parametrize(("name", "fault"), [("apply", overreaching_move), ("observe", overreaching_look)])
def test_an_index_out_of_range_names_its_line_and_its_game(name, fault):
    game = counting_with(**{name: fault})
    env, batch = GameEnv(game), Batch(game, 3000, threads=2)
    env.reset(seed=2500)
    batch.reset(np.arange(3000))
    actions = np.where(np.arange(3000) == 2500, ADD, WAIT)
    line = max(line for *_, line in fault.__code__.co_lines() if line)
    for step in (lambda: (env.step(ADD), env.last()), lambda: batch.step(actions)):
        with pytest.raises(
            InputError, match=f"(?s)'{fault.__name__}' used an index.*py, line {line}"
        ) as caught:
            [step() for _ in range(2)]
        assert caught.value.seed == 2500


PILED = state_type(("total", np.int8), ("pile", pile_type(2)))


@rule
def misused_pile(s, r, action):
    if action == ADD:
        draw(s.pile, s.rng)
    elif action == WAIT:
        for _ in range(3):
            shuffle_in(s.pile, 0)
    else:
        counts = scratch(1, np.int16)
        counts[0] = 3
        refill(s.pile, counts)


def test_a_pile_is_not_overdrawn_or_overfilled():
    env = GameEnv(counting_with(state=PILED, apply=misused_pile))
    for action, fault in ((ADD, "drew from an empty"), (WAIT, "into a full"), (AGAIN, "more cards than it")):
        env.reset(seed=0)
        with pytest.raises(InputError, match=fault):
            env.step(action)


@pytest.mark.parametrize(
    "rounded", [float(2**63 + 1), np.float64(2**53 + 1), np.float32(2**24 + 1), "1.2345E+18"]
)
def test_a_seed_that_lost_digits_as_a_float_is_refused(rounded):
    env, batch = GameEnv(Counting()), Batch(Counting(), 2)
    env.reset(seed=3.0)
    batch.reset([2**64 - 1, 3.0])
    assert batch.get_state().records()["seed"].tolist() == [2**64 - 1, 3]
    for call in (
        lambda: env.reset(seed=rounded),
        lambda: env.redeal("player_0", rounded),
        lambda: Batch(Counting(), 2, rounded),
        lambda: batch.reset([rounded, 1]),
        lambda: batch.reseed(np.array([rounded] * 2)),
        lambda: batch.redeal(0, np.array([rounded] * 2)),
        lambda: matclash_env.random_config("grapple", rounded),
        lambda: parse_replay(f"game: grapple\nmoves: []\nseed: {float(2**63 + 1)}".encode()),
    ):
        with pytest.raises(InputError, match=r"seed.*digit"):
            call()


def test_a_batch_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": 10**9}))
    monkeypatch.setattr("psutil.swap_memory", lambda: type("Swap", (), {"free": 0}))
    monkeypatch.setattr("matclash_env.memory._room_in_groups", list)
    with pytest.raises(InputError, match=r"1,048,576 games of scraplords needs about .* but 1\.0 GB is free"):
        matclash_env.make_batch("scraplords", 2**20)


def test_a_history_tells_apart_orders_of_play_that_the_observation_does_not():
    one, two = GameEnv(Counting()), GameEnv(Counting())
    for env, moves in ((one, (ADD, WAIT)), (two, (WAIT, ADD))):
        env.reset(seed=0)
        for move in moves:
            env.step(move)
    assert (one.state() == two.state()).all()
    assert one.history("player_0") != two.history("player_0")


def test_a_forfeit_ends_the_history_and_a_pickle_keeps_it():
    env = play("folkstyle", "pass", on_illegal="forfeit")
    env.step(999)
    history = pickle.loads(pickle.dumps(env)).history("player_0")
    assert len(history) == 3
    assert history[-1].text.endswith("forfeits.")
