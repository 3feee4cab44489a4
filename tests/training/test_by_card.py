"""A user's network that reads the encoding by card, on many decks, and networks compared in a sweep."""

import csv
import sys

import numpy as np
import pytest
import torch
from torch import nn

import matclash_agents
import matclash_env
from matclash_agents.bots.loading import load_network
from matclash_app.cli import main
from matclash_env import InputError
from matclash_env.registry import load_game
from matclash_training import train
from matclash_training.ppo import by_card
from matclash_training.recipe import default_recipe
from matclash_training.sweep import sweep
from support import ROOT
from sweeps import weights

sys.path.append(str(ROOT / "examples" / "own_network"))
from attention import CardAttention
from networks import Gru

GAME = "folkstyle"
TINY = {"games": 4, "rollout": 16, "minibatch": 64, "optimizer": "adam", "evaluation_games": 2, "threads": 1}


class Verbs(nn.Module):
    by_card = True

    def __init__(self, columns):
        super().__init__()
        self.verbs, self.value = nn.Embedding(len(columns.verbs), 1, 0), nn.Linear(len(columns.table), 1)

    def forward(self, x):
        return self.verbs(x.verbs[x.deck]).sum(dim=(2, 3)), self.value(x.table)[:, 0]


class Remembers(Verbs):
    memory_size = 1

    def forward(self, x, memory):
        return *super().forward(x), memory + 1


class CountsPadding(Verbs):
    def forward(self, x):
        logits, values = super().forward(x)
        return logits, values + x.cards.shape[1]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "attention"
    return out, train(GAME, 128, out, recipe=TINY, decks="random", network=CardAttention)


@pytest.mark.filterwarnings("error")
def test_the_bot_plays_any_deck_as_its_module_does_on_the_public_encoding(run):
    out, result = run
    assert result["evaluation"]["heuristic_on_validation"]["games"] == 2
    first = matclash_env.make_batch(GAME, 5, "expansion").reset()
    bot = matclash_agents.load(out, GAME, "expansion", network=CardAttention)
    module = CardAttention(matclash_env.make_card_batch(GAME, 1, [None]).columns)
    module.load_state_dict({name: torch.tensor(w) for name, w in weights(result["checkpoint"]).items()})
    seen = matclash_env.card_encoder(GAME, "expansion")(first.observation)
    logits = module(seen._make(map(torch.from_numpy, seen)))[0]
    expected = logits.masked_fill(torch.from_numpy(first.action_mask == 0), -torch.inf).softmax(dim=1)
    found = bot.probabilities(first.observation, first.action_mask)
    np.testing.assert_allclose(found, expected.detach(), atol=1e-5)
    assert matclash_agents.evaluate("folkstyle_dual", f"{out}@attention:CardAttention", "random", 2)["games"]


def test_it_resumes_and_a_specialist_can_start_from_it(run, tmp_path):
    out, result = run
    before = weights(result["checkpoint"])
    assert train(GAME, 192, out, network=CardAttention, resume=True)["steps"] == 192
    assert weights(result["checkpoint"]) != before
    frozen = {"recipe": TINY | {"learning_rate": 0}, "config": "expansion", "network": CardAttention}
    own = train(GAME, 1, tmp_path, start_from=out, **frozen)
    assert weights(own["checkpoint"]) == weights(result["checkpoint"])


def test_decks_of_other_sizes_take_turns_and_their_games_start_with_no_memory(monkeypatch):
    monkeypatch.setattr(by_card, "_GAMES_A_ROW", 1e-9)
    monkeypatch.setattr(by_card, "_STEPS_A_DECK", 1)
    decks = [load_game(GAME, config).full_config() for config in (None, "expansion")]
    recipe = default_recipe().with_changes(TINY | {"games": 1, "rollout": 64}, "test")
    learner, widths = by_card.ByCardLearner(load_game(GAME), decks, recipe, 0, 0, Remembers), set()
    for _ in range(6):
        learner.improve()
        widths.add(learner.rollout_buffer.action_masks.shape[2])
        assert learner.arithmetic._at_first_step[0].sum() == 0
    assert widths == {len(load_game(GAME, config).action_names) for config in decks}


@pytest.mark.parametrize(
    ("network", "message"), [(Gru, "Give it by_card = True"), (CountsPadding, "depend on the padding")]
)
def test_a_network_that_cannot_play_many_decks_is_refused_at_once(network, message, tmp_path):
    with pytest.raises(InputError, match=message):
        train(GAME, 64, tmp_path / "run", recipe=TINY, decks="random", network=network)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_sweep_compares_networks_on_many_decks_and_resumes(tmp_path, capsys):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "few.yaml").write_text("deck: {takedown: 2}")
    out, vary = tmp_path / "sweep", {"network": ["builtin", Verbs]}
    shared = {"vary": vary, "workers": 1, "decks": tmp_path / "decks"}
    sweep(GAME, 64, out, recipe=TINY | {"trunk": [8]}, **shared)
    with pytest.raises(InputError, match="name its classes again"):
        sweep(GAME, out=out, resume=True)
    result = sweep(GAME, out=out, seeds=2, resume=True, **shared)
    best, other = result["settings"]
    gap = other["mean_win_rate"]["heuristic"] - best["mean_win_rate"]["heuristic"]
    assert (best["difference"], other["difference"]["mean"]) == (None, pytest.approx(gap))
    last_row = list(csv.DictReader((out / "results.csv").read_text().splitlines()))[-1]
    assert float(last_row["difference_low"]) == pytest.approx(other["difference"]["interval"][0], abs=1e-6)
    own = out / f"network={__name__}.Verbs,seed=1"
    assert isinstance(load_network(load_game(GAME, "expansion"), own, [Gru, Verbs]).module, Verbs)
    flags = ["--decks", str(tmp_path / "decks"), "--network", f"{__name__}:Verbs", "--games", "2"]
    assert main(["score", GAME, str(out), *flags]) == 0
    assert capsys.readouterr().out.count("network=builtin") == 3


@pytest.mark.slow
def test_the_example_learns_to_play_decks_that_it_never_saw(tmp_path):
    train(
        GAME,
        100_000,
        tmp_path,
        recipe={"evaluation_games": 2, "threads": 1},
        decks="random",
        network=CardAttention,
    )
    decks = matclash_env.held_out_decks(GAME)[:8]
    result = matclash_agents.score(
        GAME, tmp_path, decks, 200, against="random", network=CardAttention, workers=1
    )
    assert result["scores"][0]["win_rate"] > 0.7
