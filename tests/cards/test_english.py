"""Card text as it is printed on cards, in the games' own words."""

import numpy as np
import pytest

from cards import wordings
from matclash_env.cards.abilities import rules_text
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY as SCRAPLORDS
from matclash_env.games.scuffle.rules.cards import WORDS as SCUFFLE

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
