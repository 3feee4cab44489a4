"""The game's symmetries, held to two matches that are played side by side in different colours."""

import itertools
import random
import re

import pytest

import matclash_env
from matclash_env.core.symmetry import UNMATCHED
from matclash_env.registry import load_game
from support import is_over

COLOURS = ("blue", "yellow", "green")


@pytest.mark.parametrize("config", ["default", "gambits"])
@pytest.mark.parametrize(("number", "order"), list(enumerate(itertools.permutations(COLOURS))))
def test_a_recoloured_match_is_seen_and_played_alike(number, order, config):
    def recoloured(names):
        return [re.sub("|".join(COLOURS), lambda old: order[COLOURS.index(old[0])], name) for name in names]

    game, rng = load_game("scuffle", config), random.Random(number)
    entries, actions = game.symmetries()[number]
    one, two = matclash_env.make("scuffle", config), matclash_env.make("scuffle", config)
    for _ in range(2):
        cards = [card for card in game.deck().elements() if card != "fall"]
        rng.shuffle(cards)
        for env, deck in ((one, cards), (two, recoloured(cards))):
            env.reset(seed=0, options={"setup": {"hands": [deck[:7], deck[7:14]], "draws": deck[14:]}})
        while not is_over(one) and one.view("player_0")["pile_size"] > 15:
            seen, twin = one.last()[0], two.last()[0]
            for key, places in (("observation", entries), ("action_mask", actions)):
                assert (twin[key][places] == seen[key])[places != UNMATCHED].all()
            action = rng.choice(seen["action_mask"].nonzero()[0])
            assert [game.action_names[actions[action]]] == recoloured([game.action_names[action]])
            one.step(action)
            two.step(actions[action])


def test_only_the_fall_has_no_twin():
    game = load_game("scuffle")
    for _, actions in game.symmetries():
        alone = [name for name, place in zip(game.action_names, actions, strict=True) if place == UNMATCHED]
        assert alone == ["fall", "discard_fall"]


def test_an_ability_on_one_colour_leaves_its_cards_without_twins():
    game = load_game("scuffle", {"cards": {"escape_blue_green": {"ability": "on play: draw 1"}}})
    _, actions = game.symmetries()[1]
    alone = {name for name, place in zip(game.action_names, actions, strict=True) if place == UNMATCHED}
    assert alone == {name for name in game.action_names if "escape" in name or name.endswith("fall")}
