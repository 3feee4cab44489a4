"""A face-down pile. Cards are picked at random as they are drawn, so nothing is shuffled ahead.

Only a `setup` fixes an order: its cards are `stacked` on top, at the end of `cards`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from matclash_env.core.chance import below, next_below
from matclash_env.core.state import Array, Record, record_type
from matclash_env.errors import BrokenRule, InputError
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.jit.index_checks import is_checked

MAX_DECK = 1000


def pile_type(capacity: int) -> np.dtype[np.void]:
    """A pile of up to `capacity` cards, of up to 256 kinds."""
    return record_type(("count", np.int16), ("stacked", np.int16), ("cards", np.uint8, (capacity,)))


@rule
def copy_pile(source: Record, pile: Record) -> None:
    pile.count = source.count
    pile.stacked = source.stacked
    for place in range(np.uint64(source.count)):
        pile.cards[place] = source.cards[place]


@rule
def draw(pile: Record, rng: Array) -> int:
    """Take the top card. The pile must have one."""
    if is_checked() and pile.count <= 0:
        raise BrokenRule("a rule drew from an empty pile: look at its count first")
    pile.count -= 1
    place = pile.count
    if pile.stacked > 0:
        pile.stacked -= 1
    else:
        place = below(rng, pile.count + 1)
    card = pile.cards[place]
    pile.cards[place] = pile.cards[pile.count]
    return int(np.int64(card))


@inlined_rule
def next_card(pile: Record, stream: np.uint64, left: int) -> tuple[np.uint64, int]:
    """`draw` from a pile with none stacked, for a loop that holds the generator and the count itself."""
    stream, drawn = next_below(stream, left)
    card = pile.cards[np.uint64(drawn)]
    pile.cards[np.uint64(drawn)] = pile.cards[np.uint64(left - 1)]
    return stream, card


@rule
def draw_into(counts: Array, cards: int, pile: Record, rng: Array) -> None:
    """As that many calls of `draw` on a pile with none stacked, but faster, and counted by kind."""
    stream, size = rng[0], int(pile.count)
    for left in range(size, size - cards, -1):
        stream, card = next_card(pile, stream, left)
        counts[card] += 1
    rng[0], pile.count = stream, size - cards


@rule
def shuffle_in(pile: Record, card: int) -> None:
    """Put a card into the pile at a place that nobody knows, under any stacked cards."""
    if is_checked() and pile.count >= len(pile.cards):
        raise BrokenRule("a rule shuffled a card into a full pile: give pile_type more room")
    for place in range(pile.count, pile.count - pile.stacked, -1):
        pile.cards[place] = pile.cards[place - 1]
    pile.cards[pile.count - pile.stacked] = card
    pile.count += 1


@rule
def refill(pile: Record, counts: Array) -> None:
    """Make the pile hold `counts[kind]` cards of each kind, with no trace of what it held."""
    pile.count = 0
    pile.stacked = 0
    pile.cards.fill(0)
    for kind in range(len(counts)):
        if is_checked() and pile.count + counts[kind] > len(pile.cards):
            raise BrokenRule("a rule refilled a pile with more cards than it holds: give pile_type more room")
        for _ in range(counts[kind]):
            pile.cards[pile.count] = kind
            pile.count += 1


def stack(pile: Record, cards: Sequence[int]) -> None:
    """Put cards on top of the pile, to be drawn in the order given."""
    for card in reversed(cards):
        pile.cards[pile.count] = card
        pile.count += 1
        pile.stacked += 1


def pile_cards(pile: Record) -> list[int]:
    return [int(card) for card in pile.cards[: pile.count]]


def spell_out(counts: Array, names: Sequence[str]) -> list[str]:
    """Counts by kind as a sorted list of names, one a card."""
    return sorted(names[kind] for kind, copies in enumerate(counts.tolist()) for _ in range(copies))


def left_after(deck: Array, taken: Iterable[int], names: Sequence[str]) -> Array:
    """The deck's counts less the cards that a setup names, or an error if it names too many."""
    left = np.array(deck, dtype=np.int64)
    for kind, copies in Counter(taken).items():
        if copies > left[kind]:
            raise InputError(f"uses {copies} of '{names[kind]}', but the deck has {left[kind]}")
        left[kind] -= copies
    return left
