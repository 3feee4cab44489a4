"""Cards that are worth far more together than apart.

Each seat draws more or fewer copies of a card than its number of draws foretells. That explains a part of
each result, card by card. What is left is set against the product of two cards' surpluses.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from matclash_audit.estimates import Estimate, Readings, least, share, win_rate
from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.self_play import SelfPlay
from matclash_env.core.game import Game
from matclash_env.core.state import Array

_BROKEN, _STRONG, _ARISES = 0.10, 0.03, 0.02
_SURELY = 0.05
"""A broken pair's corrected interval need only clear this: among hundreds of pairs, it is wide."""
_FEWEST_HOLDERS = 40
_SHOWN = 3
_BROKEN_PAIR = Kind(
    "broken_pair",
    "warning",
    "Weaken the ability that links them, or use fewer copies of one.",
    too_strong=True,
)
_STRONG_PAIR = Kind("strong_pair", "info", "If that is no design, weaken the link.")


class Pairs(Measure):
    blank = MappingProxyType({"pairs": []})
    page = """
{% if audit.pairs %}
<details class="panel"><summary>The pairs that gain most from each other</summary>
<p class="soft">The bonus is what drawing both adds to the sum of their worths. These are the best of many
pairs, so luck flatters them; a finding allows for that.</p>
<div class="scroll"><table>
<tr><th>Cards</th><th class="n">Bonus</th><th class="n">95% interval</th><th class="n">Both drawn in</th>
<th class="n">Lone holder wins</th></tr>
{% for pair in audit.pairs %}
<tr><td>{{ label(pair.cards[0]) }} and {{ label(pair.cards[1]) }}</td>{{ cells(pair.bonus) }}
<td class="n">{{ pair.drawn.value|figure("share") }}</td>
<td class="n">{{ pair.wins.value|figure("share") }}</td></tr>
{% endfor %}
</table></div></details>
{% endif %}
"""

    def take(self, study: Study) -> Result:
        game, played = study.game, study.games.self_play
        pairs = card_pairs(game, played)
        best = [pair.plain() for pair in pairs[: 2 * _SHOWN]]
        return Result(list(strong_pairs(game, played, pairs)), {"pairs": best})

    def read(self, game: Game, played: SelfPlay) -> Readings:
        """Of the surest pair alone: among hundreds, some bonus is always large by chance."""
        return {
            _BROKEN_PAIR.excess(): least([pair.bonus.past(_BROKEN), pair.arises.past(_ARISES)])
            for pair in card_pairs(game, played)[:1]
        }


@dataclass(frozen=True)
class Pair:
    cards: tuple[str, str]
    bonus: Estimate
    """The win rate that a player who draws both gains beyond the sum of their worths."""
    arises: Estimate
    wins: Estimate
    """Of a player who alone draws both."""

    def plain(self) -> dict[str, object]:
        figures = {"bonus": self.bonus, "drawn": self.arises, "wins": self.wins}
        return {"cards": list(self.cards), **{name: one.plain() for name, one in figures.items()}}


def card_pairs(game: Game, played: SelfPlay) -> list[Pair]:
    """Every pair that is drawn often enough, the surest bonus first."""
    followed, cards = played.draws.followed, list(game.deck())
    drawn, points = played.draws.drawn[followed], played.log.points(0)[followed]
    totals = drawn.sum(axis=2, keepdims=True, dtype=float)
    surplus = drawn - totals * drawn.sum(axis=0) / np.maximum(totals.sum(axis=0), 1)
    mine, theirs = surplus[:, 0], surplus[:, 1]
    design = np.column_stack([mine - theirs, totals[:, :, 0], np.ones(len(points))])
    slopes = np.linalg.pinv(design.T @ design, rtol=1e-10, hermitian=True) @ (design.T @ points)
    left = points - design @ slopes

    def squares(weights: Array) -> Array:
        """For all pairs at once: the weighted sum over games of (mine_a mine_b - theirs_a theirs_b)²."""
        parts = (1, mine * mine), (1, theirs * theirs), (-2, mine * theirs)
        return np.asarray(sum(sign * (part.T * weights) @ part for sign, part in parts))

    gain = (mine.T * left) @ mine - (theirs.T * left) @ theirs
    reach, variance = squares(np.ones(len(left))), squares(left**2)
    by_card, pairs = np.ascontiguousarray(drawn.transpose(2, 1, 0)), []
    for a, b in np.argwhere(np.triu(reach >= _FEWEST_HOLDERS / 4, 1)).tolist():
        sets = np.minimum(by_card[a], by_card[b])
        both = sets > 0
        if np.count_nonzero(alone := both[0] != both[1]) >= _FEWEST_HOLDERS:
            error = float(np.sqrt(max(variance[a, b], 0)) / reach[a, b])
            pairs.append(
                Pair(
                    (cards[a], cards[b]),
                    Estimate(float(gain[a, b] / reach[a, b]), error, len(left), "points").times(
                        float(sets.sum() / both.sum())
                    ),
                    share((both[0] | both[1]).sum(), len(left)),
                    win_rate(np.where(both[0][alone], points[alone], 1 - points[alone])),
                )
            )
    return sorted(pairs, key=lambda pair: -pair.bonus.corrected(len(pairs))[0])


def strong_pairs(game: Game, played: SelfPlay, pairs: list[Pair]) -> Iterator[Finding]:
    tests = len(pairs)
    for pair in [pair for pair in pairs if pair.bonus.above(_STRONG, tests)][:_SHOWN]:
        is_large = pair.bonus.value > _BROKEN and pair.bonus.above(_SURELY, tests)
        broken = is_large and pair.arises.above(_ARISES, tests)
        both = " and ".join(map(game.guide.card_label, pair.cards))
        title = f"{both} add {pair.bonus} points of win rate together."
        if broken:
            title = f"{both} are broken together: the pair adds {pair.bonus} points of win rate."
        yield Finding(
            _BROKEN_PAIR if broken else _STRONG_PAIR,
            f"{' and '.join(pair.cards)} together are worth {pair.bonus} points of win rate more than apart. "
            f"Somebody draws both in {pair.arises} of games, and a player who alone does wins {pair.wins}.",
            pair.bonus.value,
            pair.cards,
            [
                figure("The pair's bonus", pair.bonus, _SURELY if broken else _STRONG, tests),
                figure("Games in which somebody draws both", pair.arises, _ARISES if broken else None, tests),
                figure("Wins of a player who alone draws both", pair.wins),
            ],
            title=title,
            **played.played_with(game, pair.cards),
        )
