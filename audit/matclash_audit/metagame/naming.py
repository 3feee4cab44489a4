"""A deck is named by its key cards."""

from collections.abc import Callable, Sequence

import numpy as np

from matclash_env.core.state import Array

LONGEST_NAME = 32
_KEY_CARDS = 3


def key_cards(decks: Array, ranking: Sequence[int]) -> list[list[int]]:
    """`ranking` has every card, the most telling first. A later deck is known by what the earlier lack."""
    keys = []
    for number, deck in enumerate(decks):
        held = [card for card in ranking if deck[card]]
        gains = deck - (decks[:number].max(axis=0) if number else deck)
        gains = gains if gains.max() > 0 else deck - decks[0]
        own = sorted((card for card in held if gains[card] > 0), key=lambda card: -gains[card])
        keys.append(list(dict.fromkeys([*own[:2], *held]))[:_KEY_CARDS])
    return keys


def deck_names(keys: Sequence[Sequence[int]], label: Callable[[int], str]) -> list[str]:
    """Each is short, and unlike the others."""
    names: list[str] = []
    for number, cards in enumerate(keys, 1):
        name = " + ".join(map(label, cards[:2]))
        name = name if len(name) <= LONGEST_NAME else label(cards[0])[:LONGEST_NAME].strip()
        names.append(f"{name[: LONGEST_NAME - 5].strip()} ({number})" if name in names else name)
    return names


def ranked(first: Sequence[int], worths: Array) -> list[int]:
    """These cards, and then the others by their worth."""
    return list(dict.fromkeys([*first, *np.argsort(-worths, kind="stable").tolist()]))
