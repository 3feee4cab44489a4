"""Scores on decks that no training saw, and settings rated over their seeds."""

import json
import shutil

import numpy as np
import pytest
from scipy import stats

import matclash_agents
import matclash_env
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.evaluation.seeds import by_setting, difference
from matclash_app.cli import main
from matclash_env import InputError
from matclash_env.registry import game_type, load_game
from matclash_env.splits import decks_to_score

GAME = "grapple"
DECKS = matclash_env.held_out_decks(GAME)[:4]


def test_a_score_is_the_mean_over_decks_and_each_deck_is_one_sample():
    result = matclash_agents.score(GAME, ["random", "general"], DECKS, 100, workers=1)
    best, worst = result["scores"]
    assert (best["bot"], best["difference"], result["decks"]) == ("general", None, 4)
    assert worst["interval"][1] < 0.5
    assert best["win_rate"] == pytest.approx(np.mean(best["by_deck"]))
    assert best["mean_return"] == pytest.approx(2 * best["win_rate"] - 1)
    assert (worst["worst"], worst["decks_won"]) == (min(worst["by_deck"]), 0)
    paired = stats.ttest_rel(worst["by_deck"], best["by_deck"]).confidence_interval()
    assert worst["difference"]["interval"] == pytest.approx(list(paired))
    alone = matclash_agents.score(GAME, "random", DECKS, 100, workers=1)
    assert alone["scores"][0]["by_deck"] == worst["by_deck"]


def test_the_splits_share_no_deck():
    kind = game_type(GAME)
    test, validation = (
        {json.dumps(kind(config).full_config()) for config in decks_to_score(kind, split)}
        for split in ("test", "Validation")
    )
    assert len(test) == 64
    assert not test & validation


def test_the_command_scores_a_folder_of_decks_and_each_setting_of_a_sweep(tmp_path, capsys):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "a.json").write_text(json.dumps(DECKS[0]))
    for run in ("a=1,seed=0", "a=1,seed=1", "a=2,seed=0"):
        (tmp_path / "sweep" / run).mkdir(parents=True)
        general = shipped_checkpoint(load_game(GAME), "general")
        shutil.copy(general, tmp_path / "sweep" / run / "bot.safetensors")
    sweep = str(tmp_path / "sweep")
    command = ["score", GAME, sweep, "random", "--decks", str(tmp_path / "decks"), "--games", "10"]
    assert main([*command, "--json"]) == 0
    settings = json.loads(capsys.readouterr().out)["settings"]
    assert {row["setting"][-3:]: len(row["bots"]) for row in settings} == {"a=1": 2, "a=2": 1}
    for each in (command, ["arena", GAME, sweep, "random", "--games", "10"]):
        assert main(each) == 0
        assert "By setting, with 95% intervals over seeds" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"decks": "tests_"}, "expected test, validation or a folder"),
        ({"decks": []}, "expected 1 to 1,000 configs"),
        ({"games": 0}, "games: expected"),
        ({"games": 10**7}, "more than the limit"),
        ({"against": "nobody"}, "bot 'nobody'"),
        ({"network": "mine:Net"}, "no bot here is a checkpoint"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        matclash_agents.score(GAME, "random", workers=1, **arguments)


def test_a_bot_for_one_deck_is_refused_with_the_deck_that_it_cannot_play():
    specialist = shipped_checkpoint(load_game("folkstyle"))
    with pytest.raises(InputError, match="deck 2: "):
        matclash_agents.score("folkstyle", specialist, [None, "expansion"], 2, workers=1)


def test_the_interval_for_a_difference_is_welchs():
    ours, theirs = [0.54, 0.55, 0.59], [0.5, 0.51, 0.5, 0.53]
    welch = stats.ttest_ind(ours, theirs, equal_var=False).confidence_interval()
    assert difference(ours, theirs) == {"mean": pytest.approx(0.05), "interval": pytest.approx(list(welch))}
    assert difference(ours, [0.5])["interval"] is None


def test_runs_are_grouped_however_their_folders_were_typed():
    scores = {"s/a=1,seed=0/bot.safetensors": 1, "s/a=1,seed=1/": 3, "seed=4@mine:Net": 9, "random": 0}
    settings = by_setting(scores.items(), -99, 99)
    assert [(row["setting"], row["mean"]) for row in settings] == [(".", 9), ("s/a=1", 2)]
    assert settings[1]["difference"]["mean"] == -7
