"""The rules treat the three colours alike, so a deck that does too can be recoloured in six ways."""

import itertools
from collections.abc import Sequence

import numpy as np

from matclash_env.core.observation import Layout
from matclash_env.core.state import Array, Record
from matclash_env.core.symmetry import UNMATCHED, Symmetry
from matclash_env.games.scuffle.rules.actions import Move, Verb
from matclash_env.games.scuffle.rules.cards import COLOURS, NO_CARD, CardType
from matclash_env.games.scuffle.rules.observation import BY_CARD, BY_COLOUR
from matclash_env.wrestling.limits import UNLIMITED


def recolourings(r: Record, layout: Layout, moves: Sequence[Move]) -> list[Symmetry]:
    orders = [np.array(order) for order in itertools.permutations(range(COLOURS))]
    twins = np.array([_twins(r, colours) for colours in orders])
    twins[:, (twins == UNMATCHED).any(axis=0)] = UNMATCHED
    return [
        Symmetry(_entries(r, layout, cards, colours), _actions(moves, cards, colours))
        for cards, colours in zip(twins, orders, strict=True)
    ]


def _twins(r: Record, colours: Array) -> list[int]:
    """The card that each card becomes."""

    def faces(colours: Array) -> list[tuple[object, ...]]:
        found: list[tuple[object, ...]] = []
        for card in range(r.kinds):
            scores = r.card_type[card] == CardType.SCORING
            colour = colours[r.colour[card]] if scores or r.card_type[card] == CardType.ACTION else 0
            plain = (r[name][card] for name in ("card_type", "position", "after", "points", "chart", "deck"))
            face = (*plain, r.abilities[card].tobytes(), colour, colours[r.defence[card]] if scores else 0)
            # Cards that differ in name alone are paired in the deck's order.
            found.append((*face, sum(earlier[:-1] == face for earlier in found)))
        return found

    by_face = {face: card for card, face in enumerate(faces(np.arange(COLOURS)))}
    return [by_face.get(face, UNMATCHED) for face in faces(colours)]


def _entries(r: Record, layout: Layout, cards: Array, colours: Array) -> Array:
    entries = np.arange(layout.size)
    for name, part in layout.slices.items():
        if name in BY_CARD:
            entries[part] = np.where(cards == UNMATCHED, UNMATCHED, part.start + cards)
        elif name in BY_COLOUR:
            entries[part] = entries[part].reshape(-1, COLOURS)[:, colours].ravel()
        elif name == "uses":
            limits = np.repeat(_limits(r, cards), 2)
            entries[part] = np.where(
                limits == UNMATCHED, UNMATCHED, part.start + 2 * limits + np.arange(len(limits)) % 2
            )
    return entries


def _limits(r: Record, cards: Array) -> list[int]:
    """The limited ability that each becomes, if all the cards that share it agree."""
    becomes: list[set[int]] = [set() for _ in range(r.limited)]
    for card, row in zip(*np.nonzero(r.limit_of != UNLIMITED), strict=True):
        twin = UNMATCHED if cards[card] == UNMATCHED else r.limit_of[cards[card], row]
        becomes[r.limit_of[card, row]].add(twin)
    return [twins.pop() if len(twins) == 1 else UNMATCHED for twins in becomes]


def _actions(moves: Sequence[Move], cards: Array, colours: Array) -> Array:
    def recoloured(move: Move) -> Move:
        detail = colours[move.detail] if move.verb in (Verb.CHARGE, Verb.DISCARD_FROM_ROW) else move.detail
        return Move(move.verb, NO_CARD if move.card == NO_CARD else cards[move.card], detail)

    actions = {move: action for action, move in enumerate(moves)}
    return np.array([actions.get(recoloured(move), UNMATCHED) for move in moves])
