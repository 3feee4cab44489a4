"""The search and the proofs' loop, on made-up figures whose best mend is known."""

import zlib
from types import SimpleNamespace

import numpy as np
import pytest

from matclash_audit.balancer.budget import QUICK
from matclash_audit.balancer.document import described
from matclash_audit.balancer.mended import as_file
from matclash_audit.balancer.proof import Found, Proof
from matclash_audit.balancer.run import Balancer
from matclash_audit.balancer.settings import settings_of
from matclash_audit.balancer.space import Space
from matclash_audit.estimates import Estimate
from matclash_audit.goals import judge, read_goals
from matclash_audit.play.jobs import Jobs
from matclash_audit.trials import TrialBot, Trials
from matclash_env.registry import load_game

FREE = (
    "deck.pin",
    "deck.wild",
    "deck.escape",
    "deck.defense",
    "deck.takedown",
    "rules.hand_size",
    "rules.must_play",
)
LUNGE = {"cards": {"lunge": {"like": "takedown", "count": 4, "points": 9, "ability": "on play: draw 1"}}}


def readings(model, game, games, seed):
    """The model's figures, with the noise of so many games."""
    rng = np.random.default_rng([seed, zlib.crc32(repr((game.full_config(), games)).encode())])
    settings = SimpleNamespace(**game.config.deck, **dict(game.config.rules), last=game.config.cards[-1])
    found = {}
    for name, value in ({"length": 20, "warning.many_draws": -0.2} | model(settings)).items():
        unit = "steps" if name == "length" else "points" if name.startswith(("warning", "worth")) else "share"
        error = (5 if unit == "steps" else 0.5) / games**0.5
        found[name] = Estimate(value + error * rng.normal(), error, games, unit)
    return found


def own_changes(mend):
    return {change["key"]: change["to"] for change in mend["changes"] if not change["traded"]}


@pytest.fixture
def mend(monkeypatch):
    def mend(model, *goals, in_proofs=None, config=None, keep=()):
        proved = []

        def prove(game, seed, _):
            proved.append(game)
            found = readings(in_proofs or model, game, 60_000, seed)
            warned = [name for name in found if name.startswith("warning") and found[name].value > 0]
            findings = [
                Found(
                    name,
                    {"severity": "warning", "title": name, "cards": name.split(".")[2:], "inherited": False},
                    True,
                )
                for name in warned
            ]
            judged = [judge(goal, found) for goal in aims]
            return Proof(game, findings, None, TrialBot("", None, game), {}, found, judged)

        game = load_game("folkstyle", config)
        aims = read_goals(game, goals)
        monkeypatch.setattr(
            Trials, "play", lambda self, games, size, _: [readings(model, g, size, self.seed) for g in games]
        )
        prover = SimpleNamespace(goals=aims, sizes=QUICK, effort=1, saved={}, prove=prove)
        free = [one for one in settings_of(game) if one.name in FREE or "lunge" in one.cards]
        free = [one for one in free if not one.name.startswith(keep)]
        result = described(
            Balancer(as_file(config or {}), game, free, prover, 0, Jobs(None, lambda *_: None)).run()
        )
        return SimpleNamespace(
            **result | {"changes": own_changes(result), "proofs": len(proved) - 1, "whole": result}
        )

    return mend


def test_a_config_that_meets_the_goals_is_left_alone(mend):
    found = mend(lambda s: {"starter": 0.505 + 0.01 * (s.wild - 2)}, "starter=48%..52%")
    assert (found.met, found.changes, found.proofs) == (True, {}, 0)


def test_one_change_is_preferred_to_two_and_is_no_larger_than_it_must_be(mend):
    def model(s):
        return {"ending.fall": 0.5 - 0.05 * (s.defense - 9) - 0.06 * min(s.wild - 2, 1) - 0.06 * s.must_play}

    found = mend(model, "ending.fall=..39%")
    assert found.met
    assert {one["key"]: one["to"] for one in found.whole["changes"]} == {
        "deck.defense": 12,
        "deck.takedown": 7,
    }


def test_a_far_bound_does_not_narrow_the_goal(mend):
    found = mend(lambda s: {"length": 20 + 3 * (s.hand_size - 9)}, "length=25..100000")
    assert (found.met, found.changes) == (True, {"rules.hand_size": 11})


def test_a_side_effect_on_another_goal_is_undone_by_a_second_change(mend):
    def model(s):
        return {"starter": 0.58 - 0.08 * s.must_play, "length": 20 + 8 * s.must_play + 2 * (s.hand_size - 9)}

    found = mend(model, "starter=48%..52%", "length=18..21")
    assert (found.met, found.changes) == (True, {"rules.must_play": True, "rules.hand_size": 5})


def test_a_change_that_brings_a_warning_gives_way_to_one_that_does_not(mend):
    def model(s):
        starter = 0.58 - 0.08 * (s.escape > 6) - 0.08 * (s.wild > 3)
        return {"starter": starter, "warning.many_draws": 0.1 if s.escape > 6 else -0.2}

    assert mend(model, "starter=48%..52%").changes.keys() == {"deck.wild"}


def test_with_no_goal_the_warnings_go(mend):
    found = mend(lambda s: {"warning.many_draws": 0.15 - 0.1 * (s.pin - 1)})
    assert (found.met, found.changes) == (True, {"deck.pin": 3})


def test_only_the_proof_can_say_that_a_goal_is_met(mend):
    found = mend(
        lambda s: {"starter": 0.58 - 0.08 * s.must_play},
        "starter=48%..52%",
        in_proofs=lambda s: {"starter": 0.58},
    )
    assert (found.met, found.changes) == (False, {})
    assert found.proofs >= 1


def test_a_failed_proof_corrects_the_search(mend):
    found = mend(
        lambda s: {"starter": 0.58 - 0.04 * (s.defense - 9)},
        "starter=48%..52%",
        in_proofs=lambda s: {"starter": 0.58 - 0.025 * (s.defense - 9)},
    )
    assert (found.met, found.changes, found.proofs) == (True, {"deck.defense": 12}, 2)


def test_goals_that_pull_against_each_other_are_named(mend):
    def model(s):
        return {"starter": 0.58 - 0.08 * s.must_play, "length": 20 + 8 * s.must_play, "draws": 0.3}

    found = mend(model, "starter=48%..52%", "length=..22", "draws=..10%")
    assert not found.met
    assert sorted(sorted(conflict["goals"]) for conflict in found.conflicts) == [
        ["draws=..10%"],
        ["length=..22", "starter=48%..52%"],
    ]


def test_a_goal_too_narrow_to_prove_changes_nothing(mend):
    found = mend(lambda s: {"starter": 0.5 + 0.03 * (s.wild - 2)}, "starter=49.7%..50.3%")
    assert (found.met, found.changes) == (False, {})
    assert "Widen the goal" in found.conflicts[0]["reason"]


def by_the_card(s):
    """Lunge's points, its copies or a condition on its ability would each do, and so would a rule."""
    strength = (s.last.points - 3) / 6 * s.lunge / 4 * (0.1 if "if" in s.last.ability else 1)
    return {"starter": 0.5 + 0.06 * strength * (not s.must_play), "use.lunge": 0.8}


def test_the_guilty_cards_numbers_come_first_and_its_copies_and_wording_are_offered_too(mend):
    found = mend(by_the_card, "starter=47%..53%", config=LUNGE)
    assert (found.met, list(found.changes)) == (True, ["cards.lunge.points"])
    copies, wording = found.alternatives
    assert [(one["key"], one["to"]) for one in copies["changes"]] == [
        ("deck.lunge", 1),
        ("deck.takedown", 13),
    ]
    assert "if" in own_changes(wording)["cards.lunge.ability"]
    assert all(one["effects"].keys() >= {"starter", "length", "use.lunge"} for one in (found.whole, copies))
    assert found.whole["changes"][0]["without"]["starter"]["interval"][0] > 0


def test_the_rules_change_only_when_the_card_cannot_do_and_the_summary_says_so(mend):
    found = mend(lambda s: {"starter": 0.58 - 0.08 * s.must_play}, "starter=48%..52%", config=LUNGE)
    assert found.changes == {"rules.must_play": True}
    assert "It changes more than Lunge, since no change to the numbers" in found.summary


def test_a_mend_that_leaves_the_card_unplayed_gives_way(mend):
    def model(s):
        return by_the_card(s) | {"use.lunge": 0.8 if s.last.points > 6 else 0.01}

    assert mend(model, "starter=47%..53%", config=LUNGE).changes == {"deck.lunge": 1}


def test_a_card_that_is_too_strong_is_not_multiplied_to_meet_a_goal(mend):
    def model(s):
        return {"worth.lunge": 0.4 / s.lunge * s.last.points / 9}

    found = mend(model, "worth.lunge=..5%", config=LUNGE, keep=("cards",))
    assert (found.met, found.changes) == (False, {})


def test_a_mend_that_spoils_another_figure_says_so_in_its_headline(mend):
    found = mend(
        lambda s: {"draws": 0.3 - 0.28 * s.must_play, "starter": 0.5 + 0.07 * s.must_play}, "draws=..10%"
    )
    assert found.met
    assert "But now whoever decides first wins 5" in found.summary


def test_no_rule_changes_to_make_an_own_card_look_fair(mend):
    found = mend(lambda s: {"warning.too_strong_card.lunge": 0.1 - 0.2 * s.must_play}, config=LUNGE)
    assert (found.met, found.changes) == (False, {})


def test_a_fault_on_a_face_is_mended_by_its_wording_and_the_mend_names_it(mend):
    def model(s):
        return {"warning.never_fires.lunge": 0.5} if "top" in s.last.ability else {}

    found = mend(
        model, config={"cards": {"lunge": {"like": "takedown", "ability": "on play, if on top: draw 1"}}}
    )
    assert found.changes == {"cards.lunge.ability": "on play: draw 1"}
    assert found.whole["changes"][0]["clears"] == ["warning.never_fires.lunge"]


def test_a_number_comes_down_only_as_far_as_it_must(mend):
    def model(s):
        return {"warning.too_strong_card.lunge": 0.06 if s.last.points > 6 else -0.04}

    found = mend(model, config={"cards": {"lunge": {"like": "takedown", "points": 12}}})
    assert found.changes == {"cards.lunge.points": 6}


@pytest.mark.parametrize("can_be_curbed", [True, False])
def test_a_card_is_left_just_like_its_model_only_if_nothing_milder_holds(mend, can_be_curbed):
    def model(s):
        curbs = can_be_curbed * (("if" in s.last.ability) + ("draw 1" in s.last.ability))
        return {"warning.too_strong_card.lunge": 0.15 - 0.1 * curbs if s.last.ability else -0.05}

    found = mend(model, config={"cards": {"lunge": {"like": "takedown", "ability": "on play: draw 2"}}})
    assert found.met
    assert ("That leaves Lunge just like Takedown" in found.summary) != can_be_curbed
    assert found.alternatives == []


def test_a_drawback_is_curbed_only_on_a_card_that_is_not_too_strong():
    game = load_game("folkstyle", {"cards": {"lunge": {"like": "takedown", "ability": "on play: discard 3"}}})
    [easing] = [one for one in settings_of(game) if one.choices and "lunge" in one.cards]
    assert Space(game, [easing]).values_near({}, easing)[-1] == ""
    assert Space(game, [easing], ["lunge"]).values_near({}, easing) == []


def test_a_goal_that_is_met_does_not_hide_a_warning_that_is_left(mend):
    def model(s):
        return {"worth.lunge": 0.01 * s.last.points, "warning.too_strong_card.lunge": 0.1}

    found = mend(model, "worth.lunge=..8%", config=LUNGE)
    assert found.met
    assert found.summary.endswith("A warning is left. warning.too_strong_card.lunge")


def test_a_fair_start_is_not_bought_by_bending_the_deck_round_a_broken_card(mend):
    def model(s):
        is_broken = s.last.ability == "on play: play again"
        starter = 0.55 + 0.03 * is_broken - 0.008 * (s.escape - 6) - 0.05 * s.must_play
        return {"starter": starter} | ({"warning.unanswerable.lunge": 0.5} if is_broken else {})

    config = {"cards": {"lunge": {"like": "takedown", "count": 3, "ability": "on play: play again"}}}
    found = mend(model, "starter=48%..52%", config=config)
    assert found.changes == {"cards.lunge.ability": "on scoring: play again", "rules.must_play": True}
    assert "It changes more than Lunge" in found.summary
