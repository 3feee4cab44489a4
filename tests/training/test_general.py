"""Training one bot on many decks."""

import numpy as np
import pytest
import torch
import yaml

import matclash_agents
from matclash_agents.bots.checkpoint import read_checkpoint, read_tensors, write_tensors
from matclash_agents.bots.general import Deck, fold
from matclash_agents.bots.loading import load_network
from matclash_env import InputError
from matclash_env.registry import load_game
from matclash_training import train
from matclash_training.decks import FIRST_TRAINING_SEED, draw_deck, draw_table
from matclash_training.ppo.general import GeneralLearner
from matclash_training.ppo.weak_decks import WeakDecks
from matclash_training.recipe import default_recipe

RECIPE = {"games": 96, "rollout": 16, "minibatch": 512, "trunk": [32], "evaluation_games": 2, "threads": 1}
SUPLEX = {"cards": {"suplex": {"like": "takedown", "points": 4, "count": 2, "ability": "on play: draw 1"}}}


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    (folder / "suplex.yaml").write_text(yaml.safe_dump(SUPLEX))
    (folder / "few.YML").write_text("deck: {takedown: 2}")
    (folder / "notes.txt").write_text("no deck")
    return folder


@pytest.fixture(scope="module")
def run(decks, tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "general"
    train("folkstyle", 1500, out, recipe=RECIPE, decks=decks)
    return out


@pytest.mark.filterwarnings("error")
def test_the_bot_plays_cards_that_it_never_saw_and_the_dual_too(run):
    for game, config in (("folkstyle", "expansion"), ("folkstyle_dual", None)):
        assert matclash_agents.evaluate(game, run, "random", games=4, config=config)["games"] == 4
    with pytest.raises(InputError, match="was trained for 'folkstyle-v0'"):
        matclash_agents.load(run, "freestyle")


def test_it_resumes_with_its_own_decks_and_no_others(run, tmp_path):
    game = load_game("folkstyle")
    before = read_checkpoint(run / "bot.safetensors", game)
    with pytest.raises(InputError, match="cannot change its decks"):
        train("folkstyle", 3000, run, decks="random", resume=True)
    assert train("folkstyle", 3000, run, resume=True)["steps"] == 2 * before.steps
    after = read_checkpoint(run / "bot.safetensors", game).network
    assert after.inputs == before.network.inputs
    for name in ("card", "card_entries", "card_actions", "entries", "style", "change_0", "units_0"):
        assert 0 < abs(after.weights[name] - before.network.weights[name]).max() < 0.1


def test_a_specialist_can_start_from_it(run, tmp_path):
    train(
        "folkstyle", 1, tmp_path / "own", recipe=RECIPE | {"learning_rate": 0}, config=SUPLEX, start_from=run
    )
    game = load_game("folkstyle", SUPLEX)
    own, folded = load_network(game, tmp_path / "own").tensors(), load_network(game, run).tensors()
    assert all((own[name] == folded[name]).all() for name in folded)


def test_torch_folds_as_numpy_does(run):
    game = load_game("folkstyle", "expansion")
    general = read_checkpoint(run / "bot.safetensors", game).network
    deck = Deck(*map(torch.from_numpy, general.inputs.read(game.deck_features())))
    by_torch = fold({name: torch.from_numpy(w) for name, w in general.weights.items()}, deck, torch).tensors()
    for name, weight in general.folded(game).tensors().items():
        np.testing.assert_allclose(by_torch[name].numpy(), weight, atol=1e-5)


def test_a_start_from_a_specialist_keeps_much_of_its_skill():
    game = load_game("folkstyle")
    specialist = load_network(game, "ppo")
    recipe = default_recipe().with_changes(RECIPE | specialist.widths(), "test")
    general = GeneralLearner(game, [game.full_config()], recipe, 0, start=specialist).network()
    assert (
        matclash_agents.evaluate("folkstyle", general.bot("", game, 0), "random", 400)["interval"][0] > 0.75
    )


def test_training_never_draws_a_deck_from_the_low_seeds(monkeypatch):
    seeds, make = [], np.random.default_rng
    rng = make(0)
    monkeypatch.setattr(np.random, "default_rng", lambda seed: seeds.append(seed) or make(seed))
    for _ in range(3):
        draw_deck(type(load_game("folkstyle")), "random", rng)
    assert len(seeds) == 3
    assert min(seeds) >= FIRST_TRAINING_SEED


def test_random_decks_of_scraplords_include_unlike_pairs_and_pairs_read_as_their_mean(monkeypatch):
    house = load_game("scraplords")
    monkeypatch.setattr("matclash_training.decks.draw_deck", lambda *_: house)
    rng = np.random.default_rng(0)
    tables = [draw_table(type(house), "random", rng) for _ in range(40)]
    pairs = [(game.deck_features(), told) for game, told in tables if game is not house]

    assert 3 < len(pairs) < 20
    assert max(np.abs(true.leanings).max() for true, _ in pairs) == 1
    assert {any(told.leanings) for _, told in pairs} == {False, True}
    assert all(len(told.entries) == len(true.entries) for true, told in pairs)


def test_a_deck_is_weak_where_the_network_does_worse_than_on_the_others():
    game, weak_decks = load_game("folkstyle"), WeakDecks(np.random.default_rng(0))
    strong = load_network(game, "ppo")
    assert not weak_decks.is_weak(game, strong, 40, is_new=True)
    assert weak_decks.is_weak(game, strong.at_temperature(1000), 40, is_new=True)
    assert not weak_decks.is_weak(game, strong, 40, is_new=False)


@pytest.mark.parametrize(
    ("is_random", "is_weak", "stays"), [(True, True, 5), (True, False, 1), (False, True, 1)]
)
def test_only_a_weak_random_deck_stays_longer_and_not_for_ever(monkeypatch, is_random, is_weak, stays):
    monkeypatch.setattr("matclash_training.ppo.general._SURVEYED", 1)
    monkeypatch.setattr("matclash_training.ppo.general._DECKS_IN_PLAY", 1)
    monkeypatch.setattr("matclash_training.ppo.general._DECKS_KEPT", 1)
    monkeypatch.setattr("matclash_training.ppo.general._DeckInPlay.is_due", True)
    asked = []
    monkeypatch.setattr(WeakDecks, "is_weak", lambda *_, is_new: asked.append(is_new) or is_weak)
    game, recipe = load_game("folkstyle"), default_recipe().with_changes(RECIPE, "test")
    learner = GeneralLearner(game, "random" if is_random else [game.full_config()], recipe, 0)
    first, turns = learner._in_play[0], 0
    first.games = 1
    while learner._in_play[0] is first and turns < 10:
        learner.schedule(0)
        turns += 1
    assert turns == stays
    assert sum(asked) == is_random


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"decks": "no_such_folder"}, "expected random or a folder"),
        ({"decks": "."}, "expected 1 to 1,000 configs"),
        ({"decks": "random", "opponent": "heuristic"}, "takes no opponent"),
        ({"decks": "random", "recipe": {"value_head": [8]}}, "takes no value_head"),
    ],
)
def test_a_mistake_is_refused_before_a_folder_is_made(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        train("folkstyle", 1, "run", **arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("damage", ["a weight", "the features"])
def test_a_damaged_file_is_refused(run, tmp_path, damage):
    tensors, metadata = read_tensors(run / "bot.safetensors")
    if damage == "a weight":
        del tensors["card_entries"]
    else:
        metadata["general"] = '{"options": 3}'
    write_tensors(tmp_path / "bot.safetensors", tensors, metadata)
    with pytest.raises(InputError, match="is damaged"):
        matclash_agents.load(tmp_path / "bot.safetensors", "folkstyle")


def test_a_start_learns_words_that_it_never_saw(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain" / "few.yaml").write_text("deck: {takedown: 2}")
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "suplex.yaml").write_text(yaml.safe_dump(SUPLEX))
    game, found = load_game("folkstyle"), []
    for name, start in (("plain", None), ("more", tmp_path / "plain-run")):
        options = {"recipe": RECIPE | {"average": 0.5}, "decks": tmp_path / name, "start_from": start}
        done = train("folkstyle", 1500, tmp_path / f"{name}-run", **options)
        found.append(read_checkpoint(done["checkpoint"], game).network)
    known = len(found[0].inputs.cards)
    assert len(found[1].inputs.cards) > known
    assert found[1].weights["card"][known:].any()
