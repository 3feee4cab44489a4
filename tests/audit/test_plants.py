"""Faults in a config, which the audit knows nothing about. Two seeds must agree on each."""

import pytest

from matclash_app.cli import main
from matclash_env.replay import play_back, read_replay

SEEDS = pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])


def serious(result, kind=None):
    return [f for f in result["findings"] if f["severity"] != "info" and kind in (None, f["kind"])]


@SEEDS
def test_the_unchanged_game_raises_no_warning(audited, seed):
    result = audited("folkstyle", seed=seed)
    assert serious(result) == []
    assert result["verdict"]["level"] == "clear"
    assert all(result["coverage"]["endings"].values())
    assert ["mat_beast"] in [f["cards"] for f in result["findings"] if f["kind"] == "strong_card"]


@SEEDS
def test_skipping_the_answer_to_a_threat_is_unanswerable(audited, seed):
    result = audited("folkstyle", {"rules": {"skip_threats": True}}, seed=seed)
    finding = result["findings"][0]
    assert (finding["kind"], finding["severity"]) == ("unanswerable_line", "warning")
    threats, skips = {"feet_to_back", "pin", "mat_beast"}, {"momentum", "stalling", "wild"}
    assert {"feet_to_back", "momentum", "stalling"} <= set(finding["cards"]) <= threats | skips
    replay = read_replay(finding["replay"])
    assert replay.moves == ["feet_to_back", "momentum"]
    assert replay.moment == finding["move"] == 2
    assert (finding["causes"][0]["key"], finding["causes"][0]["mends"]) == ("rules.skip_threats", True)
    assert result["verdict"]["headline"].startswith("Needs work. Playing Feet to Back, then Momentum wins")
    assert "Set 'Skip threats' back to no" in result["verdict"]["next"][0]
    assert play_back(replay).view["result"]["how"] == "fall"


@pytest.mark.slow
@SEEDS
def test_eight_mat_beasts_decide_the_game(audited, seed):
    [finding] = serious(audited("folkstyle", {"deck": {"mat_beast": 8}}, seed=seed), "decisive_card")
    assert finding["cards"] == ["mat_beast"]
    moves = read_replay(finding["replay"]).moves
    assert moves[finding["move"] - 1 :] == ["mat_beast", "pass"]
    assert finding["advice"].startswith("Put Mat Beast back to copies 1")


@pytest.mark.slow
@SEEDS
def test_cards_that_wait_for_a_thousand_transitions_are_dead(audited, seed):
    dead = serious(audited("folkstyle", {"rules": {"pin_after": 1000}}, effort=0.05, seed=seed), "dead_card")
    assert sorted(finding["cards"] for finding in dead) == [["mat_beast"], ["pin"]]


@pytest.mark.slow
def test_a_dual_is_judged_by_its_bouts(audited):
    [finding] = serious(audited("freestyle_dual", {"rules": {"skip_threats": True}}), "unanswerable_line")
    assert {"feet_to_back", "momentum"} <= set(finding["cards"])
    replay = read_replay(finding["replay"])
    assert len(replay.moves) == 2
    assert [bout["how"] for bout in play_back(replay).view["bouts"]] == ["fall"]


@pytest.mark.slow
def test_a_card_that_can_only_be_discarded_is_dead_in_a_list_of_ones_own(audited, tmp_path):
    scoring = {"type": "scoring", "count": 8, "defend": "blue", "points": 2}
    name = "<i>$x^$"
    cards = [
        {"name": "blue", "type": "action", "count": 20, "colour": "blue"},
        {"name": "trip", "position": "any", "attack": "blue", **scoring},
        {"name": name, "position": "any", "attack": "green", **scoring},
        {"name": "end_of_period", "type": "end_of_period", "count": 3},
    ]
    result = audited("scuffle", {"cards": cards})
    assert [finding["cards"] for finding in serious(result, "dead_card")] == [[name]]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;i&gt;$x^$ can never be played" in page
    assert name not in page


@pytest.mark.slow
def test_where_no_choice_matters_simple_policies_hold_their_own(audited):
    # With fewer games, a win rate of 50% barely clears the threshold of 45%.
    result = audited("folkstyle", {"rules": {"hand_size": 0, "draws": 0, "must_play": True}}, effort=0.3)
    assert {"mostly_luck", "simple_policy", "few_choices"} <= {finding["kind"] for finding in serious(result)}


@pytest.mark.slow
def test_a_new_card_with_an_ability_is_audited_from_a_spreadsheet(audited, tmp_path):
    typed, sheet = tmp_path / "cards.yaml", tmp_path / "cards.xlsx"
    typed.write_text('cards: {haymaker: {like: stalling, count: 3, ability: "on play: score 9"}}')
    assert main(["games", "folkstyle", "--config", str(typed), "--export", str(sheet)]) == 0
    result = audited("folkstyle", sheet)
    assert result["budget"]["started_from"] == "general"
    assert [finding for finding in result["findings"] if finding["severity"] == "error"] == []
    assert result["coverage"]["cards"]["haymaker"]["taken"] > 0
    assert result["cards"]["haymaker"]["worth"]["interval"][0] > 0
    [counted] = result["abilities"]
    assert 0.2 < counted["fired"] / counted["games"] < 3
    assert "on play: score 9" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "config"),
    [
        ("folkstyle", "expansion"),
        ("scuffle", "gambits"),
        ("scraplords", "junkyard_gangs"),
        ("scraplords", "night_shift"),
        ("scraplords", "by_the_book"),
    ],
)
def test_the_shipped_decks_with_abilities_break_no_rule(audited, game, config):
    result = audited(game, config, effort=0.05)
    assert [finding["summary"] for finding in result["findings"] if finding["severity"] == "error"] == []
    assert [
        one["summary"] for one in result["findings"] if one["kind"] in ("dead_card", "silent_ability")
    ] == []
    assert all(count["taken"] for count in result["coverage"]["cards"].values())
