"""A released version of a game stays the same game: its deals, legal moves and encoding."""

import json
from pathlib import Path

import numpy as np
import pytest

import matclash_env
from matclash_env.registry import game_type
from release import playthroughs
from release.playthroughs import AGENTS, digest

PINS = sorted(Path(__file__).parent.glob("*/playthroughs/*.txt"))


@pytest.fixture(params=PINS, ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def pin(request):
    game, config, full, *lines = request.param.read_text().splitlines()
    config, full = (json.loads(line.split(" ", 1)[1]) for line in (config, full))
    return game.split()[1], config, full, lines


def assert_same(today, pinned):
    for number, (found, expected) in enumerate(zip(today, pinned, strict=False)):
        assert found == expected, "after:\n" + "\n".join(pinned[max(number - 6, 0) : number])
    assert len(today) == len(pinned)


def test_every_game_is_pinned_under_two_configs(game):
    version = game_type(game).versioned_name()
    pins = [path for path in PINS if path.read_text().startswith(f"game {version}\n")]
    assert {f"{game}-default", f"{game}-changed"} <= {path.stem for path in pins}
    assert all(path.read_text().count("\nplayer_") >= 100 for path in pins)


def test_the_games_are_played_as_released(pin):
    game, config, _, lines = pin
    assert_same(playthroughs.all_lines(game, config, playthroughs.games_in(lines)), lines)


def test_the_stored_full_config_gives_those_games_in_a_batch(pin):
    game, _, full, lines = pin
    batch = matclash_env.make_batch(game, 1, full)
    for line in lines:
        (word, rest), *parts = (part.split(" ", 1) for part in line.split(" | "))
        parts = dict(parts)
        if word == "seed":
            out = batch.reset(seeds=[int(rest)])
        elif word in AGENTS:
            seat = AGENTS.index(word)
            legal = [batch.action_names[index] for index in np.flatnonzero(out.action_mask[0])]
            found = out.player[0], digest(out.observation[0]), legal
            assert found == (seat, parts["seen"].split()[seat], parts["legal"].split()), line
            out = batch.step([batch.action_names.index(rest)])
        elif word == "end":
            rewards = {"0": [1, -1], "1": [-1, 1], "None": [0, 0]}[parts["winner"]]
            assert (batch.endings[out.how[0]], out.rewards[0].tolist()) == (rest, rewards), line
