"""Turning a freshly dealt game into the position that a setup names. What it leaves unknown is random."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from matclash_env.core.chance import coin
from matclash_env.core.pile import draw, left_after, refill, stack
from matclash_env.core.state import Record
from matclash_env.errors import InputError
from matclash_env.games.mat_clash.config import BoutSetup, DualSetup
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.dealing import clear_mat, counts_in, deal, give, note_held, pile_of
from matclash_env.games.mat_clash.rules.match import is_decided, record_bout, reset
from matclash_env.games.mat_clash.rules.state import Ending, Zone

_Cards = Sequence[str | None]


def arrange(s: Record, r: Record, table: CardTable, setup: BoutSetup) -> None:
    if isinstance(setup, DualSetup) and setup.bouts:
        _record_earlier_bouts(s, r, setup)
    b, shown = s.bout, setup.shown or [[], []]
    hands = None if setup.hands == [None, None] and not any(shown) else setup.hands
    if hands is not None or setup.draws:
        _deal_again(s, r, table, hands, shown, setup.draws)
    if setup.first is not None and setup.first != b.first:
        # Changing seats keeps the start draw true: its winner is still the one who starts.
        if hands is None:
            by_zone = b.counts[: Zone.PLAYED * r.kinds].reshape(2, 2, r.kinds)
            for by_seat in (*by_zone, b.hand_size, b.held):
                by_seat[:] = by_seat[::-1].copy()
        b.first = setup.first
    for seat, names in enumerate(shown):
        _show(b, r, table, seat, names)
    s.to_move = b.first


def _record_earlier_bouts(s: Record, r: Record, setup: DualSetup) -> None:
    for number, bout in enumerate(setup.bouts, 1):
        how = Ending[bout.how.upper()]
        if how == Ending.MAJOR_DECISION and r.freestyle:
            raise InputError("bouts: freestyle has no major_decision")
        record_bout(s, bout.winner, how, *bout.score)
        if is_decided(s):
            raise InputError(f"bouts: the dual is over after bout {number}, so no bout is left to wrestle")
    reset(s, r)


def _deal_again(
    s: Record,
    r: Record,
    table: CardTable,
    hands: Sequence[_Cards | None] | None,
    shown: list[list[str]],
    draws: _Cards,
) -> None:
    b = s.bout
    clear_mat(b, r)
    listed = [_with_shown(hand, seen) for hand, seen in zip(hands or (), shown, strict=False)]
    in_hands = [name for hand in listed for name in hand]
    _set_aside(b, r, table, "hands", in_hands)
    _set_aside(b, r, table, "hands with draws" if in_hands else "draws", [*in_hands, *draws])

    def kinds(names: _Cards) -> list[int]:
        return [draw(pile_of(b, r), s.rng) if name is None else table.kinds[name] for name in names]

    dealt, on_top = [kinds(hand) for hand in listed], kinds(draws)
    if hands is not None:
        for seat, hand in enumerate(dealt):
            if hands[seat] is None:  # As many as the deal and the start draw give.
                hand.extend(kinds([None] * min(r.hand_size + 1 - len(hand), pile_of(b, r).count)))
            for card in hand:
                give(b, r, seat, card)
            note_held(b, r, seat)
        b.first = coin(s.rng)
    elif pile_of(b, r).count < 2 * r.hand_size:
        raise InputError(
            f"draws: the {pile_of(b, r).count} cards left cannot deal two hands of {r.hand_size}"
        )
    else:
        deal(b, r, s.rng)
    stack(pile_of(b, r), on_top)


def _with_shown(hand: _Cards | None, shown: list[str]) -> _Cards:
    """Shown cards that a hand does not name are among its unknown ones."""
    if hand is None:
        return shown
    unnamed = list((Counter(shown) - Counter(filter(None, hand))).elements())
    return [name or (unnamed.pop() if unnamed else None) for name in hand]


def _set_aside(b: Record, r: Record, table: CardTable, key: str, names: _Cards) -> None:
    """Make the pile the deck less the named cards. It must still hold one for each unknown card."""
    try:
        refill(pile_of(b, r), left_after(r.deck, [table.kinds[name] for name in names if name], table.names))
    except InputError as error:
        raise InputError(f"{key}: {error}") from None
    if len(names) > (total := int(np.sum(r.deck))):
        raise InputError(f"{key}: lists {len(names):,} cards, but the deck has {total:,}")


def _show(b: Record, r: Record, table: CardTable, seat: int, names: list[str]) -> None:
    hand, shown = counts_in(b, r, Zone.HAND + seat), counts_in(b, r, Zone.SHOWN + seat)
    for name, copies in Counter(names).items():
        card = table.kinds[name]
        if copies > hand[card]:
            raise InputError(f"shown: names {copies} of '{name}', but player_{seat} holds {hand[card]}")
        shown[card] = max(shown[card], copies)
