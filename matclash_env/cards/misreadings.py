"""What to say of a text that does not read: the word at fault, and what would fit."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from matclash_env.cards.wording import Text, Value
from matclash_env.cards.words import Words
from matclash_env.errors import quoted
from matclash_env.files.names import nearest

if TYPE_CHECKING:
    from matclash_env.cards.vocabulary import Vocabulary

_LONGEST_LISTING = 40


def explain(vocabulary: "Vocabulary", text: Text, start: int, triggers: Sequence[Words]) -> str:
    at = max(text.furthest, start)
    tried = [pattern for pattern, place in text.known if place == at]
    kinds = [kind for kind in vocabulary.words if vocabulary.grammar.patterns[f"{{{kind.upper()}}}"] in tried]
    words = [word for each in tried if isinstance(each, Value) for word in each.slot.words(text.names)]
    if at == start:
        kinds = ["when"]
    elif not words and not kinds:
        kinds = ["effect"]
    fitting = [pattern for kind in kinds for pattern in vocabulary.patterns(kind)] or words
    fitting = list(dict.fromkeys(fitting))
    listing = ", ".join(fitting[:_LONGEST_LISTING]) + (", ..." if fitting[_LONGEST_LISTING:] else "")
    before = text.between(0, at)
    place = f"after {quoted(before if len(before) < 50 else '...' + before[-45:])}" if at else "at the start"
    if at == len(text.pieces):
        return f"something is missing {place}; these fit there: {listing}"
    piece = text.pieces[at]
    word = re.split(r"[\s,:;]", text.text[piece.start() :])[0] if piece[0][0].isalpha() else piece[0]
    near = nearest(word, [*words, *(pattern.split()[0] for pattern in fitting)])
    hint = f"; the nearest is '{near}'" if near else ""
    return f"{quoted(word)} does not fit {place}{hint}; these fit there: {listing}"
