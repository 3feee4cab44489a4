"""What each card is worth in an opening hand.

The deal is a randomised trial: chance alone decides who holds what. So a regression of the result on
the two hands measures what a card causes, in any game, and with no hand set up.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_audit.estimates import Estimate, mean, share
from matclash_audit.findings import Finding, figure, listed
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.replayer import Replayer
from matclash_env.core.game import Game, View
from matclash_env.core.state import Array

LABEL = "The worth of "
_STRONG, _WEAK = 0.10, -0.05
_BEST = 0.05
"""Enough for the best card of all, since one opening card counts for little in a long game."""
# A lone jackpot card is a design. One that is worth this much, and is in this many deals, runs the game.
_OVERPOWERED, _COMMON = 0.20, 0.40
_LATEST_DEAL = 30
_FEWEST_DEALS = 20


@dataclass(frozen=True)
class Worth:
    swap: Estimate
    """The change in win rate when the card replaces a random other one."""
    dealt: Estimate
    """The share of games in which somebody starts with it."""
    holder: Estimate
    """The win rate of a seat that starts with it, against one that does not."""


def opening_hands(game: Game, log: Log) -> Array:
    """Copies by game, seat and card, where cards are first dealt. That need not be the first position."""
    replayer, cards = Replayer(game), MoveFamilies(game).cards
    hands = np.zeros((len(log), 2, len(cards)), np.int16)
    for index in range(len(log)):
        for _ in replayer.walk(log.witness(index, min(log.lengths[index], _LATEST_DEAL))):
            if first := _holdings(game.view(s := replayer.record, 0), 0):
                second = _holdings(game.view(s, 1), 1)
                hands[index] = [[held[card] for card in cards] for held in (first, second)]
                break
        if index == _FEWEST_DEALS and not hands[:index].any():
            break
    return hands


def _holdings(view: View, seat: int) -> Counter[str]:
    """The hand, and the cards that the deal laid on the seat's side of the table."""
    held = Counter[str](view.get("hand", ()))
    for pair in view.values():
        if isinstance(pair, list) and len(pair) == 2 and isinstance(pair[seat], list):
            if laid := [card for card in pair[seat] if isinstance(card, str)]:
                held |= Counter(laid)
    return held


def card_worths(game: Game, log: Log, hands: Array) -> dict[str, Worth]:
    """Of the cards that chance deals to one seat more than to the other."""
    cards, points, played = MoveFamilies(game).cards, log.points(0), log.lengths > 0
    starter = np.zeros(len(log))
    starter[played] = log.seat[log.starts[played]]
    design = np.column_stack([hands[:, 0] - hands[:, 1], starter, np.ones(len(log))])
    gram = design.T @ design
    inverse = np.linalg.pinv(gram, rtol=1e-10, hermitian=True)
    slopes = inverse @ design.T @ points
    weighted = design * (points - design @ slopes)[:, np.newaxis]
    # White's covariance, since a win or a loss has no constant variance.
    covariance = inverse @ weighted.T @ weighted @ inverse * len(log) / max(len(log) - len(slopes), 1)
    copies, worths = hands.sum(axis=(0, 1)), {}
    for index, card in enumerate(cards):
        swap = np.append(-copies / max(copies.sum() - copies[index], 1), [0, 0])
        swap[index] = 1
        measurable = np.allclose(inverse @ gram @ swap, swap, atol=1e-6)
        if measurable and np.count_nonzero(design[:, index]) >= _FEWEST_DEALS:
            holds = hands[:, :, index] > 0
            alone = holds[:, 0] != holds[:, 1]
            error = float(np.sqrt(max(swap @ covariance @ swap, 0)))
            worths[card] = Worth(
                Estimate(float(swap @ slopes), error, len(log), "points"),
                share(holds.any(axis=1).sum(), len(log)),
                mean(np.where(holds[:, 0], points, 1 - points)[alone]),
            )
    return dict(sorted(worths.items(), key=lambda item: -item[1].swap.value))


def plain_worths(game: Game, worths: dict[str, Worth]) -> dict[str, Any]:
    unmeasured = dict.fromkeys(card for card in MoveFamilies(game).cards if card not in worths)
    return {
        card: {"worth": w.swap.plain(), "dealt": w.dealt.plain(), "holder_wins": w.holder.plain()}
        for card, w in worths.items()
    } | unmeasured


def lopsided_cards(worths: dict[str, Worth]) -> Iterator[Finding]:
    tests = 4 * len(worths)
    for rank, (card, worth) in enumerate(worths.items()):
        strong = _STRONG if rank else _BEST
        overpowered = worth.swap.above(_OVERPOWERED, tests) and worth.dealt.above(_COMMON, tests)
        if overpowered or worth.swap.above(strong, tests):
            yield Finding(
                "overpowered_card" if overpowered else "strong_card",
                "warning" if overpowered else "info",
                f"{card} in an opening hand is worth {worth.swap} points of win rate. It is dealt in "
                f"{worth.dealt} of games, and a player who alone has it wins {worth.holder}.",
                worth.swap.value,
                [card],
                [
                    figure("Its worth", worth.swap, _OVERPOWERED if overpowered else strong, tests),
                    figure(
                        "Games in which it is dealt", worth.dealt, _COMMON if overpowered else None, tests
                    ),
                    figure("Wins of a player who alone has it", worth.holder),
                ],
            )
    if weak := [card for card, worth in reversed(worths.items()) if worth.swap.below(_WEAK, tests)]:
        yield Finding(
            "weak_card",
            "info",
            f"A random other card would be over {-100 * _WEAK:.0f} points of win rate better in an opening "
            f"hand than {listed(weak)}.",
            -worths[weak[0]].swap.value,
            sorted(weak),
            [figure(LABEL + card, worths[card].swap, _WEAK, tests) for card in weak],
        )
