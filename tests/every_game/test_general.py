"""The general network reads what cards do, and never their names or their order."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import matclash_agents
import matclash_env
from matclash_agents.bots.bot import sample
from matclash_agents.bots.checkpoint import read_metadata
from matclash_agents.bots.general import GeneralNetwork, Inputs
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.bots.network import Network
from matclash_env.registry import load_game

WITH_CARDS = {"folkstyle": "expansion", "freestyle": None, "scuffle": None, "scraplords": "junkyard_gangs"}


def renamed(config):
    """With an x before each card's name, wherever it stands."""
    pattern = rf"\b({'|'.join(card['name'] for card in config['cards'])})\b"
    for card in config["cards"]:
        for key in {"name", "ability", "answered_by", "follows", "plays_as"} & set(card):
            card[key] = json.loads(re.sub(pattern, r"x\1", json.dumps(card[key])))
    return config | {"deck": {f"x{name}": count for name, count in config.get("deck", {}).items()}}


def at_random(*games, has_style=True):
    inputs, rng = Inputs.of([game.deck_features() for game in games]), np.random.default_rng(0)
    shapes = inputs.shapes([8], has_style=has_style)
    weights = {key: rng.normal(0, 0.1, shape).astype(np.float32) for key, shape in shapes.items()}
    return GeneralNetwork(inputs, weights)


def between(*decks):
    return load_game("scraplords", {"decks": list(decks)})


@pytest.mark.parametrize(("name", "config"), WITH_CARDS.items())
def test_renaming_and_reordering_the_cards_changes_no_weight(name, config):
    game = matclash_env.make(name, config).game
    changed = renamed(game.config.model_dump(mode="json"))
    changed["cards"].reverse()
    twin = matclash_env.make(name, changed).game
    ours, theirs = map(at_random(game).folded, (game, twin))

    assert twin.action_names != game.action_names
    by_name = {action.replace("x", ""): index for index, action in enumerate(twin.action_names)}
    order = [by_name[action.replace("x", "")] for action in game.action_names]
    np.testing.assert_allclose(theirs.policy[0][0][order], ours.policy[0][0], atol=1e-4)
    np.testing.assert_allclose(theirs.trunk[0][1], ours.trunk[0][1], atol=1e-4)
    for field in game.layout.fields:
        columns = [
            net.trunk[0][0][:, each.layout.slices[field.name]] for net, each in ((ours, game), (theirs, twin))
        ]
        step = 1 if np.allclose(*columns, atol=1e-4) else -1  # A field by card now runs backwards.
        np.testing.assert_allclose(columns[1][:, ::step], columns[0], atol=1e-4, err_msg=field.name)
    assert len(np.unique(ours.policy[0][0].round(3), axis=0)) > 0.9 * len(order)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", matclash_env.GAMES)
def test_ppo_is_the_specialist_on_its_own_deck_and_else_general(name):
    def policies(config):
        out = matclash_env.make_batch(name, 64, config).reset()
        bots = (matclash_agents.load(bot, name, config) for bot in ("ppo", "general"))
        return [bot.probabilities(out.observation, out.action_mask) for bot in bots]

    assert not np.array_equal(*policies(None))
    np.testing.assert_array_equal(*policies(matclash_env.random_config(name, 1)))
    assert shipped_checkpoint(load_game(name), "general").stat().st_size < 5e6


@pytest.mark.parametrize("name", matclash_env.GAMES)
def test_general_beats_random_on_a_deck_that_it_never_saw(name):
    match = matclash_agents.evaluate(
        name, "general", "random", 60, config=matclash_env.random_config(name, 1)
    )
    assert match["interval"][0] > 0.5


@pytest.mark.parametrize("has_style", [False, True])
def test_a_widened_network_plays_as_it_did_and_has_weights_for_what_is_new(has_style):
    plain, rich = load_game("folkstyle"), load_game("folkstyle", "expansion")
    narrow, features = at_random(plain, has_style=has_style), rich.deck_features()
    inputs = narrow.inputs
    wide = narrow.widened(Inputs.of([replace(features, options={"a new option": 1, **features.options})]))

    assert "effect draw" in wide.inputs.cards.keys() - inputs.cards.keys()
    assert "style" in wide.weights
    assert "discard" in set(wide.inputs.card_actions) - set(inputs.card_actions)
    GeneralNetwork.checked(wide.description(), wide.weights)
    for name, tensor in narrow.folded(rich).tensors().items():
        np.testing.assert_allclose(wide.folded(rich).tensors()[name], tensor, atol=1e-5)


def test_a_temperature_divides_the_logits_on_any_deck():
    game = load_game("folkstyle", "expansion")
    general = at_random(game)
    heads = (each.folded(game).policy[0] for each in (general.at_temperature(2), general))
    for warm, cold in zip(*heads, strict=True):
        np.testing.assert_allclose(2 * warm, cold, atol=1e-5)


def test_it_tells_which_cards_share_a_deck_but_not_which_deck_is_listed_first():
    fast, heavy = {"rivet_rat": 12, "tin_scout": 12}, {"pipe_bruiser": 12, "boiler_hulk": 12}
    tricks, armour = {"buzz_saw": 4}, {"car_door": 4}
    pair, swapped = between(fast | tricks, heavy | armour), between(heavy | armour, fast | tricks)
    traded = between(fast | armour, heavy | tricks)
    general = at_random(pair)
    ours, theirs, other = (general.folded(game).policy[0][0] for game in (pair, swapped, traded))

    np.testing.assert_allclose(ours, theirs, atol=1e-5)
    assert pair.deck_features().counts == traded.deck_features().counts
    assert abs(ours - other).max() > 1e-3


def test_a_character_is_weighed_against_the_other_deck_and_not_its_own():
    cards = {"rivet_rat": {"attack": 1, "defense": 2}, "boiler_hulk": {"attack": 3, "defense": 9}}
    game = load_game("scraplords", {"cards": cards, "decks": [{"rivet_rat": 24}, {"boiler_hulk": 24}]})
    features = dict(zip(game.card_names, game.deck_features().cards, strict=True))

    def duels(name):
        return {key.split(".")[0] for key in features[name] if key.startswith("duels")}

    assert (duels("rivet_rat"), duels("boiler_hulk")) == ({"duels lost"}, {"duels won"})


@pytest.mark.parametrize(
    ("name", "config"),
    [("folkstyle", "expansion"), ("scraplords", "night_shift"), ("scraplords", "by_the_book")],
)
def test_the_shipped_general_makes_every_decision_itself(name, config):
    assert type(matclash_agents.load("general", name, config).network) is Network


@pytest.mark.parametrize("name", WITH_CARDS)
def test_a_shipped_network_names_its_features_by_words_that_the_game_has(name):
    game = load_game(name)
    stored = json.loads(read_metadata(shipped_checkpoint(game, "general"))["general"])["cards"]
    stored.pop("if either", None)  # It joins two conditions, and is none itself.
    words = game.card_list.vocabulary.words
    for start, kind in (("when", "when"), ("if", "condition"), ("effect", "effect")):
        named = {found[1] for feature in stored if (found := re.match(rf"{start} (?:not )?(\w+)", feature))}
        assert named
        assert named <= {word.label for word in words[kind]}


def test_the_heuristic_makes_the_decisions_that_a_network_never_trained_on():
    heuristic = matclash_agents.load("heuristic", "scraplords", "night_shift")
    general = at_random(load_game("scraplords", "junkyard_gangs")).bot("", heuristic.game, 0)
    batch, rng = matclash_env.make_batch("scraplords", 32, "night_shift"), np.random.default_rng(0)
    out, offers, other_differences = batch.reset(), 0, 0
    for _ in range(200):
        ours, theirs = (bot.probabilities(out.observation, out.action_mask) for bot in (general, heuristic))
        is_offer = out.action_mask[:, general.game.action_names.index("decline")] != 0
        np.testing.assert_array_equal(ours[is_offer], theirs[is_offer])
        offers += is_offer.sum()
        other_differences += (ours != theirs).any(axis=1).sum()
        out = batch.step(sample(theirs, rng))
    assert offers > 10
    assert other_differences > 1000


def test_a_word_that_few_decks_have_is_muted_and_an_estimate_is_not():
    plain = load_game("scraplords").deck_features()
    rich = load_game(
        "scraplords", {"cards": {"rivet_rat": {"ability": "on scoring: draw 2"}}}
    ).deck_features()
    usual, rare = (Inputs.of([plain] * others + [rich]).cards for others in (2, 20))

    assert rare["effect draw"][1] > 3 * usual["effect draw"][1]
    assert rare["estimate: gain on the board"][1] <= usual["estimate: gain on the board"][1]
