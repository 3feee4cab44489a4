"""The guide's example game gets every command, with no trained bot of its own."""

import importlib
import io
import json
import re
import textwrap

import pytest

import matclash_env
from matclash_app.cli import main
from support import AGENTS, ROOT, check_random_play, positions, seen_by

SMALL = {"games": 256, "rollout": 16, "minibatch": 512, "trunk": [32], "threads": 1, "device": "cpu"}


@pytest.fixture(autouse=True)
def _sparring(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "examples" / "own_game")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.json").write_text(json.dumps(SMALL))
    matclash_env.register(importlib.import_module("sparring").Sparring)


@pytest.fixture
def matclash(capsys):
    def run(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("config", [None, "short", {"deck": {"jab": 0}, "rules": {"hand_size": 4}}])
def test_it_keeps_its_cards_and_its_secrets(config):
    check_random_play("sparring", config, steps=100)
    changed = 0
    for seed, env in enumerate(positions(matclash_env.make("sparring", config), 50)):
        twin = env.redeal(AGENTS[0], seed)
        assert seen_by(twin, AGENTS[0]) == seen_by(env, AGENTS[0])
        assert twin.game.violations(twin._record()) == []
        changed += twin.view(AGENTS[1])["hand"] != env.view(AGENTS[1])["hand"]
    assert changed > 5


def test_a_deck_that_is_too_small_is_refused():
    with pytest.raises(matclash_env.InputError, match="too small for two hands of 10"):
        matclash_env.make("sparring", {"rules": {"hand_size": 10}})


def test_it_is_learned_and_exploited(matclash):
    matclash("train sparring --steps 4e5 --recipe small.json --out run")
    assert matclash("eval sparring run random")["interval"][0] > 0.65
    exploited = matclash("exploit sparring random --steps 3e5 --recipe small.json --games 1000")
    assert list(exploited["starts"]) == ["fresh"]
    assert exploited["interval"][0] > 0.65


def test_it_is_audited(matclash):
    audit = matclash("audit sparring --quick --effort 0.01 --out audit --workers 1")
    assert audit["coverage"]["games"] > 100
    assert [finding for finding in audit["findings"] if finding["severity"] == "error"] == []


def test_it_is_played_in_the_terminal(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("rules\nhint\n" + "1\n" * 5))
    assert main(["play", "sparring", "--seed", "1"]) == 0
    screen = capsys.readouterr().out
    assert "Beats a" in screen
    assert len(re.findall(r"Player . (?:attacks|answers) with", screen)) == 10


def test_the_guides_smallest_game_runs():
    """Its block is fenced as `py`, because the test of all the docs would leave the game registered."""
    code, *excerpts = re.findall(
        r"```py\n(.*?)```", (ROOT / "docs" / "own_game.md").read_text("utf-8"), re.DOTALL
    )
    example = (ROOT / "examples" / "own_game" / "sparring" / "game.py").read_text("utf-8")
    assert all(textwrap.indent(textwrap.dedent(excerpt), "    ") in example for excerpt in excerpts)
    names = {"__name__": "guide"}
    exec(code, names)
    played = names["matclash_agents"].evaluate("dare", "random", "random", games=400)
    assert played["draws"] == played["endings"]["fold"] == pytest.approx(200, abs=40)
    check_random_play("dare", None, steps=20)


def test_its_zones_give_it_a_setup_with_nulls():
    env = matclash_env.make("sparring")
    env.reset(seed=0, options={"setup": {"first": 1, "hands": [["jab", None], ["hook", "hook"]]}})
    view = env.view(env.agent_selection)
    assert (view["seat"], view["hand"], view["hand_sizes"]) == (1, ["hook", "hook"], [2, 2])
    with pytest.raises(matclash_env.InputError, match="both need the same number"):
        env.reset(options={"setup": {"hands": [["jab"], []]}})
