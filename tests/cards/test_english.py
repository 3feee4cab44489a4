"""Card text as it is printed on cards, in the games' own words."""

import re
import runpy

import numpy as np
import pytest

from cards import wordings
from matclash_env import InputError
from matclash_env.cards.abilities import rules_text
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY as SCRAPLORDS
from matclash_env.games.scuffle.rules.cards import WORDS as SCUFFLE
from support import ROOT

# Some of the names are words of the game too.
NAMES = {"card": ["Rex", "Gate Guard", "Enemy Scout", "ally"], "tag": ["pack", "friend"], "self": ["Rex"]}


@pytest.mark.parametrize("path", sorted(wordings.FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_natural_wordings_have_their_meanings(path):
    assert len(list(wordings.cases(path))) > 40
    assert list(wordings.misses(path)) == []


@pytest.mark.parametrize("words", [SCUFFLE, SCRAPLORDS], ids=["wrestling", "scraplords"])
@pytest.mark.parametrize("cards", [100, pytest.param(3000, marks=pytest.mark.slow)])
def test_a_face_has_one_meaning_which_is_its_own(words, cards):
    """A text with two meanings would be refused."""
    rng = np.random.default_rng(0)
    for _ in range(cards):
        texts = [words.random_text(rng, **NAMES) for _ in range(2)]
        abilities = words.parse("; ".join(texts), **NAMES)
        assert [ability.text for ability in abilities] == texts
        assert words.parse(rules_text(abilities), **NAMES) == abilities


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
