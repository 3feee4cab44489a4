"""Faults in a game's code, which the audit knows nothing about.

The budgets let the untrained explorers find each by themselves, since training varies with the processor.
"""

import dataclasses
import json

import numpy as np
import pytest

from faulty_game import Fault
from matclash_app.cli import main
from matclash_audit import audit
from matclash_env import InputError, registry
from matclash_env.protocol import rule
from matclash_env.replay import play_back, read_replay
from toy_game import Counting

pytestmark = pytest.mark.usefixtures("faulty")


@pytest.fixture
def errors(audited):
    def errors(fault, seed=0, effort=0.04):
        findings = audited("faulty", {"fault": int(fault)}, effort=effort, seed=seed)["findings"]
        return [finding for finding in findings if finding["severity"] == "error"]

    return errors


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_the_sound_game_has_no_error(errors, seed):
    assert errors(Fault.NONE, seed) == []


@pytest.mark.parametrize(
    ("fault", "seed"),
    [
        (Fault.LOOP, 0),
        pytest.param(Fault.TICKING_LOOP, 0, marks=pytest.mark.slow),
        pytest.param(Fault.LOOP, 1, marks=pytest.mark.slow),
    ],
)
def test_a_loop_is_found_and_shown_by_two_laps(errors, fault, seed):
    [loop] = errors(fault, seed)
    assert (loop["kind"], loop["cards"]) == ("loop", ["feint"])
    moves = read_replay(loop["replay"]).moves
    assert len(moves) <= 4
    assert set(moves) <= {"feint", "pass"}


@pytest.mark.parametrize(
    ("fault", "seed", "card", "where"),
    [
        (Fault.LEAKING_OBSERVATION, 0, "uppercut", "the observation's 'hunch'"),
        pytest.param(Fault.LEAKING_OBSERVATION, 1, "uppercut", "observation's", marks=pytest.mark.slow),
        pytest.param(Fault.LEAKING_VIEW, 0, "hook", "the view's 'danger'", marks=pytest.mark.slow),
        pytest.param(Fault.LEAKING_NARRATION, 0, "feint", "the narration of", marks=pytest.mark.slow),
    ],
)
def test_a_leak_is_traced_to_its_card(errors, fault, seed, card, where):
    [leak] = errors(fault, seed)
    assert (leak["kind"], leak["cards"]) == ("leak", [card])
    assert where in leak["summary"]
    assert read_replay(leak["replay"]).moves == []


@pytest.mark.slow
def test_a_reaction_that_is_asked_for_only_when_it_is_held_is_a_leak(errors):
    [leak] = errors(Fault.TELLING_REACTION, effort=0.1)
    assert (leak["kind"], "whose turn it is after jab" in leak["summary"]) == ("leak", True)


@pytest.mark.slow
def test_a_card_that_a_redeal_never_moves_is_a_leak(errors):
    [leak] = errors(Fault.LAZY_REDEAL, effort=0.1)
    assert (leak["kind"], leak["cards"]) == ("leak", ["jab"])
    assert "a redeal never moves" in leak["summary"]
    assert read_replay(leak["replay"]).moves == []


@pytest.mark.slow
def test_a_leak_in_a_rare_position_is_found_too(errors):
    [leak] = errors(Fault.RARE_LEAK)
    assert (leak["kind"], leak["cards"]) == ("leak", ["uppercut"])
    assert read_replay(leak["replay"]).moves == ["jab"] * 4


@pytest.mark.parametrize(
    ("fault", "words", "shortest"),
    [
        (Fault.LOST_CARD, "4 of 'hook' are in play, but the deck has 5", ["jab", "hook"]),
        pytest.param(Fault.NO_MOVE, "has no legal action", ["uppercut"] * 3, marks=pytest.mark.slow),
        pytest.param(
            Fault.OUT_OF_RANGE,
            "field 'passes' leaves its range",
            ["hook", "hook", "hook", "pass"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_broken_invariant_comes_with_the_shortest_way_there(errors, fault, words, shortest):
    [broken] = errors(fault)
    assert broken["kind"] == "broken_invariant"
    assert words in broken["summary"]
    assert read_replay(broken["replay"]).moves == shortest
    assert set(broken["cards"]) == {shortest[-1]} - {"pass"}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Fault.THIRD_SEAT, "set to_move to 2"),
        pytest.param(Fault.THIRD_WINNER, "finished with winner 2", marks=pytest.mark.slow),
    ],
)
@pytest.mark.usefixtures("audited")
def test_a_seat_that_is_none_stops_the_audit_with_an_error_and_a_replay(tmp_path, fault, words):
    result = audit(
        "faulty", tmp_path, config={"fault": int(fault)}, against={}, effort=0.01, quick=True, workers=1
    )
    [broken] = result["findings"]
    assert (broken["kind"], broken["severity"], result["checkpoint"]) == ("broken_rule", "error", None)
    assert f"the rule 'apply' {words}" in broken["summary"]
    assert result.keys() >= result["against"].keys() - {"changes", "comparison"}
    assert "The audit stopped here" in (tmp_path / "report.html").read_text("utf-8")
    replay = read_replay(broken["replay"])
    assert replay.moves.count("hook") == 2
    assert len(replay.moves) <= 3
    with pytest.raises(InputError, match=words):
        play_back(replay)


@rule
def reset_by_numpy(s, r):
    s.to_move = np.random.randint(2)


class Unseeded(Counting):
    name = "unseeded"
    core = dataclasses.replace(Counting.core, name="unseeded", reset=reset_by_numpy)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_rule_that_calls_np_random_is_an_error(tmp_path, monkeypatch, capsys, workers):
    monkeypatch.setitem(registry._games, (Unseeded.name, Unseeded.version), Unseeded)
    assert main(f"audit unseeded --out {tmp_path} --quick --workers {workers} --fail-on error".split()) == 1
    assert "A rule is broken" in capsys.readouterr().out
    [broken] = json.loads((tmp_path / "audit.json").read_text())["findings"]
    assert "the rule 'reset_by_numpy' calls np.random" in broken["summary"]
    assert broken["replay"] is None
