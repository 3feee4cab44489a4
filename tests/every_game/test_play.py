"""What holds in every position of every game."""

import copy
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import matclash_env
from matclash_env.replay import Replay, play_back, read_replay, write_replay
from support import AGENTS, EVERY_CONFIG, check_random_play, is_over, positions, random_action, seen_by


@pytest.mark.parametrize(("name", "config"), EVERY_CONFIG)
def test_cards_are_conserved_a_move_is_always_there_and_games_end(name, config):
    check_random_play(name, config, steps=2000)


def test_rewards_sum_to_zero_and_reach_both_seats_once(game):
    env, rng = matclash_env.make(game), np.random.default_rng(0)
    for seed in range(20):
        env.reset(seed=seed)
        paid = []
        for agent in env.agent_iter():
            _, reward, terminated, _, info = env.last()
            if terminated:
                paid.append((agent, reward))
                winner = info["result"]["winner"]
            else:
                assert reward == 0
            env.step(None if terminated else random_action(env, rng))
        expected = {0: [1, -1], 1: [-1, 1], None: [0, 0]}[winner]
        assert sorted(paid) == list(zip(AGENTS, expected, strict=True))


def test_views_are_plain_and_match_the_masks(game):
    for env in positions(matclash_env.make(game), 400):
        for agent in AGENTS:
            view = env.view(agent)
            assert json.loads(json.dumps(view)) == view
            assert view["hand"] == sorted(view["hand"])
            assert view["legal"] == [
                env.action_names[i] for i in np.flatnonzero(env.observe(agent)["action_mask"])
            ]
            assert view["to_move"] == (None if is_over(env) else AGENTS.index(env.agent_selection))
            assert (view["result"] is not None) == is_over(env)


def test_fields_tile_the_observation(game):
    env = matclash_env.make(game)
    covered = [index for part in env.observation_fields.values() for index in range(part.start, part.stop)]
    assert covered == list(range(env.observation_space("player_0")["observation"].shape[0]))


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_game_plays_on_alike_and_apart(game, duplicate):
    env, rng = matclash_env.make(game), np.random.default_rng(1)
    env.reset(seed=1)
    for _ in range(3):
        env.step(random_action(env, rng))
    twin, untouched, at_the_copy = duplicate(env), duplicate(env), seen_by(env, "player_0")
    while not is_over(env):
        action = random_action(env, rng)
        env.step(action)
        twin.step(action)
        assert seen_by(twin, "player_0") == seen_by(env, "player_0")
    assert seen_by(untouched, "player_0") == at_the_copy
    env.reset()
    twin.reset()
    assert seen_by(twin, "player_1") == seen_by(env, "player_1")


@pytest.mark.slow
def test_a_seed_gives_one_game_in_any_process(game):
    script = f"import json, matclash_env; env = matclash_env.make({game!r}); env.reset(seed=5);"
    script += "print(json.dumps(env.view('player_0')))"
    elsewhere = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    env = matclash_env.make(game)
    env.reset(seed=5)
    assert json.loads(elsewhere) == env.view("player_0")


def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(game):
    env = matclash_env.make(game)
    env.reset(seed=0)
    before, view = env._state.copy(), env.view(env.agent_selection)
    masked = next(index for index, name in enumerate(env.action_names) if name not in view["legal"])
    for action in (masked, -1, len(env.action_names), 2**70, None, 0.5, view["legal"][0]):
        with pytest.raises(matclash_env.IllegalAction, match=f"legal: {view['legal'][0]}"):
            env.step(action)
        assert (env._state == before).all()


def test_an_illegal_action_can_forfeit_instead(game):
    env = matclash_env.make(game, on_illegal="forfeit")
    env.reset(seed=0)
    offender = env.agent_selection
    env.step(int(env.observe(offender)["action_mask"].argmin()))
    assert env.rewards[offender] == -1
    assert env.view(offender)["result"] == {"winner": 1 - AGENTS.index(offender), "how": "forfeit"}


@pytest.mark.parametrize(("name", "config"), EVERY_CONFIG)
def test_the_full_config_reads_back_and_survives_reset(name, config):
    env = matclash_env.make(name, config)
    full = env.config
    env.reset(seed=1)
    env.reset()
    assert env.config == full
    assert (matclash_env.make(name, json.loads(json.dumps(full)))._tables == env._tables).all()


def test_an_unknown_setup_key_is_refused_and_the_game_goes_on(game):
    env = matclash_env.make(game)
    env.reset(seed=1)
    before = seen_by(env, "player_0")
    with pytest.raises(ValueError, match="setup: unknown key 'nonsense'"):
        env.reset(seed=2, options={"setup": {"nonsense": 1}})
    assert seen_by(env, "player_0") == before


def test_written_replays_play_back_with_a_line_for_each_move(game, tmp_path):
    env, rng = matclash_env.make(game), np.random.default_rng(2)
    for seed in range(5):
        env.reset(seed=seed)
        moves = []
        while not is_over(env):
            moves.append(env.action_names[action := random_action(env, rng)])
            env.step(action)
        replay = Replay(env.game, seed, moves, expect=env.view("player_0"))
        write_replay(tmp_path / "game.yaml", replay, force=True)
        playback = play_back(read_replay(tmp_path / "game.yaml"))
        assert playback.failures == []
        assert playback.view == env.view("player_0")
        assert len(list(filter(None, playback.commentary))) == len(moves)


def test_human_rendering_prints_what_ansi_returns(game, capsys):
    printed, returned = (
        matclash_env.make(game, render_mode="human"),
        matclash_env.make(game, render_mode="ansi"),
    )
    printed.reset(seed=3)
    returned.reset(seed=3)
    assert capsys.readouterr().out.strip() == returned.render().strip()
    assert returned.view(returned.agent_selection)["legal"][0] in returned.render()
