"""Card text as it is printed on cards, in the games' own words."""

import re
import runpy
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from cards import wordings
from matclash_env import InputError
from matclash_env.cards.abilities import Ability, rules_text
from matclash_env.cards.slots import Choice, Number
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY as SCRAPLORDS
from matclash_env.games.scuffle.rules.cards import WORDS as SCUFFLE
from support import ROOT

# Some of the names are words of the game too.
NAMES = {"card": ["Rex", "Gate Guard", "Enemy Scout", "ally"], "tag": ["pack", "friend"], "self": ["Rex"]}


@pytest.mark.parametrize("path", sorted(wordings.FOLDER.glob("*.txt")), ids=lambda path: path.stem)
@pytest.mark.parametrize("step", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_natural_wordings_have_their_meanings(path, step):
    assert len(list(wordings.cases(path))) > 40
    assert list(wordings.misses(path, step)) == []


@pytest.mark.parametrize("words", [SCUFFLE, SCRAPLORDS], ids=["wrestling", "scraplords"])
@pytest.mark.parametrize("cards", [60, pytest.param(1000, marks=pytest.mark.slow)])
def test_a_face_has_one_meaning_which_is_its_own(words, cards):
    """A text with two meanings would be refused."""
    rng = np.random.default_rng(0)
    for _ in range(cards):
        texts = [words.random_text(rng, **NAMES) for _ in range(2)]
        abilities = words.parse("; ".join(texts), **NAMES)
        assert [ability.text for ability in abilities] == texts
        assert words.parse(rules_text(abilities), **NAMES) == abilities


def every_phrase(words, most):
    """Up to so many spellings of each form, with each word of each choice, in the plainest ability."""
    names, rng = words.name_lists(NAMES), np.random.default_rng(0)

    def values(slot):
        if isinstance(slot, Choice):
            return set(slot.values.values())
        return [min(max(2, slot.low), slot.high)] if isinstance(slot, Number) else [0]

    def plainest(member):
        return words.clause(member, words.spellings(member.word.forms[0])[0].fixed, names)

    for kind, members in words.words.items():
        for member, form in ((each, own) for each in members for own in each.word.forms):
            filled = []
            for pieces, fixed, _ in words.spellings(form):
                slots = [piece for piece in pieces if not isinstance(piece, str)]
                fields = [slot.field for slot in slots]
                filled += [
                    fixed | dict(zip(fields, each, strict=True)) for each in product(*map(values, slots))
                ]
            for index in rng.permutation(len(filled))[:most]:
                trigger = next(
                    each
                    for each in words.triggers[::-1]
                    if kind == "when" or form in member.word.forms_after(each)
                )
                trigger = member if kind == "when" else trigger
                clause = words.clause(
                    member, filled[index], names, trigger, kind == "condition" and index % 2 == 1
                )
                effect = words.effects_after(trigger)[0]
                way = words.spellings(effect.word.forms_after(trigger)[0])[0]
                given = {slot.field: min(values(slot)) for slot in way.pieces if not isinstance(slot, str)}
                ability = Ability(
                    plainest(trigger), (), (words.clause(effect, way.fixed | given, names, trigger),)
                )
                is_one = kind in ("when", "place", "limit")
                yield replace(ability, **({kind: clause} if is_one else {f"{kind}s": (clause,)}))


@pytest.mark.parametrize("words", [SCUFFLE, SCRAPLORDS], ids=["wrestling", "scraplords"])
@pytest.mark.parametrize("most", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_no_wording_of_one_word_is_the_face_of_another(words, most):
    faces, wrong = {ability.text for ability in every_phrase(words, most)}, []
    for face in faces:
        try:
            if [ability.text for ability in words.parse(face, **NAMES)] != [face]:
                wrong.append(face)
        except InputError as error:
            wrong.append(str(error))
    assert len(faces) > 50
    assert wrong == []


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        (
            "character",
            "When an ally is defeated, it gets +1 attack.",
            "that character gets attack +1 this turn",
        ),
        ("character", "When an ally is defeated, this gets +1 attack.", ": attack +1 this turn"),
        ("character", "Adjacent enemies get -1 attack and can't move.", "adjacent enemies cannot move"),
        ("character", "Action: an ally gets +1 attack and takes a free step.", "that character takes 1 free"),
        (
            "character",
            "Action: an ally gets +1 attack. It can't move.",
            "that character cannot move this turn",
        ),
        ("character", "Robots get +1 attack.", "always: characters tagged robot get attack +1"),
        ("character", "Your units get +1 defense while on your gate.", "friends on own gate get defense +1"),
        (
            "character",
            "On scoring, it gains +1 attack and +1 defense forever.",
            "attack +1 for good, defense",
        ),
        ("scoring", "Your opponent discards a card and loses a point.", "opponent loses 1"),
        ("scoring", "Your opponent discards a card and you lose a point.", "discards 1, lose 1"),
        ("scoring", "When this scores, take another turn.", "play again at once"),
    ],
)
def test_each_effect_falls_on_whom_the_sentence_means(kind, typed, meant):
    assert meant in wordings.understood(kind, typed)


@pytest.mark.parametrize(
    ("kind", "typed", "said"),
    [
        (
            "scoring",
            "Draw a card, then score 1 if you are behind.",
            "unclear which effects the condition is for",
        ),
        ("scoring", "When this scores, draw 1; score 1", "is unclear"),
        ("scoring", "Your opponent must discard a card and lose a point.", "the nearest phrase is"),
        ("scoring", "Draw a card from the bottom.", "the nearest phrase is 'draw 1'"),
        ("scoring", "From top position only: when this scores, draw 1.", "does not fit"),
        ("scoring", "Stoped: if behind, draw 1.", "'Stoped' does not fit"),
        ("scoring", "Riposte: draw 1.", "'Riposte' does not fit"),
        ("scoring", "You may draw a card.", "the nearest that does is 'on play: draw 1'"),
        ("scoring", "on play: draw 12", "a number from 1 to 9"),
        ("character", "Draw a card.", "does not say when"),
        ("character", "When activated, draw a card (unless it is raining).", "'raining' does not fit"),
        ("character", "Action: draw 1, step aside, or gain an action.", "unclear what the choice is between"),
        ("character", "When this wins a duel or scores, draw 1, once per turn.", "2 triggers"),
    ],
)
def test_what_is_unclear_or_unknown_is_refused_in_a_short_message(kind, typed, said):
    with pytest.raises(InputError, match=re.escape(said)) as refusal:
        wordings.understood(kind, typed)
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize(
    "piece",
    [
        "if ahead ",
        "friend ",
        "draw 1 and ",
        "if ahead or behind and ",
        "+1 attack ",
        "once a turn ",
        '"',
        "9" * 50,
    ],
)
def test_a_repeated_piece_is_refused_before_its_readings_multiply(piece):
    with pytest.raises(InputError):
        SCRAPLORDS.parse((piece * 500)[:500], **NAMES)


@pytest.mark.parametrize(
    ("words", "typed", "meant"),
    [
        (SCUFFLE, "On Play , IF  behind:score 2,draw 1", "on play, if behind: score 2, draw 1"),
        (SCUFFLE, "on_play, if behind: score +2, then draw1;", "on play, if behind: score 2, draw 1"),
        (SCUFFLE, "when played,\u00a0if ontop\uff1a skip\n", "on play, if on top: skip opponent's turn"),
        (SCUFFLE, "If you\u2019re losing, draw a card!", "on play, if behind: draw 1"),
        (
            SCRAPLORDS,
            "always, if \u201cRex\u201d is in play: Defence\u22121",
            "always, if Rex is in play: defense -1",
        ),
        (
            SCRAPLORDS,
            "from backlot: friends tagged friend gain +1 attack",
            "in the Back-Lot: friends tagged friend get attack +1",
        ),
    ],
)
def test_case_spacing_and_the_style_of_marks_do_not_matter(words, typed, meant):
    assert [ability.text for ability in words.parse(typed, **NAMES)] == [meant]


def test_a_text_is_known_for_abilities_whatever_its_names():
    assert SCRAPLORDS.reads("Your Tin Men get +1 attack. When activated, draw a card.")
    assert not SCRAPLORDS.reads("A rusty dog, loyal to the end.")
    assert not SCRAPLORDS.reads("")


def test_the_longest_ability_of_the_formula_is_read():
    effects = ", then ".join(["gets +1 attack for each adjacent friend tagged pack"] * 4)
    (ability,) = SCRAPLORDS.parse(f"when attacking if beside a friend and in enemy half: {effects}", **NAMES)
    assert [effect.text for effect in ability.effects] == [
        "attack +1 for each adjacent friend tagged pack"
    ] * 4


def test_the_manual_is_fresh_and_its_examples_are_true():
    page = (ROOT / "docs" / "abilities.md").read_text("utf-8")
    with_fresh_tables = runpy.run_path(str(ROOT / "docs" / "ability_tables.py"))["with_fresh_tables"]
    assert with_fresh_tables(page) == page, "run: python docs/ability_tables.py"
    examples = re.findall(r"^\| ([A-Z][^|`]+\.) \| `(.+)` \|$", page, re.MULTILINE)
    assert len(examples) == 7
    for typed, meant in examples[:5]:
        assert wordings.understood("character", typed) == meant
    for typed, said in examples[5:]:
        with pytest.raises(InputError, match=re.escape(said)):
            wordings.understood("scoring", typed)
