"""What a ScrapLords deck's faces show before any play, and comparing and varying abilities."""

import pytest

from matclash_env.cards.faults import clash
from matclash_env.cards.variations import Gain, gains, numbers, weakenings
from matclash_env.games.scuffle.rules.cards import WORDS as SCUFFLE
from matclash_env.registry import load_game

CHARACTER = {"type": "character", "count": 2, "attack": 2, "defense": 4, "value": 2}


def scraplords(ability, others=None, **keys):
    cards = {**(others or {}), "Rex": {**CHARACTER, "ability": ability, **keys}}
    return load_game("scraplords", {"cards": cards})


@pytest.mark.parametrize("config", [None, "junkyard_gangs", "night_shift", "by_the_book"])
def test_the_shipped_decks_have_no_fault(config):
    assert load_game("scraplords", config).face_faults() == []


ABSENT = {"Ghost": {**CHARACTER, "count": 0, "tags": ["undead"]}}
NO_TRAPS = {"tar_pit": {"count": 0}, "crusher": {"count": 0}}


@pytest.mark.parametrize(
    ("ability", "others", "kind", "words"),
    [
        (
            "always: cap attacks on it at 3",
            None,
            "unbeatable",
            "at most 3, and its defense is 4, unless Rust",
        ),
        ("always: cap attacks on it at 4, defense +1", None, "unbeatable", "its defense is 5"),
        ("always: cannot be attacked", None, "unbeatable", "never be attacked"),
        ("to activate: needs Ghost in play", ABSENT, "unplayable", "needs Ghost in play"),
        ("always: attack +1 for each friend tagged undead", ABSENT, "unknown_name", "the tag undead"),
        ("always, if beside Ghost: attack +1", ABSENT, "unknown_name", "the name Ghost"),
        ("on activation, if in enemy half: draw 1", None, "never_fires", "'in enemy half' cannot hold"),
        ("on scoring, if on own gate: draw 1", None, "never_fires", "'on own gate' cannot hold"),
        ("always, if ahead and behind: attack +1", None, "never_fires", "cannot both hold"),
        ("when attacked, if it is your turn: draw 1", None, "never_fires", "'it is your turn' cannot hold"),
        ("when about to be captured: draw 1", None, "never_fires", "no card in the deck captures"),
        ("always: cannot move; on scoring: draw 1", None, "never_fires", "the character cannot move"),
        ("at end of turn: take 1 free step, return to hand", None, "never_fires", "back in the hand first"),
        ("always: attack +0", None, "does_nothing", "it adds 0"),
        ("always: ignore traps", NO_TRAPS, "does_nothing", "no traps"),
    ],
)
def test_a_fault_on_a_face_is_found_by_name(ability, others, kind, words):
    (fault,) = scraplords(ability, others).face_faults()
    assert (fault.kind, fault.cards[0]) == (kind, "Rex")
    assert words in fault.sentence


@pytest.mark.parametrize(
    "ability",
    [
        "always: cap attacks on it at 4",
        "always, if on own gate: cannot be attacked",
        "on activation, if in enemy half or behind: draw 1",
        "to activate: needs crane_queen in play",
        "at end of turn: first take 1 free step, return to hand",
        "always: ignore traps",
    ],
)
def test_a_sound_card_has_none(ability):
    assert scraplords(ability).face_faults() == []


def test_cards_that_need_each_other_are_never_played():
    other = {"Max": {**CHARACTER, "ability": "to activate: needs Rex in play"}}
    faults = scraplords("to activate: needs Max on your side", other).face_faults()
    assert [(fault.kind, fault.cards) for fault in faults] == [
        ("unplayable", ("Max", "Rex")),
        ("unplayable", ("Rex", "Max")),
    ]


def test_a_defense_beyond_the_whole_deck_is_unbeatable():
    assert [fault.kind for fault in scraplords("", defense=99).face_faults()] == ["unbeatable"]
    assert scraplords("", defense=12).face_faults() == []


@pytest.mark.parametrize(
    ("conditions", "clashes"),
    [
        ("ahead and tied", True),
        ("on top and in neutral", True),
        ("ahead and not ahead", True),
        ("ahead and tied, or if behind", False),
        ("ahead before this card and tied by then", False),
        ("on top and not in neutral", False),
    ],
)
def test_conditions_clash_as_their_words_declare(conditions, clashes):
    (ability,) = SCUFFLE.parse(f"on play, if {conditions}: draw 1")
    assert bool(clash(ability)) == clashes


def test_gains_say_which_way_is_better():
    game = scraplords("always: adjacent enemies get attack -2, cap attacks on it at 5; always: cannot move")
    assert gains(game.abilities[-1]) == [
        Gain("always: adjacent enemies get attack -#", 2, 1, 1),
        Gain("always: cap attacks on it at #", 5, -1, 1),
        Gain("always: cannot move", 1, -1, -1),
    ]


def test_a_number_is_changed_in_the_designers_own_words():
    game = scraplords("When Rex wins a duel, draw a card. Adjacent allies get +1 defense.")
    draw, lend = numbers(game, len(game.abilities) - 1)
    assert (draw.clause, draw.value, draw.more) == ("draw 1", 1, 1)
    assert draw.text_with(2) == "When Rex wins a duel, draw 2 cards. Adjacent allies get +1 defense."
    assert lend.text_with(-3) == "When Rex wins a duel, draw a card. Adjacent allies get -3 defense."


def test_a_weakened_ability_can_still_fire():
    game = scraplords("on activation: draw 3")
    texts = weakenings(game, len(game.abilities) - 1, most=20)
    assert "on activation, if behind: draw 3" in texts
    assert "on activation, if in enemy half: draw 3" not in texts


@pytest.mark.parametrize(("game", "config"), [("folkstyle", "mind_games"), ("scraplords", "night_shift")])
def test_every_number_of_an_expansion_can_be_changed_alone(game, config):
    game, tried = load_game(game, config), 0
    for card in range(0, len(game.abilities), 2):
        for number in numbers(game, card):
            tried += 1
            other = next(
                value for value in (1, 2, -1, -2) if value in number.values and value != number.value
            )
            assert number.text_with(other) != number.text_with(number.value)
    assert tried >= 3
