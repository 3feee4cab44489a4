"""Turning a freshly dealt game into the position that a setup names. What it leaves unknown is random."""

from collections import Counter
from collections.abc import Sequence

from matclash_env.core.chance import coin
from matclash_env.core.pile import stack
from matclash_env.core.setups import Dealer
from matclash_env.core.state import Record
from matclash_env.errors import InputError
from matclash_env.games.mat_clash.config import BoutSetup, DualSetup
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.dealing import clear_mat, counts_in, deal, give, note_held, pile_of
from matclash_env.games.mat_clash.rules.match import is_decided, record_bout, reset
from matclash_env.games.mat_clash.rules.state import Ending, Place

_Cards = Sequence[str | None]


def arrange(s: Record, r: Record, table: CardTable, setup: BoutSetup) -> None:
    if isinstance(setup, DualSetup) and setup.bouts:
        _record_earlier_bouts(s, r, setup)
    shown = setup.shown or [[], []]
    hands = None if setup.hands == [None, None] and not any(shown) else setup.hands
    if hands is not None or setup.draws:
        _deal_again(s, r, table, hands, shown, setup.draws)
    if setup.first is not None and setup.first != s.first:
        # Changing seats keeps the start draw true: its winner is still the one who starts.
        if hands is None:
            by_zone = s.counts[: Place.PLAYED * r.kinds].reshape(2, 2, r.kinds)
            for by_seat in (*by_zone, s.hand_size, s.held):
                by_seat[:] = by_seat[::-1].copy()
        s.first = setup.first
    for seat, names in enumerate(shown):
        _show(s, r, table, seat, names)
    s.to_move = s.first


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
    clear_mat(s, r)
    listed = [_with_shown(hand, seen) for hand, seen in zip(hands or (), shown, strict=False)]
    wanted = [[None if name is None else table.kinds[name] for name in names] for names in (*listed, draws)]
    by_key = {"hands": [card for hand in wanted[:-1] for card in hand], "draws": wanted[-1]}
    dealer = Dealer(pile_of(s, r), s.rng, r.deck, table.names, by_key)
    *dealt, on_top = map(dealer.take, wanted)
    if hands is not None:
        for seat, hand in enumerate(dealt):
            if hands[seat] is None:  # As many as the deal and the start draw give.
                hand.extend(dealer.take([None] * min(r.hand_size + 1 - len(hand), pile_of(s, r).count)))
            for card in hand:
                give(s, r, seat, card)
            note_held(s, r, seat)
        s.first = coin(s.rng)
    elif pile_of(s, r).count < 2 * r.hand_size:
        raise InputError(
            f"draws: the {pile_of(s, r).count} cards left cannot deal two hands of {r.hand_size}"
        )
    else:
        deal(s, r)
    stack(pile_of(s, r), on_top)


def _with_shown(hand: _Cards | None, shown: list[str]) -> _Cards:
    """Shown cards that a hand does not name are among its unknown ones."""
    if hand is None:
        return shown
    unnamed = list((Counter(shown) - Counter(filter(None, hand))).elements())
    return [name or (unnamed.pop() if unnamed else None) for name in hand]


def _show(s: Record, r: Record, table: CardTable, seat: int, names: list[str]) -> None:
    hand, shown = counts_in(s, r, Place.HAND + seat), counts_in(s, r, Place.SHOWN + seat)
    for name, copies in Counter(names).items():
        card = table.kinds[name]
        if copies > hand[card]:
            raise InputError(f"shown: names {copies} of '{name}', but player_{seat} holds {hand[card]}")
        shown[card] = max(shown[card], copies)
