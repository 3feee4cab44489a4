"""What each card is worth: over the whole game, and in an opening hand.

Chance alone decides who gets what. So a regression of the result on the luck of the draws measures what
a card causes, in any game, and with no hand set up.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_audit.estimates import Estimate, Strains, greatest, least, mean, share
from matclash_audit.findings import Finding, figure, listed
from matclash_audit.measures.self_play import SelfPlay
from matclash_audit.play.draws import Draws
from matclash_audit.play.log import Log
from matclash_env.core.game import Game

LABEL = "The worth of "
_STRONG, _WEAK = 0.10, -0.05
_BEST = 0.05
"""Enough for the best card of all."""
# A lone jackpot card is a design. One that is worth this much, and is in this many games, runs the game.
_OVERPOWERED, _COMMON = 0.20, 0.40
_OVERPOWERED_IN_ALL, _COMMON_IN_ALL = 0.30, 0.50
_FEWEST_DEALS = 20


@dataclass(frozen=True)
class Worth:
    whole: Estimate
    """The win rate that a player who draws the card owes to all the copies that they draw."""
    each: Estimate
    """The same for one copy."""
    drawn: Estimate
    """The share of games in which somebody gets it."""
    opening: Estimate | None
    """The change in win rate when it replaces a random other card of an opening hand."""
    dealt: Estimate
    """The share of games in which somebody starts with it."""
    holder: Estimate
    """The win rate of a seat that starts with it, against one that does not."""

    def limits(self) -> list[list[tuple[str, Estimate, float]]]:
        """The two ways to be overpowered. Each needs both of its figures above their thresholds."""
        whole = [
            ("Its worth", self.whole, _OVERPOWERED_IN_ALL),
            ("Games in which it is drawn", self.drawn, _COMMON_IN_ALL),
        ]
        if self.opening is None:
            return [whole]
        opening = ("Its worth in an opening hand", self.opening, _OVERPOWERED)
        return [whole, [opening, ("Games in which it is dealt", self.dealt, _COMMON)]]


def card_worths(game: Game, log: Log, draws: Draws) -> dict[str, Worth]:
    """Of the cards that chance gives to one seat more than to the other, the best first."""
    points, drawn, worths = log.points(0), draws.drawn[draws.followed], {}
    effects = zip(game.deck(), draws.effects(points, -1), _opening_worths(log, draws), strict=True)
    for index, (card, each, opening) in enumerate(effects):
        if each is not None:
            copies, holds = drawn[:, :, index], draws.opening[:, :, index] > 0
            worths[card] = Worth(
                each.times(max(float(copies.sum() / max(np.count_nonzero(copies), 1)), 1)),
                each,
                share(copies.any(axis=1).sum(), len(copies)),
                opening,
                share(holds.any(axis=1).sum(), len(log)),
                mean(np.where(holds[:, 0], points, 1 - points)[holds[:, 0] != holds[:, 1]]),
            )
    return dict(sorted(worths.items(), key=lambda item: -item[1].whole.value))


def _opening_worths(log: Log, draws: Draws) -> Iterator[Estimate | None]:
    points, hands = log.points(0), draws.opening
    design = np.column_stack([hands[:, 0] - hands[:, 1], log.starter, np.ones(len(log))])
    gram = design.T @ design
    inverse = np.linalg.pinv(gram, rtol=1e-10, hermitian=True)
    slopes = inverse @ design.T @ points
    weighted = design * (points - design @ slopes)[:, np.newaxis]
    # White's covariance, since a win or a loss has no constant variance.
    covariance = inverse @ (weighted.T @ weighted) @ inverse * len(log) / max(len(log) - len(slopes), 1)
    copies = hands.sum(axis=(0, 1))
    for index in range(len(copies)):
        swap = np.append(-copies / max(copies.sum() - copies[index], 1), [0, 0])
        swap[index] = 1
        measurable = np.allclose(inverse @ (gram @ swap), swap, atol=1e-6)
        if measurable and np.count_nonzero(design[:, index]) >= _FEWEST_DEALS:
            error = float(np.sqrt(max(swap @ covariance @ swap, 0)))
            yield Estimate(float(swap @ slopes), error, len(log), "points")
        else:
            yield None


def plain_worths(game: Game, worths: dict[str, Worth]) -> dict[str, Any]:
    unmeasured = dict.fromkeys(card for card in +game.deck() if card not in worths)
    return {
        card: {
            "worth": w.whole.plain(),
            "worth_of_a_copy": w.each.plain(),
            "drawn": w.drawn.plain(),
            "opening_worth": w.opening and w.opening.plain(),
            "dealt": w.dealt.plain(),
            "holder_wins": w.holder.plain(),
        }
        for card, w in worths.items()
    } | unmeasured


def strains(worths: dict[str, Worth]) -> Strains:
    return {
        ("overpowered_card", card): greatest(
            least(estimate.past(threshold) for _, estimate, threshold in way) for way in worth.limits()
        )
        for card, worth in worths.items()
    }


def lopsided_cards(game: Game, played: SelfPlay, worths: dict[str, Worth]) -> Iterator[Finding]:
    tests = 4 * len(worths)
    for rank, (card, worth) in enumerate(worths.items()):
        broken = [way for way in worth.limits() if all(e.above(limit, tests) for _, e, limit in way)]
        strong = _STRONG if rank else _BEST
        if not broken and not worth.whole.above(strong, tests):
            continue
        tested = broken[0] if broken else [("Its worth", worth.whole, strong)]
        others = [part for way in worth.limits() for part in way if part[0] not in [t[0] for t in tested]]
        points = f"{tested[0][1]} points of win rate" + " in an opening hand" * (
            tested[0][1] is worth.opening
        )
        opening = f" One in an opening hand is worth {worth.opening}." if worth.opening else ""
        yield Finding(
            "overpowered_card" if broken else "strong_card",
            "warning" if broken else "info",
            f"{card} is worth {worth.whole} points of win rate to a player who draws it, as somebody does "
            f"in {worth.drawn} of games.{opening}",
            worth.whole.value,
            [card],
            [*(figure(*part, tests) for part in tested), *(figure(*part[:2]) for part in others)],
            title=f"{game.guide.card_label(card)} is {'too strong: it is ' * bool(broken)}worth {points}.",
            **played.won_with(game, [card]),
        )
    if weak := [card for card, worth in reversed(worths.items()) if worth.each.below(_WEAK, tests)]:
        yield Finding(
            "weak_card",
            "info",
            f"A random other card would be over {-100 * _WEAK:.0f} points of win rate better to draw "
            f"than {listed(weak)}.",
            -worths[weak[0]].each.value,
            sorted(weak),
            [figure(f"The worth of a copy of {card}", worths[card].each, _WEAK, tests) for card in weak],
        )
