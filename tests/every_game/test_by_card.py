"""The encoding by card holds all of the observation, in columns that mean the same for every deck."""

import numpy as np
import pytest

import matclash_env
from matclash_agents.bots.bot import sample
from matclash_env import IllegalAction, InputError
from matclash_env.by_card.columns import SPARE, Columns, columns_of, surveyed_decks
from matclash_env.by_card.encoding import EncodedDeck
from matclash_env.registry import game_type, load_game

FEW = {"deck": {"takedown": 2}}


def played(batch, steps):
    out, rng = batch.reset(), np.random.default_rng(0)
    for _ in range(steps):
        out = batch.step(sample(out.action_mask, rng))
    return out


def test_the_stored_columns_know_every_field_and_the_shipped_words(game):
    """If not, run benchmarks/store_columns.py."""
    kind = game_type(game)
    stored, needed = columns_of(kind), Columns.surveyed(kind.core.fields, surveyed_decks(kind, 0))
    assert stored.is_whole
    # A field that no shipped deck shows may still be one about cards.
    about_cards = tuple(name.removesuffix("0]") for name in stored.copies)
    for array, names in vars(needed).items():
        missing = set(names) - set(getattr(stored, array))
        assert {name for name in missing if not name.startswith(about_cards)} == set(), array


def test_no_entry_of_the_observation_is_lost_and_no_two_actions_look_alike(game):
    for config in matclash_env.held_out_decks(game)[:2]:
        loaded = load_game(game, config)
        deck = EncodedDeck(loaded, columns_of(type(loaded)))
        assert set(deck.gather.sources[deck.gather.weights > 0]) == set(range(loaded.layout.size))
        roles = np.hstack([deck.arrays.verbs, deck.arrays.targets])
        assert len(np.unique(roles, axis=0)) == len(loaded.action_names)


def test_a_cards_row_says_what_it_does_where_it_is_and_which_action_plays_it():
    env = matclash_env.make("folkstyle")
    env.reset(seed=3)
    columns, game = columns_of(type(env.game)), env.game
    observation = env.observe(env.agent_selection)["observation"]
    seen = matclash_env.card_encoder("folkstyle")(observation[np.newaxis])
    hand = seen.copies[0, :, columns.copies.index("hand[0]")]
    assert hand.any()
    assert hand.tolist() == observation[game.layout.slices["hand"]].tolist()
    takedown, action = game.card_names.index("takedown"), game.action_names.index("takedown")
    assert (columns.verbs[seen.verbs[0, action, 0]], seen.targets[0, action, 0]) == ("play", takedown)
    points = game.config.cards[takedown].points
    assert seen.cards[0, takedown, columns.cards.index("points")] == pytest.approx(np.log1p(points))


def test_a_field_that_names_a_card_becomes_a_mark_on_that_cards_row():
    game = load_game("scraplords", "junkyard_gangs")
    field = next(field for field in game.layout.fields if field.names_card)
    observation = np.zeros((1, game.layout.size), np.float32)
    observation[0, game.layout.slices[field.name].start] = 5 / field.unit
    copies = matclash_env.card_encoder("scraplords", "junkyard_gangs")(observation).copies[0]
    assert np.argwhere(copies).tolist() == [[4, columns_of(type(game)).copies.index(f"{field.name}[0]")]]


def test_a_word_that_has_no_column_takes_a_spare_one():
    columns = columns_of(game_type("folkstyle"))
    assert columns.cards[columns.number_or_spare("cards", "effect of next year")] in SPARE


def test_each_row_plays_its_own_deck_as_an_ordinary_batch_would():
    decks = [FEW, "expansion"]
    batch = matclash_env.make_card_batch("folkstyle", 8, decks, seed=1)
    out = played(batch, 30)
    seen = out.observation
    assert seen.deck.tolist() == [0] * 4 + [1] * 4
    for deck, (config, plain) in enumerate(zip(decks, batch._flat._steps, strict=True)):
        alone, rows = matclash_env.card_encoder("folkstyle", config)(plain.observation), seen.deck == deck
        kinds, actions = alone.cards.shape[1], len(batch.action_names(deck))
        assert batch.action_names(deck) == load_game("folkstyle", config).action_names
        assert seen.is_card[deck].sum() == kinds
        assert np.array_equal(seen.table[rows], alone.table)
        assert np.array_equal(seen.copies[rows, :kinds], alone.copies)
        assert np.array_equal(seen.cards[deck, :kinds], alone.cards[0])
        assert np.array_equal(out.action_mask[rows, :actions], plain.action_mask)
        assert not seen.copies[rows, kinds:].any()
        assert not out.action_mask[rows, actions:].any()


def test_a_new_deck_leaves_the_other_rows_alone_and_a_fixed_shape_never_changes():
    batch = matclash_env.make_card_batch("folkstyle", 6, [None, FEW], fixed_shape=True)
    before = played(batch, 5)
    after = batch.set_deck(1, "expansion")
    assert [array.shape for array in after.observation] == [array.shape for array in before.observation]
    assert np.array_equal(after.observation.copies[:3], before.observation.copies[:3])
    assert after.observation.is_card[1].sum() == len(load_game("folkstyle", "expansion").card_names)
    assert not after.terminated.any()


def test_a_refused_step_moves_no_row():
    batch, twin = (matclash_env.make_card_batch("folkstyle", 4, [None, "expansion"]) for _ in range(2))
    legal = played(batch, 3).action_mask.argmax(axis=1)
    played(twin, 3)
    with pytest.raises(IllegalAction, match="row 3"):
        batch.step([*legal[:3], 999])
    assert np.array_equal(batch.step(legal).observation.table, twin.step(legal).observation.table)


@pytest.mark.parametrize("decks", [[], "expansion", [None] * 5])
def test_decks_are_a_list_with_a_row_for_each(decks):
    with pytest.raises(InputError, match="a list of 1 to 4 configs"):
        matclash_env.make_card_batch("folkstyle", 4, decks)
