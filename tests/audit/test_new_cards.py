"""The verdict on a designer's own cards."""

import re
import subprocess
import sys

import numpy as np
import pytest

from matclash_app.cli import main
from matclash_audit.estimates import Estimate, share
from matclash_audit.faces import face_findings
from matclash_audit.goals import read_goals
from matclash_audit.judging import judge_card
from matclash_audit.measures.dominance import dominated_cards
from matclash_audit.play.playing import new_deals
from matclash_audit.trials import TrialBot
from matclash_audit.versions import Versions
from matclash_audit.weighing import weigh
from matclash_audit.yardstick import YardstickDeck
from matclash_env import InputError
from matclash_env.registry import load_game
from matclash_env.replay import read_replay

HAYMAKER = {"like": "stalling", "count": 3, "ability": "on play: score 6"}
TWO_DECKS = [{"tin_scout": 9, "bolts": 4}, {"rivet_rat": 9, "bolts": 2}]


def versions(game, config, earlier=None):
    return Versions(load_game(game, config), load_game(game, earlier))


def yardstick(game, config):
    both = versions(game, config)
    return YardstickDeck.of(both, both.own_cards())


@pytest.mark.parametrize(
    ("game", "config", "own"),
    [
        ("folkstyle", {"deck": {"pin": 3}, "rules": {"draws": 1}}, {}),
        ("folkstyle", {"cards": {"takedown": {"label": "Shot"}}}, {}),
        # Takedown's list of answers grows by the new card, and that is no change of Takedown.
        ("folkstyle", {"cards": {"sprawl": {"like": "defense"}}}, {"sprawl": "defense"}),
        ("folkstyle", {"cards": {"takedown": {"answered_by": ["clone"]}}}, {"takedown": "changed"}),
        ("folkstyle", {"cards": {"odd": {"like": "pin", "answered_by": ["wild", "clone"]}}}, {"odd": "pin"}),
        (
            "scraplords",
            {
                "cards": {
                    "odd": {"type": "perk", "count": 2, "ability": "in the Back-Lot: friends get attack +1"}
                }
            },
            {"odd": None},
        ),
        ("scuffle", {"cards": {"lift": {"like": "takedown", "count": 6, "points": 4}}}, {"lift": "takedown"}),
        ("scuffle", {"cards": {"escape_blue_green": {"points": 2}}}, {"escape_blue_green": "changed"}),
        (
            "scraplords",
            {"cards": {"ox": {"like": "crane_queen", "count": 2, "attack": 3}}},
            {"ox": "crane_queen"},
        ),
        ("scraplords", {"cards": {"ox": {"like": "crane_queen", "count": 0}}}, {}),
        ("grapple", "armed", {}),
    ],
)
def test_new_and_changed_cards_are_told_from_the_rest_and_have_their_models(game, config, own):
    both = versions(game, config)
    assert {one.name: "changed" if one.was else both.model_of(one) for one in both.own_cards()} == own


@pytest.mark.slow
def test_a_card_that_was_too_strong_in_the_last_version_too_does_not_pass(audited):
    last = {"cards": {"haymaker": HAYMAKER, "jab": {"like": "escape"}}}
    now = {"cards": {"haymaker": HAYMAKER | {"count": 1}, "jab": {"like": "escape", "points": 2}}}
    result = audited("folkstyle", now, since=last)
    assert [(one["card"], one["status"], one["verdict"], one["beside"]) for one in result["new_cards"]] == [
        ("haymaker", "unchanged", "too_strong", "Stalling"),
        ("jab", "changed", "fair", "Escape"),
    ]
    assert result["verdict"]["headline"].startswith("Needs work. Haymaker is too strong")


@pytest.mark.parametrize(
    ("game", "card", "model"),
    [
        ("folkstyle", {"like": "takedown", "points": 9}, "takedown"),
        ("scraplords", {"like": "bolts", "bonus": 1, "tags": ["x"]}, "bolts"),
    ],
)
def test_no_count_moves_the_deck_in_which_a_card_is_weighed(game, card, model):
    few, many = (
        yardstick(game, {"cards": {"new": card | {"count": count}}, "deck": {model: 10 - count}})
        for count in (2, 10)
    )
    assert few.game.identity == many.game.identity
    assert few.game.deck()[model] == 10


@pytest.mark.parametrize(
    ("game", "config", "name", "key", "was"),
    [
        ("folkstyle", {"cards": {"takedown": {"points": 9}}}, "takedown", "points", 3),
        ("scuffle", {"cards": {"takedown": {"points": 9}}}, "takedown", "points", 2),
        ("scraplords", {"cards": {"tin_scout": {"attack": 9}}}, "tin_scout", "attack", 1),
        ("scraplords", {"cards": {"tin_scout": {"attack": 9}}, "decks": TWO_DECKS}, "tin_scout", "attack", 1),
    ],
)
def test_a_changed_card_is_weighed_beside_its_earlier_self(game, config, name, key, was):
    deck = yardstick(game, config)
    earlier = [card for card in deck.game.config.cards if card.name == deck.models[name]]
    assert {getattr(card, key) for card in earlier} == {was}
    assert sum(count for card, count in deck.game.deck().items() if card.startswith("earlier")) >= 2


@pytest.mark.parametrize(
    ("worth", "error", "verdict"),
    [
        (0.12, 0.005, "too_strong"),
        (0.02, 0.005, "fair"),
        (-0.12, 0.005, "too_weak"),
        (0.02, 0.05, "unknown"),
        (0.12, 0.05, "unknown"),
    ],
)
def test_a_card_is_called_fair_or_faulty_only_on_enough_games(worth, error, verdict):
    both = versions("folkstyle", {"cards": {"new": {"like": "takedown"}}})
    deck = YardstickDeck.of(both, both.own_cards())
    readings = made_up(deck, "drawn") | {"drawn.new": Estimate(worth, error, 9000, "points")}
    judged = judge_card(deck, both.own_cards()[0], readings, 1)
    assert judged.verdict == verdict
    assert (judged.more_games is not None) == (verdict == "unknown")


def made_up(deck, way):
    """The other cards are worth -5 and +5 points in turn, and Takedown and the new card 0."""
    worths = {card: 0.05 * (-1) ** at for at, card in enumerate(deck.game.deck())} | {"takedown": 0, "new": 0}
    return {f"{way}.{card}": Estimate(value, 0.001, 9000, "points") for card, value in worths.items()}


@pytest.mark.parametrize(
    ("way", "played", "worth", "error", "verdict"),
    [
        ("opening", 0.9, 0.2, 0.02, "too_strong"),
        ("opening", 0.9, 0.072, 0.02, "unknown"),
        ("opening", 0.9, 0.05, 0.03, "fair"),
        ("forced", 0.1, 0.1, 0.01, "too_strong"),
        ("forced", 0.1, -0.12, 0.01, "too_weak"),
        ("forced", 0.1, -0.02, 0.01, "fair"),
        ("forced", 0.9, -0.12, 0.01, "fair"),
    ],
)
def test_a_card_must_be_fair_in_the_opening_hand_too_and_when_always_played(
    way, played, worth, error, verdict
):
    both = versions("folkstyle", {"cards": {"new": {"like": "takedown"}}})
    deck = YardstickDeck.of(both, both.own_cards())
    readings = made_up(deck, "drawn") | made_up(deck, way) | {"played.new": share(int(1000 * played), 1000)}
    readings[f"{way}.new"] = Estimate(worth, error, 3000, "points")
    judged = judge_card(deck, both.own_cards()[0], readings, 1)
    assert (judged.verdict, judged.beside.way) == (verdict, "drawn" if verdict == "fair" else way)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        ({"type": "perk", "ability": "at start of turn, from the Back-Lot: draw 3"}, "too_strong"),
        ({"like": "tin_scout", "defense": 1, "ability": "cannot move, cannot attack"}, "too_weak"),
    ],
)
def test_a_card_that_does_not_stack_or_that_the_bot_leaves_in_the_hand_is_found_out(card, verdict):
    both = versions("scraplords", {"cards": {"new": card | {"count": 8}}})
    deck, rng = YardstickDeck.of(both, both.own_cards()), np.random.default_rng(0)
    deals = new_deals(rng, 3000 if verdict == "too_strong" else 7000)  # Only half are played with it forced.
    readings = weigh(deck, TrialBot.general(deck.game).network(deck.game), deals, rng)
    assert judge_card(deck, both.own_cards()[0], readings, 1).verdict == verdict


@pytest.mark.parametrize(
    ("game", "card", "kinds"),
    [
        ("folkstyle", {"like": "escape", "points": 15}, ["outsized_number"]),
        ("folkstyle", {"like": "escape", "points": 14}, []),
        ("folkstyle", {"like": "escape", "points": 15, "ability": "on play: discard 9"}, []),
        (
            "folkstyle",
            {"like": "reversal", "ability": "on being stopped: score 2, go to top"},
            ["unanswerable"],
        ),
        ("folkstyle", {"like": "reversal", "ability": "on being stopped: score 2"}, []),
        (
            "scuffle",
            {"like": "near_fall_3", "count": 6, "ability": "on being stopped: score 3"},
            ["unanswerable"],
        ),
    ],
)
def test_a_face_shows_a_number_out_of_scale_and_an_answer_that_never_helps(game, card, kinds):
    assert [one["kind"] for one in face_findings(load_game(game, {"cards": {"new": card}}))] == kinds


def test_the_new_cards_come_first_and_what_the_standard_deck_has_too_comes_last(audited, tmp_path):
    result = audited(
        "folkstyle", {"cards": {"haymaker": HAYMAKER, "stand_up": {"like": "escape", "count": 2}}}
    )
    assert [(one["card"], one["verdict"], one["beside"]) for one in result["new_cards"]] == [
        ("haymaker", "too_strong", "Stalling"),
        ("stand_up", "fair", "Escape"),
    ]
    first = result["findings"][0]
    assert (first["kind"], first["cards"], first["inherited"]) == ("too_strong_card", ["haymaker"], False)
    assert result["verdict"]["headline"].startswith("Needs work. Haymaker is too strong")
    assert "Mat Beast" not in " ".join(result["verdict"]["next"])
    replay = read_replay(first["replay"])
    assert (replay.moves[replay.moment - 1], replay.note) == ("haymaker", first["title"])
    inherited = [one["inherited"] for one in result["findings"]]
    assert inherited == sorted(inherited)
    assert ["mat_beast"] in [one["cards"] for one in result["findings"] if one["inherited"]]
    page = (tmp_path / "report.html").read_text("utf-8").partition("<body>")[2]
    assert not re.findall(r"cards\.\w+|deck\.\w+|--[a-z]+|mat_beast is", page)
    assert page.index("Your new and changed cards") < page.index("An <b>edge</b> of") < page.index("Findings")


@pytest.mark.slow
def test_too_few_games_give_no_green_verdict_and_say_what_it_would_take(audited, monkeypatch):
    monkeypatch.setattr("matclash_audit.measures.new_cards._ROUNDS", [0.25])
    result = audited("folkstyle", {"cards": {"stand_up": {"like": "escape", "count": 2}}}, effort=0.01)
    assert (result["verdict"]["level"], result["new_cards"][0]["verdict"]) == ("unknown", "unknown")
    assert f"about {result['new_cards'][0]['more_games']} times as long." in result["verdict"]["headline"]


def test_a_stand_in_is_not_judged_and_a_finding_that_rests_on_it_says_so(audited):
    config = {"cards": {"ogre": {"like": "mat_beast", "count": 8, "stand_in": True}}}
    result = audited("folkstyle", config, goals=["ending.fall=..20%", "worth=..90"], effort=0.05)
    assert result["new_cards"] == []
    assert [one["kind"] for one in result["findings"] if one["cards"] == ["ogre"]] == ["stand_in"]
    [missed] = [one for one in result["findings"] if one["kind"] == "missed_goal"]
    assert missed["leans_on"] == ["ogre"]
    assert "Ogre" not in missed["advice"]
    with pytest.raises(InputError, match="is a stand-in"):
        read_goals(load_game("folkstyle", config), ["worth.ogre=..5%"])


def test_the_faces_name_the_stand_ins():
    [note] = face_findings(load_game("scraplords", {"cards": {"rust": {"stand_in": True}}}))
    assert (note["kind"], note["severity"], note["cards"]) == ("stand_in", "info", ["rust"])


def test_a_fault_on_a_cards_face_is_a_warning_unless_the_card_is_a_stand_in():
    card = {"like": "takedown", "ability": "on play, if on top: score 3"}
    [found] = face_findings(load_game("folkstyle", {"cards": {"crotch": card}}))
    assert (found["kind"], found["severity"], found["cards"][0]) == ("never_fires", "warning", "crotch")
    [found] = face_findings(load_game("folkstyle", {"cards": {"crotch": card | {"stand_in": True}}}))
    assert found["kind"] == "stand_in"


@pytest.mark.parametrize(("condition", "is_better"), [("behind", True), ("on top", False)])
def test_an_ability_that_never_fires_makes_no_card_better(condition, is_better):
    card = {"like": "takedown", "ability": f"on play, if {condition}: score 3"}
    notes = dominated_cards(versions("folkstyle", {"cards": {"crotch": card}}), {})
    assert any("crotch" in note.summary for note in notes) == is_better


def test_the_faces_load_no_bot():
    script = "import sys, matclash_audit.faces; assert not {'torch', 'matclash_agents'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("game", "model", "ability", "told"),
    [
        ("folkstyle", "takedown", "on play: play again", "Odd can never be answered"),
        ("folkstyle", "takedown", "on play, if on top: score 3", "never fires"),
        ("scraplords", "tin_scout", "always: cap attacks on it at 3", "No attack can beat Odd"),
    ],
)
def test_the_command_tells_of_a_broken_card_before_any_play(game, model, ability, told, tmp_path, capsys):
    (file := tmp_path / "mine.yaml").write_text(
        f"cards: {{odd: {{like: {model}, count: 2, ability: '{ability}'}}}}"
    )
    main(["check", game, "--config", str(file)])
    assert told in " ".join("".join(capsys.readouterr()).split())
