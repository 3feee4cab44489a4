import copy
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from matclash_agents.gym.vector_env import SeatVectorEnv
from matclash_env import IllegalAction, InputError
from matclash_env.registry import game_type
from support import random_actions
from toy_game import WAIT, Counting

FOLKSTYLE = "matclash_agents:matclash/folkstyle-v0"
# Player 0 ends the last turn, level in cards and in value.
DRAWN = {
    "first": 0,
    "turn": 80,
    "back_lots": [["tin_scout"], ["copper_coil"]],
    "hands": [[], []],
    "decks": [[], []],
}


class LastLegal:
    """With no chance in its moves, one deal gives one game."""

    def probabilities(self, observation, action_mask):
        return np.eye(action_mask.shape[1])[
            (action_mask * np.arange(1, action_mask.shape[1] + 1)).argmax(axis=1)
        ]


def trace(envs, seed, steps=30):
    rng, (observations, info) = np.random.default_rng(0), envs.reset(seed=seed)
    seen = [observations]
    for _ in range(steps):
        observations, rewards, _, _, info = envs.step(random_actions(info["action_mask"], rng))
        seen += [observations, rewards]
    return np.concatenate([each.ravel() for each in seen])


@pytest.mark.parametrize("seat", [0, 1])
def test_each_row_plays_the_single_envs_game(game, seat):
    name = f"matclash_agents:matclash/{game_type(game).versioned_name()}"
    envs = gymnasium.make_vec(name, 3, opponent=LastLegal(), seat=seat)
    singles = {row: gymnasium.make(name, opponent=LastLegal(), seat=seat) for row in range(3)}
    observations, info = envs.reset(seed=5)
    for row, single in singles.items():
        assert (single.reset(seed=5 + row)[0] == observations[row]).all()

    rng = np.random.default_rng(0)
    while singles:
        assert envs.observation_space.contains(observations)
        assert (envs.action_masks() == info["action_mask"]).all()
        actions = random_actions(info["action_mask"], rng)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        for row, single in list(singles.items()):
            observation, *outcome, expected = single.step(actions[row])
            assert outcome == [rewards[row], terminated[row], truncated[row]]
            shown, told = (info["final_obs"], info["final_info"]) if terminated[row] else (observations, info)
            assert (shown[row] == observation).all()
            assert (told["action_mask"][row] == expected["action_mask"]).all()
            if terminated[row]:
                assert {key: told["result"][key][row] for key in ("winner", "how")} == expected["result"]
                del singles[row]


def test_seats_are_drawn_for_each_game_and_paid_their_own_result():
    envs, rng, seats = gymnasium.make_vec(FOLKSTYLE, 64), np.random.default_rng(0), set()
    _, info = envs.reset(seed=0)
    for _ in range(40):
        before = info["seat"]
        _, rewards, over, _, info = envs.step(random_actions(info["action_mask"], rng))
        assert info["action_mask"].any(axis=1).all()
        assert (info["seat"] == before)[~over].all()
        assert not rewards[~over].any()
        if over.any():
            assert (info["_final_obs"] == over).all()
            won = info["final_info"]["result"]["winner"] == before
            assert (rewards == np.where(won, 1, -1))[over].all()
            seats |= set(zip(before[over], info["seat"][over], strict=True))
    assert len(seats) == 4


def test_one_seed_gives_one_run():
    envs = gymnasium.make_vec(FOLKSTYLE, 8, opponent="random")
    first = trace(envs, 1)
    assert (trace(envs, 1) == first).all()
    assert (trace(copy.deepcopy(envs), list(range(1, 9))) == first).all()
    assert (trace(envs, 2) != first).any()


def test_next_step_mode_serves_gymnasiums_wrappers():
    envs = gymnasium.make_vec(FOLKSTYLE, 16, autoreset_mode=AutoresetMode.NEXT_STEP)
    envs, rng = NormalizeObservation(RecordEpisodeStatistics(envs)), np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    ended, games = np.zeros(16, bool), 0
    for _ in range(30):
        _, rewards, over, _, info = envs.step(random_actions(info["action_mask"], rng))
        assert not (over | (rewards != 0))[ended].any()
        assert (info["action_mask"].any(axis=1) != over).all()
        if over.any():
            assert (info["episode"]["r"] == rewards)[over].all()
            assert (info["_result"] == over).all()
        ended, games = over, games + over.sum()
    assert games > 16


def test_disabled_mode_waits_for_a_reset_of_the_finished_rows():
    envs = gymnasium.make_vec(FOLKSTYLE, 2, autoreset_mode="disabled", on_illegal="forfeit")
    _, info = envs.reset(seed=0)
    actions = [-1, info["action_mask"][1].argmax()]
    observations, rewards, over, _, info = envs.step(actions)
    assert (rewards[0], over.tolist(), info["result"]["how"][0]) == (-1, [True, False], "forfeit")
    with pytest.raises(InputError, match="row 0: the game is over"):
        envs.step(actions)
    again, info = envs.reset(options={"reset_mask": over})
    assert (again[1] == observations[1]).all()
    assert info["action_mask"].any(axis=1).all()


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_a_draw_sits_beside_a_decided_game(mode):
    name = "matclash_agents:matclash/scraplords-v0"
    envs = gymnasium.make_vec(name, 2, mode, seat=0, on_illegal="forfeit")
    _, info = envs.reset(seed=0, options={"setup": DRAWN})
    end_turn = gymnasium.make(name).action_names.index("end_turn")
    _, rewards, terminated, _, info = envs.step(np.array([info["action_mask"][0].argmin(), end_turn]))
    assert (rewards.tolist(), terminated.tolist()) == ([-1, 0], [True, True])
    assert info.get("final_info", info)["result"]["winner"].tolist() == [1, None]


@pytest.mark.parametrize("wrong", [None, -1, 25])
def test_an_illegal_action_names_its_row_and_changes_nothing(wrong):
    envs = gymnasium.make_vec(FOLKSTYLE, 4)
    _, info = envs.reset(seed=0)
    untouched, actions = copy.deepcopy(envs), info["action_mask"].argmax(axis=1)
    spoiled = actions.copy()
    spoiled[2] = info["action_mask"][2].argmin() if wrong is None else wrong
    with pytest.raises(IllegalAction, match=r"row 2: .*legal: "):
        envs.step(spoiled)
    assert (envs.step(actions)[0] == untouched.step(actions)[0]).all()


def test_a_failing_opponent_leaves_no_row_at_its_turn():
    opponent = LastLegal()
    envs = gymnasium.make_vec(FOLKSTYLE, 64, opponent=opponent)
    actions = envs.reset(seed=0)[1]["action_mask"].argmax(axis=1)
    opponent.probabilities = lambda observation, action_mask: 1 / 0
    with pytest.raises(InputError, match="LastLegal raised ZeroDivisionError"):
        envs.step(actions)
    with pytest.raises(InputError, match="reset"):
        envs.step(actions)


def test_an_endless_game_is_truncated_and_pays_nothing(monkeypatch):
    monkeypatch.setattr("matclash_agents.gym.seat_env.load_game", lambda *_: Counting())
    waiting = SimpleNamespace(probabilities=lambda _, mask: np.eye(mask.shape[1])[[WAIT] * len(mask)])
    envs = SeatVectorEnv("counting", 1, opponent=waiting, seat=0)
    envs.reset(seed=0)
    ends = [end for end in (envs.step([WAIT]) for _ in range(20)) if end[2] or end[3]]
    assert [each.tolist() for each in ends[0][1:4]] == [[0], [False], [True]]
    assert ends[0][4]["final_info"]["result"]["how"][0] == "truncated"


def test_each_row_is_rendered_for_the_learner():
    envs = gymnasium.make_vec(FOLKSTYLE, 2, opponent=LastLegal(), seat=1, render_mode="ansi")
    single = gymnasium.make(FOLKSTYLE, opponent=LastLegal(), seat=1, render_mode="ansi")
    envs.reset(seed=3)
    single.reset(seed=4)
    assert envs.render()[0] != envs.render()[1] == single.render()


def test_the_search_bot_can_be_the_opponent():
    assert np.isfinite(trace(gymnasium.make_vec(FOLKSTYLE, 2, opponent="search:4"), 0, 4)).all()


@pytest.mark.parametrize(
    ("options", "use", "message"),
    [
        ({"num_envs": 0}, None, "num_envs"),
        ({"seat": 2}, None, "seat"),
        ({"opponent": "heuristik"}, None, "heuristic"),
        ({"autoreset_mode": "never"}, None, "autoreset_mode"),
        ({}, lambda envs: envs.step([0, 0]), "reset"),
        ({}, lambda envs: envs.reset(seed=[1]), "seed"),
        ({}, lambda envs: envs.reset(seed=-1), "seed"),
        ({}, lambda envs: envs.reset(options={"reset_mask": [1]}), "reset_mask"),
        ({}, lambda envs: envs.reset(options={"setup": {"hand": []}}), "hands"),
        ({}, lambda envs: (envs.reset(), envs.step([0.0, 1.0])), "integers of shape"),
    ],
)
def test_bad_input_is_named(options, use, message):
    with pytest.raises(InputError, match=message):
        use(gymnasium.make_vec(FOLKSTYLE, **{"num_envs": 2} | options))


def test_a_learner_that_never_gets_to_move_is_told(monkeypatch):
    monkeypatch.setattr("matclash_agents.gym.vector_env.MAX_DEALS", 3)
    envs = gymnasium.make_vec("matclash_agents:matclash/scraplords-v0", 1, opponent="random", seat=1)
    with pytest.raises(InputError, match="before seat 1 could move"):
        envs.reset(options={"setup": DRAWN})


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_a_step_limit_cuts_games_off_as_gymnasiums_does(mode):
    name = "matclash_agents:matclash/folkstyle-v0"
    shared = {
        "max_episode_steps": 4,
        "disable_env_checker": True,
        "opponent": "user_bots:first_legal",
        "seat": 0,
    }
    ours = gymnasium.make_vec(name, 64, autoreset_mode=mode, **shared)
    stock = gymnasium.make_vec(name, 64, "sync", {"autoreset_mode": mode}, **shared)
    (_, info), _ = ours.reset(seed=0), stock.reset(seed=0)
    first_game, cut, lengths = np.ones(64, bool), 0, np.zeros(64)
    theirs = info
    for _ in range(4):
        _, rewards, terminated, truncated, info = ours.step(info["action_mask"].argmax(axis=1))
        _, paid, ended, stopped, theirs = stock.step(theirs["action_mask"].argmax(axis=1))
        for found, expected in ((rewards, paid), (terminated, ended), (truncated, stopped)):
            assert (found == expected)[first_game].all()
        cut += (truncated & ~terminated & first_game).sum()
        lengths += first_game
        first_game &= ~(terminated | truncated)
    assert (first_game.sum(), lengths.max()) == (0, 4)
    assert cut > 0
    assert not ours.step(info["action_mask"].argmax(axis=1))[3][lengths == 4].any()
