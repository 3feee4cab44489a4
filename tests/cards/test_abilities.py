"""The grammar of abilities, on the wrestling games' words and on a small vocabulary with names."""

import numpy as np
import pytest

from matclash_env import InputError
from matclash_env.cards.abilities import Vocabulary, rules_text, trigger_bits
from matclash_env.cards.phrases import UNSET, Choice, Name, Number, Phrase
from matclash_env.cards.wrestling import Condition, Effect, Trigger, wrestling_vocabulary

WRESTLING = wrestling_vocabulary({"neutral": 0, "top": 1, "bottom": 2})
BOARD = Vocabulary(
    slots={
        "stat": Choice("stat", {"attack": 0, "defense": 1, "defence": 1}),
        "bonus": Number(-9, 9, signed=True),
        "n": Number(1, 5),
        "tag": Name("tag"),
        "card": Name("card"),
    },
    triggers=[Phrase(0, "always"), Phrase(1, "in the Back-Lot")],
    conditions=[Phrase(0, "on own gate", only=[0]), Phrase(1, "{card} is in play"), Phrase(2, "ahead")],
    effects=[
        Phrase(0, "{stat} {bonus}"),
        Phrase(1, "{stat} {bonus} for each other friend tagged {tag}", others=1),
        Phrase(2, "adjacent friends get {stat} {bonus}"),
        Phrase(3, "attack on it is at most {n}"),
        Phrase(4, "take {n} free step(s)"),
    ],
)
NAMES = {"tag": ["pack", "Tin Can"], "card": ["near_fall_2", "ahead", "Rex, the Bold", "on"]}


def test_an_ability_becomes_integers():
    abilities = WRESTLING.parse("on play, if behind and on top: score 2, draw 1; on being stopped: skip")
    record = np.zeros(1, WRESTLING.record)[0]
    WRESTLING.write(record, abilities)
    first, second = record["rows"][:2]
    assert (record["count"], first["condition_count"], first["effect_count"]) == (2, 2, 2)
    assert first["conditions"].tolist() == [(Condition.BEHIND, 0, UNSET), (Condition.POSITION, 0, 1)]
    assert first["effects"][:2].tolist() == [(Effect.SCORE, 2, UNSET), (Effect.DRAW, 1, UNSET)]
    assert (second["when"]["code"], second["effects"][0]["code"]) == (Trigger.STOPPED, Effect.SKIP)
    assert trigger_bits(abilities) == 0b101


@pytest.mark.parametrize(
    "typed",
    [
        "On Play , IF  behind:score 2,draw 1",
        "on play if you are behind: score two points and draw a card.",
        "on_play, if behind: score +2, then draw1;",
        "when played,\u00a0if behind\uff1a score 2, and draw 1 card\n",
    ],
)
def test_case_spacing_and_filler_words_do_not_matter(typed):
    assert rules_text(WRESTLING.parse(typed)) == "On play, if behind: score 2, draw 1."


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("always: defense +1 for each other friend tagged pack", None),
        ("always: adjacent friends get defense +1", None),
        ("always, if on own gate: attack +1, defense +1", None),
        ("always: attack on it is at most 3, take 1 free step, take 2 free steps", None),
        ("always, if ahead and ahead is in play: attack -1", None),
        ("always, if on is in play: attack -1", None),
        ('always, if "Rex, the Bold" is in play: attack +1', None),
        ("in the backlot: Defence\u22121", "in the Back-Lot: defense -1"),
        ("always, if Near-Fall-2 is in play: attack + 2", "always, if near_fall_2 is in play: attack +2"),
    ],
)
def test_names_choices_and_signs_are_read_and_printed(typed, printed):
    assert BOARD.parse(typed, **NAMES)[0].text == (printed or typed)


@pytest.mark.parametrize("typed", ["bottom", "in bottom position", "you are on the bottom"])
def test_a_position_is_printed_as_wrestlers_say_it(typed):
    assert rules_text(WRESTLING.parse(f"on play, if {typed}: draw 1")) == "On play, if on the bottom: draw 1."


def test_fields_hold_slots_and_fixed_values():
    (ability,) = BOARD.parse("always: defense -2 for each other friend tagged tin-can", **NAMES)
    assert ability.effects[0].values == {"others": 1, "stat": 1, "amount": -2, "tag": 1, "card": UNSET}


@pytest.mark.parametrize(
    ("words", "typed", "parts"),
    [
        (
            WRESTLING,
            "on play: drow 2",
            ["'drow' does not fit after 'on play:'", "nearest is 'draw'", "go to"],
        ),
        (WRESTLING, "draw 2", ["'draw' does not fit at the start", "on play, on scoring, on being stopped"]),
        (WRESTLING, "on play: draw 12", ["'12'", "a number from 1 to 9"]),
        (WRESTLING, "on play: draw 2.5", ["'2.5'"]),
        (WRESTLING, "on play: draw -2", ["'-2'"]),
        (WRESTLING, "on play: draw * 2", ["'*'"]),
        (WRESTLING, "on play draw 2", ["'draw'", "':'"]),
        (WRESTLING, "on play: draw", ["something is missing after 'on play: draw'"]),
        (WRESTLING, "on play: go to side", ["'side'", "neutral, top, bottom"]),
        (WRESTLING, "on play: skip; " * 5, ["5 abilities on a card are more than the limit of 4"]),
        (BOARD, "always: attack 1", ["'1'", "from -9 to +9"]),
        (BOARD, "always: attack +1 for each other friend tagged pakc", ["'pakc'", "nearest is 'pack'"]),
        (BOARD, "in the back lot, if on own gate: attack +1", ["'on own gate'", "CARD is in play, ahead"]),
    ],
)
def test_a_mistake_gets_the_word_at_fault_and_those_that_fit(words, typed, parts):
    with pytest.raises(InputError) as refusal:
        words.parse(typed, **NAMES)
    assert [part for part in parts if part not in str(refusal.value)] == []


def test_a_card_may_be_kept_to_some_triggers():
    with pytest.raises(InputError, match=r"'on scoring' does not fit on this type of card; .*: on play$"):
        WRESTLING.parse("on scoring: draw 1", [Trigger.PLAY])


@pytest.mark.parametrize("words", [WRESTLING, BOARD])
def test_rules_text_reads_back_as_the_same_abilities(words):
    rng, effects = np.random.default_rng(0), set()
    for _ in range(60):
        abilities = words.parse("; ".join(words.random_text(rng, **NAMES) for _ in range(2)), **NAMES)
        assert words.parse(rules_text(abilities), **NAMES) == abilities
        effects |= {effect.code for ability in abilities for effect in ability.effects}
    assert effects == {phrase.code for phrase in words.phrases["effect"]}
