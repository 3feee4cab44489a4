"""A game whose wins differ in size. To count them would mislead: in poker, always raising wins most hands.

So every win rate weighs a win by its size (`Log.points`), and is over a half just where the mean return is
over 0. This measure gives those returns, and leaves out the findings that can only count wins.
"""

from dataclasses import replace
from types import MappingProxyType

from matclash_audit.estimates import mean
from matclash_audit.findings import Finding, figure
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures import combos

_LABELS = {"starter": "Mean return of whoever decides first", "player_0": "Mean return of player 0"}
_BY_SIZE = "Wins count by their size."
_NOT_OF_WINS = ("endless_game", "stall", "dead_card", "few_choices", "many_draws", "shutouts")


class Payoffs(Measure):
    blank = MappingProxyType({"returns": None})
    opening = """
{% if audit.returns %}
<h2 id="payoffs">Payoffs</h2>
<div class="panel scroll"><table>
<tr><th>Mean return a game</th><th class="n">Measured</th><th class="n">95% interval</th></tr>
<tr><td>Whoever decides first</td>{{ cells(audit.returns.starter) }}</tr>
<tr><td>Player 0</td>{{ cells(audit.returns.player_0) }}</tr>
{% for rung in audit.ladder %}
<tr><td>{{ rung.bots|join(" v ") }}</td>{{ cells(rung.mean_return) }}</tr>
{% endfor %}
{% for card, gain in audit.returns.cards.items() %}
<tr><td>What a copy of {{ label(card) }} adds</td>{{ cells(gain) }}</tr>
{% endfor %}
</table></div>
<p class="soft">In this game, wins differ in size. So each win rate on this page is a share of all that was
won: a win of 4 counts as four wins of 1, and 50% is a mean return of 0. Lines of play are not judged.</p>
{% endif %}
"""

    def take(self, study: Study) -> Result:
        if study.game.max_payoff == 1:
            return Result(json=self.blank)
        played = study.games.self_play
        log = played.log
        returns = {
            "starter": mean(log.returns(log.starter), "payoff"),
            "player_0": mean(log.paid, "payoff"),
        }
        gains = zip(study.game.deck(), played.draws.effects(log.paid, -1, "payoff"), strict=True)
        cards = {card: gain.plain() for card, gain in gains if gain}

        def by_size(finding: Finding) -> Finding | None:
            if finding.kind in combos.KINDS:
                return None
            if (seat := (finding.reading or "").removesuffix("_wins")) in returns:
                who = "Whoever decides first" if seat == "starter" else "Player 0"
                told = f"{who} has a mean return of {returns[seat]} a game."
                figures = [*finding.figures, figure(_LABELS[seat], returns[seat])]
                if finding.title:
                    return replace(finding, summary=f"{finding.summary} {_BY_SIZE} {told}", figures=figures)
                stakes = f"That is {study.readings[f'{seat}_wins']} of all that is won."
                return replace(finding, summary=f"{told} {stakes}", figures=figures)
            if finding.severity == "error" or not finding.figures or finding.kind.name in _NOT_OF_WINS:
                return finding
            return replace(finding, summary=f"{finding.summary} {_BY_SIZE}")

        return Result(
            json={"returns": {**{seat: one.plain() for seat, one in returns.items()}, "cards": cards}},
            compared={_LABELS[seat]: one for seat, one in returns.items()},
            revise=by_size,
        )
