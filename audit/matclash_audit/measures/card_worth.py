"""What each card is worth: over the whole game, and in an opening hand.

Chance alone decides who gets what. So a regression of the result on the luck of the draws measures what
a card causes, in any game, and with no hand set up.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_audit.estimates import Estimate, Readings, greatest, least, share, win_rate
from matclash_audit.findings import Finding, Kind, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.draws import Draws
from matclash_audit.play.log import Log
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.variants import stand_ins
from matclash_env.core.game import Game

LABEL = "The worth of "
_STRONG, _WEAK = 0.10, -0.05
_BEST = 0.05
"""Enough for the best card of all."""
# A lone jackpot card is a design. One that is worth this much, and is in this many games, runs the game.
_OVERPOWERED, _COMMON = 0.20, 0.40
_OVERPOWERED_IN_ALL, _COMMON_IN_ALL = 0.30, 0.50
_FEWEST_DEALS = 20
_OVERPOWERED_CARD = Kind(
    "overpowered_card",
    "warning",
    "Lower its numbers, use fewer copies, or add a card that answers it.",
    per_card=True,
    too_strong=True,
)
_STRONG_CARD = Kind("strong_card", "info", "If luck should count for less, weaken it.")
_WEAK_CARD = Kind(
    "weak_card",
    "info",
    "Raise the numbers, add an ability, or use fewer copies.",
    "Drawing {cards} is bad luck.",
)


class CardWorth(Measure):
    blank = MappingProxyType({"cards": {}})
    heading = "Cards"
    page = """
<p class="soft">A card's worth is how much more often a player wins for having drawn it, in place of whatever
else chance would have brought. +10 points turn a 50% chance to win into 60%. It counts all the copies that
such a player draws in a game.</p>
{% if shown.worths[0] %}
<div class="plots">
{{ plot(plots.intervals(shown.worths, "points of win rate", 0, 8), "The worth of each card", wide=true) }}
</div>
{% endif %}
<details class="panel"><summary>Each card's figures</summary><div class="scroll"><table>
<tr><th>Card</th>
{% for name in ("Worth", "95% interval", "One copy", "Drawn in", "In an opening hand", "Dealt in",
"Lone holder wins") %}<th class="n">{{ name }}</th>{% endfor %}</tr>
{% for card, one in audit.cards.items() %}
<tr><td>{{ label(card) }}</td>
{% if one %}{{ cells(one.worth) }}
{% for part in (one.worth_of_a_copy, one.drawn, one.opening_worth, one.dealt, one.holder_wins) %}
<td class="n">{{ part.value|figure(part.unit) if part and part.games }}</td>
{% endfor %}
{% else %}<td class="n soft" colspan="7">too seldom dealt by chance to measure</td>{% endif %}</tr>
{% endfor %}
</table></div></details>
"""

    def take(self, study: Study) -> Result:
        game, played = study.game, study.games.self_play
        worths, left_out = card_worths(game, played.log, played.draws), stand_ins(game)
        judged = {card: worth for card, worth in worths.items() if card not in left_out}
        return Result(
            list(lopsided_cards(game, played, judged)),
            {"cards": _plain(game, worths)},
            compared={f"{LABEL}{card}": worth.whole for card, worth in judged.items()},
        )

    def read(self, game: Game, played: SelfPlay) -> Readings:
        readings, left_out = {}, stand_ins(game)
        for card, worth in card_worths(game, played.log, played.draws).items():
            if card in left_out:
                continue
            readings[f"worth.{card}"], readings[f"copy.{card}"] = worth.whole, worth.each
            readings[_OVERPOWERED_CARD.excess(card)] = greatest(
                least(estimate.past(threshold) for _, estimate, threshold in way) for way in worth.limits()
            )
        return readings

    def shown(self, audits: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
        tables = (audit["cards"] for audit in audits)
        return {"worths": [{card: one["worth"] for card, one in cards.items() if one} for cards in tables]}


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
                win_rate(np.where(holds[:, 0], points, 1 - points)[holds[:, 0] != holds[:, 1]]),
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


def _plain(game: Game, worths: dict[str, Worth]) -> dict[str, Any]:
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


def lopsided_cards(game: Game, played: SelfPlay, worths: dict[str, Worth]) -> Iterator[Finding]:
    tests = 4 * len(worths)
    for rank, (card, worth) in enumerate(worths.items()):
        broken = [way for way in worth.limits() if all(e.above(limit, tests) for _, e, limit in way)]
        strong = _STRONG if rank else _BEST
        if not broken and not worth.whole.above(strong, tests):
            continue
        tested = broken[0] if broken else [("Its worth", worth.whole, strong)]
        others = [part for way in worth.limits() for part in way if part[0] not in [t[0] for t in tested]]
        points = f"{tested[0][1]} points of win rate"
        if tested[0][1] is worth.opening:
            points += " in an opening hand"
        verdict = "is too strong: it is worth" if broken else "is worth"
        opening = f" One in an opening hand is worth {worth.opening}." if worth.opening else ""
        yield Finding(
            _OVERPOWERED_CARD if broken else _STRONG_CARD,
            f"{card} is worth {worth.whole} points of win rate to a player who draws it, as somebody does "
            f"in {worth.drawn} of games.{opening}",
            worth.whole.value,
            [card],
            [*(figure(*part, tests) for part in tested), *(figure(*part[:2]) for part in others)],
            title=f"{game.guide.card_label(card)} {verdict} {points}.",
            **played.played_with(game, [card]),
        )
    if weak := [card for card, worth in reversed(worths.items()) if worth.each.below(_WEAK, tests)]:
        yield Finding(
            _WEAK_CARD,
            f"A random other card would be over {-100 * _WEAK:.0f} points of win rate better to draw "
            f"than {listed(weak)}.",
            -worths[weak[0]].each.value,
            sorted(weak),
            [figure(f"The worth of a copy of {card}", worths[card].each, _WEAK, tests) for card in weak],
        )
